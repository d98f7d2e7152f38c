#include "graph.hpp"

#include <algorithm>

namespace neuralengine::detail::importing {
namespace {

bool is_standard_domain(const std::string& domain) { return domain.empty() || domain == "ai.onnx"; }

std::string operator_name(const onnx::NodeProto& node) {
  return is_standard_domain(node.domain()) ? node.op_type() : node.domain() + "." + node.op_type();
}

const Operators& all_operators() {
  static const Operators all = [] {
    Operators merged;
    for (const auto family :
         {activation_operators, arithmetic_operators, constant_operators, indexing_operators,
          layout_operators, machine_learning_operators, nonlinear_operators, reduction_operators})
      merged.merge(family());
    return merged;
  }();
  return all;
}

std::string place_of_node(const onnx::GraphProto& graph, int index) {
  const onnx::NodeProto& node = graph.node(index);
  const std::string output = node.output_size() > 0 ? ", giving " + quote(node.output(0)) : "";
  return concat(quote(operator_name(node)), " node ",
                node.name().empty() ? concat(index, output) : quote(node.name()));
}

}  // namespace

GraphRunner::GraphRunner(const onnx::ModelProto& model, Algebra& algebra, TensorReader& reader)
    : algebra_(algebra), reader_(reader) {
  for (const onnx::OperatorSetIdProto& set : model.opset_import()) {
    if (is_standard_domain(set.domain())) opset_ = set.version();
  }
  survey(model.graph());
}

void GraphRunner::survey(const onnx::GraphProto& graph) {
  for (const onnx::TensorProto& stored : graph.initializer()) {
    if (!stored_.emplace(stored.name(), &stored).second)
      throw make_error("two tensors are named ", quote(stored.name()));
  }
  for (const onnx::ValueInfoProto& output : graph.output()) ++readers_left_[output.name()];
  for (int i = 0; i < graph.node_size(); ++i) {
    const onnx::NodeProto& node = graph.node(i);
    const std::string name = operator_name(node);
    if (name != "If" && !all_operators().contains(name))
      throw make_error(
          place_of_node(graph, i),
          ": this operator is not supported; docs/onnx-import.md lists those that are");
    if (node.output_size() == 0) throw make_error(place_of_node(graph, i), ": it has no output");
    for (const std::string& input : node.input()) ++readers_left_[input];
    for (const onnx::AttributeProto& attribute : node.attribute()) {
      if (attribute.has_g()) survey(attribute.g());
    }
  }
}

void GraphRunner::define(const std::string& name, Tensor tensor) {
  if (!name.empty() && readers_left_[name] > 0) tensors_.insert_or_assign(name, std::move(tensor));
}

Tensor GraphRunner::take(const std::string& name) {
  auto found = tensors_.find(name);
  if (found == tensors_.end()) {
    if (!stores(name)) throw make_error("nothing before it gives ", quote(name));
    Tensor read = within("tensor " + quote(name), [&] { return reader_.read(*stored_[name]); });
    found = tensors_.emplace(name, std::move(read)).first;
  }
  Tensor tensor = found->second;
  if (--readers_left_[name] == 0) tensors_.erase(found);
  return tensor;
}

std::vector<Tensor> GraphRunner::run(const onnx::GraphProto& graph) {
  for (int i = 0; i < graph.node_size(); ++i) {
    const onnx::NodeProto& node = graph.node(i);
    const std::string place = place_of_node(graph, i);
    std::vector<Tensor> results =
        operator_name(node) == "If" ? run_if(node, place) : run_node(node, place);
    for (int k = 0; k < std::min<std::ptrdiff_t>(node.output_size(), std::ssize(results)); ++k)
      define(node.output(k), std::move(results[static_cast<std::size_t>(k)]));
  }
  std::vector<Tensor> outputs;
  for (const onnx::ValueInfoProto& output : graph.output())
    outputs.push_back(
        within("output " + quote(output.name()), [&] { return take(output.name()); }));
  return outputs;
}

std::vector<Tensor> GraphRunner::run_node(const onnx::NodeProto& node, const std::string& place) {
  std::vector<std::optional<Tensor>> inputs;
  for (const std::string& name : node.input()) {
    inputs.emplace_back();
    if (!name.empty()) inputs.back() = within(place, [&] { return take(name); });
  }
  algebra_.start_part(node.name().empty() ? node.output(0) : node.name());
  return Step(node, place, opset_, std::move(inputs), algebra_, reader_)
      .run(all_operators().at(operator_name(node)));
}

/// PyTorch writes squeeze() as an If on a side's length.
std::vector<Tensor> GraphRunner::run_if(const onnx::NodeProto& node, const std::string& place) {
  const onnx::GraphProto* branch = within(place, [&] {
    if (node.input_size() != 1) throw Error{"it must have one input"};
    const Tensor condition = take(node.input(0));
    if (condition.obstacle || !condition.is_constant())
      throw Error{"its condition depends on the inputs"};
    const char* wanted = condition.reshaped({}).bias_at(0) != 0 ? "then_branch" : "else_branch";
    const auto found = std::ranges::find(node.attribute(), wanted, &onnx::AttributeProto::name);
    if (found == node.attribute().end()) throw make_error("it has no ", wanted);
    return &found->g();
  });
  return run(*branch);
}

}  // namespace neuralengine::detail::importing
