// One node of a graph, as its operator sees it. What is missing or malformed throws an Error.
#pragma once

#include <map>
#include <optional>

#include "obstacle.hpp"
#include "stored_tensor.hpp"

namespace neuralengine::detail::importing {

class Step {
 public:
  /// `inputs` has an entry for each of the node's, which is empty where one is left out.
  Step(const onnx::NodeProto& node, std::string place, std::int64_t opset,
       std::vector<std::optional<Tensor>> inputs, Algebra& algebra, TensorReader& reader)
      : node_(node),
        place_(std::move(place)),
        opset_(opset),
        inputs_(std::move(inputs)),
        algebra_(algebra),
        reader_(reader) {}

  [[nodiscard]] const onnx::NodeProto& node() const { return node_; }
  [[nodiscard]] bool is(std::string_view op_type) const { return node_.op_type() == op_type; }
  [[nodiscard]] std::int64_t opset() const { return opset_; }
  Algebra& algebra() { return algebra_; }
  TensorReader& reader() { return reader_; }

  [[nodiscard]] std::size_t input_count() const { return inputs_.size(); }
  [[nodiscard]] bool has_input(std::size_t index) const;
  /// An input whose elements are only moved. The results inherit any obstacle that it has.
  const Tensor& moved(std::size_t index);
  /// Likewise, for one that is computed with. Refuses a signal of integers.
  const Tensor& operand(std::size_t index);
  /// An input whose elements are not read.
  [[nodiscard]] const Tensor& outline(std::size_t index) const;
  /// An input that must be known now, such as a shape.
  const Tensor& constant(std::size_t index);
  /// A list that old opsets give as an attribute, and new ones as an input.
  std::optional<Shape> wholes(std::size_t index, std::string_view attribute_name = {});
  Shape required_wholes(std::size_t index, std::string_view attribute_name = {});

  [[nodiscard]] const onnx::AttributeProto* attribute(std::string_view name) const;
  [[nodiscard]] std::int64_t whole(std::string_view name, std::int64_t otherwise) const;
  [[nodiscard]] double real(std::string_view name, double otherwise) const;
  [[nodiscard]] std::string text(std::string_view name, std::string_view otherwise) const;
  /// A list of numbers as a vector; `otherwise` alone if there is none.
  Tensor reals(std::string_view name, double otherwise);

  /// A result that no ReLU network computes, for the given reason.
  Tensor beyond(Shape shape, Type type, std::string_view reason, Obstacle details = {});
  /// A result that starts an ending.
  Tensor ending(Shape shape, Type type, const Tensor& scores);

  /// An operator returns its first result, and gives any others here in order.
  void give_next(Tensor result) { results_.push_back(std::move(result)); }

  using Operator = Tensor (*)(Step&);
  /// Calls the operator. An error that it throws names the node at fault.
  std::vector<Tensor> run(Operator work) &&;

 private:
  const onnx::NodeProto& node_;
  std::string place_;
  std::int64_t opset_;
  std::vector<std::optional<Tensor>> inputs_;
  Algebra& algebra_;
  TensorReader& reader_;
  std::vector<Tensor> read_;
  std::vector<Tensor> results_;
};

/// By name, with the domain in front of those that have one.
using Operators = std::map<std::string_view, Step::Operator>;

// One for each file in operators/.
Operators activation_operators();
Operators arithmetic_operators();
Operators constant_operators();
Operators indexing_operators();
Operators layout_operators();
Operators machine_learning_operators();
Operators nonlinear_operators();
Operators reduction_operators();

}  // namespace neuralengine::detail::importing
