// What is drawn over the game: its status and messages, the help, and the line to type in.
#pragma once

#include <functional>

#include "keys.hpp"
#include "session.hpp"

namespace neuralengine::player {

/// One of the player's own commands. A key that the game uses is the game's.
struct Shortcut {
  std::vector<std::string_view> keys;  // as key_name() gives them
  std::string_view shown;
  std::string_view does;
  std::function<void()> on_press;
  std::function<void()> on_release = {};
  bool repeats = false;
};

void draw_status(const Session& session, int divisor, float width);
void draw_help(const GameDeclaration& game, const Keys& keys, std::span<const Shortcut> shortcuts,
               float width);

void draw_prompt(std::string_view line, float width);

}  // namespace neuralengine::player
