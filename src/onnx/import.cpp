// Makes a network of an ONNX model: its inputs become symbols, its graph is run on them, and the
// sums that come out are the network's outputs.
#include <algorithm>
#include <map>
#include <set>

#include "graph.hpp"
#include "neuralengine/json.hpp"
#include "neuralengine/onnx.hpp"
#include "stages.hpp"

namespace neuralengine {
namespace detail::importing {
namespace {

/// Names the elements of tensors: "x" alone, or "x_0", "x_1" and so on. Each can be typed in
/// --hold.
class PortNames {
 public:
  explicit PortNames(Budget& budget) : budget_(budget) {}

  std::vector<std::string> add(std::string stem, std::size_t count) {
    if (taken_.size() + count > limits::ports)
      throw make_error("it is over the limit of ", limits::ports, " inputs or outputs");
    budget_.hold(count * (numbers_per_name + stem.size() / sizeof(double)));
    std::ranges::replace_if(
        stem, [](char c) { return std::string_view(" ,=#").find(c) != std::string_view::npos; },
        '_');
    std::vector<std::string> names;
    for (std::size_t i = 0; i < count; ++i) {
      std::string name = count == 1 ? stem : concat(stem, "_", i);
      while (!taken_.insert(name).second) {
        name += '_';
        budget_.spend(name.size());
      }
      names.push_back(name);
    }
    return names;
  }

 private:
  static constexpr std::size_t numbers_per_name = 8;  // about the memory that a port takes

  Budget& budget_;
  std::set<std::string> taken_;
};

Shape declared_shape(const onnx::TypeProto::Tensor& type) {
  if (!type.has_shape()) throw Error{"it has no shape"};
  Shape shape;
  for (const onnx::TensorShapeProto::Dimension& side : type.shape().dim()) {
    const bool is_fixed = side.dim_value() > 0;
    if (!is_fixed && !shape.empty())
      throw Error{"only its first dimension, the batch, may have no fixed size"};
    shape.push_back(is_fixed ? side.dim_value() : 1);
  }
  return shape;
}

Input input_of_type(std::string name, Type type) {
  Input input = {std::move(name)};
  if (is_whole(type)) input.step = 1;
  if (type == onnx::TensorProto::BOOL || type == onnx::TensorProto::UINT8) {
    input.min = 0;
    input.max = type == onnx::TensorProto::BOOL ? 1 : 255;
  }
  return input;
}

class Importer {
 public:
  Importer(const onnx::ModelProto& model, const std::filesystem::path& directory, Budget& budget)
      : graph_(model.graph()),
        algebra_(spec_, budget),
        reader_(algebra_, directory),
        runner_(model, algebra_, reader_),
        input_names_(budget),
        output_names_(budget) {}

  NetworkSpec run(std::vector<std::string>& notes) {
    for (const onnx::ValueInfoProto& input : graph_.input()) {
      if (!runner_.stores(input.name()))
        within("input " + quote(input.name()), [&] { add_input(input); });
    }
    const std::vector<Tensor> outputs = runner_.run(graph_);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      if (!outputs[i].obstacle) output_stems_.emplace(outputs[i].elements.get(), output_name(i));
    }
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      within("output " + quote(output_name(i)), [&] {
        const auto& obstacle = outputs[i].obstacle;
        if (!obstacle) return add_output(output_name(i), outputs[i]);
        if (!obstacle->ending || !obstacle->ending->is_complete()) throw Error(obstacle->cause);
        notes.push_back(add_scores(output_name(i), *obstacle->ending));
      });
    }
    return std::move(spec_);
  }

 private:
  [[nodiscard]] const std::string& output_name(std::size_t index) const {
    return graph_.output(static_cast<int>(index)).name();
  }

  void add_input(const onnx::ValueInfoProto& input) {
    const onnx::TypeProto::Tensor& declared = input.type().tensor_type();
    if (!is_real(declared.elem_type()) && !is_whole(declared.elem_type()))
      throw make_error("it is ", type_name(declared.elem_type()),
                       ", not FLOAT, DOUBLE or an integer");
    const auto type = static_cast<Type>(declared.elem_type());
    const Shape shape = declared_shape(declared);
    const std::size_t first = spec_.inputs.size();
    for (std::string& name : input_names_.add(input.name(), element_count(shape)))
      spec_.inputs.push_back(input_of_type(std::move(name), type));
    runner_.define(input.name(), algebra_.tabulate(shape, type, [&](std::size_t i) {
      return Affine{0, {{static_cast<std::uint32_t>(first + i), 1}}};
    }));
  }

  void add_output(const std::string& stem, const Tensor& tensor) {
    for (std::string& name : output_names_.add(stem, tensor.size()))
      spec_.output_names.push_back(std::move(name));
    for (std::size_t i = 0; i < tensor.size(); ++i) algebra_.add_output(tensor.at(i));
  }

  /// Adds those of an ending's scores that are not yet outputs, and gives the note that says so.
  std::string add_scores(const std::string& output, const Ending& ending) {
    std::vector<std::string> stems;
    for (const Tensor& scores : ending.scores) {
      const auto [entry, is_new] = output_stems_.try_emplace(scores.elements.get());
      if (is_new) {
        entry->second = ++score_sets_ == 1 ? "scores" : concat("scores", score_sets_);
        add_output(entry->second, scores);
      }
      stems.push_back(quote(entry->second));
    }
    const auto listed = [](const std::vector<std::string>& words) {
      return join(words.size(), ", ", [&](std::size_t i) { return words[i]; });
    };
    return concat("output ", quote(output), " is imported as ", listed(stems),
                  ", the scores before its ", listed(ending.operators));
  }

  const onnx::GraphProto& graph_;
  NetworkSpec spec_;
  Algebra algebra_;
  TensorReader reader_;
  GraphRunner runner_;
  PortNames input_names_;
  PortNames output_names_;
  std::map<const Elements*, std::string> output_stems_;  // of what is an output already
  std::size_t score_sets_ = 0;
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
}  // namespace detail::importing

Result<ImportedOnnx> load_onnx_with_notes(const std::filesystem::path& path) {
  return decode_file(path, [&](ByteView bytes) -> Result<ImportedOnnx> {
    onnx::ModelProto model;
    if (!model.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) ||
        model.graph().output_size() == 0) {
      return Error{"it is not an ONNX model, or it is cut short"};
    }
    try {
      detail::importing::Budget budget;
      budget.allow_for_file(bytes.size());
      std::vector<std::string> notes;
      NetworkSpec spec = detail::importing::Importer(model, path.parent_path(), budget).run(notes);
      detail::importing::apply_metadata(model, spec);
      Result<Network> network = Network::make(std::move(spec));
      if (!network) return network.error();
      return ImportedOnnx{*std::move(network), std::move(notes)};
    } catch (const Error& error) {
      return error;
    }
  });
}

Result<Network> load_onnx(const std::filesystem::path& path) {
  const Result<ImportedOnnx> imported = load_onnx_with_notes(path);
  if (!imported) return imported.error();
  return imported->network;
}

}  // namespace neuralengine
