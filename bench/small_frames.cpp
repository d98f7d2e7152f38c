// Small frames: those of many worlds at 84x84, and each game's at sizes from 8x8 up.
#include "neuralengine/kernels.hpp"
#include "neuralengine/stopwatch.hpp"
#include "suites.hpp"
#include "support/fields.hpp"

namespace neuralengine::bench {
namespace {

/// No two of the worlds are at one moment of the pilot's play.
void time_observations(benchmark::State& state, const std::string& name) {
  constexpr std::size_t count = 256;
  Engine engine(built(name));
  engine.hold("autopilot");
  Worlds worlds = *Worlds::make(engine.cartridge(), count, {.kernel = best_kernel()});
  for (std::size_t world = 0; world < count; ++world, engine.step(3))
    worlds.set(world, engine.state());
  Bytes frames(count * 84 * 84 * 3);
  worlds.render(frames, 84, 84);  // The first call makes the renderer.
  while (state.KeepRunningBatch(count)) worlds.render(frames, 84, 84);
}

/// Each size's least time is a counter, since so many would be too slow as benchmarks of their own.
void time_sizes(benchmark::State& state, const testing::Field& field) {
  Renderer renderer(field.picture, {.kernel = best_kernel()});
  Bytes pixels(std::size_t{4} * 640 * 640);
  while (state.KeepRunning()) {
    for (int side = 8; side <= 640; side += 1 + side / 12) {
      double& least =
          state.counters.try_emplace(strings::concat("side ", side), 1e9).first->second.value;
      for (int run = 0; run < 4; ++run) {
        const Stopwatch watch;
        renderer.render(field.inputs, {pixels.data(), side, side});
        least = std::min(least, watch.seconds());
      }
    }
  }
}

}  // namespace

void add_small_frame_benchmarks() {
  for (const char* name : {"pong", "breakout", "flappy", "isles"})
    add("small", name, [=](benchmark::State& state) { time_observations(state, name); });
  for (const auto& entry : std::filesystem::directory_iterator(NEURALENGINE_CARTRIDGES)) {
    if (entry.path().extension() != ".cart") continue;
    const testing::Field field = testing::game_field(entry.path().stem().string(), 252);
    add("sizes", field.name, [=](benchmark::State& state) { time_sizes(state, field); });
  }
}

}  // namespace neuralengine::bench
