// Networks and cartridges, from JSON.
#include <charconv>
#include <unordered_map>

#include "io/json_fields.hpp"
#include "io/json_formats.hpp"
#include "io/json_manifest.hpp"
#include "neuralengine/json.hpp"

namespace neuralengine {
namespace {

using strings::concat;
using strings::quote;
using namespace detail::json;

template <class First, class Second>
auto pair_of(const Json& value, const First& first, const Second& second) {
  expect(value, value.is_array() && value.size() == 2, "a list of two numbers");
  return std::pair{first(value[0]), second(value[1])};
}

Input input_of(const Json& json) {
  Input input;
  input.name = field(json, "name", text_of);
  input.min = field_or(json, "min", input.min, float_of);
  input.max = field_or(json, "max", input.max, float_of);
  input.step = field_or(json, "step", input.step, double_of);
  input.initial = field_or(json, "initial", input.nearest(0), float_of);
  return input;
}

/// Keys that other programs' files have, for what this format does not let a file choose.
constexpr std::array<const char*, 6> activation_keys = {
    "activation", "activations", "act", "nonlinearity", "activationFunction", "hiddenActivation"};

std::vector<Shape> with_activations(std::vector<Shape> members) {
  for (const char* key : activation_keys) members.push_back({key});
  members.push_back({"outputActivation"});
  return members;
}

void check_activation(const Json& object, const char* key, bool is_relu) {
  field_or(object, key, false, [&](const Json& value) {
    const std::string name = value.is_null() ? "none" : folded(text_of(value));
    const bool is_linear = name == "linear" || name == "identity" || name == "none";
    if (is_relu ? name == "relu" || value.is_null() : is_linear) return true;
    throw make_error(quote(name),
                     " cannot be run: a node is always a ReLU, and an output always linear");
  });
}

void check_activations(const Json& object, bool is_relu) {
  for (const char* key : activation_keys) check_activation(object, key, is_relu);
  check_activation(object, "outputActivation", false);
}

/// A first pass, which finds the format, and refuses bad syntax and what is past the limits before
/// any memory is spent on it.
Json outline_of(std::string_view text) {
  std::size_t neurons = 0;
  std::size_t weights = 0;
  const auto counting = [&](std::size_t& count) {
    return [&, counted = &count](const Json&) {
      ++*counted;
      if (const Status fits = detail::check_counts(neurons, weights); !fits)
        throw Error(fits.error());
    };
  };
  const std::vector<Shape> sum = {{"weights", 1, {}, counting(weights)}};
  return parse(text, {.members = {{"format"},
                                  {"nodes", 1, sum, counting(neurons)},
                                  {"outputs", 1, sum, [](const Json&) {}}}});
}

NetworkKind kind_of(const Json& json) {
  const std::string format = field(json, "format", text_of);
  const auto& known = detail::network_formats;
  const auto* const found = std::ranges::find(known, format);
  if (found != known.end()) return static_cast<NetworkKind>(found - known.begin());
  throw make_error("the format ", quote(format),
                   " is unknown, or newer than this library; known: ", known[0], ", ", known[1],
                   ", ", known[2], ", ", detail::cartridge_format);
}

Bytes certificate_of(const Json& json) {
  const std::string hex = text_of(json);
  Bytes bytes(hex.size() / 2);
  bool is_hex = hex.size() % 2 == 0;
  for (std::size_t i = 0; is_hex && i < bytes.size(); ++i) {
    const char* const digits = &hex[2 * i];
    is_hex = std::from_chars(digits, digits + 2, bytes[i], 16).ptr == digits + 2;
  }
  if (!is_hex) throw Error{"expected pairs of hexadecimal digits"};
  return bytes;
}

/// Takes each input, node and output as the parser completes it.
class NetworkReader {
 public:
  Network read(std::string_view text, NetworkKind kind) {
    spec_.kind = kind;
    const Json json = parse(text, shape());
    check_activations(json, true);
    for (const char* list : {"inputs", "nodes", "outputs"}) require_list(json, list);
    if (kind == NetworkKind::picture) {
      spec_.coordinate_inputs = field(json, "coordinateInputs", [](const Json& pair) {
        const auto [x, y] = pair_of(pair, index_of, index_of);
        return std::array{x, y};
      });
      spec_.logical_size = field(json, "logicalSize", [](const Json& pair) {
        const auto [width, height] = pair_of(pair, float_of, float_of);
        return std::array{width, height};
      });
    }
    spec_.certificate = field_or(json, "certificate", Bytes(), certificate_of);
    return unwrap(Network::make(std::move(spec_)));
  }

 private:
  static void require_list(const Json& object, const char* key) {
    each(object, key, [](const Json&) {});
  }

  Shape shape() {
    const std::vector<Shape> input = {
        {"name"}, defaulted("min"), defaulted("max"), defaulted("step"), defaulted("initial")};
    const std::vector<Shape> sum =
        with_activations({{"name"}, defaulted("bias"), {"weights", 2, {}, [this](const Json& one) {
                                                          add_weight(one);
                                                        }}});
    return {.members = with_activations(
                {{"inputs", 1, input,
                  [this](const Json& one) { spec_.inputs.push_back(input_of(one)); }},
                 {"nodes", 1, sum, [this](const Json& one) { add_node(one); }},
                 {"outputs", 1, sum, [this](const Json& one) { add_output(one); }},
                 {"coordinateInputs", 1},
                 {"logicalSize", 1},
                 {"certificate"}})};
  }

  void add_weight(const Json& pair) {
    const auto [source, coefficient] = pair_of(pair, index_of, float_of);
    weights_.push_back({source, coefficient});
  }

  void add_sum(Sums& sums, const Json& json, bool is_relu) {
    require_list(json, "weights");
    check_activations(json, is_relu);
    sums.add(field_or(json, "bias", 0.0F, float_of), weights_);
    weights_.clear();
  }

  void add_node(const Json& node) {
    add_sum(spec_.neurons, node, true);
    const auto [part, fresh] = parts_.try_emplace(field_or(node, "name", std::string(), text_of),
                                                  static_cast<std::uint32_t>(parts_.size()));
    if (fresh) spec_.part_names.push_back(part->first);
    spec_.neuron_parts.push_back(part->second);
  }

  void add_output(const Json& output) {
    add_sum(spec_.outputs, output, false);
    spec_.output_names.push_back(field(output, "name", text_of));
  }

  NetworkSpec spec_;
  std::vector<Weight> weights_;  // of the sum in hand
  std::unordered_map<std::string, std::uint32_t> parts_;
};

}  // namespace

Result<Network> network_from_json(std::string_view text) {
  return guarded([&] { return NetworkReader().read(text, kind_of(outline_of(text))); });
}

Result<Network> load_network(const std::filesystem::path& path) {
  return decode_file(path, [](ByteView bytes) { return network_from_json(as_text(bytes)); });
}

Result<Cartridge> open_cartridge(const std::filesystem::path& path, const FileObserver& on_read) {
  std::error_code ignored;
  const auto file = std::filesystem::is_directory(path, ignored) ? path / manifest_json_name : path;
  on_read(file);
  return decode_file(file, [&](ByteView bytes) {
    if (as_text(bytes).starts_with("NE") || file.extension() == ".cart")
      return load_cartridge(bytes);
    return guarded([&] {
      const Json top = outline_of(as_text(bytes));
      if (field(top, "format", text_of) == detail::cartridge_format)
        return detail::json::cartridge_of(as_text(bytes), file.parent_path(), on_read);
      const Network network = NetworkReader().read(as_text(bytes), kind_of(top));
      const std::string stem = file.stem().string();
      return unwrap(cartridge_around(network, strings::is_utf8(stem) ? stem : "network"));
    });
  });
}

}  // namespace neuralengine
