// Frames: each kernel against every neuron at every pixel, after checking that they agree.
#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "every_neuron.hpp"
#include "neuralengine/kernels.hpp"
#include "suites.hpp"
#include "support/fields.hpp"

namespace neuralengine::bench {
namespace {

using testing::Field;

struct Size {
  int width;
  int height;
};

void time_baseline(benchmark::State& state, const Field& field, Size size) {
  Image image(size.width, size.height);
  EveryNeuron baseline(field.picture, size.width, size.height);
  while (state.KeepRunning()) baseline.render(field.inputs, image);
  Image ours(size.width, size.height);
  Renderer(field.picture, {.kernel = best_kernel()}).render(field.inputs, ours);
  const int allowed =
      field.name == "trained" || field.name == "keeper" || field.name.starts_with("isles-") ? 1 : 0;
  const auto close = [&](int a, int b) { return std::abs(a - b) <= allowed; };
  if (std::ranges::equal(image.bytes(), ours.bytes(), close)) return;
  std::fprintf(stderr, "%s: the renderer and the baseline disagree\n", field.name.c_str());
  std::abort();
}

void time_renderer(benchmark::State& state, const Field& field, Size size,
                   const RendererOptions& options) {
  Image image(size.width, size.height);
  Renderer renderer(field.picture, options);
  renderer.render(field.inputs, image);  // The first frame touches the scratch.
  while (state.KeepRunning()) renderer.render(field.inputs, image);
}

/// The limit: no renderer can be faster than filling the buffer.
void time_fill(benchmark::State& state, Size size) {
  Image image(size.width, size.height);
  for (int shade = 0; state.KeepRunning(); ++shade) {
    std::memset(image.view().pixels, shade, image.bytes().size());
    benchmark::ClobberMemory();
  }
}

void add_field(const char* kind, const Field& field, std::initializer_list<Size> sizes) {
  for (const Size size : sizes) {
    const std::string group =
        strings::concat(kind, " ", field.name, " ", size.width, "x", size.height);
    if (EveryNeuron::available()) {
      add(group, "every neuron",
          [=](benchmark::State& state) { time_baseline(state, field, size); });
    }
    const auto add_renderer = [&](const std::string& member, const RendererOptions& options) {
      add(group, member,
          [=](benchmark::State& state) { time_renderer(state, field, size, options); });
    };
    add(group, "fill", [=](benchmark::State& state) { time_fill(state, size); });
    add_renderer("best", {.kernel = best_kernel()});
    add_renderer("header-only", {});
    add_renderer("2 threads", {.kernel = best_kernel(), .threads = 2});
  }
}

}  // namespace

void add_frame_benchmarks() {
  for (const char* name : {"town", "blocks"}) {
    const Field field = testing::sample_field(name);
    const Field shuffled = {field.name + " reordered", testing::reordered(field.picture, 1),
                            field.inputs};
    for (const Field& one : {field, shuffled}) add_field("sample", one, {{480, 640}, {1440, 1920}});
  }
  for (const auto& [name, ticks] : {std::pair{"flappy", 1080}, {"isles", 108}, {"pong", 1500}}) {
    add_field("game", testing::game_field(name, ticks), {{1920, 1080}});
  }
  for (const char* name :
       {"flappy-levels", "console", "snake", "parkour", "cup-pong", "sokoban", "counter", "bounce",
        "catch", "breakout", "lift", "keeper", "arch", "stairs", "tree", "zorblatt"}) {
    add_field("game", testing::game_field(name, 252), {{1920, 1080}});
  }
  for (const char* name : {"isles-sunset", "isles-glacier"})
    add_field("head", testing::game_field(name, 108), {{1920, 1080}});
#ifdef NEURALENGINE_HAS_LEARNING
  Engine stormy(*load_cartridge(NEURALENGINE_CARTRIDGES "/isles-text.cart"));
  for (const char* control : {"autopilot", "snow_on", "rain_on", "fog_light", "neon"})
    stormy.hold(control);
  stormy.step(108);
  const std::span<const float> view = stormy.view();
  add_field("head", {"isles-text", *stormy.cartridge().picture(), {view.begin(), view.end()}},
            {{1920, 1080}});
#endif
  add_field("trained", testing::trained_field(),
            {{1, 1}, {6, 8}, {24, 32}, {120, 160}, {480, 640}, {1440, 1920}});
}

}  // namespace neuralengine::bench
