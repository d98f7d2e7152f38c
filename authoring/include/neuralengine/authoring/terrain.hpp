// Moves rectangles through a tile map, for a game that is seen from the side or from above.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "neuralengine/authoring/builder.hpp"
#include "neuralengine/authoring/tile_map.hpp"

namespace neuralengine {

/// Which tiles stop a body, by their numbers.
struct TileTerrainOptions {
  std::vector<int> solid = {};   ///< They stop it from every side.
  std::vector<int> ledges = {};  ///< They stop it only as it comes down on them.
};

/// A body's size and limits, in the map's pixels and in multiples of `step`.
struct TileBodyOptions {
  std::array<Constant, 2> size = {};  ///< Its width and height, above 0.
  Point start = {};  ///< Its top left corner in a new game: a constant, such as a marker's.
  std::array<Constant, 2> top_speed = {8, 8};  ///< Across and down, each way, in pixels a tick.
  Constant step = 1.0 / 16;                    ///< The lattice of its position and its speed.
};

/// A rectangle that tiles stop. The rules set its speed, and may assign its position too.
struct TileBody {
  StateVec2 at;             ///< Its top left corner.
  StateVec2 speed;          ///< In pixels a tick.
  Flag grounded;            ///< Whether its latest move ended on a floor.
  TileBodyOptions options;  ///< Those that it was declared with.

  /// The space that it fills.
  [[nodiscard]] Rect rect() const { return {at.x, at.y, options.size[0], options.size[1]}; }
  /// The middle of that.
  [[nodiscard]] Point centre() const { return rect().centre(); }
};

/// What stopped a body in a move.
struct TileContacts {
  Bit left;     ///< A wall to its left.
  Bit right;    ///< A wall to its right.
  Bit ceiling;  ///< A tile above it.
  Bit floor;    ///< A tile below it.
};

/// A map's solid tiles. Its left and right edges are walls too. A body can leave by the top and by
/// the bottom, and stops four tiles beyond them.
class TileTerrain {
 public:
  /// Adds to the rules of `game`, which must outlive it.
  TileTerrain(ReLUBuilder& game, TileMap map, TileTerrainOptions options,
              Where where = Where::current());

  /// Declares the state NAME_x, NAME_y, NAME_speed_x, NAME_speed_y and NAME_grounded.
  [[nodiscard]] TileBody body(const std::string& name, const TileBodyOptions& options,
                              Where where = Where::current()) const;

  /// Holds the body's speed within its top speed, and moves it by that: across, and then down. A
  /// tile stops it flush, and ends its speed on that axis. It never passes through one, however
  /// fast it goes; but it may leave one that it is inside.
  TileContacts move(const TileBody& body, Where where = Where::current()) const;
  /// Puts its top left corner at a point, held within its bounds, and gives it a speed.
  void place(const TileBody& body, const Point& corner, const Vec2& speed = {},
             Where where = Where::current()) const;

  /// Whether the rectangle overlaps a solid tile.
  [[nodiscard]] Bit blocks(const Rect& rect, Where where = Where::current()) const;
  /// Whether it overlaps a solid tile or a ledge.
  [[nodiscard]] Bit supports(const Rect& rect, Where where = Where::current()) const;

 private:
  [[nodiscard]] std::array<Range, 2> bounds_of(const TileBodyOptions& body) const;
  [[nodiscard]] Bit move_along(const TileBody& body, bool is_down) const;

  ReLUBuilder& game_;
  TileMap map_;
  TileTerrainOptions options_;
};

}  // namespace neuralengine
