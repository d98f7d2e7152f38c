// Makes a frame's program: evaluates the half of the picture that reads only the state, and folds
// the result into the biases of the other half's rows.
//
// The program leaves out what the state has switched off, such as a title screen, and the rows that
// the image's size makes linear. That seldom changes, so it is laid out again only when it does.
#pragma once

#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "neuralengine/eval/ticker.hpp"
#include "neuralengine/render/arena.hpp"
#include "neuralengine/render/picture_rows.hpp"

namespace neuralengine::detail {

class FoldedPicture {
 public:
  /// All that a layout depends on, but for the gates.
  struct Setting {
    double left, top, width, height;  // of the samples
    bool as_declared;                 // the inputs
    bool swaps_red_and_blue;
    bool operator==(const Setting&) const = default;
  };

  explicit FoldedPicture(const Network& picture)
      : shared_(derived<PictureRows>(picture)),
        per_frame_(shared_->split->per_frame),
        is_shut_(shared_->as_declared.gates.size()),
        fates_(shared_->most_rows()),
        arena_(Arena::bytes_for<Row<double>>(shared_->most_rows()) +
               Arena::bytes_for<Term<double>>(shared_->most_terms()) +
               Arena::bytes_for<Patch>(shared_->most_rows())) {}

  [[nodiscard]] const PictureRows& rows() const { return *shared_; }

  /// Valid until the next call. For a picture, Real must follow from the setting.
  template <class Real>
  Program<Real> fold(std::span<const float> inputs, const Setting& setting) {
    std::ranges::copy(inputs, per_frame_.inputs().begin());
    per_frame_.run();
    if (update_gates(setting) || setting_ != setting) {
      setting_ = setting;
      lay_out<Real>();
    }
    const Program<Real>& program = std::get<Program<Real>>(programs_);
    for (const auto& [row, bias, crossings] : patches_)
      program.rows[row].bias = static_cast<Real>(bias + value_of(crossings));
    return program;
  }

 private:
  /// A row whose bias depends on the state.
  struct Patch {
    std::uint32_t row;
    double bias;
    std::span<const Link> crossings;
  };

  /// What becomes of one of the picture's rows.
  struct Fate {
    enum : std::uint8_t { unread, is_plane, kept } kind;
    std::uint32_t moved_to;
    double bias, dx, dy;  // of a plane
  };

  [[nodiscard]] double value_of(std::span<const Link> crossings) const {
    double sum = 0;
    for (const auto [index, weight] : crossings) sum += weight * per_frame_.output(index);
    return sum;
  }

  /// Whether any changed.
  bool update_gates(const Setting& setting) {
    bool changed = false;
    for (std::size_t i = 0; i < is_shut_.size(); ++i) {
      const auto [row, headroom] = shared_->as_declared.gates[i];
      const std::uint8_t is_shut =
          setting.as_declared && value_of(shared_->as_declared.crossings_of(row)) <= -headroom ? 1
                                                                                               : 0;
      changed |= std::exchange(is_shut_[i], is_shut) != is_shut;
    }
    return changed;
  }

  void mark_kept(const RowTable& whole) {
    std::ranges::fill(fates_, Fate{});
    for (std::size_t i = 0; i < is_shut_.size(); ++i) {
      if (is_shut_[i] != 0) fates_[whole.gates[i].row].kind = Fate::is_plane;
    }
    std::size_t end = whole.terms.size();
    for (std::size_t r = whole.rows.size(); r-- > 0; end -= whole.rows[r].term_count) {
      if (r + channels >= whole.rows.size()) fates_[r].kind = Fate::kept;
      if (fates_[r].kind != Fate::kept) continue;
      for (std::size_t t = end - whole.rows[r].term_count; t < end; ++t) {
        Fate& source = fates_[whole.terms[t].source];
        if (source.kind == Fate::unread) source.kind = Fate::kept;
      }
    }
  }

  /// Settles a row with no terms, if it is constant or linear over the whole image.
  void try_as_plane(const Row<double>& row, Fate& fate) const {
    SumRange sum = {row.bias, row.bias, 0};
    sum.add(0, row.dx * setting_.width);
    sum.add(0, row.dy * setting_.height);
    if (sum.high <= 0 || sum.low >= row.cap) {
      fate = {Fate::is_plane, 0, clamped(sum.low, 0.0, row.cap), 0, 0};
    } else if (sum.low >= 0 && sum.high <= row.cap) {
      fate = {Fate::is_plane, 0, row.bias, row.dx, row.dy};
    }
  }

  template <class Real>
  void lay_out() {
    const RowTable& whole = setting_.as_declared ? shared_->as_declared : shared_->for_any_inputs;
    mark_kept(whole);
    arena_.rewind();
    auto* const rows = arena_.take<Row<Real>>(whole.rows.size());
    auto* const terms = arena_.take<Term<Real>>(whole.terms.size());
    auto* const patches = arena_.take<Patch>(whole.rows.size());
    std::uint32_t row_count = 0;
    std::size_t term_count = 0;
    std::size_t patch_count = 0;
    unsigned slopes = 0;
    const Term<double>* read = whole.terms.data();
    for (std::size_t r = 0; r < whole.rows.size(); read += whole.rows[r++].term_count) {
      if (fates_[r].kind != Fate::kept) continue;
      Row<double> row = whole.rows[r];
      row.bias += row.dx * setting_.left + row.dy * setting_.top;
      for (const auto [weight, source] : std::span(read, std::exchange(row.term_count, 0))) {
        const Fate& fate = fates_[source];
        row.bias += weight * fate.bias;
        row.dx += weight * fate.dx;
        row.dy += weight * fate.dy;
        if (fate.kind == Fate::kept)
          terms[term_count + row.term_count++] = {static_cast<Real>(weight), fate.moved_to};
      }
      const bool reads_state = !whole.crossings_of(r).empty();
      if (row.term_count == 0 && !reads_state && r + channels < whole.rows.size())
        try_as_plane(row, fates_[r]);
      if (fates_[r].kind != Fate::kept) continue;
      if (reads_state) patches[patch_count++] = {row_count, row.bias, whole.crossings_of(r)};
      fates_[r].moved_to = row_count;
      rows[row_count++] = rounded<Real>(row);
      term_count += row.term_count;
      slopes |= slopes_of(row);
    }
    patches_ = {patches, patch_count};
    auto& program = std::get<Program<Real>>(programs_);
    program = {{rows, row_count}, {terms, term_count}, slopes, 0};
    if (setting_.swaps_red_and_blue) reverse_channels(program, patches_);
  }

  template <class Real>
  static void reverse_channels(const Program<Real>& program, std::span<Patch> patches) {
    const auto rows = program.rows.last(channels);
    std::ranges::reverse(rows);
    std::ranges::reverse(
        program.terms.last(rows[0].term_count + rows[1].term_count + rows[2].term_count));
    const auto green = static_cast<std::uint32_t>(program.rows.size() - 2);
    for (Patch& patch : patches) {
      if (patch.row + 1 >= green) patch.row = 2 * green - patch.row;
    }
  }

  std::shared_ptr<const PictureRows> shared_;
  Ticker per_frame_;
  Setting setting_ = {0, 0, -1, -1, false, false};  // at first, none
  std::vector<std::uint8_t> is_shut_;               // of each gate
  std::vector<Fate> fates_;
  Arena arena_;
  std::tuple<Program<float>, Program<double>> programs_;
  std::span<Patch> patches_;
};

}  // namespace neuralengine::detail
