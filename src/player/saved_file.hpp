// Keeps a game's saved state in a file. The file is replaced in one step, and a copy from when the
// window opened lies beside it, in case the machine stops before the disk has it.
#pragma once

#include "neuralengine/player.hpp"

namespace neuralengine::player {

class SavedFile {
 public:
  /// An empty path means the user's own file for this game.
  SavedFile(const GameDeclaration& game, std::filesystem::path path);

  /// Puts the copy in place of a damaged file, and fails to say so; or else renews the copy.
  [[nodiscard]] Status mend() const;
  /// Starts a new game with what is stored, for the states that are at their initial values.
  [[nodiscard]] Status resume(Playable& game) const;

  [[nodiscard]] SavedState& state() { return state_; }

  /// Writes any change, but not twice within a second. A failure is returned only once.
  [[nodiscard]] Status write_soon(double seconds_passed);
  [[nodiscard]] Status write();

 private:
  [[nodiscard]] std::filesystem::path beside(const char* suffix) const;

  SavedState state_;
  std::filesystem::path path_;  // empty for a game with no saved state
  double waited_ = 1;
  bool is_failing_ = false;
};

}  // namespace neuralengine::player
