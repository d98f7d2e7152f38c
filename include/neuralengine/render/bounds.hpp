// What is known of a program in the children of a tile: enough to write each child's own program.
// That is never longer: it has only rows and terms of the parent's, with other numbers in them.
//
// Take a = clamp(x - 39, 0, 1), b = clamp(y - 9, 0, 1), c = R(a + b - 1) and red = 200 c. In a tile
// where y is 20 or more, b is the constant 1. That makes c = R(a), which is a, since a is never
// negative. So two rows are left: a, and red = 200 a. docs/architecture.md follows such a tile.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "neuralengine/render/arena.hpp"
#include "neuralengine/render/program.hpp"

namespace neuralengine::detail {

/// A tile splits into so many children, which are bounded together, one to a SIMD lane.
inline constexpr unsigned tile_children = 16;

/// A bit for each child.
using Children = std::uint16_t;

template <class Real>
using Lanes = std::array<Real, tile_children>;

/// The rectangle of sample points in each child, from its parent's first sample.
template <class Real>
struct alignas(64) ChildBoxes {
  Lanes<Real> left, top, width, height;
};

/// In each child, a row's value is a plane, plus a multiple of at most one kept row.
template <class Real>
struct alignas(64) Plane {
  Lanes<Real> base, dx, dy;
};

/// That multiple. A kept row is one that stays in the child's program, where it starts from 0.
template <class Real>
struct alignas(64) Multiple {
  Lanes<Real> label;  // of the kept row, or -1 for none
  Lanes<Real> scale;  // 1 if the row is itself the kept one
  Lanes<Real> reach;  // The multiple lies between 0 and this.
  Plane<Real> own;    // If the row is kept: the bias and the slopes that it has in the child.
};

/// A label is a number from 1 to 4, whose lowest bits are a row's place in the parent. It is under
/// 2 if the row takes only the values 0 and 1.
template <class Real>
inline constexpr std::uint32_t most_labelled =
    sizeof(Real) == sizeof(float) ? 1U << 23U : 1U << 30U;

/// In which children each of these holds for a row.
struct alignas(8) Verdict {
  Children is_kept;
  Children reads_rows;  // It varies, and some of its terms do.
  Children is_linear;   // It varies, and is never clamped.
  Children has_label;
};

/// A term, with all that is needed to write it for a child.
template <class Real>
struct Reading {
  const Multiple<Real>* source;
  Real weight;
  std::uint32_t reader;
};

/// For 64 rows or terms, a word for each child with a bit for those that it needs.
using Needs = std::array<std::uint64_t, tile_children>;

inline constexpr std::int32_t opaque = -0x0100'0000;

template <class Real>
struct Bounds {
  static constexpr std::size_t blocks_for(std::size_t items) { return (items + 63) / 64; }

  /// What they take of an arena.
  static constexpr std::size_t bytes_for(std::size_t rows, std::size_t terms) {
    return Arena::bytes_for<Multiple<Real>>(rows) + Arena::bytes_for<Verdict>(rows) +
           Arena::bytes_for<Reading<Real>>(terms) +
           Arena::bytes_for<Needs>(blocks_for(rows) + blocks_for(terms));
  }

  Bounds() = default;

  /// Only the room: a kernel fills it in.
  Bounds(const Program<Real>& parent, Arena& arena)
      : program(parent),
        multiples(arena.take<Multiple<Real>>(parent.rows.size())),
        verdicts(arena.take<Verdict>(parent.rows.size())),
        readings(arena.take<Reading<Real>>(parent.terms.size())),
        row_needs(arena.take_span<Needs>(blocks_for(parent.rows.size()))),
        term_needs(arena.take_span<Needs>(blocks_for(parent.terms.size()))) {}

  explicit operator bool() const { return multiples != nullptr; }

  /// The child's colour, if it has just one.
  [[nodiscard]] std::optional<std::int32_t> flat_colour(unsigned child) const {
    if ((varied >> child & 1U) != 0) return std::nullopt;
    std::int32_t colour = opaque;
    for (unsigned i = 0; i < channels; ++i) {
      const Real value = multiples[program.rows.size() - channels + i].own.base[child];
      const float raised = static_cast<float>(value) + 0.5F;  // as shade rounds it
      colour |= static_cast<std::int32_t>(raised) << (8 * i);
    }
    return colour;
  }

  /// The children whose colour is a plane with no slope in x, as a plain sky's is.
  [[nodiscard]] unsigned level_children() const {
    unsigned level = (1U << tile_children) - 1;
    for (std::size_t r = program.rows.size() - channels; r < program.rows.size(); ++r)
      level &= ~unsigned{verdicts[r].reads_rows};
    return level;
  }

  /// For two such children on one line: whether the first's program serves the second too.
  [[nodiscard]] bool continues(unsigned child, unsigned next) const {
    for (std::size_t r = program.rows.size() - channels; r < program.rows.size(); ++r) {
      const auto& [base, dx, dy] = multiples[r].own;
      if (base[child] != base[next] || dy[child] != dy[next] || dx[child] != 0 || dx[next] != 0)
        return false;
    }
    return true;
  }

  /// How many rows the child's program has.
  [[nodiscard]] int row_count(unsigned child) const {
    int count = 0;
    for (const Needs& needs : row_needs) count += std::popcount(needs[child]);
    return count;
  }

  Program<Real> program;
  Multiple<Real>* multiples = nullptr;  // of each row
  Verdict* verdicts = nullptr;          // likewise
  Reading<Real>* readings = nullptr;    // of each term
  std::span<Needs> row_needs;
  std::span<Needs> term_needs;
  Children with_linear_rows = 0;
  Children varied = 0;  // those that are not of one colour
};

}  // namespace neuralengine::detail
