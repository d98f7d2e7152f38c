// Runs the nodes of an ONNX graph in order, on tensors of symbols. What cannot be run throws an
// Error that names the operator and the node.
#pragma once

#include <map>

#include "step.hpp"

namespace neuralengine::detail::importing {

class GraphRunner {
 public:
  /// Refuses a model with an unknown operator, before any work is done.
  GraphRunner(const onnx::ModelProto& model, Algebra& algebra, TensorReader& reader);

  /// Whether the model stores a tensor of this name.
  [[nodiscard]] bool stores(const std::string& name) const { return stored_.contains(name); }
  void define(const std::string& name, Tensor tensor);

  /// Runs the model's graph, or a branch within it, and gives its outputs.
  std::vector<Tensor> run(const onnx::GraphProto& graph);

 private:
  void survey(const onnx::GraphProto& graph);
  /// A tensor is let go after its last reader.
  Tensor take(const std::string& name);
  std::vector<Tensor> run_node(const onnx::NodeProto& node, const std::string& place);
  std::vector<Tensor> run_if(const onnx::NodeProto& node, const std::string& place);

  Algebra& algebra_;
  TensorReader& reader_;
  std::int64_t opset_ = 0;
  std::map<std::string, const onnx::TensorProto*> stored_;
  std::map<std::string, Tensor> tensors_;
  std::map<std::string, std::size_t> readers_left_;
};

template <class Work>
auto within(const std::string& place, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw error.within(place);
  }
}

}  // namespace neuralengine::detail::importing
