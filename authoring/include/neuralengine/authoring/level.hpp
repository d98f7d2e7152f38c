// A first-person level, from rows of characters. See docs/first-person.md.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "neuralengine/authoring/material.hpp"
#include "neuralengine/authoring/space.hpp"

namespace neuralengine {

/// One square of a level, as a column: solid up to its floor, and again from its ceiling on.
/// A wall is a cell whose floor is as high as the ceilings beside it.
struct LevelCell {
  Constant floor = 0;                    ///< The height of its ground.
  std::optional<Constant> ceiling = {};  ///< If not given, it is open to the sky.
  Material ground = 0x808080;            ///< The top of its floor.
  Material wall = 0xC0C0C0;              ///< Its sides, below its floor and above its ceiling.
  Material roof = 0x808080;              ///< The underside of its ceiling.
};

/// The cell that each character stands for. A character may come only once.
using LevelKey = std::vector<std::pair<char, LevelCell>>;

/// A grid of cells, each 1 by 1. The cell in column c and row r reaches from x = c and z = r, so
/// the rows are a map on which heading 0 is up. Give it to both the physics and the scene.
class Level {
 public:
  static constexpr int longest_side = 256;  ///< In cells.

  /// The rows must be of one length, and hold only characters of the key. Heights are multiples of
  /// 1/256, within 256 of 0.
  Level(std::vector<std::string> rows, LevelKey key, const Where& where = Where::current());

  /// How many cells it has along x.
  [[nodiscard]] int columns() const { return static_cast<int>(rows_[0].size()); }
  /// And along z.
  [[nodiscard]] int rows() const { return static_cast<int>(rows_.size()); }
  /// The character of a cell. One outside the level is refused.
  [[nodiscard]] char character(int column, int row, const Where& where = Where::current()) const;
  /// What that character stands for.
  [[nodiscard]] const LevelCell& cell(int column, int row,
                                      const Where& where = Where::current()) const;
  /// As it was given.
  [[nodiscard]] const LevelKey& key() const { return key_; }
  /// From 1 below its lowest floor to 1 above its highest floor or ceiling, where its solids end.
  [[nodiscard]] Range heights() const { return heights_; }

  /// The x, y and z of the middle of a cell's floor, raised by so much. For a body's start,
  /// that is half its height.
  [[nodiscard]] std::array<Constant, 3> place(int column, int row, double raised,
                                              const Where& where = Where::current()) const;
  /// The middle of the floor of each cell with that character, row by row.
  [[nodiscard]] std::vector<Point3> find(char wanted) const;

 private:
  std::vector<std::string> rows_;
  LevelKey key_;
  Range heights_ = {1, 0};
};

}  // namespace neuralengine
