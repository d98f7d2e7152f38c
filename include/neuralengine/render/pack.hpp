// Sixteen bytes of numbers with the operators of one, which every CPU has registers for.
// A compiler without vector extensions gets a plain number.
#pragma once

#include <cstddef>
#include <cstring>

namespace neuralengine::detail {

template <class Real>
struct Pack {
#ifdef __GNUC__
  using Type [[gnu::vector_size(16)]] = Real;
#else
  using Type = Real;
#endif

  static constexpr std::size_t lanes = sizeof(Type) / sizeof(Real);

  static Type all(double value) { return static_cast<Real>(value) - Type{}; }

  static Type load(const Real* source) {
    Type value;
    std::memcpy(&value, source, sizeof value);
    return value;
  }

  static void store(Type value, Real* target) { std::memcpy(target, &value, sizeof value); }

  /// Into 0..cap; NaN becomes 0.
  static Type clamp(Type value, Type cap) {
    const Type raised = value > Type{} ? value : Type{};
    return raised < cap ? raised : cap;
  }
};

}  // namespace neuralengine::detail
