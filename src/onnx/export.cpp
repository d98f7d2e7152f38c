// Writes a network as MatMul, Add, Relu and Concat, at IR version 7 and opset 13.
#include <onnx/onnx_pb.h>

#include <map>

#include "io/json_output.hpp"
#include "neuralengine/eval/float32.hpp"
#include "neuralengine/json.hpp"
#include "neuralengine/onnx.hpp"
#include "neuralengine/output_folder.hpp"
#include "safeguards.hpp"
#include "stages.hpp"

namespace neuralengine {
namespace {

using detail::Layered;
using strings::concat;

class GraphWriter {
 public:
  GraphWriter(const Layered& layered, const OnnxOptions& options, onnx::GraphProto& graph)
      : network_(layered.network),
        stages_(layered.stages),
        graph_(graph),
        is_chain_(options.chain),
        in_double_(!options.float32 && !options.chain),
        places_(network_.value_count()) {}

  Status write() {
    const bool is_rules = network_.kind() == NetworkKind::rules;
    const std::string input = is_rules ? "state_and_controls" : "inputs";
    declare(*graph_.add_input(), input, network_.inputs().size());
    tensors_.push_back(
        {in_double_ ? cast(input, "inputs_double", onnx::TensorProto::DOUBLE) : input,
         network_.inputs().size()});
    for (std::size_t i = 0; i < network_.inputs().size(); ++i) places_[i] = {0, i};
    for (const std::vector<std::uint32_t>& stage : stages_) add_stage(stage);

    const std::size_t outputs = network_.outputs().size();
    const std::size_t states = is_rules ? detail::count_states(network_.spec()) : 0;
    add_output("next_state", 0, states);
    add_output(is_rules                                  ? "readouts"
               : network_.kind() == NetworkKind::picture ? "rgb"
                                                         : "outputs",
               states, outputs);
    if (bytes_ > limits::file_bytes)
      return make_error("its dense matrices are over the limit of ", limits::file_bytes >> 20U,
                        " MiB");
    return outputs > 0 && !network_.inputs().empty() ? Status()
                                                     : Error{"it has no inputs or no outputs"};
  }

 private:
  struct Tensor {
    std::string name;
    std::size_t width;
  };

  struct Place {
    std::size_t tensor;
    std::size_t column;
  };

  static void declare(onnx::ValueInfoProto& value, const std::string& name, std::size_t width) {
    value.set_name(name);
    onnx::TypeProto::Tensor& type = *value.mutable_type()->mutable_tensor_type();
    type.set_elem_type(onnx::TensorProto::FLOAT);
    type.mutable_shape()->add_dim()->set_dim_param("batch");
    type.mutable_shape()->add_dim()->set_dim_value(static_cast<std::int64_t>(width));
  }

  std::string add_node(const char* operation, const std::vector<std::string>& inputs,
                       const std::string& output) {
    onnx::NodeProto& node = *graph_.add_node();
    node.set_op_type(operation);
    node.set_name(concat(output, "/", operation));
    for (const std::string& input : inputs) node.add_input(input);
    node.add_output(output);
    return output;
  }

  void set_attribute(const char* name, std::int64_t value) {
    onnx::AttributeProto& attribute = *graph_.mutable_node(graph_.node_size() - 1)->add_attribute();
    attribute.set_name(name);
    attribute.set_type(onnx::AttributeProto::INT);
    attribute.set_i(value);
  }

  std::string cast(const std::string& input, const std::string& output,
                   onnx::TensorProto::DataType type) {
    add_node("Cast", {input}, output);
    set_attribute("to", type);
    return output;
  }

  std::string add_constant(const std::string& name, std::initializer_list<std::size_t> shape,
                           const std::vector<double>& values) {
    onnx::TensorProto& tensor = *graph_.add_initializer();
    tensor.set_name(name);
    for (const std::size_t side : shape) tensor.add_dims(static_cast<std::int64_t>(side));
    tensor.set_data_type(in_double_ ? onnx::TensorProto::DOUBLE : onnx::TensorProto::FLOAT);
    if (in_double_) {
      tensor.set_raw_data(values.data(), values.size() * sizeof(double));
    } else {
      const std::vector<float> rounded(values.begin(), values.end());
      tensor.set_raw_data(rounded.data(), rounded.size() * sizeof(float));
    }
    return name;
  }

  /// The product reads only the tensors that these sums use, and the inputs if it is told to.
  void add_sums(const std::vector<Sum>& sums, const std::string& name, const std::string& output,
                bool reads_inputs = false) {
    std::map<std::size_t, std::size_t> offsets;
    if (reads_inputs) offsets[0];
    for (const Sum& sum : sums) {
      for (const Weight& weight : sum.weights) offsets[places_[weight.source].tensor];
    }
    if (offsets.empty()) offsets[is_chain_ ? tensors_.size() - 1 : 0];
    std::vector<std::string> read;
    std::size_t height = 0;
    for (auto& [tensor, offset] : offsets) {
      read.push_back(tensors_[tensor].name);
      offset = std::exchange(height, height + tensors_[tensor].width);
    }
    bytes_ += (height + 1) * sums.size() * (in_double_ ? sizeof(double) : sizeof(float));
    if (bytes_ > limits::file_bytes) return;
    if (read.size() > 1) {
      read = {add_node("Concat", read, name + "_in")};
      set_attribute("axis", 1);
    }
    std::vector<double> matrix(height * sums.size());
    std::vector<double> biases;
    for (const Sum& sum : sums) {
      for (const auto [source, coefficient] : sum.weights) {
        matrix[(offsets[places_[source].tensor] + places_[source].column) * sums.size() +
               biases.size()] += coefficient;
      }
      biases.push_back(sum.bias);
    }
    const std::string product = add_node(
        "MatMul", {read[0], add_constant(name + "_weights", {height, sums.size()}, matrix)},
        name + "_product");
    add_node("Add", {product, add_constant(name + "_biases", {sums.size()}, biases)}, output);
  }

  void add_stage(const std::vector<std::uint32_t>& neurons) {
    const std::string name = concat("stage", tensors_.size());
    std::vector<Sum> sums;
    for (const std::uint32_t neuron : neurons) {
      places_[network_.inputs().size() + neuron] = {tensors_.size(), sums.size()};
      sums.push_back(network_.neurons()[neuron]);
    }
    add_sums(sums, name, name + "_sum");
    tensors_.push_back({add_node("Relu", {name + "_sum"}, name), neurons.size()});
  }

  void add_output(const std::string& name, std::size_t first, std::size_t last) {
    if (first == last) return;
    std::vector<Sum> sums;
    for (std::size_t i = first; i < last; ++i) sums.push_back(network_.outputs()[i]);
    // Many runtimes' Relu turns NaN into 0. Read directly, even by weights of 0, a state that the
    // canary has poisoned poisons the next one.
    add_sums(sums, name, in_double_ ? name + "_double" : name, !is_chain_);
    if (in_double_) cast(name + "_double", name, onnx::TensorProto::FLOAT);
    declare(*graph_.add_output(), name, sums.size());
  }

  const Network& network_;
  const std::vector<std::vector<std::uint32_t>>& stages_;
  onnx::GraphProto& graph_;
  bool is_chain_;
  bool in_double_;
  std::vector<Tensor> tensors_;  // the inputs, then the stages
  std::vector<Place> places_;
  std::size_t bytes_ = 0;
};

/// Each neuron is a part of its own, named by its id, which then stays with it wherever it moves.
Network with_ids_as_parts(const Network& network) {
  NetworkSpec spec = network.spec();
  spec.part_names.clear();
  spec.neuron_parts.clear();
  for (std::uint32_t i = 0; i < spec.neurons.size(); ++i) {
    spec.part_names.push_back(neuron_id(network, i));
    spec.neuron_parts.push_back(i);
  }
  return detail::unchecked_network(std::move(spec));
}

std::string metadata_of(const Layered& layered) {
  NetworkSpec names = layered.network.spec();
  names.neurons = names.outputs = {};
  names.part_names.clear();
  names.neuron_parts.clear();
  std::vector<std::string> ids;
  for (const std::vector<std::uint32_t>& stage : layered.stages) {
    for (const std::uint32_t neuron : stage) {
      const std::string_view part = layered.network.neuron_name(neuron);
      const std::size_t mark = part.rfind('#');  // The export's own neurons have none.
      ids.push_back(mark == std::string_view::npos ? neuron_id(layered.network, neuron)
                                                   : std::string(part));
      names.neuron_parts.push_back(static_cast<std::uint32_t>(names.part_names.size()));
      names.part_names.emplace_back(part.substr(0, mark));
      names.neurons.add(0, {});
    }
  }
  for (std::size_t i = 0; i < layered.network.outputs().size(); ++i) names.outputs.add(0, {});
  return detail::network_to_json(*Network::make(std::move(names)),
                                 [&](std::size_t i) { return ids[i]; });
}

void add_metadata(onnx::ModelProto& model, std::string_view key, const std::string& value) {
  onnx::StringStringEntryProto& entry = *model.add_metadata_props();
  entry.set_key(std::string(key));
  entry.set_value(value);
}

void add_initial_values(onnx::ModelProto& model, const Network& rules) {
  const auto initial_values = [](std::span<const Input> inputs) {
    namespace json = detail::json;
    return json::one_line(
        json::list_of(inputs, [](const Input& input) { return json::number(input.initial); }));
  };
  const std::size_t states = detail::count_states(rules.spec());
  add_metadata(model, "neuralengine.initial_state", initial_values(rules.inputs().first(states)));
  add_metadata(model, "neuralengine.initial_controls",
               initial_values(rules.inputs().subspan(states)));
}

Result<Layered> layered_for(const Network& network, const OnnxOptions& options) {
  const bool needs_double = !options.may_round && float32_fit(network) == Float32Fit::unknown;
  if (needs_double && (options.float32 || options.chain)) {
    return Error{
        "nothing shows that float32 gives this network's results; leave out --float32 and "
        "--chain, to export it in double",
        ErrorCode::unsupported};
  }
  Result<Network> guarded = network.kind() == NetworkKind::rules
                                ? detail::with_start_from_zeros(network, options.reset_control)
                                : network;
  if (!guarded) return guarded.error();
  // The canary's large numbers would only trouble a verifier.
  if (options.chain) return detail::as_chain(*guarded, limits::file_bytes / sizeof(float));
  guarded = detail::with_canary(*guarded, needs_double);
  return guarded ? Result(Layered{*guarded, detail::stages_of(*guarded)}) : guarded.error();
}

}  // namespace

Result<Bytes> to_onnx(const Network& network, const OnnxOptions& options) {
  const Result<Layered> layered = layered_for(with_ids_as_parts(network), options);
  if (!layered) return layered.error();
  onnx::ModelProto model;
  model.set_ir_version(7);
  model.add_opset_import()->set_version(13);
  model.set_producer_name("Neural Engine");
  model.mutable_graph()->set_name(network.kind() == NetworkKind::picture ? "picture" : "rules");
  if (const Status status = GraphWriter(*layered, options, *model.mutable_graph()).write(); !status)
    return status.error();
  add_metadata(model, detail::onnx_metadata_key, metadata_of(*layered));
  if (network.kind() == NetworkKind::rules) add_initial_values(model, network);
  Bytes bytes(model.ByteSizeLong());
  if (bytes.size() > limits::file_bytes) return detail::too_large(bytes.size());
  model.SerializeWithCachedSizesToArray(bytes.data());
  return bytes;
}

Status save_cartridge_onnx(const Cartridge& cartridge, const std::filesystem::path& directory,
                           const OnnxOptions& options) {
  const std::array<const char*, 2> names = {"rules.onnx", "picture.onnx"};
  std::array<std::optional<Network>, 2> networks = {cartridge.rules()};
  if (cartridge.picture() != nullptr) networks[1] = picture_as_played(cartridge);
  // A lone picture of x and y has no rules to write.
  if (networks[1] && cartridge.rules().outputs().size() == 0) networks[0].reset();
  OnnxOptions for_game = options;
  const std::optional<ControlHandle> reset = cartridge.find_role(ControlRole::reset);
  for_game.reset_control = reset ? std::string_view(cartridge.controls()[reset->index].name) : "";
  std::vector<FileContent> files;
  std::array<Bytes, 2> models;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!networks[i]) continue;
    Result<Bytes> model = to_onnx(*networks[i], for_game);
    if (!model) return model.error().in_file((directory / names[i]).string());
    models[i] = *std::move(model);
    files.push_back({names[i], models[i], exported_model_file});
  }
  const Result<OutputFolder> folder = OutputFolder::open(directory, "an ONNX export");
  Status status = folder ? folder->write(files) : folder.error();
  for (std::size_t i = 0; status && i < names.size(); ++i) {
    if (!networks[i]) status = folder->remove(names[i], exported_model_file);
  }
  return status;
}

}  // namespace neuralengine
