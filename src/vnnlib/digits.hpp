// How the inputs of a verifier's problem give the inputs of the rules.
#pragma once

#include <vector>

#include "questions/expression.hpp"

namespace neuralengine::detail {

/// An input on a lattice is its least value plus a weight for each of its binary digits. The last
/// weight is what brings the sum to the greatest value, so all digits of 0 and 1 are allowed.
struct InputDigits {
  std::size_t input;
  float least = 0;
  std::vector<float> weights = {};
  bool is_continuous = false;  // It is then one input of the problem, as it is.

  [[nodiscard]] std::size_t width() const { return is_continuous ? 1 : weights.size(); }
};

struct DigitisedProperty {
  Expression property;
  std::vector<InputDigits> inputs;  // those that it depends on, in order
};

Result<DigitisedProperty> digitise(const Cartridge& game, std::string_view property);

}  // namespace neuralengine::detail
