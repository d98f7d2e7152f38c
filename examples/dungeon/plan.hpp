// The dungeon's plan, as plain data. A cell is 1 wide; x runs along a row, and z down the rows.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace dungeon {

inline constexpr int side = 32;

// clang-format off
inline constexpr std::array<std::string_view, side> plan = {
    "WWWWWWWWWWWWWW####WWWWWWW&&&&&&&",
    "WWWWWWWWWWWWWW#EE#WWWWWWW&&&&&&&",
    "WWWWWWWWoooooqqqqqqooooWW&&&&&&&",
    "WWWWWWWWoooooqqqqqqooooWW&&&&&&&",
    "WWWWWWWWoooooooppooooooWW&&&&&&&",
    "WWWWWWWWoowwoooppoooWooWW&&&&&&&",
    "WWWWWWWWoowwoooppooooooWW&&&&&&&",
    "WWWWWWWWoooooooppooooooW&uuuuuu&",
    "WWWWWWWWoooooooppooooooW&uuuuuu&",
    "WWWWWWWWoooooooppooooooW&uu&&uu&",
    "WWWWWWWWW######..######&&uuuuuu&",
    "%%%%%%%%%######..######&&uuuuuu&",
    "%%%%%%%%%#hhhhhrrhhhhh#&&uuuuuu&",
    "%kkkkkkk%#hhhhhrrhhhhh#&&&&&uuu&",
    "%kkkkkkk%#hhIhhrrhhIhh#&&&&&uuu&",
    "%kkLLkkk%#hhhhhrrhhhhh#&&&&&uuu&",
    "%kkLLkkkx.hhhhhrrhhhhh..0123uuu&",
    "%kkLLkkkx.hhhhhrrhhhhh..0123uuu&",
    "%kkkkkkk%#hhhhhrrhhhhh#&&&&&uuu&",
    "%kkkkkkk%#hhIhhrrhhIhh#&&&&&uuu&",
    "%%%%%nn%%#hhhhhrrhhhhh#&&&&&uuu&",
    "%%%%%nn%%#hhhhhrrhhhhh#&&uuuuuu&",
    "%kkkkkkk%######..######&&uuuuuu&",
    "%kkkkkkk%######..######&&uuuuuu&",
    "%kk%kkkk%######..######&&&&&&&&&",
    "%kkkkkkk%######..######&&&&&&&&&",
    "%LLkkkkk%######..######&&&&&&&&&",
    "%LLkkkkk%####,,,,,,####&&&&&&&&&",
    "%%%%%%%%%####,,,,,,#############",
    "%%%%%%%%%####,,,,,,#############",
    "#############,,,,,,#############",
    "################################",
};
// clang-format on

inline constexpr double open_sky = 99;

/// What the characters of some cells mean to a body.
struct Heights {
  std::string_view characters;
  double floor;
  double ceiling;
};

inline constexpr std::array<Heights, 17> heights = {{
    {"#%&I", 3, 3},         // walls
    {"W", 2.25, open_sky},  // those of the yard
    {".", 0, 1.25},         // passages
    {",", 0, 2},            // the first room
    {"hr", 0, 3},           // the hall, and its carpet
    {"x", -0.25, 1.25},     // a stair down
    {"k", -0.5, 1.25},      // the crypt
    {"n", -0.5, 0.5},       // its low tunnel
    {"L", -0.75, 1.25},     // lava
    {"0", 0.25, 1.75},      // stairs up
    {"1", 0.5, 2},
    {"2", 0.75, 2.25},
    {"3u", 1, 2.5},          // the gallery
    {"op", 0, open_sky},     // the yard, and its path
    {"w", -0.25, open_sky},  // a pool
    {"q", 0.25, open_sky},   // a terrace
    {"E", 0.25, 1.75},       // the exit
}};

struct Spot {
  double x, z;
};

inline constexpr Spot start = {16, 30.5};
inline constexpr double exit_z = 1.75;

enum class Item : std::uint8_t { red_key, blue_key, potion, gold };

struct Placed {
  Item item;
  Spot at;
};

/// The keys come first.
inline constexpr std::array<Placed, 10> items = {{{Item::red_key, {1.5, 23.5}},
                                                  {Item::blue_key, {25.5, 7.5}},
                                                  {Item::potion, {6.5, 26.5}},
                                                  {Item::potion, {29.5, 12.5}},
                                                  {Item::potion, {10.5, 12.5}},
                                                  {Item::gold, {16, 25.5}},
                                                  {Item::gold, {1.5, 13.5}},
                                                  {Item::gold, {25.5, 22.5}},
                                                  {Item::gold, {30.5, 7.5}},
                                                  {Item::gold, {8.5, 2.5}}}};

struct Door {
  Spot at;       // its middle
  bool along_x;  // It is two cells wide, that way.
  int key;       // its place among the items, or -1
};

inline constexpr std::array<Door, 4> doors = {{{{16, 22.5}, true, -1},
                                               {{9.5, 17}, false, -1},
                                               {{22.5, 17}, false, 0},
                                               {{16, 11.5}, true, 1}}};

struct Lair {
  bool is_warlock;  // It throws fire. The others are ghouls, which claw.
  Spot at;
};

inline constexpr std::array<Lair, 8> lairs = {{{false, {14.5, 14.5}},
                                               {true, {17.5, 13.5}},
                                               {false, {2.5, 18.5}},
                                               {false, {4.5, 26.5}},
                                               {true, {29.5, 16.5}},
                                               {false, {29.5, 8.5}},
                                               {false, {13.5, 4.5}},
                                               {true, {17.5, 2.5}}}};

inline constexpr std::array<Spot, 8> braziers = {{{14.25, 27.5},
                                                  {17.75, 27.5},
                                                  {14.5, 12.5},
                                                  {17.5, 12.5},
                                                  {1.5, 22.5},
                                                  {30.5, 15.5},
                                                  {14.25, 2.5},
                                                  {17.75, 2.5}}};

/// The pilot's way through, from the start.
inline constexpr std::array<Spot, 24> route = {
    {{16, 20},   {14.5, 17}, {7, 17},    {6, 19},  {6, 23},    {1.5, 23.5},  {5, 23}, {6.5, 26.5},
     {6, 22},    {6, 18.5},  {7.5, 17},  {21, 17}, {28.5, 17}, {29.5, 12.5}, {30, 8}, {25.5, 7.5},
     {26, 11.5}, {29, 12},   {29, 16.5}, {27, 17}, {18, 17},   {16, 14},     {16, 5}, {16, 1}}};

}  // namespace dungeon
