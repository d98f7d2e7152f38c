// What the rules and the picture of Neural Isles share.
#pragma once

#include <functional>
#include <neuralengine/authoring.hpp>
#include <vector>

#include "level.hpp"

namespace isles {

using namespace neuralengine;

constexpr int bob_period = 64;

struct World {
  Body player;
  State camera;
  State score;
  State clock;
  std::vector<Flag> collected;
};

inline Box box_of(const Platform& platform) {
  return {{platform.x - platform.half_side, 0, platform.z - platform.half_side},
          {platform.x + platform.half_side, platform.height, platform.z + platform.half_side}};
}

inline Point3 crystal_of(const Platform& platform, const Level& level) {
  return {platform.x, platform.height + level.crystal_height, platform.z};
}

/// What a variant adds to the picture.
struct Dressing {
  std::function<void(Painter&, NeuralScene3D&)> solids = [](auto&, auto&) {};
  std::function<void(Painter&)> under_hud = [](auto&) {};
};

World add_rules(ReLUBuilder& game, const Level& level);
void add_task(ReLUBuilder& game, const World& world, const Level& level);
void add_picture(ReLUBuilder& game, const World& world, const Level& level,
                 const Dressing& dressing = {});

inline Cartridge build(const GameOptions& options, const Level& level = {},
                       const Dressing& dressing = {}) {
  ReLUBuilder game(options);
  const World world = add_rules(game, level);
  add_task(game, world, level);
  add_picture(game, world, level, dressing);
  return game.build();
}

}  // namespace isles
