// Turns the per-pixel half of a picture into rows, once. Each frame, the other half is evaluated
// and folded into the biases of those rows.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "neuralengine/eval/picture_split.hpp"
#include "neuralengine/eval/ticker.hpp"
#include "neuralengine/render/precision.hpp"
#include "neuralengine/render/program.hpp"

namespace neuralengine::detail {

/// What all renderers of a picture share.
struct PictureRows {
  /// A row's bias is its own, plus this weight times one of the values that cross from the state.
  struct Crossing {
    double weight = 0;
    std::uint32_t index = 0;
  };

  explicit PictureRows(const Network& picture) : split(derived<PictureSplit>(picture)) {
    const ClampNetwork network = ClampRewriter::rewrite(split->per_pixel, 255);
    const auto per_frame = derived<Schedule>(split->per_frame);
    const std::vector<Interval> inputs = pixel_inputs(per_frame->output_intervals);
    const std::vector<double> limits = float_limits(inputs, network);
    const std::vector<bool> needed = network.needed_values();
    std::vector<std::uint32_t> row_of(needed.size());
    for (std::size_t i = 0; i < network.units.size(); ++i) {
      if (!needed[network.inputs + i]) continue;
      row_of[network.inputs + i] = static_cast<std::uint32_t>(rows.size());
      add_row(network, network.units[i], limits[i], row_of);
    }
    const bool frame_fits = per_frame->fits_float || !per_frame->is_exact;
    fits_float = frame_fits && fits_float_everywhere(inputs, network, limits);
  }

  std::shared_ptr<const PictureSplit> split;
  std::vector<Row> rows;
  std::vector<Crossing> crossings;  // one a row
  std::vector<Term> terms;
  bool fits_float = false;  // No sum on a lattice, in either half, can outgrow float32.

 private:
  static constexpr std::uint32_t x = 0;
  static constexpr std::uint32_t first_crossing = 2;

  [[nodiscard]] std::vector<Interval> pixel_inputs(std::span<const Interval> crossing) const {
    std::vector<Interval> inputs;
    for (const Input& axis : split->per_pixel.inputs().first(first_crossing)) {
      // Clamping to the range must not leave the lattice either.
      const double step =
          smaller(step_of(axis.step), smaller(step_of(axis.min), step_of(axis.max)));
      inputs.push_back({axis.min, axis.max, axis.step == 0 ? 0 : step});
    }
    inputs.insert(inputs.end(), crossing.begin(), crossing.end());
    return inputs;
  }

  void add_row(const ClampNetwork& network, const Unit& unit, double float_limit,
               std::span<const std::uint32_t> row_of) {
    Row row = {unit.bias, 0, 0, unit.cap, float_limit, static_cast<std::uint32_t>(terms.size()), 0};
    Crossing& crossing = crossings.emplace_back();
    for (const auto [source, weight] : network.links_of(unit)) {
      if (source >= network.inputs) {
        terms.push_back({weight, row_of[source], static_cast<float>(weight)});
      } else if (source >= first_crossing) {
        crossing = {weight, source - first_crossing};
      } else {
        (source == x ? row.dx : row.dy) = weight;
      }
    }
    row.term_count = static_cast<std::uint32_t>(terms.size()) - row.first_term;
    rows.emplace_back(row).round();
  }
};

/// One renderer's copy of the rows, with a frame's state in them.
class FoldedPicture {
 public:
  explicit FoldedPicture(const Network& picture)
      : shared_(derived<PictureRows>(picture)),
        per_frame_(shared_->split->per_frame),
        rows_(shared_->rows) {}

  [[nodiscard]] std::size_t row_count() const { return rows_.size(); }
  [[nodiscard]] std::size_t term_count() const { return shared_->terms.size(); }
  [[nodiscard]] std::span<const std::uint32_t> inputs_read() const {
    return shared_->split->inputs_read;
  }

  /// The program of a whole frame. Without `on_lattice` nothing vouches for float32.
  Program fold(std::span<const float> inputs, bool on_lattice, bool swap_red_and_blue) {
    std::ranges::copy(inputs, per_frame_.inputs().begin());
    per_frame_.run();
    const Row* const unfolded = shared_->rows.data();
    const PictureRows::Crossing* const crossings = shared_->crossings.data();
    std::ranges::copy(std::span(shared_->rows).last(channels),
                      rows_.end() - channels);  // unswapped
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      rows_[i].float_limit = on_lattice ? unfolded[i].float_limit : 0;
      if (crossings[i].weight == 0) continue;
      rows_[i].bias =
          unfolded[i].bias + crossings[i].weight * per_frame_.output(crossings[i].index);
      rows_[i].rounded.bias = static_cast<float>(rows_[i].bias);
    }
    if (swap_red_and_blue) std::swap(rows_[rows_.size() - channels], rows_.back());
    return {
        .rows = rows_, .terms = shared_->terms, .fits_float = on_lattice && shared_->fits_float};
  }

 private:
  std::shared_ptr<const PictureRows> shared_;
  Ticker per_frame_;
  std::vector<Row> rows_;
};

}  // namespace neuralengine::detail
