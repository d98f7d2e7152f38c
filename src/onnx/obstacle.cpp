#include "obstacle.hpp"

#include <algorithm>
#include <set>

namespace neuralengine::detail::importing {
namespace {

/// A classifier's labels, which an ending may look its choice up in.
bool is_stored_text(const Tensor& tensor) {
  return tensor.type == onnx::TensorProto::STRING && !tensor.obstacle->ending;
}

/// The obstacle that best explains a refusal: any other, then an ending, then stored text.
const Obstacle* most_telling(std::span<const Tensor> operands) {
  const auto rank = [](const Tensor& one) {
    return !one.obstacle ? 0 : is_stored_text(one) ? 1 : one.obstacle->ending ? 2 : 3;
  };
  return operands.empty() ? nullptr : std::ranges::max_element(operands, {}, rank)->obstacle.get();
}

/// All the operands' endings as one, or none if an operand has another kind of obstacle.
std::optional<Ending> joint_ending(std::span<const Tensor> operands) {
  constexpr std::size_t most_scores = 64;
  Ending joint;
  for (const Tensor& operand : operands) {
    if (!operand.obstacle || is_stored_text(operand)) continue;
    if (!operand.obstacle->ending) return {};
    for (const Tensor& scores : operand.obstacle->ending->scores) {
      if (std::ranges::count(joint.scores, scores.elements, &Tensor::elements) == 0)
        joint.scores.push_back(scores);
    }
    if (joint.scores.size() > most_scores) return {};
    for (const std::string& name : operand.obstacle->ending->operators) {
      if (!joint.has_passed(name)) joint.operators.push_back(name);
    }
  }
  if (joint.scores.empty()) return {};
  return joint;
}

/// Whether a node only presents what the ending gave, so that no layer is lost with it.
bool continues(const Ending& ending, std::string_view op_type, std::span<const Tensor> operands) {
  const auto is_plain_signal = [](const Tensor& one) {
    return !one.obstacle && !one.is_constant();
  };
  if (op_type == "Sub") {
    const Tensor& first = operands[0];
    if (first.obstacle) return false;
    // scores - logsumexp(scores) is a LogSoftmax, and 1 - sigmoid is the other class.
    if (!ending.is_complete()) return first.elements == ending.scores[0].elements;
    return ending.has_passed("Sigmoid") && first.is_constant() && first.size() == 1 &&
           first.bias_at(0) == 1;
  }
  if (std::ranges::any_of(operands, is_plain_signal)) return false;
  if (op_type == "Softmax" || op_type == "Exp")
    return ending.has_passed("ReduceLogSumExp") || ending.has_passed("LogSoftmax");
  // A policy with several choices adds up their log probabilities.
  if (op_type == "ReduceSum") return ending.has_passed("GatherElements");
  static const std::set<std::string_view> presenters = {"ArgMax",
                                                        "ArrayFeatureExtractor",
                                                        "Binarizer",
                                                        "Cast",
                                                        "Concat",
                                                        "Expand",
                                                        "Flatten",
                                                        "Gather",
                                                        "GatherElements",
                                                        "Greater",
                                                        "GreaterOrEqual",
                                                        "Identity",
                                                        "Log",
                                                        "Normalizer",
                                                        "Reshape",
                                                        "Round",
                                                        "Slice",
                                                        "Split",
                                                        "Squeeze",
                                                        "Transpose",
                                                        "Unsqueeze",
                                                        "ZipMap"};
  return presenters.contains(op_type);
}

}  // namespace

bool Ending::has_passed(std::string_view op_type) const {
  return std::ranges::count(operators, op_type) > 0;
}

bool Ending::is_complete() const { return !has_passed("ReduceLogSumExp") || has_passed("Sub"); }

std::shared_ptr<const Obstacle> inherited_obstacle(const std::string& op_type,
                                                   const std::string& place,
                                                   std::span<const Tensor> operands) {
  const Obstacle* first = most_telling(operands);
  if (first == nullptr) return nullptr;
  Obstacle inherited = {first->cause, joint_ending(operands)};
  if (inherited.ending && continues(*inherited.ending, op_type, operands)) {
    if (!inherited.ending->has_passed(op_type)) inherited.ending->operators.push_back(op_type);
  } else {
    inherited.ending.reset();
    if (first->ending)
      inherited.cause.message += ", and it does not end the model: " + place + " follows";
  }
  return std::make_shared<Obstacle>(std::move(inherited));
}

}  // namespace neuralengine::detail::importing
