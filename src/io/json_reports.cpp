// What `run` and `info` print: a running game and a cartridge, each as one line of JSON.
#include "io/json_output.hpp"
#include "io/json_task.hpp"
#include "neuralengine/eval/float32.hpp"
#include "neuralengine/json.hpp"

namespace neuralengine {
namespace {

namespace json = detail::json;

// The names differ already, so none is looked up: that would take time in their number squared.
template <class Named>
json::Document values_by_name(std::span<const Named> names, std::span<const float> values,
                              const NameFilter& is_shown) {
  json::Document::object_t object;
  object.reserve(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!is_shown || is_shown(names[i].name))
      object.emplace_back(names[i].name, json::number(values[i]));
  }
  return object;
}

json::Document summary_of(const Network& network, const Float32Use& use) {
  const NetworkCheck check = check_network(network);
  json::Document summary = {
      {"neurons", network.neurons().size()},
      {"weights", network.weight_count()},
      {"depth", depth_of(network)},
      {"float32", float32_fit_names[static_cast<std::size_t>(float32_fit(network))]},
      {"checked",
       {{"passes", check.passes()},
        {"exactNeurons", check.exact_neurons},
        {"failure", check.is_closed ? json::Document() : json::Document(check.failure)}}}};
  if (network.kind() == NetworkKind::picture)
    summary["logicalSize"] = json::numbers(network.spec().logical_size);
  summary["parts"] = json::list_of(cost_by_part(network), [&](const PartCost& part) {
    const auto share = use.find(part.name);
    return json::Document{
        {"name", part.name},
        {"neurons", part.neurons},
        {"weights", part.weights},
        {"float32Use",
         check.passes() && share != use.end() ? json::number(share->second) : json::Document()}};
  });
  return summary;
}

}  // namespace

std::string state_to_json(const Playable& game, const NameFilter& is_shown) {
  json::Document line = {{"tick", game.tick()}, {"state", nullptr}, {"readouts", nullptr}};
  line["state"] = values_by_name(game.declaration().states(), game.state(), is_shown);
  line["readouts"] = values_by_name(game.declaration().readouts(), game.readouts(), is_shown);
  return json::one_line(line);
}

std::string info_to_json(const Cartridge& cartridge) {
  const Manifest& manifest = cartridge.manifest();
  json::Document task;
  if (has_task(cartridge)) {
    const Result<GameTask> read = task_of(cartridge);
    task = read ? json::summary_of(*read) : json::Document{{"error", read.message()}};
  }
  return json::one_line(json::Document{
      {"id", manifest.id},
      {"title", manifest.title},
      {"revision", manifest.revision},
      {"proved", check_cartridge(cartridge).is_proved()},
      {"fingerprint", strings::number_text(cartridge.rules_fingerprint())},
      {"bytes", encode_cartridge(cartridge).size()},
      {"players", cartridge.player_count()},
      {"state", json::list_of(cartridge.states(), json::declaration_of)},
      {"controls", json::controls_of(cartridge)},
      {"readouts", json::list_of(cartridge.readouts(), std::mem_fn(&Readout::name))},
      {"events", manifest.events},
      {"sounds", json::list_of(manifest.sounds, json::sound_of)},
      {"saved", manifest.saved},
      {"pixelArt", manifest.pixel_art},
      {"task", task},
      {"rules", summary_of(cartridge.rules(), manifest.rules_use)},
      {"picture", cartridge.picture() != nullptr
                      ? summary_of(picture_as_played(cartridge), manifest.picture_use)
                      : json::Document()}});
}

}  // namespace neuralengine
