#include "stage.hpp"

namespace lab {
namespace {

// A modal game's memory starts with these. Then come what rounding took from each state, and the
// rules' own.
enum Remembered : std::uint8_t { chosen_mode, tab_was_down, first_remainder };

GameDeclaration declare_modal(const Cartridge& cartridge, std::size_t modes, std::size_t first_mode,
                              std::size_t memory) {
  GamePorts ports = {
      .states = {cartridge.states().begin(), cartridge.states().end()},
      .controls = {cartridge.controls().begin(), cartridge.controls().end()},
      .memory = {{"mode", 0, static_cast<float>(modes - 1), 1, static_cast<float>(first_mode)},
                 {"next_mode_was_down", 0, 1, 1}}};
  ports.controls.push_back({"next_mode", 0, 1, 1});
  for (const Input& state : ports.states) ports.memory.push_back({state.name + "_remainder"});
  for (std::size_t i = 0; i < memory; ++i) ports.memory.push_back({strings::concat("memory", i)});
  Manifest manifest = cartridge.manifest();
  manifest.events.clear();
  manifest.sounds.clear();
  manifest.controls.push_back({"next_mode", "Next mode", {"Tab"}, ControlRole::setting});
  return must(GameDeclaration::make(manifest, ports));
}

}  // namespace

CustomGame modal_game(const Cartridge& cartridge, std::size_t modes, std::size_t first_mode,
                      std::size_t memory, const std::function<void(const ModalTick&)>& rules) {
  std::vector<double> state(cartridge.states().size());
  return {
      declare_modal(cartridge, modes, first_mode, memory),
      [=](const CustomGame::Tick& tick) mutable {
        const std::span<float> remainders = tick.memory.subspan(first_remainder, state.size());
        const std::span<float> own = tick.memory.last(memory);
        auto mode = static_cast<std::size_t>(tick.memory[chosen_mode]);
        if (std::exchange(tick.memory[tab_was_down], tick.controls.back()) < tick.controls.back()) {
          mode = (mode + 1) % modes;
          tick.memory[chosen_mode] = static_cast<float>(mode);
          std::ranges::fill(own, 0.0F);
        }
        for (std::size_t i = 0; i < state.size(); ++i)
          state[i] = double{tick.state[i]} + remainders[i];
        rules({tick.number, tick.controls, state, own, mode});
        for (std::size_t i = 0; i < state.size(); ++i) {
          tick.state[i] = cartridge.states()[i].nearest(state[i]);
          remainders[i] = static_cast<float>(state[i] - tick.state[i]);
        }
      }};
}

std::size_t mode_of(const Playable& modal) {
  return static_cast<std::size_t>(modal.memory()[chosen_mode]);
}

Status Staging::run(Playable& game, FrameSource& source, const WindowHooks& hooks) const {
  host::PlayOptions named = play;
  named.target = game.declaration().manifest().title;
  if (mode) named.set.push_back(strings::concat("mode=", *mode));
  if (in_window()) {
    host::WindowSettings sized = window;
    sized.frame = frames.frame;
    return host::play_window(game, source, named, sized, hooks);
  }
  const Status status = host::render(game, source, named, frames);
  return status ? host::print_state(game) : status;
}

}  // namespace lab
