// Finds the neighbouring columns of a tile that are sure to be alike, and keeps one sample for them
// all; and the same for its lines.
//
// Columns are alike if x reaches the channels only through rows that depend on x alone, and those
// rows have equal values there. So a tile of upright rectangles comes down to a sample for each
// cell between their edges, however many pixels it has.
#pragma once

#include <array>
#include <cstring>

#include "neuralengine/render/arena.hpp"
#include "neuralengine/render/kernel.hpp"

namespace neuralengine::detail {

/// Returns the axes that reach the channels only through rows of their own, as Dependence bits.
template <class Real>
unsigned find_dependences(const Program<Real>& program, std::uint8_t* dependences) {
  const std::span<const Row<Real>> rows = program.rows;
  unsigned separate = on_both;
  const Term<Real>* term = program.terms.data();
  for (std::size_t r = 0; r < rows.size() && separate != 0; ++r) {
    const std::span<const Term<Real>> terms(term, rows[r].term_count);
    const unsigned direct = direct_dependence(rows[r]);
    unsigned all = direct;
    for (const Term<Real>& read : terms) all |= dependences[read.source] & on_both;
    if (all == on_both) {
      separate &= ~direct;
      for (const Term<Real>& read : terms) dependences[read.source] |= is_shown;
    }
    dependences[r] = static_cast<std::uint8_t>(all | (r + channels >= rows.size() ? is_shown : 0));
    term += terms.size();
  }
  return separate;
}

template <class Real>
class Thinner {
 public:
  /// The most that thin() takes of an arena.
  static constexpr std::size_t bytes_for(std::size_t rows, int width, int height) {
    const auto samples = static_cast<std::size_t>(width) + height + std::size_t{2} * overrun;
    return Arena::bytes_for<std::uint8_t>(rows) + 2 * Arena::bytes_for<Real>(samples) +
           4 * Arena::bytes_for<float>(samples);
  }

  static Tile thin(Tile tile, const Program<Real>& program, const Loops& loops, Arena& arena,
                   void* scratch) {
    if ((program.slopes & is_oblique) != 0) return tile;
    if ((program.slopes & on_x) == 0) tile.x = as_one(tile.x, arena);
    if ((program.slopes & on_y) == 0) tile.y = as_one(tile.y, arena);
    // Along one axis, or at few samples, comparing costs as much as drawing.
    if (tile.x.count == 1 || tile.y.count == 1 || tile.samples() < 8 * loops.lanes) return tile;
    auto* const dependences = arena.take<std::uint8_t>(program.rows.size());
    const unsigned separate = find_dependences(program, dependences);
    if (separate == 0) return tile;
    Tile compared = tile;
    if ((separate & on_x) == 0) compared.x.count = 0;
    if ((separate & on_y) == 0) compared.y.count = 0;
    const std::array changes = {no_changes(compared.x, arena), no_changes(compared.y, arena)};
    loops.in<Real>().compare({program, dependences, compared, changes, scratch});
    if ((separate & on_x) != 0) {
      // Pixels that each have a sample of their own are the quickest to write.
      const Axis x = thinned(tile.x, changes[0], arena);
      if (4 * x.count <= 3 * tile.x.count || tile.x.count < tile.x.pixels()) tile.x = x;
    }
    if ((separate & on_y) != 0) tile.y = thinned(tile.y, changes[1], arena);
    return tile;
  }

 private:
  static constexpr int overrun = 8 * sample_padding;  // a kernel's largest batch

  static Axis as_one(const Axis& axis, Arena& arena) {
    auto* const starts = arena.take<std::int32_t>(2);
    starts[0] = axis.starts[0];
    starts[1] = axis.starts[axis.count];
    return {axis.samples, starts, 1};
  }

  static Real* no_changes(const Axis& axis, Arena& arena) {
    const auto count = static_cast<std::size_t>(axis.count == 0 ? 0 : axis.count + overrun);
    auto* const changes = arena.take<Real>(count);
    std::fill_n(changes, count, Real{0});
    return changes;
  }

  static Axis thinned(const Axis& axis, const Real* changes, Arena& arena) {
    const auto room = static_cast<std::size_t>(axis.count) + sample_padding;
    auto* const samples = arena.take<float>(room);
    auto* const starts = arena.take<std::int32_t>(room);
    int count = 0;
    for (int i = 0; i < axis.count; ++i) {
      samples[count] = axis.samples[i];
      starts[count] = axis.starts[i];
      count += i == 0 || changes[i - 1] > 0 ? 1 : 0;
    }
    starts[count] = axis.starts[axis.count];
    std::fill_n(samples + count, sample_padding, samples[0]);
    return {samples, starts, count};
  }
};

}  // namespace neuralengine::detail
