// Arithmetic that holds under -ffast-math and beside macros named min and max.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace neuralengine::detail {

/// Float32 holds every multiple of a step up to this many steps.
inline constexpr double float_exact_steps = 16'777'216;

/// The finest lattice that a proved network may use.
inline constexpr double finest_step = 1.0 / 65'536;

/// Stands in for infinity, which -ffast-math assumes away. Its square is still finite.
inline constexpr double huge = 1e100;

template <class T>
constexpr T smaller(T a, T b) {
  return b < a ? b : a;
}

template <class T>
constexpr T larger(T a, T b) {
  return a < b ? b : a;
}

template <class T>
constexpr T clamped(T value, T low, T high) {
  return smaller(larger(value, low), high);
}

// The bits pass through a volatile, or the optimiser may recognise the test and assume it true.
inline bool is_finite(float value) {
  const volatile auto bits = std::bit_cast<std::uint32_t>(value);
  return (bits & 0x7F80'0000U) != 0x7F80'0000U;
}

inline bool is_finite(double value) {
  const volatile auto bits = std::bit_cast<std::uint64_t>(value);
  return ((bits >> 52U) & 0x7FFU) != 0x7FFU;
}

/// The bits of a float, with -0 as 0.
inline std::uint32_t canonical_bits(float value) {
  const volatile auto bits = std::bit_cast<std::uint32_t>(value);
  return bits == 0x8000'0000U ? 0 : bits;
}

/// Adds a number to a hash, for tables in memory. -0 counts as 0.
inline std::uint64_t mixed(std::uint64_t hash, double value) {
  const std::uint64_t bits = value == 0 ? 0 : std::bit_cast<std::uint64_t>(value);
  return std::rotl((hash ^ bits ^ (bits >> 32U)) * 0x9E37'79B9'7F4A'7C15U, 29);
}

/// The largest power of two that divides a finite value; `huge` for 0.
inline double step_of(double value) {
  if (value == 0) return huge;
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const int exponent = static_cast<int>((bits >> 52U) & 0x7FFU) - 1075;
  return std::ldexp(1.0, exponent + std::countr_zero(bits | (std::uint64_t{1} << 52U)));
}

}  // namespace neuralengine::detail
