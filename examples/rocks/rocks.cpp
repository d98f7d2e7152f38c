// Rocks: turn, thrust and shoot. A rock that is hit splits in two, and each wave brings more.
#include "task.hpp"

using namespace neuralengine;
constexpr int width = 320, height = 240, turn = 64;
constexpr double fine = 1.0 / 16, finer = 1.0 / 256;

struct Mover {  // a rock, a shot or a blast
  StateVec2 at, speed;
  State size, age;
  [[nodiscard]] Circle body() const { return {at, 7 * size}; }
  void launch(const Point& from, const Vec2& velocity, const Signal& how_large) const {
    at = from;
    speed = velocity;
    size = how_large;
  }
};

struct Rocks {
  ReLUBuilder game{{.id = "rocks", .title = "Rocks"}};
  State lives = game.state("lives", {.max = 3}), shield = game.state("shield", {.max = 150});
  State score = game.state("score", {.max = 99'990}), wave = game.state("wave", {.max = 6});
  State best = game.state("best", {.max = 99'990, .saved = true});
  State due = game.state("due", {.max = 7}), reload = game.state("reload", {.max = 12});
  StateVec2 ship = game.vec2("ship", {.max = {width, height}, .step = fine, .initial = {160, 120}});
  StateVec2 speed = game.vec2("speed", {.min = {-4, -4}, .max = {4, 4}, .step = finer});
  State angle = game.state("angle", {.max = turn - 1, .initial = 48});
  Flag burning = game.flag("burning"), started = game.flag("started");
  Random random = game.random("random", {.kept = true});
  std::function<Mover()> mover = [this] {
    return Mover{game.vec2("at", {.min = {-24, -24}, .max = {344, 264}, .step = fine}),
                 game.vec2("speed", {.min = {-5, -5}, .max = {5, 5}, .step = fine}),
                 game.state("size", {.max = 3}), game.state("age", {.max = 255})};
  };
  Pool<Mover> rocks{game, "rock", 16, mover}, shots{game, "shot", 4, mover};
  Pool<Mover> blasts{game, "blast", 3, mover};
  State steer = game.local(game.number("steer", {.min = -1, .max = 1, .label = "Turn"}));
  Bit thrust = game.button("thrust", {.label = "Thrust", .keys = {"Up", "W"}});
  Bit trigger = game.button("fire", {.label = "Fire", .keys = {"Space"}});
  Bit autopilot = game.button("autopilot", {.label = "Neural pilot", .keys = {"N"}});

  void explode(const Point& at, const Signal& size) {
    blasts.spawn([&](const Mover& blast) { blast.launch(at, {0, 0}, size); });
    game.sound("boom", {.wave = Waveform::noise, .pitch = 900 - 200 * size, .release = 10 * size});
  }

  void fly() {
    const Vec2 heading = unit_at(angle, {.turn = turn, .step = 1.0 / 32});
    const Flag fire = game.local_flag(trigger);
    const auto distance = [&](auto& it) { return abs(it.at.x - ship.x) + abs(it.at.y - ship.y); };
    rocks.for_least(distance, [&](const Mover& rock) {  // The pilot aims ahead of the nearest.
      const Signal miss = cross(heading, rock.at + 16 * rock.speed - ship);
      steer = select(autopilot, (miss > 5) - (miss < -5), steer);
      fire |= autopilot && abs(miss) < 14;
    });
    angle = (angle + steer) % turn;
    const Vec2 pushed = times(speed + heading * thrust / 8, 0.98, finer, Rounding::toward_zero);
    speed = clamp(pushed, {-4, -4}, {4, 4});
    ship = mod(ship + round_to(speed, fine), {width, height});
    game.sound("burn", {.wave = Waveform::noise, .pitch = 150, .sustained = true}, thrust);
    game.tune("pulse", notes_of("A2 - . . G2 - . ."), {.wave = Waveform::triangle, .volume = 0.7});
    game.when(fire && reload == 0, [&] {
      shots.spawn([&](const Mover& shot) { shot.launch(ship, round_to(5 * heading, fine), 0); });
      game.sound("shoot", {.pitch = 1100, .sweep = -800, .volume = 0.25, .hold = 1});
    });
    reload = select(fire && reload == 0, 12, maximum(reload - 1, 0));
    const auto rams = [&](const Mover& rock) { return overlaps(rock.body(), Circle{ship, 4}); };
    const Bit crashed = shield == 0 && rocks.any(rams);
    game.when(crashed, [&] { explode(ship, 3); });
    lives -= crashed;
    shield = select(crashed, 150, shield);
  }

  void add_rules() {
    game.reset_when(started && lives == 0 && shield == 0 && game.pressed(trigger));
    const Bit starts = !started && (game.pressed(trigger) || autopilot);
    lives = select(starts, 3, lives);
    shield = select(starts, 150, maximum(shield - 1, 0));
    started |= starts;
    burning = thrust;
    game.when(lives > 0, [&] { fly(); });
    const Vec2 kick = Vec2{2 * random.next(-8, 7) + 1, 2 * random.next(-6, 5) + 1} * fine;
    game.when(rocks.empty() && due == 0, [&] { due = (wave = minimum(wave + 1, 6)) + 1; });
    const auto enter = [&](const Mover& rock) { rock.launch({48 * due, -24}, kick, 3); };
    game.when(due > 0, [&] { rocks.spawn(enter); });
    due = maximum(due - 1, 0);
    for (const Pool<Mover>* pool : {&rocks, &shots, &blasts}) {
      pool->for_each([&](const Mover& it) {  // They wrap out of sight.
        it.at = mod(it.at + it.speed + Vec2{24, 24}, {width + 48, height + 48}) - Vec2{24, 24};
        it.age = (it.age + 1) % 256;
      });
    }
    shots.remove_if([](const Mover& shot) { return shot.age > 45; });
    blasts.remove_if([](const Mover& blast) { return blast.age > 8 * blast.size + 6; });
    const auto hits = [](const Mover& rock) {
      return [&](const Mover& shot) { return is_inside(shot.at, rock.body()); };
    };
    const auto is_hit = [&](const Mover& rock) { return shots.any(hits(rock)); };
    rocks.for_first(is_hit, [&](const Mover& rock) {
      shots.remove_if(hits(rock));
      explode(rock.at, rock.size);
      score = minimum(score + lookup({0, 100, 50, 20}, rock.size), 99'990);
      rock.launch(rock.at, kick, maximum(rock.size - 1, 0));
      game.when(rock.size == 0, [&] { rocks.remove(rock); }).otherwise([&] {
        rocks.spawn([&](const Mover& twin) { twin.launch(rock.at, -kick, rock.size); });
      });
    });
    best = maximum(best, score);
  }

  Cartridge build() {
    add_rules();
    Painter paint(game, {.width = width, .height = height});
    paint.clear(0x0B0B1E);
    for (int i = 1; i < 40; ++i) paint.rect({i * i * 37 % width, i * 101 % height, 1, 1}, 0x6070A0);
    rocks.for_each([&](const Mover& rock) {
      const Signal spin = select(rock.speed.x < 0, -rock.age, rock.age);
      paint.rotated(rock.at, spin, {.reach = 24, .turn = 256, .scale = rock.size}, [&] {
        paint.polygon({{-7, -2}, {-3, -7}, {4, -6}, {7, 0}, {3, 7}, {-5, 5}}, 0x9A8F87);
        paint.polygon({{-3, -1}, {0, -4}, {3, -2}, {0, 1}}, 0x665C5E);
      });
    });
    shots.for_each([&](const Mover& shot) { paint.circle(shot.at, 1.5, 0xFFF27A); });
    blasts.for_each([&](const Mover& blast) {
      for (int i = 0; i < 12; ++i)
        paint.circle(blast.at + unit_at(i, {12, fine}) * blast.age / (1 + i % 2), 1, 0xFFA040);
    });
    paint.when(lives > 0 && shield % 8 < 4, [&] {
      paint.rotated(ship, angle, {.reach = 13, .turn = turn}, [&] {
        paint.when(burning, [&] { paint.polygon({{-5, 3}, {-13, 0}, {-5, -3}}, 0xFF7A29); });
        paint.polygon({{10, 0}, {-6, 6}, {-6, -6}}, 0x8FE3FF);
      });
    });
    paint.number({8, 6}, score);
    paint.number({312, 6}, lives, {.color = 0x8FE3FF, .align = Align::right});
    paint.when(lives == 0, [&] {
      const TextStyle big = {.color = 0x8FE3FF, .scale = 5, .align = Align::center};
      paint.when(started, [&] { paint.text({160, 60}, "GAME OVER", big); });
      paint.when(!started, [&] { paint.text({160, 60}, "ROCKS", big); });
      paint.text({94, 130}, "PRESS SPACE\n\nBEST");
      paint.number({224, 166}, best, {.align = Align::right});
    });
    return game.build();
  }
};

int main(int argc, char** argv) {
  return write_cartridge(argc, argv, [] { return with_task(Rocks().build(), rocks_task); });
}
