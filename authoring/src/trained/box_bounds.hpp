// Bounds every sum of a network over a box of inputs, as a plane in the inputs plus an interval.
// The planes keep terms that cancel from adding up, and smaller boxes give tighter bounds.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "trained/fixed_network.hpp"

namespace neuralengine::detail {

class BoxBounds {
 public:
  BoxBounds(const Network& network, std::vector<InputLattice> inputs);

  [[nodiscard]] const Network& network() const { return network_; }
  [[nodiscard]] const std::vector<InputLattice>& inputs() const { return inputs_; }
  [[nodiscard]] InputBox whole_box() const;
  /// About how many multiplications a call of bound() takes.
  [[nodiscard]] double cost() const;

  /// Of each value before its ReLU: the inputs, the neurons, then the outputs. Valid until the next
  /// call.
  const std::vector<Range>& bound(const InputBox& box);

  /// The corner of the latest box towards which a value rises, or falls.
  [[nodiscard]] InputPoint corner(const InputBox& box, std::size_t value, bool rising) const;

  /// Cut across the input that the network feels most. Nothing, if the box is one point.
  [[nodiscard]] std::optional<std::array<InputBox, 2>> halves(const InputBox& box) const;

  /// For each value, a number that it never exceeds.
  std::vector<double> ceilings();

 private:
  [[nodiscard]] std::span<double> plane(std::size_t value);

  const Network& network_;
  std::vector<InputLattice> inputs_;
  std::vector<double> influences_;
  std::size_t dimensions_;      // How many inputs the planes follow; any others are intervals.
  std::vector<double> planes_;  // Each slope is over half of the box's side.
  std::vector<Range> rests_;
  std::vector<Range> sums_;
};

}  // namespace neuralengine::detail
