// The picture of Neural Isles. The scene is in units, and the rules in quarters of them.
#include <array>

#include "isles.hpp"

namespace isles {
namespace {

constexpr int width = 480;
constexpr int height = 640;
constexpr int margin = 528;  // to each side: enough for a 21:9 window

constexpr std::uint32_t ink = 0x1E2145;
constexpr std::uint32_t cream = 0xFFF4D6;
constexpr std::array<std::uint32_t, 4> crystal_colors = {0x5CF2FF, 0xFF7AD9, 0xFFD84D, 0xB79BFF};

/// Two pyramids, base to base, whose corners point along the axes.
std::vector<Plane> crystal_shape() {
  std::vector<Plane> planes;
  for (const int x : {-2, 2}) {
    for (const int z : {-2, 2}) planes.insert(planes.end(), {{{x, 1, z}, 10}, {{x, -1, z}, 10}});
  }
  return planes;
}

void draw_sky(Painter& paint) {
  paint.gradient({-margin, 0, width + 2 * margin, height + 1}, 0x2B3A80, 0xF2A68C);
  constexpr std::array<std::array<int, 2>, 6> clouds = {
      {{-420, 300}, {-210, 500}, {-10, 560}, {370, 520}, {560, 250}, {700, 470}}};
  for (const auto& [x, y] : clouds) {
    paint.octagon({x, y, 132, 22}, 8, 0xF7D3CB);
    paint.octagon({x + 30, y - 16, 62, 38}, 12, 0xF7D3CB);
  }
}

void add_island(NeuralScene3D& scene, const Level& level) {
  const double edge = 1.0 * (level.reach + level.player_half[0]) / quarters;
  // The rock narrows more steeply on two sides than on the others.
  scene.convex({{{0, 1, 0}, 0},
                {{0, -1, 0}, 76},
                {{2, -1, 0}, 2 * edge - 4},
                {{-3, -2, 0}, 3 * edge - 6},
                {{0, -2, 3}, 3 * edge - 6},
                {{0, -1, -2}, 2 * edge - 4}},
               {0, -10, 0}, 0xA0766A);
  scene.box({{-edge + 1, -10, -edge + 1}, {edge - 1, -3, edge - 1}}, 0xB98A5E);
  scene.box({{-edge, -3, -edge}, {edge, 0, edge}}, 0x74C97A);
  // The lines are level with the grass, and show because they are added after it.
  for (int i = -2; i <= 2; ++i) {
    const double line = 17.5 * i;
    scene.box({{line - 0.25, -3, -edge}, {line + 0.25, 0, edge}}, 0x62B66B);
    scene.box({{-edge, -3, line - 0.25}, {edge, 0, line + 0.25}}, 0x62B66B);
  }
}

void add_platforms(NeuralScene3D& scene, const Level& level) {
  for (const Platform& platform : level.platforms) {
    const Box box = box_of(platform) / quarters;
    scene.box(box, 0xD9CDBF);
    scene.box({{box.min.x, box.max.y - 2, box.min.z}, box.max}, 0x4FB5A5);
  }
}

void add_crystals(Painter& paint, NeuralScene3D& scene, const World& world, const Level& level) {
  const Point3 bob = {0, abs(world.clock - bob_period / 2) / 16 - 0.5, 0};
  for (std::size_t i = 0; i < level.platforms.size(); ++i) {
    paint.when(!world.collected[i], [&] {
      scene.convex(crystal_shape(), crystal_of(level.platforms[i], level) / quarters + bob,
                   crystal_colors[i]);
    });
  }
}

void add_player(NeuralScene3D& scene, const Body& player) {
  const Box box = player.box() / quarters;
  scene.box(box, 0xF2543D);
  scene.box({{box.min.x, box.max.y - 4, box.min.z}, box.max}, cream);
  scene.box({{box.min.x, box.max.y - 2.5, box.min.z}, {box.max.x, box.max.y - 1.25, box.max.z}},
            ink);
  scene.shadow(player.feet() / quarters, 4);
}

void draw_hud(Painter& paint, const World& world) {
  paint.octagon({16, 16, 136, 44}, 8, ink);
  for (std::size_t i = 0; i < world.collected.size(); ++i) {
    const double x = 42 + 28.0 * static_cast<double>(i);
    paint.polygon({{x, 24}, {x + 9, 38}, {x, 52}, {x - 9, 38}},
                  select(world.collected[i], Color(crystal_colors[i]), 0x454A7A));
  }
  paint.octagon({372, 16, 92, 44}, 8, ink);
  paint.text({384, 31}, "VIEW", {.color = 0x9BA2E0});
  paint.number({442, 31}, world.camera + 1, {.color = cream});
  paint.when(world.score == 4, [&] {
    paint.octagon({72, 500, 336, 104}, 14, ink);
    paint.text({width / 2, 522}, "ALL FOUND!",
               {.color = 0xFFD84D, .scale = 4, .align = Align::center});
    paint.text({width / 2, 570}, "R TO PLAY AGAIN", {.color = cream, .align = Align::center});
  });
  paint.when(paint.paused(), [&] {
    paint.rect({228, 24, 8, 28}, cream);
    paint.rect({244, 24, 8, 28}, cream);
  });
}

}  // namespace

void add_picture(ReLUBuilder& game, const World& world, const Level& level,
                 const Dressing& dressing) {
  Painter paint(game, {.width = width, .height = height, .margin_x = margin, .outside = 0x1B2450});
  paint.scope("sky", [&] { draw_sky(paint); });
  NeuralScene3D scene(paint, {.turn = world.camera, .target = {0, 46, 0}});
  paint.scope("island", [&] { add_island(scene, level); });
  paint.scope("platforms", [&] { add_platforms(scene, level); });
  paint.scope("crystals", [&] { add_crystals(paint, scene, world, level); });
  paint.scope("player", [&] { add_player(scene, world.player); });
  dressing.solids(paint, scene);
  paint.scope("shadow", [&] { scene.draw(); });
  dressing.under_hud(paint);
  paint.scope("hud", [&] { draw_hud(paint, world); });
}

}  // namespace isles
