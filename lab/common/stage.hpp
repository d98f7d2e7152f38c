// Plays a game whose rules are not a cartridge's.
#pragma once

#include <neuralengine/host.hpp>

#include "experiment.hpp"

namespace lab {

/// A tick of a game that has a cartridge's states and controls, and a choice of other rules.
struct ModalTick {
  std::uint64_t number;
  std::span<const float> controls;
  std::span<double> state;  // in the cartridge's units, but neither rounded nor clamped
  std::span<float> memory;  // all 0 at the start, and whenever the mode changes
  std::size_t mode;
};

/// Tab goes round the modes. The game shows the cartridge's nearest state, and remembers the rest,
/// so that the cartridge's picture can draw it and the cartridge's saves open in it.
CustomGame modal_game(const Cartridge& cartridge, std::size_t modes, std::size_t first_mode,
                      std::size_t memory, const std::function<void(const ModalTick&)>& rules);
std::size_t mode_of(const Playable& modal);

struct Staging {
  [[nodiscard]] bool in_window() const { return frames.output.empty(); }
  /// In a window; or, given an output, with none, and then prints the state.
  [[nodiscard]] Status run(Playable& game, FrameSource& source, const WindowHooks& hooks) const;

  std::optional<std::size_t> mode;  // of a modal game, in place of the usual one or a save's
  host::PlayOptions play;
  host::RenderOptions frames;
  host::WindowSettings window;
};

}  // namespace lab
