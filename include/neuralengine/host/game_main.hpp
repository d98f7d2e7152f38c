// A game's own program, in one call.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace neuralengine::host {

/// What a game's program may have besides its cartridge and its demonstration.
struct GameExtras {
  std::string name = {};  ///< Of the program and its PNG; the game's id, if empty.
  std::vector<std::string> demo_settings = {};  ///< Where the demonstration starts, as for --set.
  /// The bytes of other cartridges of the same game, for F4 to go round.
  std::vector<std::span<const std::uint8_t>> looks = {};
};

/// Takes the options of `neuralengine render`, and with --play those of `play`, for the bytes of a
/// cartridge. Given no play, it draws the end of `demo`, which is the text of an inputs file.
/// Returns the exit status: 1 for a failure, and 2 for wrong usage.
int game_main(int argc, const char* const* argv, std::span<const std::uint8_t> cartridge,
              const std::string& demo = {}, const GameExtras& extras = {});

}  // namespace neuralengine::host
