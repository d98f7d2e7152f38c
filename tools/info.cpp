// `neuralengine info`: what a cartridge holds and costs.
#include <algorithm>

#include "commands.hpp"
#include "neuralengine/eval/float32.hpp"
#include "neuralengine/json_text.hpp"

namespace neuralengine::tools {
namespace {

using detail::concat;
using detail::join;
using detail::json_array;
using detail::json_string;

const char* float32_text(const Network& network) {
  constexpr std::array<const char*, 3> names = {"unknown", "within a level", "exact"};
  return names[static_cast<std::size_t>(float32_fit(network))];
}

std::string network_json(const Network& network) {
  const std::string parts = json_array(cost_by_part(network), [](const PartCost& part) {
    return concat(R"({"name": )", json_string(part.name), R"(, "neurons": )", part.neurons,
                  R"(, "weights": )", part.weights, "}");
  });
  const auto [width, height] = network.spec().logical_size;
  const std::string size = concat(R"(, "logicalSize": [)", width, ", ", height, "]");
  return concat(R"({"neurons": )", network.neurons().size(), R"(, "weights": )",
                network.weight_count(), R"(, "depth": )", depth_of(network), R"(, "float32": )",
                json_string(float32_text(network)),
                network.kind() == NetworkKind::picture ? size : "", R"(, "parts": )", parts, "}");
}

std::string info_json(const Cartridge& cartridge) {
  const Manifest& manifest = cartridge.manifest();
  const std::string controls = join(cartridge.controls().size(), ", ", [&](std::size_t i) {
    std::string control = detail::json_input(cartridge.controls()[i]);
    return control.insert(
        control.size() - 1,
        concat(R"(, "label": )", json_string(manifest.controls[i].label), R"(, "keys": )",
               json_array(manifest.controls[i].keys, json_string)));
  });
  const auto name_of = [](const Readout& readout) { return json_string(readout.name); };
  return concat(
      R"({"id": )", json_string(manifest.id), R"(, "title": )", json_string(manifest.title),
      R"(, "revision": )", manifest.revision, R"(, "proved": )", manifest.proved ? "true" : "false",
      R"(, "bytes": )", encode_cartridge(cartridge).size(), R"(, "state": )",
      json_array(cartridge.states(), detail::json_input), R"(, "controls": [)", controls,
      R"(], "readouts": )", json_array(cartridge.readouts(), name_of), R"(, "rules": )",
      network_json(cartridge.rules()), R"(, "picture": )",
      cartridge.picture() != nullptr ? network_json(picture_as_played(cartridge)) : "null", "}\n");
}

std::string cell(const std::string& words, std::size_t width = 0) {
  std::string text = printable(words);
  if (width > 0) text.resize(std::max(width, text.size() + 1), ' ');
  return text;
}

std::string network_text(const std::string& heading, const Network& network) {
  std::string text =
      concat("\n", heading, ": ", network.neurons().size(), " neurons, ", network.weight_count(),
             " weights, depth ", depth_of(network), "; in float32, ", float32_text(network), "\n");
  for (const PartCost& part : cost_by_part(network)) {
    text += concat("  ", cell(part.name.empty() ? "(no scope)" : part.name, 24),
                   cell(concat(part.neurons, " neurons"), 16), part.weights, " weights\n");
  }
  return text;
}

std::string info_text(const Cartridge& cartridge) {
  const Manifest& manifest = cartridge.manifest();
  std::string text =
      concat(cell(manifest.title), " (id ", cell(manifest.id), ", revision ", manifest.revision,
             "), ", encode_cartridge(cartridge).size(), " bytes as a .cart\n");
  text += manifest.proved
              ? "Its builder claims: exact in float32, and the state stays as declared.\n"
              : "No proof is claimed.\n";
  if (manifest.proved && cartridge.rules().claim() == Claim::unverified)
    text +=
        "That claim is from a file that did not tie it to the weights, so nothing relies on it.\n";
  text += "\nState\n";
  for (const Input& state : cartridge.states()) {
    text += concat("  ", cell(state.name, 24), cell(state.allowed_text(), 32), "starts at ",
                   state.initial, "\n");
  }
  text += "\nControls\n";
  for (std::size_t i = 0; i < cartridge.controls().size(); ++i) {
    const Input& control = cartridge.controls()[i];
    const ControlInfo& shown = manifest.controls[i];
    const std::string keys =
        join(shown.keys.size(), ", ", [&](std::size_t k) { return shown.keys[k]; });
    text += concat("  ", cell(control.name, 24),
                   cell(control.is_button() ? "button" : control.allowed_text(), 32),
                   cell(keys.empty() ? shown.label : concat(shown.label, " (", keys, ")")), "\n");
  }
  if (!cartridge.readouts().empty()) text += "\nReadouts\n";
  for (const Readout& readout : cartridge.readouts())
    text += concat("  ", cell(readout.name), "\n");
  text += network_text("Rules", cartridge.rules());
  if (const Network* picture = cartridge.picture()) {
    const auto [width, height] = picture->spec().logical_size;
    text += network_text(concat("Picture, ", width, "x", height), picture_as_played(cartridge));
  }
  return text;
}

}  // namespace

Status info(const Cartridge& cartridge, bool as_json) {
  return print(as_json ? info_json(cartridge) : info_text(cartridge));
}

}  // namespace neuralengine::tools
