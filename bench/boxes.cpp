// Scenes of boxes: the time to draw them at 1920x1080, and to compile them from a scene program.
#include "neuralengine/authoring/scene_program.hpp"
#include "neuralengine/kernels.hpp"
#include "suites.hpp"
#include "support/dice.hpp"
#include "support/fields.hpp"

namespace neuralengine::bench {
namespace {

void draw(benchmark::State& state, int count, int highest) {
  Engine engine(testing::boxes(count, highest));
  Renderer renderer(engine.cartridge(), {.kernel = best_kernel()});
  Image image(1920, 1080);
  renderer.render(engine.view(), image);  // The first frame touches the scratch.
  while (state.KeepRunning()) renderer.render(engine.view(), image);
}

void compile(benchmark::State& state, int count) {
  testing::Dice dice(1);
  std::string program;
  for (int i = 0; i < count; ++i) {
    program += strings::concat("box(b", i);
    for (const auto& [low, high] :
         {std::pair{-50, 50}, {0, 40}, {-50, 50}, {4, 22}, {4, 22}, {4, 22}}) {
      program += strings::concat(",", dice.between(4 * low, 4 * high) / 4.0);
    }
    program += i % 2 == 0 ? ",red)\n" : ",blue)\n";
  }
  while (state.KeepRunning()) {
    Scene scene;
    if (!scene.apply(program)) std::abort();
    benchmark::DoNotOptimize(encode_cartridge(*scene.compile()));
  }
}

}  // namespace

void add_box_benchmarks() {
  for (const int highest : {100, 0}) {
    for (const int count : {500, 5000}) {
      add(highest > 0 ? "growth draw boxes, at heights of 0 to 100"
                      : "growth draw boxes, all on the ground",
          strings::concat(count), [=](benchmark::State& state) { draw(state, count, highest); });
    }
  }
  for (const int count : {48, 480}) {
    add("growth compile a scene program", strings::concat(count),
        [=](benchmark::State& state) { compile(state, count); });
  }
}

}  // namespace neuralengine::bench
