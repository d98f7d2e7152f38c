// Hopper: run right through three levels, take the coins, land on the beetles, and reach the flag.
#include <neuralengine/assets.hpp>

#include "task.hpp"

using namespace neuralengine;

constexpr int width = 320, height = 240, side = 16;
constexpr int level_gap = 6, level_pitch = height + level_gap * side;  // The levels are stacked.
constexpr double fine = 1.0 / 4, run_speed = 2, jump_speed = 5.5, fall_speed = 6;
constexpr int plank = 4, spikes = 5, coin = 6, beetle = 7, flag = 8, pole = 9;  // of tiles.png
enum class Mode { title, playing, hurt, over, won };

TileMap load_levels() {
  const std::vector levels = {load_tile_map("meadow.tmj"), load_tile_map("ruins.tmj"),
                              load_tile_map("summit.tmj")};
  return TileMap::stacked(levels, level_gap);
}

struct Hopper {
  ReLUBuilder game{{.id = "platformer", .title = "Hopper"}};
  TileMap map = load_levels();
  std::vector<Rect> coin_spots = map.extract(coin), beetle_spots = map.extract(beetle);
  TileTerrain terrain{game, map, {.solid = {0, 1, 2, 3, 13, 14, 15}, .ledges = {plank}}};
  State mode = game.state("mode", {.max = Mode::won}), level = game.state("level", {.max = 2});
  State lives = game.state("lives", {.max = 5, .initial = 5});
  State score = game.state("score", {.max = 9999});
  State best = game.state("best", {.max = 9999, .saved = true});
  State clock = game.state("clock", {.max = 47});
  State grace = game.state("grace", {.max = 6});  // A jump may come just after an edge.
  Flag facing_left = game.flag("facing_left");
  TileBody hero = terrain.body(
      "hero",
      {.size = {10, 14}, .start = {35, 178}, .top_speed = {run_speed, fall_speed}, .step = fine});
  StateArray coins = game.array("coin", std::ssize(coin_spots), {.max = 1, .initial = 1});
  TileBodyOptions beetle_body = {.size = {14, 10}, .top_speed = {0.5, fall_speed}, .step = fine};
  Pool<TileBody> beetles{game, "beetle", 7, [this] { return terrain.body("body", beetle_body); }};
  Bit left = game.button("left", {.label = "Left", .keys = {"Left", "A"}});
  Bit right = game.button("right", {.label = "Right", .keys = {"Right", "D"}});
  Bit jump = game.button("jump", {.label = "Jump", .keys = {"Space", "Up", "W"}});
  Bit autopilot = game.button("autopilot", {.label = "Neural pilot", .keys = {"N"}});
  Flag entering = game.local_flag(), hurt = game.local_flag();

  [[nodiscard]] Rect area() const { return {0, level * level_pitch, map.area().width, height}; }
  void earn(const Signal& points) const { score = minimum(score + points, 9999); }

  [[nodiscard]] Bit pilot_jumps() const {
    const Rect ahead = Rect::at(hero.at + Vec2{10, 0}, {14, 14});
    const Rect further = Rect::at(ahead.corner(), {28, 14});
    return terrain.blocks(ahead) || map.touches(ahead, {spikes}) ||
           !terrain.supports(Rect::at(hero.at + Vec2{9, 14}, {2, 4 * side})) ||
           beetles.any([&](const TileBody& it) { return overlaps(it.rect(), further); });
  }

  void move_hero() {
    const Signal run = select(autopilot, 1, right - left);
    game.when(run != 0, [&] { facing_left = run < 0; });
    hero.speed.x += clamp(run * run_speed - hero.speed.x, -fine, fine);
    const Bit cut_short = hero.speed.y < 0 && !jump && !autopilot;
    hero.speed.y += select(cut_short, 3 * fine, fine);
    grace = select(hero.grounded, 6, maximum(grace - 1, 0));
    game.when(grace > 0 && select(autopilot, pilot_jumps(), game.pressed(jump)), [&] {
      hero.speed.y = -jump_speed;
      grace = 0;
      game.sound("jumped", {.pitch = 260, .sweep = 420, .volume = 0.3, .duty = 0.25});
    });
    terrain.move(hero);
    hurt = hero.at.y > area().y + height ||
           map.touches(Rect::at(hero.at + Vec2{3, 0}, {4, 6}), {spikes});
    const Signal coins_before = sum(coins);
    for (std::size_t i = 0; i < coins.size(); ++i)
      game.when(overlaps(hero.rect(), coin_spots[i]), [&] { coins[i] = 0; });
    const Signal taken = maximum(coins_before - sum(coins), 0);
    earn(10 * taken);
    game.sound("collected", {.pitch = 1319, .sweep = 500, .volume = 0.25, .hold = 2}, taken > 0);
  }

  void move_beetles() {
    beetles.for_each([&](const TileBody& it) {
      game.when(abs(it.at.x - hero.at.x) < width, [&] {  // It waits until the hero is near.
        const Signal way = it.speed.x;
        it.speed.y += fine;
        const TileContacts met = terrain.move(it);
        game.when(met.left || met.right, [&] { it.speed.x = -way; });
      });
    });
    beetles.remove_if([&](const TileBody& it) { return it.at.y > area().y + height; });
    const auto meets_hero = [&](const TileBody& it) { return overlaps(it.rect(), hero.rect()); };
    beetles.for_first(meets_hero, [&](const TileBody& it) {
      game.when(hero.speed.y <= 0, [&] { hurt = true; }).otherwise([&] {
        beetles.remove(it);
        hero.speed.y = -4;
        earn(50);
        game.sound("stomped", {.wave = Waveform::noise, .pitch = 700, .sweep = -500});
      });
    });
  }

  void enter_level() {
    mode = Mode::playing;
    terrain.place(hero, {35, area().y + 178});
    beetles.clear();
    for (const Rect& spot : beetle_spots) {
      const auto start = [&](const TileBody& it) {
        terrain.place(it, {spot.x, spot.y + 6}, {-0.5, 0});
      };
      game.when(overlaps(spot, area()), [&] { beetles.spawn(start); });
    }
  }

  void add_rules() {
    clock = (clock + 1) % 48;
    game.reset_when(mode >= Mode::over && game.pressed(jump));
    entering = mode == Mode::title && (game.pressed(jump) || autopilot);
    game.when(mode == Mode::hurt && clock == 0, [&] {
      lives = maximum(lives - 1, 0);
      game.when(lives > 0, [&] { entering = true; }).otherwise([&] { mode = Mode::over; });
    });
    game.tune("fanfare", notes_of("C5 E5 G5 C6 - G5 C6 - -"), {.loops = false}, mode == Mode::won);
    game.when(mode == Mode::playing, [&] {
      const auto bass = notes_of("C3 . G3 E3 A2 . E3 C3 F2 . C3 A2 G2 - B2 D3");
      game.tune("theme", bass, {.wave = Waveform::triangle, .ticks_per_note = 12, .volume = 0.5});
      game.scope("hero", [&] { move_hero(); });
      game.scope("beetles", [&] { move_beetles(); });
      game.when(!hurt && map.touches(hero.rect(), {flag, pole}), [&] {
        earn(100 * lives);
        game.when(level < 2, [&] { entering = true; }).otherwise([&] { mode = Mode::won; });
        level = minimum(level + 1, 2);
        game.sound("cleared", {.pitch = 523, .sweep = 1046, .volume = 0.3, .hold = 12}, entering);
      });
    });
    game.when(hurt, [&] {
      mode = Mode::hurt;
      clock = 0;
      game.sound("hurt", {.wave = Waveform::saw, .pitch = 500, .sweep = -420, .release = 30});
    });
    game.scope("entering", [&] { game.when(entering, [&] { enter_level(); }); });
    best = maximum(best, score);
  }

  void draw_world(Painter& paint) const {
    const SpriteSheet actors = load_sprite_sheet("actors.json");
    const auto frame = [&](const char* tag) { return actors.animation(tag).frame_at(clock); };
    paint.tile_map(map, load_sprite_sheet("tiles.png", {side, side}));
    for (std::size_t i = 0; i < coins.size(); ++i)
      paint.when(coins[i] == 1,
                 [&] { paint.sprite(coin_spots[i].corner(), actors, frame("coin")); });
    beetles.for_each([&](const TileBody& it) {
      paint.sprite(it.at - Vec2{1, 6}, actors, frame("beetle"), {.flip_x = it.speed.x > 0});
    });
    const Signal on_foot = select(hero.speed.x == 0, frame("stand"), frame("run"));
    paint.sprite(hero.at - Vec2{3, 2}, actors, select(hero.grounded, on_foot, frame("jump")),
                 {.flip_x = facing_left, .flip_y = mode == Mode::hurt});
  }

  Cartridge build() {
    add_rules();
    game.task([&](TaskBuilder& task) {
      add_task(task, terrain, hero, beetles.size());
      task.press("autopilot", mode == Mode::title);
      task.end(mode > Mode::playing || task.change(level) > 0);
      const Bit is_due = pilot_jumps() && task.state("jump_was_down") == 0;
      task.pilot("jump", hero.speed.y < 0 || (is_due && (hero.grounded || grace > 1)));
    });
    Painter paint(game, {.width = width, .height = height, .pixel_art = true});
    const auto by_level = [&](const Color& meadow, const Color& ruins, const Color& summit) {
      return select(level == 0, meadow, select(level == 1, ruins, summit));
    };
    paint.clear(by_level(0x7CC7F0, 0xF2A66B, 0x1B2350));
    paint.rect({0, 96, width, height}, by_level(0x9AD8F5, 0xF7C489, 0x27336B));
    paint.through({.focus = {hero.centre().x, 0}, .world = map.area(), .parallax = 0.25}, [&] {
      paint.repeat(192, 0, [&] {
        paint.octagon({20, 36, 52, 14}, 5, by_level(0xFFFFFF, 0xFFE3C2, 0x38467F));
        paint.spline({{0, 190}, {70, 120}, {140, 170}, {160, 158}, {192, 190}},
                     by_level(0x6FBF9A, 0xC9805F, 0x3B4A8C));
      });
    });
    paint.through({.focus = hero.centre(), .world = area()}, [&] { draw_world(paint); });
    const TextStyle label = {.scale = 1, .shadow = 0x1B1B2F};
    paint.text({8, 6}, "SCORE           LIVES     LEVEL         BEST", label);
    for (const auto& [x, value] :
         {std::pair<int, Signal>{44, score}, {140, lives}, {200, level + 1}, {278, best}})
      paint.number({x, 6}, value, label);
    const TextStyle big = {.color = 0xFFE066, .scale = 5, .align = Align::center, .shadow = 0};
    paint.when(mode == Mode::title, [&] { paint.text({160, 60}, "HOPPER", big); });
    paint.when(mode == Mode::over, [&] { paint.text({160, 60}, "GAME OVER", big); });
    paint.when(mode == Mode::won, [&] { paint.text({160, 60}, "YOU WIN!", big); });
    paint.when(mode == Mode::title || mode >= Mode::over, [&] {
      paint.text({160, 106}, "Press Space", {.align = Align::center, .shadow = 0x1B1B2F});
    });
    return game.build();
  }
};

int main(int argc, char** argv) {
  return write_cartridge(argc, argv, [] { return Hopper().build(); });
}
