// Sokoban's levels, as plain data: # wall, @ player, $ crate, . target, * crate on a target.
#pragma once

#include <array>
#include <string_view>

namespace sokoban {

constexpr int columns = 8;
constexpr int rows = 7;
constexpr int cell_count = columns * rows;

// clang-format off
constexpr std::array<std::string_view, 3> levels = {
    "########"
    "#   #  #"
    "# .$  .#"
    "#   @$ #"
    "# #    #"
    "#   #  #"
    "########",

    "########"
    "#  #  .#"
    "# $   .#"
    "#  #$# #"
    "# $   .#"
    "#@ #   #"
    "########",

    "########"
    "##  @  #"
    "# $$#  #"
    "# .*.$ #"
    "#  .#  #"
    "##     #"
    "########"};
// clang-format on

}  // namespace sokoban
