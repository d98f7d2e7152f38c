// Why a tensor is beyond a ReLU network. That is not yet a refusal: the model may want only the
// tensor's shape, or the tensor may be part of an ending.
//
// An ending is what turns a model's scores into probabilities, a choice or a bounded action: a
// Softmax, ArgMax, Sigmoid or Tanh, and what exporters put after those. An output that comes from
// an ending is imported as the scores before it.
#pragma once

#include <optional>

#include "tensor.hpp"

namespace neuralengine::detail::importing {

inline constexpr std::string_view not_piecewise_linear = "this operator is not piecewise linear";

struct Ending {
  std::vector<Tensor> scores;          ///< Several, where endings were joined.
  std::vector<std::string> operators;  ///< Each once, in the order met.

  [[nodiscard]] bool has_passed(std::string_view op_type) const;
  /// A ReduceLogSumExp is only half of a LogSoftmax.
  [[nodiscard]] bool is_complete() const;
};

struct Obstacle {
  Error cause;  ///< Names the node.
  std::optional<Ending> ending = {};
  /// For a comparison: it is true where this is above 0, and false where this is below.
  std::optional<Tensor> margin = {};
  /// For a sequence: its tensors.
  std::vector<Tensor> items = {};
};

/// The obstacle that a node's results inherit from its operands, or none if they have none.
std::shared_ptr<const Obstacle> inherited_obstacle(const std::string& op_type,
                                                   const std::string& place,
                                                   std::span<const Tensor> operands);

}  // namespace neuralengine::detail::importing
