// First-person frames at 1920x1080: the dungeon, and mazes of boxes.
#include <algorithm>
#include <numeric>

#include "dungeon/plan.hpp"
#include "neuralengine/authoring.hpp"
#include "neuralengine/kernels.hpp"
#include "neuralengine/stopwatch.hpp"
#include "suites.hpp"
#include "support/dice.hpp"

namespace neuralengine::bench {
namespace {

using Views = std::vector<std::vector<float>>;

Views along_the_route(const Cartridge& game) {
  Engine engine(game);
  engine.hold("autopilot");
  Views views;
  for (; *engine.state("won") == 0; engine.step(30))
    views.emplace_back(engine.view().begin(), engine.view().end());
  return views;
}

/// The slowest of 2,000 views from where a hero can stand, with the doors part open.
Views slowest_views(const Cartridge& game) {
  testing::Dice dice(1);
  Engine engine(game);
  Renderer renderer(game, {.kernel = best_kernel()});
  Image image(1920, 1080);
  std::vector<std::pair<double, std::vector<float>>> timed;
  while (timed.size() < 2000) {
    const int x = dice.between(20, 492);
    const int z = dice.between(20, 492);
    const char cell = dungeon::plan.at(z / 16).at(x / 16);
    const double floor = std::ranges::find_if(dungeon::heights, [cell](const auto& kind) {
                           return kind.characters.find(cell) != std::string_view::npos;
                         })->floor;
    if (floor > 1) continue;
    for (const auto& [name, value] : {std::pair{"hero_x", x / 16.0},
                                      {"hero_z", z / 16.0},
                                      {"eye_height", floor + 0.625},
                                      {"heading", dice.between(0, 1023)},
                                      {"pitch", dice.between(-48, 48) + dice.between(-48, 48)}})
      engine.set_state(name, static_cast<float>(value));
    for (std::size_t door = 0; door < dungeon::doors.size(); ++door)
      engine.set_state(strings::concat("raised", door),
                       static_cast<float>(dice.between(0, 2)) * 0.625F);
    const Stopwatch watch;
    renderer.render(engine.view(), image);
    timed.push_back({watch.seconds(), {engine.view().begin(), engine.view().end()}});
  }
  std::ranges::sort(timed, std::greater());
  Views views;
  for (std::size_t i = 0; i < 40; ++i) views.push_back(timed[i].second);
  return views;
}

/// Each view has a counter, so that compare.py can keep the least time of each.
void time_views(benchmark::State& state, const Cartridge& game, const Views& views) {
  Renderer renderer(game, {.kernel = best_kernel()});
  Image image(1920, 1080);
  renderer.render(views[0], image);  // The first frame touches the scratch.
  while (state.KeepRunning()) {
    for (std::size_t i = 0; i < views.size(); ++i) {
      const Stopwatch watch;
      renderer.render(views[i], image);
      state.counters[strings::concat("view ", i)] = watch.seconds() * 1e3;
    }
  }
}

/// Boxes of many colours and two heights, on about a third of the cells of a square.
Cartridge maze_of(int boxes, bool is_overhead) {
  const int cells = static_cast<int>(std::sqrt(boxes / 0.36));
  const int middle = cells / 2;
  testing::Dice dice(1);
  std::vector<int> places(static_cast<std::size_t>(cells * cells));
  std::iota(places.begin(), places.end(), 0);
  std::erase(places, (cells - 1) * cells + middle);
  dice.shuffle(places);
  ReLUBuilder game({.on_remark = [](const std::string&) {}});
  const StateVec3 eye =
      game.vec3("eye", {.max = {cells, cells, cells},
                        .step = 1.0 / 64,
                        .initial = {middle + 0.5, is_overhead ? middle : 0.5, cells - 0.5}});
  const State heading = game.state("heading", {.max = 1023, .initial = 17});
  Painter paint(game, {.width = 480, .height = 270, .step = 0.25});
  NeuralScene3D scene(paint, Perspective{eye, heading, is_overhead ? -128 : 0});
  scene.box({{0, -1, 0}, {cells, 0, cells}}, 0x507048);
  for (const int place : std::span(places).first(static_cast<std::size_t>(boxes))) {
    const Point3 corner = {place % cells, 0, place / cells};
    scene.box({corner, corner + Point3{1, dice.one_in(4) ? 2 : 1, 1}},
              static_cast<std::uint32_t>(dice.between(0, 0xFFFFFF)));
  }
  scene.draw();
  return game.build();
}

}  // namespace

void add_first_person_benchmarks() {
  const Cartridge game = built("dungeon");
  add("first", "fill", [](benchmark::State& state) { time_fill(state, 1920, 1080); });
  add("first", "route", [game](benchmark::State& state) {
    static const Views views = along_the_route(game);
    time_views(state, game, views);
  });
  add("first", "slowest", [game](benchmark::State& state) {
    static const Views views = slowest_views(game);
    time_views(state, game, views);
  });
  for (const int boxes : {369, 3690}) {
    add("mazes build", strings::concat(boxes), [=](benchmark::State& state) {
      while (state.KeepRunning()) benchmark::DoNotOptimize(maze_of(boxes, false));
    });
    for (const bool is_overhead : {false, true}) {
      add(is_overhead ? "mazes draw, from above" : "mazes draw, from inside",
          strings::concat(boxes), [=](benchmark::State& state) {
            Engine engine(maze_of(boxes, is_overhead));
            Renderer renderer(engine.cartridge(), {.kernel = best_kernel()});
            Image image(1920, 1080);
            renderer.render(engine.view(), image);
            keep_least(state, [&] { renderer.render(engine.view(), image); });
          });
    }
  }
}

}  // namespace neuralengine::bench
