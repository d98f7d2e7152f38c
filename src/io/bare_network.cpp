// Wraps a lone network as a cartridge, so that everything that takes one takes the other.
#include <unordered_set>

#include "neuralengine/json.hpp"

namespace neuralengine {
namespace {

Result<Network> rules_that_keep_inputs(const NetworkSpec& picture) {
  NetworkSpec rules;
  rules.kind = NetworkKind::rules;
  for (std::uint32_t i = 0; i < picture.inputs.size(); ++i) {
    if (i == picture.coordinate_inputs[0] || i == picture.coordinate_inputs[1]) continue;
    const Weight itself = {static_cast<std::uint32_t>(rules.inputs.size()), 1};
    rules.inputs.push_back(picture.inputs[i]);
    rules.outputs.add(0, {&itself, 1});
    rules.output_names.push_back(picture.inputs[i].name);
  }
  return Network::make(std::move(rules));
}

// An output named like an input would be fed back as state.
Result<Network> rules_without_state(NetworkSpec function) {
  function.kind = NetworkKind::rules;
  std::unordered_set<std::string_view> inputs;
  for (const Input& input : function.inputs) inputs.insert(input.name);
  for (std::string& name : function.output_names) {
    if (inputs.contains(name)) name += ".out";
  }
  return Network::make(std::move(function));
}

}  // namespace

Result<Cartridge> cartridge_around(const Network& network, std::string id) {
  Manifest manifest;
  manifest.title = id;
  manifest.id = std::move(id);
  if (network.kind() == NetworkKind::rules) return Cartridge::make(std::move(manifest), network);
  const bool is_picture = network.kind() == NetworkKind::picture;
  const Result<Network> rules =
      is_picture ? rules_that_keep_inputs(network.spec()) : rules_without_state(network.spec());
  if (!rules) return rules.error();
  return Cartridge::make(std::move(manifest), *rules,
                         is_picture ? std::optional(network) : std::nullopt);
}

}  // namespace neuralengine
