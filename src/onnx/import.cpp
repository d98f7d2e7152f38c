// Runs an ONNX graph on symbols: each Relu makes neurons, and all else is multiplied out in double.
#include <algorithm>
#include <map>
#include <set>

#include "neuralengine/json.hpp"
#include "neuralengine/json_text.hpp"
#include "neuralengine/onnx.hpp"
#include "stages.hpp"
#include "stored_tensor.hpp"

namespace neuralengine {
namespace detail {
namespace {

using Node = onnx::NodeProto;

const onnx::AttributeProto* attribute_of(const Node& node, std::string_view name) {
  for (const onnx::AttributeProto& attribute : node.attribute()) {
    if (attribute.name() == name) return &attribute;
  }
  return nullptr;
}

std::int64_t whole_of(const Node& node, std::string_view name, std::int64_t otherwise) {
  const auto* attribute = attribute_of(node, name);
  return attribute != nullptr ? attribute->i() : otherwise;
}

double factor_of(const Node& node, std::string_view name) {
  const auto* attribute = attribute_of(node, name);
  return attribute != nullptr ? attribute->f() : 1;
}

bool is_real(std::int64_t type) {
  return type == onnx::TensorProto::FLOAT || type == onnx::TensorProto::DOUBLE;
}

/// Adds a name for each element: "x" alone, or "x_0", "x_1" and so on. Each can be typed in --hold.
void add_names(std::string stem, std::size_t count, std::set<std::string>& taken,
               std::vector<std::string>& names) {
  std::ranges::replace_if(
      stem, [](char c) { return std::string_view(" ,=#").find(c) != std::string_view::npos; }, '_');
  for (std::size_t i = 0; i < count; ++i) {
    std::string name = count == 1 ? stem : concat(stem, "_", i);
    while (!taken.insert(name).second) name += '_';
    names.push_back(name);
  }
}

template <class Work>
void within(const std::string& place, const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    throw error.within(place);
  }
}

class Importer {
 public:
  Importer(const onnx::GraphProto& graph, std::filesystem::path directory)
      : graph_(graph), directory_(std::move(directory)) {}

  NetworkSpec run() {
    for (int i = 0; i < graph_.node_size(); ++i)
      within(place_of(i), [&] { operator_of(graph_.node(i)); });
    for (const onnx::TensorProto& stored : graph_.initializer()) {
      within("tensor " + quote(stored.name()),
             [&] { tensors_[stored.name()] = read_tensor(stored, directory_); });
    }
    for (const onnx::ValueInfoProto& input : graph_.input()) {
      if (!tensors_.contains(input.name()))
        within("input " + quote(input.name()), [&] { add_input(input); });
    }
    for (int i = 0; i < graph_.node_size(); ++i) {
      const Node& node = graph_.node(i);
      within(place_of(i), [&] { tensors_[node.output(0)] = (this->*operator_of(node))(node); });
    }
    std::set<std::string> taken;
    for (const onnx::ValueInfoProto& output : graph_.output()) {
      const Tensor& tensor = named(output.name());
      add_sums(tensor, spec_.outputs);
      add_names(output.name(), tensor.biases.size(), taken, spec_.output_names);
    }
    return std::move(spec_);
  }

 private:
  using Operator = Tensor (Importer::*)(const Node&);

  static Operator operator_of(const Node& node) {
    static constexpr std::array<std::pair<std::string_view, Operator>, 11> operators = {
        {{"MatMul", &Importer::mat_mul},
         {"Gemm", &Importer::gemm},
         {"Add", &Importer::add},
         {"Sub", &Importer::add},
         {"Relu", &Importer::relu},
         {"Concat", &Importer::concatenate},
         {"Flatten", &Importer::flatten},
         {"Reshape", &Importer::reshape},
         {"Cast", &Importer::cast},
         {"Identity", &Importer::identity},
         {"Constant", &Importer::constant}}};
    for (const auto& [name, work] : operators) {
      if (name != node.op_type() || !(node.domain().empty() || node.domain() == "ai.onnx"))
        continue;
      if (node.output_size() != 1) throw Error{"it must have one output"};
      return work;
    }
    throw fail("this operator is not supported; these are: ",
               join(operators.size(), ", ", [](std::size_t i) { return operators[i].first; }));
  }

  [[nodiscard]] std::string place_of(int index) const {
    const Node& node = graph_.node(index);
    const std::string output = node.output_size() > 0 ? ", giving " + quote(node.output(0)) : "";
    return concat(
        quote(node.domain().empty() ? node.op_type() : node.domain() + "." + node.op_type()),
        " node ", node.name().empty() ? concat(index, output) : quote(node.name()));
  }

  [[nodiscard]] const Tensor& named(const std::string& name) const {
    const auto found = tensors_.find(name);
    if (found == tensors_.end()) throw fail("nothing before it gives ", quote(name));
    return found->second;
  }

  [[nodiscard]] const Tensor& operand(const Node& node, int index) const {
    if (index >= node.input_size()) throw Error{"it has too few inputs"};
    return named(node.input(index));
  }

  static Tensor fresh_values(Shape shape, std::size_t first) {
    Tensor tensor = {std::move(shape), {}, {}};
    tensor.biases.resize(element_count(tensor.shape, limits::neurons));
    for (std::size_t i = 0; i < tensor.biases.size(); ++i)
      tensor.links.push_back({{static_cast<std::uint32_t>(first + i), 1}});
    return tensor;
  }

  void add_input(const onnx::ValueInfoProto& input) {
    const onnx::TypeProto::Tensor& type = input.type().tensor_type();
    if (!is_real(type.elem_type()))
      throw fail("it is ", type_name(type.elem_type()), ", not FLOAT or DOUBLE");
    if (!type.has_shape()) throw Error{"it has no shape"};
    Shape shape;
    for (const onnx::TensorShapeProto::Dimension& side : type.shape().dim()) {
      const bool is_fixed = side.dim_value() > 0;
      if (!is_fixed && !shape.empty())
        throw Error{"only its first dimension, the batch, may have no fixed size"};
      shape.push_back(is_fixed ? side.dim_value() : 1);
    }
    std::vector<std::string> names;
    add_names(input.name(), element_count(shape, limits::ports - spec_.inputs.size()), input_names_,
              names);
    tensors_[input.name()] = fresh_values(shape, spec_.inputs.size());
    for (const std::string& name : names) spec_.inputs.push_back({name});
  }

  void add_sums(const Tensor& tensor, Sums& sums) {
    const auto rounded = [](double value) {
      if (!(std::abs(value) <= FLT_MAX)) throw Error{"a weight is too large for float32"};
      return static_cast<float>(value);
    };
    for (std::size_t i = 0; i < tensor.biases.size(); ++i) {
      std::vector<Weight> weights;
      for (const auto [source, weight] : tensor.links_at(i))
        weights.push_back({source, rounded(weight)});
      sums.add(rounded(tensor.biases[i]), weights);
    }
    if (const Status fits = check_counts(
            spec_.neurons.size(), spec_.neurons.weight_count() + spec_.outputs.weight_count());
        !fits)
      throw Error(fits.error());
  }

  Tensor mat_mul(const Node& node) {
    return algebra_.multiply(operand(node, 0), operand(node, 1), 1);
  }

  Tensor gemm(const Node& node) {
    const auto matrix = [&](int index, std::string_view flag) {
      const Tensor& tensor = operand(node, index);
      if (tensor.shape.size() != 2)
        throw fail("the shape ", shape_text(tensor.shape), " is not a matrix");
      return whole_of(node, flag, 0) != 0 ? algebra_.transposed(tensor) : tensor;
    };
    Tensor product =
        algebra_.multiply(matrix(0, "transA"), matrix(1, "transB"), factor_of(node, "alpha"));
    if (node.input_size() < 3 || node.input(2).empty()) return product;
    return algebra_.add(product, operand(node, 2), factor_of(node, "beta"));
  }

  Tensor add(const Node& node) {
    if (attribute_of(node, "axis") != nullptr)
      throw Error{"it broadcasts along an axis, as before opset 7"};
    return algebra_.add(operand(node, 0), operand(node, 1), node.op_type() == "Sub" ? -1 : 1);
  }

  Tensor relu(const Node& node) {
    if (operand(node, 0).is_constant()) {
      Tensor raised = identity(node);
      for (double& value : raised.biases) value = std::max(value, 0.0);
      return raised;
    }
    const std::size_t first = spec_.inputs.size() + spec_.neurons.size();
    add_sums(operand(node, 0), spec_.neurons);
    spec_.neuron_parts.resize(spec_.neurons.size(),
                              static_cast<std::uint32_t>(spec_.part_names.size()));
    spec_.part_names.push_back(node.name().empty() ? node.output(0) : node.name());
    return fresh_values(operand(node, 0).shape, first);
  }

  Tensor concatenate(const Node& node) {
    std::vector<const Tensor*> parts = {&operand(node, 0)};
    for (int i = 1; i < node.input_size(); ++i) parts.push_back(&operand(node, i));
    return algebra_.concatenate(parts, whole_of(node, "axis", 1));
  }

  Tensor flatten(const Node& node) {
    const Shape& shape = operand(node, 0).shape;
    const auto cut = shape.begin() + static_cast<std::ptrdiff_t>(axis_within(
                                         whole_of(node, "axis", 1), shape.size(), shape.size()));
    return algebra_.reshaped(operand(node, 0),
                             {static_cast<std::int64_t>(element_count({shape.begin(), cut})),
                              static_cast<std::int64_t>(element_count({cut, shape.end()}))});
  }

  Tensor reshape(const Node& node) {
    const Tensor& tensor = operand(node, 0);
    if (!operand(node, 1).is_constant()) throw Error{"its shape depends on the inputs"};
    Shape shape;
    for (const double side : operand(node, 1).biases) {
      const bool copies =
          side == 0 && whole_of(node, "allowzero", 0) == 0 && shape.size() < tensor.shape.size();
      shape.push_back(copies ? tensor.shape[shape.size()]
                             : static_cast<std::int64_t>(std::clamp(side, -1e15, 1e15)));
    }
    if (const auto rest = std::ranges::find(shape, -1); rest != shape.end()) {
      *rest = 1;
      *rest = static_cast<std::int64_t>(tensor.biases.size() /
                                        std::max<std::size_t>(element_count(shape), 1));
    }
    return algebra_.reshaped(tensor, shape);
  }

  Tensor cast(const Node& node) {
    const std::int64_t type = whole_of(node, "to", 0);
    Tensor tensor = identity(node);
    if (is_real(type)) return tensor;
    if (!tensor.is_constant() ||
        (type != onnx::TensorProto::INT32 && type != onnx::TensorProto::INT64)) {
      throw fail("a cast to ", type_name(type), " rounds, which a ReLU network cannot do");
    }
    for (double& value : tensor.biases) value = std::trunc(value);
    return tensor;
  }

  Tensor identity(const Node& node) {
    return algebra_.reshaped(operand(node, 0), operand(node, 0).shape);
  }

  Tensor constant(const Node& node) {
    if (const auto* value = attribute_of(node, "value")) return read_tensor(value->t(), directory_);
    if (const auto* value = attribute_of(node, "value_float")) return {{}, {value->f()}, {}};
    if (const auto* value = attribute_of(node, "value_int"))
      return {{}, {static_cast<double>(value->i())}, {}};
    if (const auto* list = attribute_of(node, "value_floats"))
      return {{list->floats_size()}, {list->floats().begin(), list->floats().end()}, {}};
    if (const auto* list = attribute_of(node, "value_ints"))
      return {{list->ints_size()}, {list->ints().begin(), list->ints().end()}, {}};
    throw Error{"its value is sparse, or is not a number"};
  }

  const onnx::GraphProto& graph_;
  std::filesystem::path directory_;
  std::map<std::string, Tensor> tensors_;
  std::set<std::string> input_names_;
  Algebra algebra_;
  NetworkSpec spec_;
};

/// Our own exports carry names and ranges. Another tool may since have changed the graph, so only
/// what still fits is taken.
void apply_metadata(const onnx::ModelProto& model, NetworkSpec& spec) {
  for (const onnx::StringStringEntryProto& entry : model.metadata_props()) {
    if (entry.key() != onnx_metadata_key) continue;
    const Result<Network> described = network_from_json(entry.value());
    if (!described) continue;
    const NetworkSpec& names = described->spec();
    if (names.inputs.size() == spec.inputs.size()) spec.inputs = names.inputs;
    if (names.outputs.size() == spec.outputs.size()) spec.output_names = names.output_names;
    if (names.neurons.size() == spec.neurons.size())
      std::tie(spec.part_names, spec.neuron_parts) = std::tie(names.part_names, names.neuron_parts);
  }
}

}  // namespace
}  // namespace detail

Result<Network> load_onnx(const std::filesystem::path& path) {
  return detail::decode_file(path, [&](ByteView bytes) -> Result<Network> {
    onnx::ModelProto model;
    if (!model.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) ||
        model.graph().output_size() == 0) {
      return Error{"it is not an ONNX model, or it is cut short"};
    }
    try {
      NetworkSpec spec = detail::Importer(model.graph(), path.parent_path()).run();
      detail::apply_metadata(model, spec);
      return Network::make(std::move(spec));
    } catch (const Error& error) {
      return error;
    }
  });
}

}  // namespace neuralengine
