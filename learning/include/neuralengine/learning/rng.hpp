// Seeded random numbers that are the same with every standard library, which the distributions of
// <random> are not.
#pragma once

#include <cmath>
#include <cstdint>
#include <iterator>
#include <numbers>
#include <utility>

#include "neuralengine/model/split_mix.hpp"

namespace neuralengine::learning {

/// A stream of SplitMix64, as numbers of several kinds.
class Rng {
 public:
  /// The same seed gives the same numbers.
  explicit Rng(std::uint64_t seed) : bits_{seed} {}
  /// One of many unrelated streams from a seed.
  Rng(std::uint64_t seed, std::uint64_t stream) : bits_{Rng(Rng(seed).next() + stream).next()} {}

  /// As a seed, it carries on from here.
  [[nodiscard]] std::uint64_t state() const { return bits_.state; }

  /// 64 random bits.
  std::uint64_t next() { return bits_.next(); }

  /// 0..count - 1
  int below(int count) {
    return static_cast<int>(((next() >> 32U) * static_cast<std::uint64_t>(count)) >> 32U);
  }
  /// With both ends.
  int between(int low, int high) { return low + below(high - low + 1); }
  /// From `low` up to `high`, evenly.
  float uniform(float low = 0, float high = 1) {
    return low + (high - low) * static_cast<float>(next() >> 40U) * 0x1p-24F;
  }
  /// True that share of the time.
  bool chance(double share) { return uniform() < share; }
  /// With a mean of 0 and a deviation of 1.
  float normal() {
    const float radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(uniform(0, 2 * std::numbers::pi_v<float>));
  }

  /// Any item of a list that is not empty.
  template <class Items>
  const auto& one_of(const Items& items) {
    return items[static_cast<std::size_t>(below(static_cast<int>(std::size(items))))];
  }

  /// Every order is as likely.
  template <class Items>
  void shuffle(Items& items) {
    for (int left = static_cast<int>(std::size(items)); left > 1; --left) {
      std::swap(items[static_cast<std::size_t>(left - 1)],
                items[static_cast<std::size_t>(below(left))]);
    }
  }

 private:
  SplitMix64 bits_;
};

}  // namespace neuralengine::learning
