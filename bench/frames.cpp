// Frames: each kernel against every neuron at every pixel, after checking that they agree.
#include <algorithm>
#include <cstdlib>

#include "every_neuron.hpp"
#include "neuralengine/authoring.hpp"
#include "neuralengine/kernels.hpp"
#include "suites.hpp"
#include "support/fields.hpp"
#include "support/masher.hpp"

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
  keep_least(state, [&] { baseline.render(field.inputs, image); });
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
  keep_least(state, [&] { renderer.render(field.inputs, image); });
}

/// The pilot's first 300 ticks, each redrawn over the last. In a game with no pilot, random play.
void time_play(benchmark::State& state, const Cartridge& game) {
  constexpr int ticks = 300;
  Image image(1920, 1080);
  Renderer renderer(game, {.kernel = best_kernel()});
  while (state.KeepRunningBatch(ticks)) {
    Engine engine(game);
    testing::Masher masher(game, 1);
    const bool has_pilot = static_cast<bool>(engine.hold("autopilot"));
    for (int tick = 0; tick < ticks; ++tick) {
      has_pilot ? engine.step() : engine.step(masher.next());
      renderer.redraw(engine.view(), image);
    }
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
    add(group, "fill", [=](benchmark::State& state) { time_fill(state, size.width, size.height); });
    add_renderer("best", {.kernel = best_kernel()});
    add_renderer("header-only", {});
    add_renderer("2 threads", {.kernel = best_kernel(), .threads = 2});
  }
}

/// The hardest art for the renderer: a map that scrolls, and whose tiles are all noise.
Cartridge noisy_map(int kinds) {
  constexpr int side = 16;
  constexpr int columns = 120;
  testing::Dice dice(1);
  SpriteSheet sheet;
  for (int kind = 0; kind < kinds; ++kind) {
    SpriteFrame& tile = sheet.frames.emplace_back(SpriteFrame{side, side});
    for (int i = 0; i < side * side; ++i)
      tile.pixels.push_back(static_cast<std::uint32_t>(dice.between(1, 16)) * 0x0F3D07);
  }
  std::vector<int> cells(std::size_t{columns} * 15);
  for (int& cell : cells) cell = dice.between(0, kinds - 1);
  const TileMap map(columns, cells, side);

  ReLUBuilder game;
  const State focus = game.state("focus", {.max = columns * side, .initial = 777});
  focus = (focus + 1) % (columns * side);
  Painter paint(game, {.width = 320, .height = 240, .pixel_art = true});
  paint.through({.focus = {focus, 0}, .world = map.area()}, [&] { paint.tile_map(map, sheet); });
  return game.build();
}

void add_art(const std::string& name, const Cartridge& game, std::uint64_t ticks) {
  Engine engine(game);
  engine.hold("autopilot");
  engine.step(ticks);
  const std::span<const float> view = engine.view();
  const Field field = {name, *game.picture(), {view.begin(), view.end()}};
  constexpr Size full = {1920, 1080};
  const auto add_size = [&](const char* member, Size size) {
    add("art " + name, member, [=](benchmark::State& state) {
      time_renderer(state, field, size, {.kernel = best_kernel()});
    });
  };
  add_size("best", full);
  add_size("own size", {320, 240});
  add("art " + name, "fill",
      [=](benchmark::State& state) { time_fill(state, full.width, full.height); });
  add("art " + name, "in play", [=](benchmark::State& state) { time_play(state, game); });
}

}  // namespace

void add_frame_benchmarks() {
  add_art("rocks", built("rocks"), 700);
  add_art("platformer", built("platformer"), 300);
  add_art("noise", noisy_map(60), 0);
  for (const char* name : {"town", "blocks"}) {
    const Field field = testing::sample_field(name);
    add_field("other",
              {field.name + ", reordered", testing::reordered(field.picture, 1), field.inputs},
              {{480, 640}, {1440, 1920}});
  }
  for (const auto& [name, ticks] : {std::pair{"flappy", 1080},
                                    {"isles", 108},
                                    {"pong", 1500},
                                    {"cup-pong", 252},
                                    {"sokoban", 252},
                                    {"breakout", 252},
                                    {"snake", 252},
                                    {"parkour", 252}}) {
    add_field("game", testing::game_field(name, ticks), {{1920, 1080}});
    add(strings::concat("game ", name, " 1920x1080"), "in play",
        [game = built(name)](benchmark::State& state) { time_play(state, game); });
  }
  add_field("other", testing::game_field("isles-sunset", 108), {{1920, 1080}});
#ifdef NEURALENGINE_HAS_LEARNING
  Engine stormy(built("isles-text"));
  for (const char* control : {"autopilot", "snow_on", "rain_on", "fog_light", "neon"})
    stormy.hold(control);
  stormy.step(108);
  const std::span<const float> view = stormy.view();
  add_field("other", {"isles-text", *stormy.cartridge().picture(), {view.begin(), view.end()}},
            {{1920, 1080}});
#endif
  add_field("other", testing::trained_field(), {{24, 32}, {480, 640}, {1440, 1920}});
}

}  // namespace neuralengine::bench
