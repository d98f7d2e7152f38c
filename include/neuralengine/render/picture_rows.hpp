// The per-pixel half of a picture as rows, made once. All renderers of the picture share it.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "neuralengine/eval/picture_split.hpp"
#include "neuralengine/eval/schedule.hpp"
#include "neuralengine/render/caps.hpp"
#include "neuralengine/render/chain_rewrite.hpp"
#include "neuralengine/render/precision.hpp"
#include "neuralengine/render/settling.hpp"

namespace neuralengine::detail {

/// The per-pixel half reads x, y, and then the values that cross from the state.
inline constexpr std::uint32_t first_crossing = 2;

/// Rows over x and y themselves, whose biases still lack what the state adds.
struct RowTable {
  /// A row that the state can switch off whatever the pixel, and with it those that only it reads.
  struct Gate {
    std::uint32_t row;
    double headroom;  // the most that the rest of its sum can be
  };

  RowTable() = default;

  /// A row for each unit that a channel depends on.
  explicit RowTable(const ClampNetwork& network) {
    const std::vector<bool> needed = network.needed_values();
    std::vector<std::uint32_t> row_of(needed.size());
    for (std::uint32_t i = 0; i < network.units.size(); ++i) {
      if (!needed[network.inputs + i]) continue;
      const Unit& unit = network.units[i];
      Row<double> row = {unit.bias, 0, 0, unit.cap, 0, static_cast<std::uint32_t>(rows.size())};
      for (const auto [source, weight] : network.links_of(unit)) {
        if (source >= network.inputs) {
          terms.push_back({weight, row_of[source]});
          ++row.term_count;
        } else if (source >= first_crossing) {
          crossings.push_back({source - first_crossing, weight});
        } else {
          (source == 0 ? row.dx : row.dy) = weight;
        }
      }
      row_of[network.inputs + i] = row.origin();
      rows.push_back(row);
      crossing_ends.push_back(static_cast<std::uint32_t>(crossings.size()));
    }
  }

  [[nodiscard]] std::span<const Link> crossings_of(std::size_t row) const {
    return std::span(crossings).first(crossing_ends[row + 1]).subspan(crossing_ends[row]);
  }

  /// Once the caps are set. A row that reads few others is cheaper to bound than to leave out.
  void find_gates() {
    constexpr std::size_t fewest_read = 4;
    const Term<double>* term = terms.data();
    for (std::uint32_t r = 0; r + channels < rows.size(); ++r) {
      double headroom = rows[r].bias;
      std::size_t read = 0;
      for (const Term<double>* const end = term + rows[r].term_count; term != end; ++term) {
        headroom += larger(term->weight, 0.0) * rows[term->source].cap;
        read += 1 + rows[term->source].term_count;
      }
      if (!crossings_of(r).empty() && direct_dependence(rows[r]) == 0 && read >= fewest_read)
        gates.push_back({r, headroom});
    }
  }

  std::vector<Row<double>> rows;
  std::vector<Term<double>> terms;
  std::vector<Link> crossings;  // of each row in turn
  std::vector<std::uint32_t> crossing_ends = {0};
  std::vector<Gate> gates;
};

struct PictureRows {
  explicit PictureRows(const Network& picture) : split(derived<PictureSplit>(picture)) {
    const ClampNetwork written = ClampRewriter::rewrite(split->per_pixel, 255);
    for_any_inputs = RowTable(written);
    const std::vector<Interval> inputs = pixel_inputs();
    tighten(ChainRewriter::rewrite(written, lattice_steps(inputs, written)), inputs);
  }

  [[nodiscard]] std::size_t most_rows() const {
    return larger(for_any_inputs.rows.size(), as_declared.rows.size());
  }
  [[nodiscard]] std::size_t most_terms() const {
    return larger(for_any_inputs.terms.size(), as_declared.terms.size());
  }

  /// A Settler then shortens it for each frame, and it needs no gates.
  [[nodiscard]] bool is_long() const { return as_declared.rows.size() >= Settler::fewest_rows; }

  std::shared_ptr<const PictureSplit> split;
  RowTable for_any_inputs;
  // The rest hold only where the inputs are as declared.
  RowTable as_declared;
  std::vector<double> float_limits;  // of each of its rows
  bool fits_float = true;            // in any tile

 private:
  [[nodiscard]] std::vector<Interval> pixel_inputs() const {
    std::vector<Interval> inputs;
    for (const Input& axis : split->per_pixel.inputs().first(first_crossing)) {
      // Clamping to the range must not leave the lattice either.
      const double step =
          smaller(step_of(axis.step), smaller(step_of(axis.min), step_of(axis.max)));
      inputs.push_back({axis.min, axis.max, axis.step == 0 ? 0 : step});
    }
    const auto per_frame = derived<Schedule>(split->per_frame);
    inputs.insert(inputs.end(), per_frame->output_intervals.begin(),
                  per_frame->output_intervals.end());
    return inputs;
  }

  void tighten(const ClampNetwork& network, std::span<const Interval> inputs) {
    const std::vector<double> steps = lattice_steps(inputs, network);
    const std::vector<double> limits = detail::float_limits(network, steps);
    std::vector<Interval> values = lowest_caps(inputs, network, steps);
    // A row measures x and y from a first sample, which may be at either end of their range.
    for (Interval& axis : std::span(values).first(first_crossing))
      axis = {0, larger(std::abs(axis.low), std::abs(axis.high)) + (axis.high - axis.low), 0};
    as_declared = RowTable(network);
    const std::vector<bool> needed = network.needed_values();
    for (std::size_t i = 0, value = network.inputs; i < network.units.size(); ++i, ++value) {
      if (!needed[value]) continue;
      Row<double>& row = as_declared.rows[float_limits.size()];
      row.cap = values[value].high;
      if (steps[value] >= 1) row.tags |= Row<double>::whole;
      float_limits.push_back(limits[i]);
      fits_float = fits_float && sum_range(network, network.units[i], values).size <= limits[i];
    }
    fits_float = fits_float && as_declared.rows.size() < most_labelled<float>;
    if (!is_long()) as_declared.find_gates();
  }
};

}  // namespace neuralengine::detail
