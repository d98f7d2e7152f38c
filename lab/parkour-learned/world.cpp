#include "world.hpp"

#include <utility>
#include <vector>

#include "platforms.hpp"

namespace learned_parkour {
namespace {

using neuralengine::learning::Rng;

constexpr Cell first_platform = {2, 2, 2};
constexpr int first_size = 4;

}  // namespace

Map::Map() {
  for (int x = -border; x < side + border; ++x) {
    for (int z = -border; z < side + border; ++z) {
      const bool is_wall = x < 0 || x >= side || z < 0 || z >= side;
      for (int y = -border; is_wall && y < side + border; ++y) set({x, y, z}, Voxel::solid);
    }
  }
}

void Map::set(const Cell& cell, Voxel voxel) {
  voxels_[(cell[0] + border) * x_stride + (cell[1] + border) * y_stride + cell[2] + border] = voxel;
}

void Map::lay(const Cell& cell, Voxel voxel) {
  if (std::ranges::all_of(cell, [](int at) { return at >= 0 && at < side; })) set(cell, voxel);
}

void Map::mark_ends(const Cell& goal) {
  set(first_platform, Voxel::start);
  set(goal_ = goal, Voxel::goal);
}

Map Map::published(std::uint32_t seed, const Style& style) {
  Rng type_rng(seed, 2);
  for (Rng rng(seed);;) {
    if (Map map = free_walk(style, rng, type_rng); !map.overlaps(Player().at)) return map;
  }
}

Map Map::free_walk(const Style& style, Rng& rng, Rng& type_rng) {
  constexpr std::array<int, 4> strides = {-3, -2, 2, 3};
  constexpr int last = 8;
  const auto any_type = [&] { return static_cast<Voxel>(type_rng.between(1, 3)); };
  Map map;
  Cell at = first_platform;
  std::vector<Cell> first;
  for (int i = 0; i <= last; ++i) {
    if (i > 0) {
      for (const int axis : {0, 2}) at[axis] = std::clamp(at[axis] + rng.one_of(strides), 2, 12);
      at[1] = std::clamp(at[1] + rng.between(-1, 1), 1, 8);
    }
    const std::vector<Cell> cells = i == 0 && style.shape == Shape::square
                                        ? square_platform(at, first_size)
                                        : random_platform(at, style.shape, rng);
    Voxel type = style.types == Types::by_platform ? any_type() : Voxel::solid;
    if (style.types == Types::whole_ends && i == last) type = Voxel::goal;
    for (const Cell& cell : cells)
      map.lay(cell, style.types == Types::by_voxel ? any_type() : type);
    if (i == 0) first = cells;
  }
  // Last, since other platforms may have been laid over it.
  if (style.types == Types::whole_ends) {
    for (const Cell& cell : first) map.lay(cell, Voxel::start);
  }
  map.goal_ = at;
  if (style.types == Types::plain) map.mark_ends(at);
  return map;
}

// As parkour/map.cpp has it in circuits.
Map Map::of_cartridge(std::uint32_t seed) {
  const auto scramble = [&] { return seed = (75 * seed + 74) % 65'537; };
  const auto digits = [](std::uint32_t value, int count, std::uint32_t base) {
    std::vector<int> all(count);
    for (int i = count; i-- > 0; value /= base) all[i] = static_cast<int>(value % base);
    return all;
  };
  scramble();
  scramble();
  const std::vector<int> sizes = digits(scramble(), 8, 3);
  const std::vector<int> rises = digits(scramble(), 8, 3);
  const std::vector<int> choices = digits(scramble(), 7, 4);
  Map map;
  Cell at = first_platform;
  const auto lay_square = [&](int size) {
    for (const Cell& cell : square_platform(at, size)) map.set(cell, Voxel::solid);
  };
  lay_square(first_size);
  for (int i = 0, rise = 0; i < 8; ++i) {
    const int along = 2 + (i == 0 || i == 7 || choices[i / 4] == i % 4 ? 1 : 0);
    const int aside = (i % 2 == 0 ? 1 : -1) * (2 + choices[2 + i / 2] / 2);
    const int wish = rises[i] - 1;
    rise = i == 3 || i == 4 || wish == rise ? 0 : std::max(wish, 1 - at[1]);
    const int x = choices[6] >= 2 ? 2 : 0;
    at[x] += i < 4 ? along : -aside;
    at[1] += rise;
    at[2 - x] += i < 4 ? aside : along;
    lay_square(3 + sizes[i]);
  }
  map.mark_ends(at);
  return map;
}

bool Map::overlaps(const Vector& centre, const Vector& half) const {
  Cell first;
  Cell last;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    first[axis] = floor_of(centre[axis] - half[axis]);
    last[axis] = -floor_of(-(centre[axis] + half[axis])) - 1;
  }
  for (int x = first[0]; x <= last[0]; ++x) {
    for (int y = first[1]; y <= last[1]; ++y) {
      for (int z = first[2]; z <= last[2]; ++z) {
        if (at({x, y, z}) != Voxel::empty) return true;
      }
    }
  }
  return false;
}

void step_teacher(Player& player, const Keys& keys, const Map& map) {
  constexpr float acceleration = 35;
  constexpr float friction = 12;
  constexpr float top_speed = 6;
  constexpr float gravity = 30;
  constexpr float jump_speed = 10;
  const auto walked = [=](float speed, int push) {
    const float pushed = speed + acceleration * tick * static_cast<float>(push);
    // Friction alone would end in denormals, which are slow.
    return std::abs(pushed) < 1e-20F
               ? 0
               : std::clamp(pushed * (1 - friction * tick), -top_speed, top_speed);
  };
  auto& [at, speed, grounded] = player;
  speed = {walked(speed[0], keys[right] - keys[left]),
           (keys[jump] && grounded ? jump_speed : speed[1]) - gravity * tick,
           walked(speed[2], keys[back] - keys[forward])};
  grounded = false;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const float old = std::exchange(at[axis], at[axis] + speed[axis] * tick);
    if (!map.overlaps(at)) continue;
    grounded = grounded || (axis == 1 && speed[1] < 0);
    at[axis] = old;
    speed[axis] = 0;
  }
}

}  // namespace learned_parkour
