// How the dungeon looks: its stone, all that stands in it, and the display over that.
#include <map>
#include <string>

#include "art.hpp"
#include "dungeon.hpp"

namespace dungeon {
namespace {

constexpr int width = 480, height = 270;
constexpr Canvas canvas = {width, height, 80, 45, 0.25};
constexpr std::array<std::uint32_t, 2> key_colors = {0xF0403C, 0x3C9CFF};
constexpr std::uint32_t outline = 0x140C1C, gold = 0xFFD24A, pale = 0xF4ECD8;

Material bricks(std::uint32_t color, std::uint32_t mortar, double course = 0.25) {
  return {color, Pattern::bricks(1, course, 1.0 / 32, mortar)};
}
Material slabs(std::uint32_t color, std::uint32_t mortar) {
  return {color, Pattern::tiles(1, 1.0 / 32, mortar)};
}

/// The top of a cell's floor, its sides, and the underside of its ceiling.
std::array<Material, 3> materials_of(char cell) {
  const Material stone = bricks(0xC8C4E0, 0x444060, 0.5);
  const Material moss = bricks(0x8CB484, 0x24382C);
  const Material brick = bricks(0xD8845C, 0x4C2824);
  const Material flags = slabs(0x6C6478, 0x2C2838);
  const Material beams = {0xE0A470, Pattern::stripes(1, 0xA87850)};
  const auto is_among = [cell](std::string_view cells) { return cells.find(cell) != cells.npos; };
  if (is_among("%xkn")) return {slabs(0x4C5C48, 0x1C281C), moss, 0x88A888};
  if (is_among("&0123u")) return {slabs(0x94704C, 0x402C20), brick, beams};
  switch (cell) {
    case 'I':
      return {flags, Material(0xE8DCC0, Pattern::stripes(0.125, 0xB8A890)), beams};
    case 'h':
      return {Material(0x847C94, Pattern::checks(1, 0x484058)), stone, beams};
    case 'r':
      return {0x9C2434, stone, beams};
    case 'L':
      return {Material(0xF85818, Pattern::checks(0.5, 0xFF8C28)).glowing(), moss, 0x88A888};
    case 'W':
    case 'o':
      return {Material(0x3C7040, Pattern::checks(1, 0x346438)), bricks(0xF0D4A0, 0x6C5844, 0.75),
              0};
    case 'w':
      return {0x2C6CB4, stone, 0};
    case 'E':
      return {Material(0x78FFB4).glowing(), stone, Material(0x78FFB4).glowing()};
    default:
      return {flags, stone, beams};
  }
}

void add_doors(NeuralScene3D& scene, const World& world) {
  for (std::size_t i = 0; i < doors.size(); ++i) {
    const std::uint32_t color = doors[i].key < 0 ? 0xC88848 : key_colors.at(doors[i].key);
    const Pattern planks = {{1.0 / 32, 7.0 / 32, 1.0 / 32, 7.0 / 32},
                            {0.25, 0.125, 0.5, 0.125, 0.25},
                            {7, 0, 7, 1, 6, 6, 6, 6, 7, 0, 7, 1, 6, 6, 6, 6, 7, 0, 7, 1},
                            0x282434};
    scene.box(world.door_box(i), {color, planks});
  }
}

void add_enemy(NeuralScene3D& scene, const World& world, const Enemy& enemy) {
  const auto skin = [&](std::uint32_t color) {
    return select(enemy.flinch > 2, Color(0xFFFFFF), color);
  };
  const Palette green = {{'k', outline}, {'g', skin(0x6CA048)}, {'l', 0xA4D068}, {'d', 0x3C6834},
                         {'w', pale},    {'r', 0xB01C28},       {'y', 0xFFE84C}, {'b', 0x70482C}};
  const Palette purple = {{'k', outline}, {'p', skin(0x7C3CB4)}, {'l', 0xAC70E0}, {'q', 0x4C2478},
                          {'y', gold},    {'e', 0x78FFE8},       {'w', pale},     {'o', 0xFF7420}};
  const bool is_ghoul = &enemy.kind == &ghoul;
  scene.sprite(
      enemy.body.feet(), is_ghoul ? art::ghoul : art::warlock, is_ghoul ? green : purple,
      select(enemy.health == 0, 2, enemy.winds_up()),
      {.pixel = 5.0 / 128, .flip_x = enemy.awake && enemy.health > 0 && world.clock % 16 < 8});
}

void add_things(Painter& paint, NeuralScene3D& scene, const Level& level, const World& world) {
  const Palette fire = {{'k', outline},  {'g', 0x585064}, {'r', 0xE03818},
                        {'o', 0xFF8C20}, {'y', 0xFFE04C}, {'w', 0xFFFFE0}};
  const Bit flickers = world.clock % 16 < 8;
  for (const Spot& spot : braziers)
    scene.sprite(standing_at(level, spot), art::brazier, fire, 0, {3.0 / 64, flickers, true});
  const Signal hover = 0.25 + abs(world.clock - 32) / 256;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Point3 at = standing_at(level, items[i].at);
    paint.when(world.taken[i] == 0, [&] {
      if (items[i].item == Item::potion) {
        scene.sprite(
            at, art::potion,
            {{'b', 0x94643C}, {'w', 0xC8E0F0}, {'r', 0xE82848}, {'p', 0xFFB0C0}, {'d', 0x941434}});
      } else if (items[i].item == Item::gold) {
        scene.sprite(at, art::gold, {{'y', gold}, {'o', 0xC48418}, {'w', 0xFFFFFF}}, 0, {3.0 / 64});
      } else {
        scene.sprite(at + Point3{0, hover, 0}, art::key, {{'c', key_colors.at(i)}, {'w', 0xFFFFFF}},
                     0, {.glows = true});
      }
    });
  }
  paint.when(world.fireball_life > 0,
             [&] { scene.sprite(world.fireball, art::fireball, fire, 0, {.glows = true}); });
  paint.when(world.reload > reload_ticks - 8, [&] {
    scene.sprite(world.spark, art::spark, {{'c', 0x60E0FF}, {'w', 0xFFFFFF}}, 0, {.glows = true});
  });
}

void draw_world(Painter& paint, const Level& level, const World& world) {
  NeuralScene3D scene(paint, Perspective{world.eye(), world.heading, world.pitch});
  scene.sky(0xFF9C5C, 0x241C58);
  scene.fog(24, 0x0C0818);
  paint.scope("level", [&] { scene.level(level); });
  scene.box({{15, 0.25, 1}, {17, 1.75, 1.125}},
            Material(0xB4FFD8, Pattern::stripes(0.25, 0x58F0A0)).glowing());
  paint.scope("doors", [&] { add_doors(scene, world); });
  paint.scope("enemies", [&] {
    for (const Enemy& enemy : world.enemies) add_enemy(scene, world, enemy);
  });
  paint.scope("things", [&] { add_things(paint, scene, level, world); });
  paint.scope("level", [&] { scene.draw(); });
}

void draw_wand(Painter& paint, const World& world) {
  const Signal swing = abs(world.pace - 16) - 8;
  const Point top = {286 + swing, 160 + abs(swing) / 2 + world.reload / 2};
  const Bit flashes = world.reload > reload_ticks - 4;
  paint.when(flashes, [&] {
    paint.polygon({{width / 2, height / 2 + 4}, top + Point{20, 28}, top + Point{42, 8}}, 0x60E0FF);
    paint.octagon({top.x + 6, top.y - 6, 52, 52}, 15, 0x60E0FF);
    paint.octagon({top.x + 14, top.y + 2, 36, 36}, 10, 0xFFFFFF);
  });
  const Palette palette = {{'k', outline},  {'w', 0xFFFFFF}, {'c', 0x60E0FF}, {'b', 0x2884D8},
                           {'y', gold},     {'o', 0xB47818}, {'d', 0x543420}, {'n', 0x8C5C34},
                           {'s', 0xF0B88C}, {'t', 0xC08460}, {'r', 0x3450A4}, {'q', 0x24306C}};
  Sprite wand = art::wand[0];
  wand.resize(wand.size() + 10,
              std::string(wand.back()));  // The arm reaches the foot of a tall window.
  paint.sprite(top, wand, palette, 4);
}

void draw_map(Painter& paint, const World& world) {
  constexpr int cell = 6;
  Sprite rooms;
  for (const std::string_view row : plan) {
    std::string& line = rooms.emplace_back();
    for (const char at : row) {
      const bool is_wall = std::string_view("#%&IW").find(at) != std::string_view::npos;
      line += is_wall ? '.' : at == 'L' || at == 'E' ? at : 'f';
    }
  }
  paint.at({(width - side * cell) / 2, 24}, [&] {
    paint.rect({-4, -4, side * cell + 8, side * cell + 8}, outline);
    paint.sprite({0, 0}, rooms, {{'f', 0x686080}, {'L', 0xF85818}, {'E', 0x78FFB4}}, cell);
    for (std::size_t i = 0; i < doors.size(); ++i) {
      const Box box = world.door_box(i);
      const Rect bar = {box.min.x * cell - 1, box.min.z * cell - 1,
                        (box.max.x - box.min.x) * cell + 2, (box.max.z - box.min.z) * cell + 2};
      paint.when(world.raised[i] == 0, [&] {
        paint.rect(bar, doors[i].key < 0 ? 0xC88848 : key_colors.at(doors[i].key));
      });
    }
    for (std::size_t i = 0; i < key_colors.size(); ++i) {
      const Point at = {items[i].at.x * cell, items[i].at.z * cell};
      paint.when(world.taken[i] == 0, [&] { paint.circle(at, 3, key_colors[i]); });
    }
    const Point hero = round_to(Point{world.hero.x, world.hero.z} * cell, 0.25);
    const Vec2 right = unit_at(floor(world.heading / 16), {.turn = 64, .step = 1.0 / 16});
    paint.circle(hero, 3, gold);
    paint.circle(hero + Vec2{right.y, -right.x} * 4, 1.5, 0xFFFFFF);
  });
}

void draw_display(Painter& paint, const World& world) {
  paint.rect({width / 2 - 1, height / 2 - 1, 2, 2}, pale);
  paint.sprite({10, 246}, art::heart[0], {{'r', 0xE82848}, {'w', 0xFFFFFF}}, 2);
  paint.rect({31, 247, full_health + 4, 12}, outline);
  paint.rect({33, 249, world.health, 8}, select(world.health > 30, Color(0x58D858), 0xE82848));
  for (std::size_t i = 0; i < key_colors.size(); ++i) {
    paint.when(world.taken[i] == 1, [&] {
      paint.sprite({144 + 18 * i, 240}, art::key[0], {{'c', key_colors[i]}, {'w', 0xFFFFFF}}, 2);
    });
  }
  paint.number({width - 10, 246}, world.score,
               {.color = gold, .align = Align::right, .shadow = outline});

  const auto say = [&](const Bit& condition, int y, std::string_view text, const Color& color,
                       int scale) {
    paint.when(condition,
               [&] { paint.text({width / 2, y}, text, {color, scale, Align::center, outline}); });
  };
  for (const Door& door : doors) {
    if (door.key < 0) continue;
    say(world.is_near(door.at, 1.75) && !world.can_open(door), 60,
        door.key == 0 ? "Find the red key" : "Find the blue key", pale, 2);
  }
  say(world.waypoint == 0 && world.hero.z > 28, 30, "Find two keys, and get out", pale, 2);
  paint.when(!world.is_playing(), [&] { paint.rect({-80, 68, width + 160, 86}, outline); });
  say(world.won, 80, "YOU ESCAPED", gold, 5);
  say(world.health == 0, 80, "YOU DIED", 0xE82848, 5);
  say(!world.is_playing(), 130, "R restarts", pale, 2);
}

}  // namespace

Level make_level() {
  LevelKey key;
  for (const auto& [characters, floor, ceiling] : heights) {
    for (const char cell : characters) {
      const auto [ground, wall, roof] = materials_of(cell);
      key.emplace_back(cell, LevelCell{floor, ceiling, ground, wall, roof});
      if (ceiling == open_sky) key.back().second.ceiling.reset();
    }
  }
  return {{plan.begin(), plan.end()}, key};
}

void add_picture(ReLUBuilder& game, const Level& level, const World& world) {
  Painter paint(game, canvas);
  draw_world(paint, level, world);
  paint.scope("wand", [&] { paint.when(world.is_playing(), [&] { draw_wand(paint, world); }); });
  paint.scope("display", [&] {
    paint.when(world.hurt > 0, [&] { paint.outline({0, 0, width, height}, world.hurt, 0xB01C28); });
    draw_display(paint, world);
    paint.when(world.shows_map, [&] { draw_map(paint, world); });
  });
}

}  // namespace dungeon
