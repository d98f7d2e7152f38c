// A screen while its block runs: the parts that have been declared so far.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "neuralengine/authoring/screen.hpp"
#include "neuralengine/tile_screen.hpp"
#include "task/function.hpp"

namespace neuralengine::detail {

struct ScreenDraft {
  /// The cartridge, with this screen.
  [[nodiscard]] Cartridge applied_to(const Cartridge& cartridge) const;

  Where where;
  Function function;  // It has the inputs; the outputs are put in order at the end.
  std::uint32_t columns = 0;
  std::vector<Signal> cells;
  std::vector<Sprite> tiles;
  std::map<char, std::uint32_t> palette;
  std::uint32_t background = 0;
  std::vector<std::pair<std::string, Signal>> counters;
  std::vector<std::pair<ScreenMessage, Signal>> messages;
  std::vector<std::string> buttons;
};

}  // namespace neuralengine::detail
