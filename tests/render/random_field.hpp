// Pictures wired at random, from the circuits that the renderer treats apart.
#pragma once

#include "support/dice.hpp"
#include "support/fields.hpp"

namespace neuralengine::testing {

/// Every number is on a lattice, but the sums need not fit float32. They do fit double, or the
/// reference itself would round. The inputs are y, a state from -8 to 8, and x.
class RandomField {
 public:
  explicit RandomField(std::uint64_t seed) : dice_(seed) {
    const double coarser = dice_.one_in(4) ? 8 : 1;
    spec_.kind = NetworkKind::picture;
    spec_.logical_size = {96, 64};
    spec_.coordinate_inputs = {x, y};
    spec_.inputs = {
        {"y", 0, 64, 0.25 * coarser}, {"s", -8, 8, 1}, {"x", -10, 106, 0.125 * coarser}};
    spec_.output_names = {"r", "g", "b"};
  }

  Field make(const std::string& name) {
    const int style = dice_.between(0, 3);
    if (style < 2) readable_ = {state};  // Nothing but shapes reads the pixel.
    for (int count = dice_.between(0, 40); count > 0; --count) {
      const int kind = dice_.between(0, style == 0 ? 1 : style == 1 ? 2 : 5);
      if (kind == 0) add_rectangle();
      if (kind == 1 || kind == 3) add(number(-3, 3), terms(dice_.between(1, 4)));
      if (kind == 2) add_convex_shape();
      if (kind == 4) add(number(-60, 60), terms(dice_.between(1, 4)));
      if (kind == 5) add_gate();
    }
    for (int channel = 0; channel < 3; ++channel) {
      std::vector<Weight> weights = terms(dice_.between(0, 20));
      for (Weight& weight : weights) weight.coefficient *= style < 2 ? 16 : 1;
      spec_.outputs.add(number(0, 255), weights);
    }
    return {name, *Network::make(spec_), {0, number(-8, 8), 0}};
  }

 private:
  static constexpr std::uint32_t y = 0;
  static constexpr std::uint32_t state = 1;
  static constexpr std::uint32_t x = 2;

  float number(int low, int high) { return static_cast<float>(dice_.between(low, high)); }

  std::vector<Weight> terms(int count) {
    std::vector<Weight> weights;
    for (; count > 0; --count) {
      const std::size_t among =
          dice_.one_in(3) ? std::min<std::size_t>(3, readable_.size()) : readable_.size();
      weights.push_back({readable_[dice_.below(among)],
                         dice_.one_of<float>({-2, -1, -1, -0.5, 0, 0.5, 1, 1, 3})});
    }
    return weights;
  }

  std::uint32_t add_hidden(float bias, const std::vector<Weight>& weights) {
    spec_.neurons.add(bias, weights);
    return static_cast<std::uint32_t>(spec_.neurons.size()) + 2;
  }
  void add(float bias, const std::vector<Weight>& weights) {
    readable_.push_back(add_hidden(bias, weights));
  }

  /// The state may move it, or switch it off.
  void add_rectangle() {
    std::vector<Weight> inside;
    for (const std::uint32_t axis : {x, y}) {
      const float middle = number(0, 80);
      const float speed = dice_.one_in(3) ? 8 : 0;
      for (const float side : {-1.0F, 1.0F}) {
        inside.push_back({add_hidden(8 * (-side * middle - number(1, 30)),
                                     {{axis, 8 * side}, {state, speed * side}}),
                          -1});
      }
    }
    if (dice_.one_in(3)) inside.push_back({add_hidden(number(-4, 4), {{state, 1}}), -1});
    add(1, inside);
  }

  /// The greatest of some planes, as a chain; and a threshold on that, or a depth less that.
  void add_convex_shape() {
    const auto any_plane = [&] {
      return std::vector<Weight>{{x, number(-2, 2)}, {y, number(-2, 2)}, {state, number(-1, 1)}};
    };
    std::vector<Weight> less_greatest;
    for (int sides = dice_.between(2, 6); sides > 0; --sides) {
      std::vector<Weight> link = any_plane();
      link.insert(link.end(), less_greatest.begin(), less_greatest.end());
      less_greatest.push_back({add_hidden(number(-90, 40), link), -1});
    }
    if (dice_.one_in(3)) return add(number(0, 60), less_greatest);
    for (Weight& weight : less_greatest) weight.coefficient = -8;
    const float bias = 8 * number(0, 40);
    add(0, {{add_hidden(bias + 1, less_greatest), 1}, {add_hidden(bias, less_greatest), -1}});
  }

  /// The halves are not readable, since gating those in turn would outgrow double.
  void add_gate() {
    std::vector<Weight> weights = terms(dice_.between(1, 4));
    for (Weight& weight : weights) weight.coefficient *= 8;
    const float bias = 8 * number(-60, 60);
    const std::uint32_t upper = add_hidden(bias + number(1, 2), weights);
    const std::uint32_t lower = add_hidden(bias, weights);
    readable_.insert(readable_.end(), {upper, lower});
    const auto big_m = dice_.one_of<float>({4, 256, 0x1p23F});
    weights = terms(2);
    weights.insert(weights.end(), {{upper, big_m}, {lower, -big_m}});
    add(0, {{add_hidden(-big_m, weights), 1}, {add_hidden(-big_m - 50, weights), -1}});
  }

  Dice dice_;
  NetworkSpec spec_;
  std::vector<std::uint32_t> readable_ = {y, state, x};
};

}  // namespace neuralengine::testing
