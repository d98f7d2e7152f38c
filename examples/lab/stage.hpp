// Plays a game whose ticks are not a cartridge's. A cartridge still stands on the stage, for its
// keys, its picture and its saves, and the hooks read its controls and set its state.
#pragma once

#include <neuralengine/player.hpp>

#include "experiment.hpp"

namespace lab {

/// The same state, controls and picture, with rules that change nothing.
Cartridge without_rules(const Cartridge& game);

/// Whether a control was down in the latest tick.
inline bool was_down(const Engine& engine, std::size_t control) {
  return engine.tick_inputs()[engine.state().size() + control] != 0;
}

/// Tells whether anything else has changed the state, as rewinding or loading a save does.
class StateWatch {
 public:
  [[nodiscard]] bool changed(const Engine& engine) const { return engine.state_hash() != hash_; }
  void note(const Engine& engine) { hash_ = engine.state_hash(); }

 private:
  std::uint64_t hash_ = 0;
};

struct Staging {
  /// For a subcommand. They point into this.
  std::vector<tools::Option> options();
  /// In a window; or, given an output, for so many ticks, and then prints the state.
  [[nodiscard]] Status run(const Cartridge& stage, PlayerHooks hooks) const;

  std::vector<std::string> set;
  std::vector<std::string> hold;
  std::string inputs;
  std::uint64_t ticks = 0;
  std::string output;
  bool trace = false;
};

/// For an option that names a PNG to write.
tools::Option::Path picture_path(std::string& file);
Status save_picture(const ImageView& image, const std::string& file);

}  // namespace lab
