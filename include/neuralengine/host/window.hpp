// Scripted play, and then a window. In a build with no player, these fail and say what to install.
#pragma once

#include <string>
#include <vector>

#include "neuralengine/host/frames.hpp"
#include "neuralengine/player.hpp"

namespace neuralengine::host {

/// The options of `neuralengine play`.
struct WindowSettings {
  FrameOptions frame = {};      ///< The window's first size, and the threads that draw a cartridge.
  std::string directory = ".";  ///< For saves, recordings and screenshots.
  bool watch = false;           ///< Reloads a cartridge whenever PlayOptions::target changes.
  bool inspect = false;         ///< Starts with the inspector open.
  bool trace = false;           ///< Prints the state after every tick.
  std::vector<std::string> only = {};  ///< What the trace shows, as filter_of() takes it.
  bool muted = false;                  ///< Starts with the sound off.
  std::string saved_state = {};        ///< The file of the saved state, if not the user's own.
};

/// The window opens once the options have been played. Their replay plays in it, their recording
/// starts with it, and their save is written when it closes, even by a hang-up. At `until` it
/// pauses.
Status play_window(Playable& game, FrameSource& frames, const PlayOptions& play_options,
                   const WindowSettings& settings, const WindowHooks& hooks = {});
/// The same for a cartridge, from its start. F4 goes round its `looks`.
Status play_window(const Cartridge& cartridge, const PlayOptions& play_options,
                   const WindowSettings& settings, const PlayerHooks& hooks = {},
                   const std::vector<Cartridge>& looks = {});

}  // namespace neuralengine::host
