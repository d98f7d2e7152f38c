// Flappy with 65,536 courses. A kept seed says where in one long run of gaps the course begins.
#include "flappy.hpp"

namespace {

using namespace flappy;

constexpr int last_seed = 65'535;

// scramble(x) is 75 x + 74, modulo a prime, so going back multiplies by the inverse of 75. That
// product is too large for float32, so it is taken a hexadecimal digit at a time.
Signal unscramble(const Signal& x) {
  constexpr std::int64_t prime = 65'537;
  constexpr std::int64_t inverse = 45'439;
  static_assert(75 * inverse % prime == 1);
  std::vector<Signal> parts = {(prime - 74) * inverse % prime};
  std::int64_t place = 16 * 16 * 16;
  for (const Signal& digit : digits(x, 4, 16)) {
    parts.push_back(digit * (inverse * place % prime));
    place /= 16;
  }
  return minimum(mod(sum(parts), prime), last_seed);
}

constexpr Course seeded_course = {
    .last_random = last_seed,
    .next = [](const Signal& random) { return scramble(random); },
    .previous = unscramble,
    .gap = [](const Signal& random) { return highest_gap + mod(random, 160); }};

Cartridge flappy_levels() {
  ReLUBuilder game({.id = "flappy-levels", .title = "Flappy Levels"});
  const World world(game, seeded_course);
  const State seed = game.state("seed", {.min = 0, .max = last_seed, .kept = true});
  const auto lay_course = [&] {
    game.scope("course", [&] {
      world.random = seed;
      for (const Pipe& pipe : world.pipes) {
        world.random = scramble(world.random);
        pipe.gap = seeded_course.gap(world.random);
      }
    });
  };
  add_rules(game, world, [&] {
    const Bit next = game.pressed(
        game.button("next", {.label = "Next course", .keys = {"N"}, .role = ControlRole::setting}));
    game.when(next && !world.started, [&] { seed = select(seed == last_seed, 0, seed + 1); });
    game.when(!world.started, lay_course);  // So a seed that the host sets needs no reset.
  });
  game.on_reset(lay_course);
  add_task(game, world, [&](TaskBuilder& task) { task.start(seed, task.seed(last_seed + 1)); });
  add_picture(game, world, [&](Painter& paint) {
    paint.when(!world.started, [&] {
      paint.text({width / 2 - 6, 596}, "Course",
                 {.color = 0x33283F, .scale = 3, .align = Align::right});
      paint.number({width / 2 + 12, 596}, seed, {.color = 0x33283F, .scale = 3});
    });
  });
  return game.build();
}

}  // namespace

int main(int argc, char** argv) { return write_cartridge(argc, argv, flappy_levels); }
