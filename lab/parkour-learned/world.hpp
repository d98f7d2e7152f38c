// What every kind of parkour physics works on. Lengths are in voxels, and speeds in those a second.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <neuralengine/learning/rng.hpp>

namespace learned_parkour {

using Vector = std::array<float, 3>;
using Cell = std::array<int, 3>;

constexpr float tick = 1.0F / 60;
constexpr Vector half_size = {0.3F, 0.9F, 0.3F};
constexpr float lowest = -4;  // Below this the player has fallen.

enum class Voxel : std::uint8_t { empty, solid, start, goal };

enum Key : std::uint8_t { forward, back, left, right, jump };
using Keys = std::array<bool, 5>;

struct Player {
  Vector at = {2.5F, 3.9F + 1e-4F, 2.5F};  // its centre
  Vector speed = {};
  bool grounded = false;
};

inline int floor_of(float value) {
  const auto whole = static_cast<int>(value);
  return whole - (value < static_cast<float>(whole) ? 1 : 0);
}

/// Which of the non-empty types a map's voxels have. All of them are solid.
enum class Types : std::uint8_t {
  plain,        ///< one start voxel and one goal voxel, as published
  whole_ends,   ///< the first platform is all start, and the last all goal
  by_platform,  ///< any type for each platform
  by_voxel
};

/// The shape of a map's platforms. The last is any of the others, for each platform.
enum class Shape : std::uint8_t { square, oblong, single, thick, ell, steps, ring, ragged, mixed };

inline constexpr std::array all_shapes = {Shape::square, Shape::oblong, Shape::single,
                                          Shape::thick,  Shape::ell,    Shape::steps,
                                          Shape::ring,   Shape::ragged, Shape::mixed};

struct Style {
  Types types = Types::plain;
  Shape shape = Shape::square;
};

/// 16 voxels a side. Outside them it is solid in x and z, and empty in y.
class Map {
 public:
  static constexpr int side = 16;

  /// The published walk, drawn again while it buries the start, as over a third of its maps do.
  /// A seed has the same platforms whatever their types.
  static Map published(std::uint32_t seed, const Style& style = {});
  /// The map of the exact cartridge.
  static Map of_cartridge(std::uint32_t seed);
  /// Recordings take both kinds by turns.
  static Map numbered(std::uint32_t seed) {
    return seed % 2 == 0 ? published(seed) : of_cartridge(seed / 2 % 65'536);
  }

  /// The three voxels from z - 1 to z + 1; its neighbours in x and y lie at fixed strides.
  [[nodiscard]] const Voxel* around(const Cell& cell) const {
    const auto inside = [](int at) { return std::clamp(at, -2, side + 1) + border; };
    return &voxels_[inside(cell[0]) * x_stride + inside(cell[1]) * y_stride + inside(cell[2]) - 1];
  }
  [[nodiscard]] Voxel at(const Cell& cell) const { return around(cell)[1]; }
  [[nodiscard]] const Cell& goal() const { return goal_; }

  /// Whether the player's box, at this centre, shares some volume with a voxel.
  [[nodiscard]] bool overlaps(const Vector& centre, const Vector& half = half_size) const;

  static constexpr int border = 3;
  static constexpr int y_stride = side + 2 * border;
  static constexpr int x_stride = y_stride * y_stride;

 private:
  Map();
  static Map free_walk(const Style& style, neuralengine::learning::Rng& rng,
                       neuralengine::learning::Rng& type_rng);
  void set(const Cell& cell, Voxel voxel);
  /// Leaves out what lies past the map's sides.
  void lay(const Cell& cell, Voxel voxel);
  void mark_ends(const Cell& goal);

  std::array<Voxel, std::size_t{x_stride} * y_stride> voxels_ = {};
  Cell goal_ = {};
};

/// The teacher: the published rules, in ordinary code.
void step_teacher(Player& player, const Keys& keys, const Map& map);

}  // namespace learned_parkour
