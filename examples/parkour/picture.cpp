// The picture of voxel parkour. The scene is in voxels.
#include "parkour.hpp"

namespace parkour {

void add_picture(ReLUBuilder& game, const World& world) {
  constexpr int margin = 240;   // to each side: enough for a 21:9 window
  constexpr int fineness = 32;  // The player is drawn to this part of a voxel.
  Painter paint(game, {.width = 640, .height = 480, .margin_x = margin, .outside = 0x1E3A56});
  paint.gradient({-margin, 0, 640 + 2 * margin, 481}, 0x5BA8E8, 0xDDF1FA);

  Map map;
  paint.scope("map", [&] { map = map_of(world.seed); });
  const auto in_voxels = [](const Signal& length) {
    return round_div(length, 1.0 * voxel / fineness) / fineness;
  };
  const Point3 feet = {in_voxels(world.x), in_voxels(world.y - half_height), in_voxels(world.z)};

  // The camera goes a quarter of the way with the player, which keeps the whole course in view.
  const Point3 target = {6 + feet.x / 4, 3, 6 + feet.z / 4};
  NeuralScene3D scene(paint, {.target = target, .zoom = 16, .screen = Point{320, 250}});
  paint.scope("platforms", [&] {
    scene.box(map.platforms.front(), 0x3D7FF2);
    for (std::size_t i = 1; i + 1 < map.platforms.size(); ++i)
      scene.box(map.platforms[i], i % 2 == 0 ? 0xB9BEC9 : 0xD8DBE2);
    scene.box(map.platforms.back(), 0x8FDBA5);
    scene.box(map.goal, 0x14B850);
    scene.box({map.goal.min + Point3{0.125, 1, 0.125}, map.goal.min + Point3{0.25, 4, 0.25}},
              0xFFFFFF);
    scene.box({map.goal.min + Point3{0.25, 3, 0.125}, map.goal.min + Point3{1.5, 4, 0.25}},
              0x3BF07C);
  });
  paint.scope("player", [&] {
    scene.box({feet - Point3{0.3125, 0, 0.3125}, feet + Point3{0.3125, 1.8125, 0.3125}}, 0xFF8A1F);
    scene.shadow(feet, 0.5);
    scene.draw();
  });

  paint.scope("hud", [&] {
    const TextStyle style = {.scale = 3, .shadow = 0x24507A};
    paint.text({20, 20}, "GOALS", style);
    paint.number({128, 20}, world.score, style);
  });
}

}  // namespace parkour
