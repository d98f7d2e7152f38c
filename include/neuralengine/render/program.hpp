// The renderer's form of a picture, for one tile: a list of rows, with the state folded in.
// A row is clamp(bias + dx u + dy v + its terms, 0, cap), where u and v are x and y from the tile's
// first sample, and a term reads an earlier row. The last three rows are the channels.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <type_traits>

#include "neuralengine/model/numbers.hpp"

namespace neuralengine::detail {

inline constexpr std::uint32_t channels = 3;

template <class Real>
using BitsOf = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;

template <class Real>
struct Term {
  Real weight;
  BitsOf<Real> source;  // as wide as the weight, so that there is no padding
};

template <class Real>
struct Row {
  Real bias;
  Real dx;
  Real dy;
  Real cap;
  std::uint32_t term_count;
  std::uint32_t tags;

  // The tags are these two bits, and below them the row's number in the whole picture.
  static constexpr std::uint32_t whole = 1U << 30U;   // Its values are whole numbers.
  static constexpr std::uint32_t linear = 1U << 31U;  // It is never clamped, and has no slopes.

  [[nodiscard]] std::uint32_t origin() const { return tags % whole; }
  [[nodiscard]] bool is_whole() const { return (tags & whole) != 0; }
  [[nodiscard]] bool is_linear() const { return (tags & linear) != 0; }
};

/// The axes that a row depends on, as bits.
enum Dependence : std::uint8_t { on_x = 1, on_y = 2, on_both = 3 };

/// Beside those, of a program: one row has both slopes.
inline constexpr unsigned is_oblique = 4;

/// By its own slopes. Their bits are quicker to test than their values.
template <class Real>
unsigned direct_dependence(const Row<Real>& row) {
  return (std::bit_cast<BitsOf<Real>>(row.dx) << 1U != 0 ? on_x : 0) |
         (std::bit_cast<BitsOf<Real>>(row.dy) << 1U != 0 ? on_y : 0);
}

/// What a row adds to Program::slopes.
template <class Real>
unsigned slopes_of(const Row<Real>& row) {
  const unsigned direct = direct_dependence(row);
  return direct == on_both ? direct | is_oblique : direct;
}

template <class Real>
struct Program {
  std::span<Row<Real>> rows;
  std::span<Term<Real>> terms;             // of each row in turn
  unsigned slopes = on_both | is_oblique;  // the direct dependences that its rows may have
  std::uint32_t linear_terms = 0;          // how many are those of linear rows

  explicit operator bool() const { return !rows.empty(); }
};

}  // namespace neuralengine::detail
