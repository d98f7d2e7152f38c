// Growth: the time and memory to build, load and draw 200 rectangles, and ten times as many.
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

void draw(benchmark::State& state, int count) {
  Engine engine(testing::rectangles(count));
  Renderer renderer(engine.cartridge(), {.kernel = best_kernel()});
  Image image(480, 640);
  measure(state, [&] { renderer.render(engine.view(), image); });
}

}  // namespace

void add_growth_benchmarks() {
  for (const auto& [name, stage] : {std::pair{"build", &build}, {"load", &load}, {"draw", &draw}}) {
    for (const int count : {200, 2000}) {
      add(strings::concat("growth ", name, " rectangles"), strings::concat(count),
          [run = stage, count](benchmark::State& state) { run(state, count); });
    }
  }
}

}  // namespace neuralengine::bench
