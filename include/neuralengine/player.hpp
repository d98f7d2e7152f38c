// Plays any cartridge, or any other game, in a window, with an inspector. See docs/playing.md.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

/// Each is optional, and runs on the thread that called play_in_window.
struct PlayerHooks {
  /// After every tick. Returning false closes the window.
  std::function<bool(Engine&)> on_tick = {};
  /// A key, named as by key_name(), goes down or up. Returning true keeps it from the game.
  std::function<bool(Engine&, std::string_view key, bool down)> on_key = {};
  /// With this, Enter opens a line to type in. What it returns is shown as the reply.
  std::function<std::string(Engine&, std::string_view line)> on_text = {};
  /// Each frame. An image, which must last until the next call, is shown in place of the picture.
  std::function<std::optional<ImageView>(Engine&)> picture = {};
  /// Each frame. The text stands in the corner.
  std::function<std::string()> caption = {};
  /// Each frame. An engine that it returns takes the place of the one in play, as it is.
  std::function<std::optional<Engine>(const Engine&)> replacement = {};
  /// Each frame, inside a Dear ImGui window beside the game, unless the inspector is there. Include
  /// <imgui.h> yourself, in the version that the library was built with.
  std::function<void()> panel = {};
};

/// Where the window keeps the state that a game marks as saved.
struct SavedStateOptions {
  /// By default, a file named after the game's id, in the user's folder for programs' data.
  std::filesystem::path file = {};
  /// Whether a game at tick 0 starts with what is stored.
  bool resume = true;
  /// Whether what play changes is stored. An edit in the inspector ends that.
  bool store = true;
};

/// How play_in_window shows an Engine, and where it keeps files.
struct PlayerOptions {
  int width = 0;                          ///< Of the window; 0 fits the picture to the screen.
  int height = 0;                         ///< Give both sides or neither.
  int threads = 1;                        ///< How many draw, counting the caller.
  bool inspect = false;                   ///< Starts with the inspector open.
  std::filesystem::path watch = {};       ///< A cartridge to reload whenever it changes.
  std::filesystem::path record = {};      ///< Records from the start, into this file.
  std::filesystem::path directory = ".";  ///< For saves, recordings and screenshots.
  /// Turn it off if a hook changes the state: a recording holds only the controls.
  bool replays = true;
  PlayerHooks hooks = {};  ///< Your own code, in the window's loop.
  /// The same game with other pictures. F4 goes round them, and play goes on.
  std::vector<Cartridge> looks = {};
  bool muted = false;                  ///< Starts with the sound off.
  SavedStateOptions saved_state = {};  ///< For a game that has any.
};

/// Plays from the engine's present state until the window is closed, and leaves the final state in
/// it. A reload or another look replaces its cartridge. Call it from the main thread.
[[nodiscard]] Status play_in_window(Engine& engine, const PlayerOptions& options = {});

/// As PlayerHooks, for a game that is not an Engine. They capture the game if they need it.
struct WindowHooks {
  std::function<bool()> on_tick = {};                                ///< As in PlayerHooks.
  std::function<bool(std::string_view key, bool down)> on_key = {};  ///< As in PlayerHooks.
  std::function<std::string(std::string_view line)> on_text = {};    ///< As in PlayerHooks.
  std::function<std::string()> caption = {};                         ///< As in PlayerHooks.
  std::function<void()> panel = {};                                  ///< As in PlayerHooks.
};

/// Those of PlayerOptions that need no cartridge.
struct WindowOptions {
  int width = 0;                          ///< Of the window; 0 fits the picture to the screen.
  int height = 0;                         ///< Likewise.
  bool inspect = false;                   ///< Starts with the inspector open.
  std::filesystem::path record = {};      ///< Records from the start, into this file.
  std::filesystem::path directory = ".";  ///< For saves, recordings and screenshots.
  bool replays = true;                    ///< Turn it off if a hook changes the state.
  WindowHooks hooks = {};                 ///< Your own code, in the window's loop.
  bool muted = false;                     ///< Starts with the sound off.
  SavedStateOptions saved_state = {};     ///< For a game that has any.
  /// Whether slow frames make it draw fewer pixels. Turn it off if that would save little time.
  bool coarsens = true;
};

/// The same for anything that ticks and anything that draws. The inspector shows no neurons.
[[nodiscard]] Status play_in_window(Playable& game, FrameSource& frames,
                                    const WindowOptions& options = {});

}  // namespace neuralengine
