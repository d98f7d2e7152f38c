// So many bytes of numbers, with the operators of one. Every function is inlined, so that it takes
// on its caller's instruction set. A compiler without vector extensions gets a plain number.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "neuralengine/eval/cpu.hpp"

namespace neuralengine::detail {

template <class Real, std::size_t Bytes>
struct Pack {
#ifdef __GNUC__
  using Vector [[gnu::vector_size(Bytes)]] = Real;
  using Unaligned [[gnu::vector_size(Bytes), gnu::aligned(1), gnu::may_alias]] = Real;
#else
  using Vector = Real;
  using Unaligned = Real;
#endif

  static constexpr std::size_t lanes = sizeof(Vector) / sizeof(Real);

  Vector v;

  NEURALENGINE_INLINE static Pack all(Real value) {
    return all(value, std::make_index_sequence<lanes>());
  }
  NEURALENGINE_INLINE static Pack load(const Real* source) {
    return {*reinterpret_cast<const Unaligned*>(source)};
  }
  NEURALENGINE_INLINE void store(Real* target) const { *reinterpret_cast<Unaligned*>(target) = v; }

  /// From an array of another type.
  template <class Other>
  NEURALENGINE_INLINE static Pack converted(const Other* source) {
    Real values[lanes];  // NOLINT(modernize-avoid-c-arrays)
    for (std::size_t i = 0; i < lanes; ++i) values[i] = static_cast<Real>(source[i]);
    return load(values);
  }

  [[nodiscard]] NEURALENGINE_INLINE Real total() const {
    Real values[lanes];  // NOLINT(modernize-avoid-c-arrays)
    store(values);
    Real sum = 0;
    for (const Real value : values) sum += value;
    return sum;
  }

  NEURALENGINE_INLINE Pack operator+(const Pack& b) const { return {v + b.v}; }
  NEURALENGINE_INLINE Pack operator-(const Pack& b) const { return {v - b.v}; }
  NEURALENGINE_INLINE Pack operator*(const Pack& b) const { return {v * b.v}; }

  /// NaN becomes the bound.
  [[nodiscard]] NEURALENGINE_INLINE Pack at_least(const Pack& b) const {
    return {v > b.v ? v : b.v};
  }
  [[nodiscard]] NEURALENGINE_INLINE Pack at_most(const Pack& b) const {
    return {v < b.v ? v : b.v};
  }
  [[nodiscard]] NEURALENGINE_INLINE Pack magnitude() const { return at_least({-v}); }
  /// Toward 0. Each must fit 32 bits.
  [[nodiscard]] NEURALENGINE_INLINE Pack truncated() const {
#ifdef __GNUC__
    using Wholes [[gnu::vector_size(4 * lanes)]] = std::int32_t;
    return {__builtin_convertvector(__builtin_convertvector(v, Wholes), Vector)};
#else
    return {static_cast<Real>(static_cast<std::int32_t>(v))};
#endif
  }

  /// Lane by lane: `yes` where this equals `b`, and `no` elsewhere.
  [[nodiscard]] NEURALENGINE_INLINE Pack if_equal(const Pack& b, const Pack& yes,
                                                  const Pack& no) const {
    return {v == b.v ? yes.v : no.v};
  }

  // By a shuffle: GCC would build a wide vector of one number a lane at a time.
  template <std::size_t... I>
  NEURALENGINE_INLINE static Pack all(Real value, std::index_sequence<I...> /*lanes*/) {
#if defined(__GNUC__) && !defined(__clang__)
    using Narrow [[gnu::vector_size(16)]] = Real;
    const Narrow narrow = value - Narrow{};
    return {__builtin_shufflevector(narrow, narrow, (0 * I)...)};
#else
    return {value - Vector{}};
#endif
  }
};

}  // namespace neuralengine::detail
