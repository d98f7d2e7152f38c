// `neuralengine info`: what a cartridge holds and costs.
#include <algorithm>
#include <set>

#include "commands.hpp"
#include "neuralengine/eval/float32.hpp"
#include "neuralengine/task.hpp"
#include "neuralengine/tile_screen.hpp"

namespace neuralengine::tools {
namespace {

using strings::concat;
using strings::join;

std::string cell(const std::string& words, std::size_t width = 0) {
  std::string text = printable(words);
  if (width > 0) text.resize(std::max(width, text.size() + 1), ' ');
  return text;
}

std::string use_text(float share) {
  const int bits = static_cast<int>(std::ceil(std::log2(std::max(share * 0x1p24, 1.0))));
  return concat(share < 0.01F ? "under 1" : concat(std::ceil(100 * share)), "% of float32 (", bits,
                " of 24 bits)");
}

std::string sound_text(const SoundInfo& sound) {
  std::string text(wave_names[static_cast<std::size_t>(sound.wave)]);
  text += sound.pitch.readout.empty() ? concat(" at ", sound.pitch.constant, " Hz")
                                      : " at a pitch from the rules";
  return concat("  ", cell(sound.event, 24), text, sound.sustained ? ", sustained\n" : "\n");
}

std::string network_text(const std::string& heading, const Network& network,
                         const Float32Use& use) {
  std::string text =
      concat("\n", heading, ": ", network.neurons().size(), " neurons, ", network.weight_count(),
             " weights, depth ", depth_of(network), "; in float32, ",
             float32_fit_names[static_cast<std::size_t>(float32_fit(network))], "\n");
  // The shares are the builder's, and mean nothing for weights that have been edited since.
  const bool is_checked = check_network(network).passes();
  for (const PartCost& part : cost_by_part(network)) {
    const auto share = is_checked ? use.find(part.name) : use.end();
    text += concat("  ", cell(part.name.empty() ? "(no scope)" : part.name, 24),
                   cell(concat(part.neurons, " neurons"), 16),
                   cell(concat(part.weights, " weights"), share == use.end() ? 0 : 18),
                   share == use.end() ? "" : use_text(share->second), "\n");
  }
  return text;
}

std::string task_text(const Cartridge& cartridge) {
  const Result<GameTask> task = task_of(cartridge);
  if (!task) return concat("\nTask\n  It cannot be played: ", cell(task.message()), "\n");
  const std::vector<Input> seen = task->observation();
  const auto line = [](const char* heading, const std::string& words) {
    return concat("  ", cell(heading, 24), cell(words), "\n");
  };
  return concat(
      "\nTask\n",
      line("actions", join(task->actions.size(), ", ",
                           [&](std::size_t i) { return action_name(task->actions[i]); })),
      line("observation", join(seen.size(), ", ", [&](std::size_t i) { return seen[i].name; })),
      line("ticks a step", concat(task->ticks_per_step)),
      line("time limit", task->time_limit > 0 ? concat(task->time_limit, " steps") : "none"),
      line("seeds", concat(task->seed_count())),
      line("pilot", task->find_output(task_ports::pilot) ? "yes" : "no"));
}

std::string screen_text(const Cartridge& cartridge) {
  const Result<TileScreen> screen = screen_of(cartridge);
  if (!screen) return concat("\nScreen\n  It cannot be shown: ", cell(screen.message()), "\n");
  return concat("\nScreen\n  ", screen->columns, "x", screen->rows,
                " cells; tiles: ", screen->tiles.size(), ", counters: ", screen->counters.size(),
                ", messages: ", screen->messages.size(), "\n");
}

std::string info_text(const Cartridge& cartridge) {
  const Manifest& manifest = cartridge.manifest();
  std::string text =
      concat(cell(manifest.title), " (id ", cell(manifest.id), ", revision ", manifest.revision,
             "), ", encode_cartridge(cartridge).size(), " bytes as a .cart\n");
  text += concat("The fingerprint of its rules is ", cartridge.rules_fingerprint(), ".\n");
  text += "\nChecked\n" + check_text(cartridge, "  ");
  text += "\nState\n";
  const std::set<std::string> saved(manifest.saved.begin(), manifest.saved.end());
  for (const Input& state : cartridge.states()) {
    text += concat("  ", cell(state.name, 24), cell(state.allowed_text(), 32), "starts at ",
                   state.initial, saved.contains(state.name) ? "; saved\n" : "\n");
  }
  text += "\nControls\n";
  for (std::size_t i = 0; i < cartridge.controls().size(); ++i) {
    const Input& control = cartridge.controls()[i];
    const ControlInfo& shown = manifest.controls[i];
    const std::string keys =
        join(shown.keys.size(), ", ", [&](std::size_t k) { return shown.keys[k]; });
    text += concat("  ", cell(control.name, 24),
                   cell(control.is_button() ? "button" : control.allowed_text(), 32),
                   cell(keys.empty() ? shown.label : concat(shown.label, " (", keys, ")")));
    if (shown.role != ControlRole::action)
      text += concat("; ", control_role_names[static_cast<std::size_t>(shown.role)]);
    text += cartridge.player_count() > 1 ? concat("; player ", shown.player, "\n") : "\n";
  }
  if (!cartridge.readouts().empty()) text += "\nReadouts\n";
  for (const Readout& readout : cartridge.readouts())
    text += concat("  ", cell(readout.name, 24), readout.is_event ? "event\n" : "number\n");
  if (!manifest.sounds.empty()) text += "\nSounds\n";
  for (const SoundInfo& sound : manifest.sounds) text += sound_text(sound);
  if (has_task(cartridge)) text += task_text(cartridge);
  if (has_screen(cartridge)) text += screen_text(cartridge);
  text += network_text("Rules", cartridge.rules(), manifest.rules_use);
  if (const Network* picture = cartridge.picture()) {
    const auto [width, height] = picture->spec().logical_size;
    text += network_text(
        concat("Picture, ", width, "x", height, manifest.pixel_art ? " pixel art" : ""),
        picture_as_played(cartridge), manifest.picture_use);
  }
  return text;
}

struct InfoCommand {
  std::string target;
  bool as_json = false;

  Status operator()(const Cartridge& cartridge) const {
    return host::print(as_json ? info_to_json(cartridge) + "\n" : info_text(cartridge));
  }
};

}  // namespace

void add_info(CLI::App& app) {
  const auto info = std::make_shared<InfoCommand>();
  CLI::App& command = add_on_target(
      app, "info", "State, controls, sizes, what is proved, and cost by part", info->target);
  command.add_flag("--json", info->as_json, "As one line of JSON");
  host::on_run(command, [info] { return with_target({.target = info->target}, {}, *info); });
}

}  // namespace neuralengine::tools
