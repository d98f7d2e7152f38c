#include <nlohmann/json.hpp>

#include "io/json_formats.hpp"
#include "neuralengine/json.hpp"
#include "neuralengine/json_text.hpp"
#include "neuralengine/output_folder.hpp"

namespace neuralengine {
namespace detail {

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// Readers parse JSON as double, and the shortest float32 text of 2^-16 is not exactly 2^-16.
// So a value on a lattice is written in full.
std::string json_number(float value) {
  if (!is_finite(value)) return "null";
  return step_of(value) >= finest_step ? number_text(double{value}) : number_text(value);
}

std::string json_input(const Input& input) {
  std::string text = R"({"name": )" + json_string(input.name);
  if (input.min > -Input::unbounded) text += R"(, "min": )" + json_number(input.min);
  if (input.max < Input::unbounded) text += R"(, "max": )" + json_number(input.max);
  if (input.step != 0) text += R"(, "step": )" + number_text(input.step);
  return text + R"(, "initial": )" + json_number(input.initial) + "}";
}

}  // namespace detail

namespace {

using detail::concat;
using detail::join;
using detail::json_number;
using detail::json_string;

std::string json_sum(std::string_view name, Sum sum) {
  const std::string weights = join(sum.weights.size(), ", ", [&](std::size_t i) {
    return concat("[", sum.weights[i].source, ", ", json_number(sum.weights[i].coefficient), "]");
  });
  return concat("{", name.empty() ? "" : R"("name": )" + json_string(name) + ", ", R"("bias": )",
                json_number(sum.bias), R"(, "weights": [)", weights, "]}");
}

template <class TextOf>
std::string json_list(std::string_view key, std::size_t count, const TextOf& text_of) {
  return concat(",\n  \"", key, "\": [\n    ", join(count, ",\n    ", text_of), "\n  ]");
}

std::string manifest_to_json(const Cartridge& cartridge) {
  const Manifest& manifest = cartridge.manifest();
  nlohmann::ordered_json json = {
      {"format", detail::cartridge_format}, {"id", manifest.id},         {"title", manifest.title},
      {"revision", manifest.revision},      {"proved", manifest.proved}, {"rules", "rules.json"}};
  if (cartridge.picture() != nullptr) json["picture"] = "picture.json";
  json["controls"] = nlohmann::ordered_json::array();
  for (const ControlInfo& control : manifest.controls) {
    json["controls"].push_back(
        {{"name", control.name}, {"label", control.label}, {"keys", control.keys}});
  }
  return json.dump(2) + "\n";
}

template <NetworkKind Kind>
bool is_network(std::string_view head) {
  return detail::contains(head,
                          json_string(detail::network_formats[static_cast<std::size_t>(Kind)]));
}

bool is_manifest(std::string_view head) {
  return detail::contains(head, json_string(detail::cartridge_format));
}

// A picture.json that the manifest does not name is somebody's own.
bool is_manifest_with_picture(std::string_view head) {
  return is_manifest(head) && detail::contains(head, R"("picture.json")");
}

}  // namespace

const FileKind& json_file(NetworkKind kind) {
  static constexpr std::array<FileKind, 3> kinds = {
      {{"a game's rules as JSON", is_network<NetworkKind::rules>},
       {"a picture as JSON", is_network<NetworkKind::picture>},
       {"a plain network as JSON", is_network<NetworkKind::function>}}};
  return kinds[static_cast<std::size_t>(kind)];
}

std::string network_to_json(const Network& network) {
  const NetworkSpec& spec = network.spec();
  std::string text =
      concat("{\n  \"format\": ",
             json_string(detail::network_formats[static_cast<std::size_t>(spec.kind)]));
  if (spec.kind == NetworkKind::picture) {
    text += concat(",\n  \"coordinateInputs\": [", spec.coordinate_inputs[0], ", ",
                   spec.coordinate_inputs[1], "],\n  \"logicalSize\": [",
                   json_number(spec.logical_size[0]), ", ", json_number(spec.logical_size[1]), "]");
  }
  if (const Claim claim = network.claim(); claim != Claim::none) {
    text += concat(",\n  \"claim\": {\"float32\": ",
                   json_string(detail::claim_names[static_cast<std::size_t>(claim)]),
                   R"(, "fingerprint": ")", detail::fingerprint_of(network, claim), "\"}");
  }
  text += json_list("inputs", spec.inputs.size(),
                    [&](std::size_t i) { return detail::json_input(spec.inputs[i]); });
  text += json_list("nodes", spec.neurons.size(), [&](std::size_t i) {
    return json_sum(network.neuron_name(i), spec.neurons[i]);
  });
  text += json_list("outputs", spec.outputs.size(),
                    [&](std::size_t i) { return json_sum(spec.output_names[i], spec.outputs[i]); });
  return text + "\n}\n";
}

Status save_cartridge_json(const Cartridge& cartridge, const std::filesystem::path& directory) {
  const std::string manifest = manifest_to_json(cartridge);
  const std::string rules = network_to_json(cartridge.rules());
  const std::string picture =
      cartridge.picture() != nullptr ? network_to_json(*cartridge.picture()) : "";
  const FileKind& picture_file = json_file(NetworkKind::picture);
  std::vector<FileContent> files = {{"rules.json", as_bytes(rules), json_file(NetworkKind::rules)}};
  if (!picture.empty()) files.push_back({"picture.json", as_bytes(picture), picture_file});
  files.push_back({"cartridge.json", as_bytes(manifest), {"a cartridge's manifest", is_manifest}});
  for (const FileContent& file : files) {
    if (file.bytes.size() <= limits::file_bytes) continue;
    return detail::too_large(file.bytes.size()).within((directory / file.path).string());
  }
  const Result<OutputFolder> folder = OutputFolder::open(directory, "a cartridge as JSON");
  if (!folder) return folder.error();
  const bool had_picture = folder->has("cartridge.json", {"", is_manifest_with_picture});
  const Status status = folder->write(files);
  return status && had_picture && picture.empty() ? folder->remove("picture.json", picture_file)
                                                  : status;
}

}  // namespace neuralengine
