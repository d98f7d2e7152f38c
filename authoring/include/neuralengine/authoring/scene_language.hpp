// The words of the scene language, as data: for a grammar, a highlighter or a completer.
// Scene::apply reads these same tables.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace neuralengine {

/// What an argument of a command is.
enum class SceneArgument : std::uint8_t {
  new_name,  ///< A name that the scene does not have yet.
  name,      ///< The name of a box or a group that it has.
  length,    ///< A multiple of a quarter.
  size,      ///< A length above 0.
  factor,    ///< Any number above 0.
  degrees,   ///< A multiple of 90.
  side,      ///< One of scene_sides.
  color      ///< One of scene_colors, "#rrggbb" or "#rgb".
};

/// A command. It takes either its first `fewest` arguments, or its first `most`.
struct SceneCommand {
  std::string_view name;                   ///< In lower case.
  std::string_view usage;                  ///< Its arguments, for a person.
  std::size_t fewest;                      ///< How many it needs.
  std::size_t most;                        ///< How many it can have.
  std::array<SceneArgument, 8> arguments;  ///< The first `most` count.
};

/// Every command.
inline constexpr auto scene_commands = [] {
  using enum SceneArgument;
  return std::to_array<SceneCommand>(
      {{"box",
        "name, x, y, z, width, height, depth, colour",
        8,
        8,
        {new_name, length, length, length, size, size, size, color}},
       {"attach",
        "name, target, side, width, height, depth, colour",
        7,
        7,
        {new_name, name, side, size, size, size, color}},
       {"place", "name, target, side[, gap]", 3, 4, {name, name, side, length}},
       {"move", "name, dx, dy, dz", 4, 4, {name, length, length, length}},
       {"paint", "name, colour", 2, 2, {name, color}},
       {"scale", "name, factor[, y factor, z factor]", 2, 4, {name, factor, factor, factor}},
       {"turn", "name, degrees", 2, 2, {name, degrees}},
       {"copy", "name, new name[, dx, dy, dz]", 2, 5, {name, new_name, length, length, length}},
       {"remove", "name", 1, 1, {name}},
       {"clear", "", 0, 0, {}}});
}();

/// A side of a box.
struct SceneSide {
  std::string_view name;  ///< In lower case.
  std::size_t axis;       ///< 0 for x, 1 for y and 2 for z.
  bool greater;           ///< Whether it is the side on which that coordinate is greatest.
};

/// Every name of a side. Three sides have two.
inline constexpr auto scene_sides = std::to_array<SceneSide>({{"left", 0, false},
                                                              {"right", 0, true},
                                                              {"below", 1, false},
                                                              {"above", 1, true},
                                                              {"bottom", 1, false},
                                                              {"top", 1, true},
                                                              {"behind", 2, false},
                                                              {"back", 2, false},
                                                              {"front", 2, true}});

/// A colour that has a name.
struct SceneColor {
  std::string_view name;  ///< In lower case.
  std::uint32_t value;    ///< 0xRRGGBB
};

/// Every name of a colour.
inline constexpr auto scene_colors = std::to_array<SceneColor>(
    {{"black", 0x24242C},  {"blue", 0x3F7BE8}, {"brown", 0x96623A},   {"cream", 0xF3E6C4},
     {"cyan", 0x3FD5E3},   {"gold", 0xF5C242}, {"gray", 0x8F949E},    {"green", 0x43AD55},
     {"grey", 0x8F949E},   {"lime", 0x9BE04A}, {"magenta", 0xDD4BC8}, {"navy", 0x27407F},
     {"orange", 0xF58A34}, {"pink", 0xF79AC0}, {"purple", 0x9457DB},  {"red", 0xE5484D},
     {"silver", 0xC9CED6}, {"tan", 0xD2B184},  {"teal", 0x2A9D94},    {"white", 0xF7F7F7},
     {"yellow", 0xF9E24E}});

}  // namespace neuralengine
