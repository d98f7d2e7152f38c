// Frames: each kernel against every neuron at every pixel, after checking that they agree.
#include <algorithm>
#include <cstdlib>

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
  const int allowed = field.name == "trained" ? 1 : 0;
  const auto close = [&](int a, int b) { return std::abs(a - b) <= allowed; };
  if (std::ranges::equal(image.bytes(), ours.bytes(), close)) return;
  std::fprintf(stderr, "%s: the renderer and the baseline disagree\n", field.name.c_str());
  std::abort();
}

void time_renderer(benchmark::State& state, const Field& field, Size size,
                   const RendererOptions& options) {
  Image image(size.width, size.height);
  Renderer renderer(field.picture, options);
  while (state.KeepRunning()) renderer.render(field.inputs, image);
}

void add_field(const Field& field, std::initializer_list<Size> sizes) {
  for (const Size size : sizes) {
    const std::string group = detail::concat(field.name, " ", size.width, "x", size.height);
    if (EveryNeuron::available()) {
      add(group, "every neuron",
          [=](benchmark::State& state) { time_baseline(state, field, size); });
    }
    const auto add_renderer = [&](const std::string& member, const RendererOptions& options) {
      add(group, member,
          [=](benchmark::State& state) { time_renderer(state, field, size, options); });
    };
    for (const Kernel& kernel : available_kernels()) add_renderer(kernel.name, {.kernel = kernel});
    add_renderer("2 threads", {.kernel = best_kernel(), .threads = 2});
  }
}

}  // namespace

void add_frame_benchmarks() {
  for (const char* name : {"town", "blocks"}) {
    const Field field = testing::sample_field(name);
    const Field shuffled = {field.name + " reordered", testing::reordered(field.picture, 1),
                            field.inputs};
    for (const Field& one : {field, shuffled}) add_field(one, {{480, 640}, {1440, 1920}});
  }
  add_field(testing::game_field("flappy", 1080), {{480, 640}, {1920, 1080}});
  add_field(testing::game_field("isles", 108), {{480, 640}, {1920, 1080}});
  add_field(testing::game_field("pong", 1500), {{640, 480}, {1920, 1080}});
  for (const char* name : {"console", "snake", "parkour", "cup-pong", "sokoban"}) {
    add_field(testing::game_field(name, 252), {{1920, 1080}});
  }
  add_field(testing::trained_field(), {{1, 1},
                                       {6, 8},
                                       {12, 16},
                                       {24, 32},
                                       {48, 64},
                                       {66, 88},
                                       {120, 160},
                                       {480, 640},
                                       {1440, 1920}});
}

}  // namespace neuralengine::bench
