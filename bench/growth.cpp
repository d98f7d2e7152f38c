// Growth: the time and memory of some work, and of ten times as much.
#include "neuralengine/authoring.hpp"
#include "neuralengine/kernels.hpp"
#include "suites.hpp"
#include "support/fields.hpp"
#include "support/heap_meter.hpp"

namespace neuralengine::bench {
namespace {

template <class Work>
void measure(benchmark::State& state, const Work& work) {
  const testing::HeapMeter meter;
  while (state.KeepRunning()) work();
  state.counters["bytes"] = static_cast<double>(meter.peak_bytes());
}

void build(benchmark::State& state, int count) {
  measure(state, [&] { benchmark::DoNotOptimize(testing::rectangles(count)); });
}

// A renderer takes all of its memory here, and drawing takes none.
void load(benchmark::State& state, int count) {
  const Bytes file = encode_cartridge(testing::rectangles(count));
  measure(state, [&] { benchmark::DoNotOptimize(Renderer(*load_cartridge(file))); });
}

// check_network would keep its first answer.
void check(benchmark::State& state, int count) {
  ReLUBuilder game;
  const Signal push = game.number("push", {.min = -99, .max = 99});
  for (const State& dial : game.array("dial", count, {.min = 0, .max = 99}))
    dial = mod(dial + push, 100);
  const Network rules = game.build().rules();
  measure(state, [&] { benchmark::DoNotOptimize(detail::CheckOf(rules)); });
}

void draw(benchmark::State& state, int count) {
  Engine engine(testing::rectangles(count));
  Renderer renderer(engine.cartridge(), {.kernel = best_kernel()});
  Image image(480, 640);
  measure(state, [&] { renderer.render(engine.view(), image); });
}

void build_readouts(benchmark::State& state, int count) {
  measure(state, [&] {
    ReLUBuilder game;
    const State n = game.state("n", {.min = 0, .max = 99});
    for (int i = 0; i < count; ++i) game.readout(strings::concat("r", i), n + i);
    benchmark::DoNotOptimize(game.build());
  });
}

/// It is read and written at an index that is a control.
void build_array(benchmark::State& state, int count) {
  measure(state, [&] {
    ReLUBuilder game;
    const StateArray cells = game.array("cell", count, {.min = 0, .max = 9});
    const Signal at = game.number("at", {.min = 0, .max = count - 1});
    game.readout("read", cells[at]);
    cells[at] = game.number("value", {.min = 0, .max = 9});
    benchmark::DoNotOptimize(game.build());
  });
}

}  // namespace

void add_growth_benchmarks() {
  for (const auto& [name, stage] :
       {std::pair{"readouts", &build_readouts}, {"an indexed array", &build_array}}) {
    for (const int count : {10'000, 100'000}) {
      add(strings::concat("growth build ", name), strings::concat(count),
          [run = stage, count](benchmark::State& state) { run(state, count); });
    }
  }
  for (const int count : {1'000, 10'000})
    add("growth check dials", strings::concat(count),
        [count](benchmark::State& state) { check(state, count); });
  for (const auto& [name, stage] : {std::pair{"build", &build}, {"load", &load}, {"draw", &draw}}) {
    for (const int count : {200, 2000}) {
      add(strings::concat("growth ", name, " rectangles"), strings::concat(count),
          [run = stage, count](benchmark::State& state) { run(state, count); });
    }
  }
}

}  // namespace neuralengine::bench
