// Ticks: the engine and Worlds, against straight-line C and each game's oracle.
// All of the single-world ones play the same seeded random controls.
#include "games/console_emulator.hpp"
#include "games/cup_pong_oracle.hpp"
#include "games/flappy_oracle.hpp"
#include "games/isles_oracle.hpp"
#include "games/parkour_teacher.hpp"
#include "games/pong_oracle.hpp"
#include "games/snake_oracle.hpp"
#include "games/sokoban_oracle.hpp"
#include "neuralengine/json.hpp"
#include "straight_line.hpp"
#include "suites.hpp"
#include "support/back_ends.hpp"
#include "support/masher.hpp"

namespace neuralengine::bench {
namespace {

using Controls = std::span<const float>;

struct Play {
  static constexpr std::size_t ticks = 2'000;

  explicit Play(Cartridge cartridge) : game(std::move(cartridge)) {
    testing::Masher masher(game, 1);
    Engine engine(game);
    start.assign(engine.state().begin(), engine.state().end());
    for (std::size_t tick = 0; tick < ticks; ++tick) {
      const Controls held = masher.next();
      controls.insert(controls.end(), held.begin(), held.end());
      engine.step(held);
    }
    end.assign(engine.state().begin(), engine.state().end());
  }

  template <class Restart, class Step>
  void time(benchmark::State& state, const Restart& restart, const Step& step) const {
    const std::size_t width = game.controls().size();
    while (state.KeepRunningBatch(ticks)) {
      restart();
      for (std::size_t tick = 0; tick < ticks; ++tick)
        step(Controls(&controls[tick * width], width));
    }
  }

  void check(Controls state) const {
    if (!std::ranges::equal(state.first(end.size()), end)) std::abort();
  }

  Cartridge game;
  std::vector<float> controls;
  std::vector<float> start;
  std::vector<float> end;
};

void time_engine(benchmark::State& state, const Play& play, const RulesCompiler& compiler) {
  Engine engine(play.game, {.compiler = compiler});
  const Bytes start = engine.save();
  play.time(
      state, [&] { static_cast<void>(engine.restore(start)); },
      [&](Controls held) { engine.step(held); });
  play.check(engine.state());
}

void time_straight_line(benchmark::State& state, const Play& play) {
  const StraightLine step = compile_straight_line(play.game);
  std::vector<float> now(play.game.rules().outputs().size());
  play.time(
      state, [&] { std::ranges::copy(play.start, now.begin()); },
      [&](Controls held) { step(now.data(), held.data()); });
  play.check(now);
}

Worlds piloted_worlds(const Cartridge& game, std::size_t count, const WorldsOptions& options) {
  Worlds worlds = *Worlds::make(game, count, options);
  if (game.has_control("autopilot"))
    std::ranges::fill(worlds.control(*game.find_control("autopilot")), 1.0F);
  return worlds;
}

/// One call a tick, so that every column goes through memory each time.
void time_worlds(benchmark::State& state, const Cartridge& game, std::size_t count,
                 const WorldsOptions& options) {
  Worlds worlds = piloted_worlds(game, count, options);
  while (state.KeepRunningBatch(static_cast<std::int64_t>(count))) worlds.step();
}

void time_straight_line_simd(benchmark::State& state, const Cartridge& game, std::size_t count) {
  const StraightLineSimd step = compile_straight_line_simd(game);
  Worlds worlds = piloted_worlds(game, count, {});
  Worlds expected = piloted_worlds(game, 1, {});
  std::uint64_t ticks = 0;
  for (; state.KeepRunningBatch(static_cast<std::int64_t>(count)); ++ticks)
    step(worlds.state({0}).data(), worlds.stride(), count);
  expected.step(ticks);
  for (std::uint32_t i = 0; i < game.states().size(); ++i) {
    if (worlds.state({i})[count - 1] != expected.state({i})[0]) std::abort();
  }
}

/// From the bytes of the file, to an engine and worlds that are ready to run.
void time_loading(benchmark::State& state, const Cartridge& game, const WorldsOptions& options) {
  const Bytes file = encode_cartridge(game);
  while (state.KeepRunning()) {
    const Cartridge fresh = *load_cartridge(file);
    benchmark::DoNotOptimize(Engine(fresh, {.compiler = options.compiler}));
    benchmark::DoNotOptimize(Worlds::make(fresh, 1, options));
  }
}

template <class Oracle>
void add_oracle(const std::string& group, const Play& play, const Oracle& start) {
  add(group, "oracle", [=](benchmark::State& state) {
    Oracle oracle = start;
    play.time(
        state, [&] { oracle = start; },
        [&](Controls held) {
          oracle.step(held);
          benchmark::DoNotOptimize(oracle);
        });
  });
}

/// These two oracles know moves and not ticks: a press is a move.
template <class Game>
struct Pressed {
  Game start;
  void (*move)(Game& game, std::size_t button);
  Game game = start;
  std::array<float, 4> was_down = {};

  void step(Controls held) {
    for (std::size_t i = 0; i < was_down.size(); ++i) {
      if (held[i] > std::exchange(was_down[i], held[i])) move(game, i);
    }
    if (held[4] == 1) game = start;
  }
};

/// The teacher makes its map once, as a game would.
struct MappedParkour {
  testing::ParkourTeacher<int> teacher = {};
  testing::VoxelMap map{0};

  void step(Controls held) { teacher.step(held, map); }
};

Play add_ticks(const std::string& name, const Cartridge& game) {
  Play play(game);
  const std::string group = "tick " + name;
  add(group, "straight-line C", [=](benchmark::State& state) { time_straight_line(state, play); });
  add(group, "straight-line SIMD",
      [=](benchmark::State& state) { time_straight_line_simd(state, game, 1'024); });
  const WorldsOptions best = testing::back_ends().front();
  add(group, "Engine", [=](benchmark::State& state) { time_engine(state, play, best.compiler); });
  add(group, "Engine loop", [=](benchmark::State& state) { time_engine(state, play, {}); });
  add(group, "Worlds", [=](benchmark::State& state) { time_worlds(state, game, 1'024, best); });
  add(group, "Worlds loop",
      [=](benchmark::State& state) { time_worlds(state, game, 1'024, {.kernel = best.kernel}); });
  add(group, "load", [=](benchmark::State& state) { time_loading(state, game, best); });
  return play;
}

template <class Oracle>
void add_game(const std::string& name, const Oracle& oracle) {
  add_oracle("tick " + name, add_ticks(name, built(name)), oracle);
}

}  // namespace

void add_tick_benchmarks() {
  using namespace testing;
  add_ticks("bounce.json", *open_cartridge(NEURALENGINE_DATA "/samples/bounce.json"));
  add_game("flappy", FlappyOracle());
  add_game("flappy-levels", FlappyLevelsOracle());
  add_game("isles", IslesOracle());
  add_game("pong", PongOracle());
  add_game("console", Emulator());
  add_game("snake", Pressed<PlainSnake>{{}, [](PlainSnake& snake, std::size_t button) {
                                          snake.move(static_cast<int>(button) + 1);
                                        }});
  add_game("parkour", MappedParkour());
  add_game("cup-pong", CupPongOracle());
  add_game("sokoban",
           Pressed<Board>{Board(sokoban::levels[0]), [](Board& board, std::size_t button) {
                            board.walk(directions[button]);
                          }});

  const Cartridge flappy = built("flappy");
  WorldsOptions options = back_ends().front();
  for (const std::size_t count : {10'000, 1'000'000}) {
    for (options.threads = 1; options.threads <= 2; ++options.threads) {
      add(strings::concat("worlds ", count), strings::concat(options.threads),
          [=](benchmark::State& state) { time_worlds(state, flappy, count, options); });
    }
  }
}

}  // namespace neuralengine::bench
