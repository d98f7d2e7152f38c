// Renderer distillation: a small student learns Isles' picture from the pixel and the player's
// place. The camera, the crystals and the HUD stay as they start.
#include <algorithm>
#include <cmath>
#include <neuralengine/kernels.hpp>

#include "isles/isles.hpp"
#include "studies.hpp"

namespace lab::distillation {
namespace {

constexpr int width = 120;
constexpr int height = 160;
constexpr float crop = 32;  // to each side of the player, in the picture's 480 x 640

// The targets. Little of a frame moves, so only the second tells a student from a still picture.
constexpr double most_levels_off = 2.8;
constexpr double most_levels_off_near = 5.6;

using Place = std::array<float, 3>;

/// Where the pilot is after each tick of its route.
std::vector<Place> route_of(const Cartridge& game) {
  Engine engine(game);
  must(engine.hold("autopilot"));
  std::vector<Place> route;
  while (must(engine.state("score")) < 4) {
    must(engine.step());
    route.push_back({engine.state()[0], engine.state()[1], engine.state()[2]});
  }
  return route;
}

/// Where the camera shows a place, in the picture's 480 x 640.
std::array<float, 2> pixel_of(const Place& place) {
  const auto [x, y, z] = place;
  return {240 + 2 * (x - z) / isles::quarters,
          264 + 2 * (46 + ((x + z) / 2 - y) / isles::quarters)};
}

/// What the student trains on: the pixel's place in the frame, its offset from the player in units
/// of `reach`, and the player's depth. It is affine, and is folded into the first layer afterwards.
Dense viewpoint() {
  constexpr float reach = 40;
  constexpr float depth = 1 / (reach * isles::quarters);
  const std::array origin = pixel_of({});
  const auto offset = [&](std::size_t axis, const Place& unit) {
    return (origin[axis] - pixel_of(unit)[axis]) / reach;
  };
  constexpr Place x = {1, 0, 0};
  constexpr Place y = {0, 1, 0};
  constexpr Place z = {0, 0, 1};
  return {Matrix::of({{1 / 140.0F, 0, 0, 0, 0},
                      {0, 1 / 185.0F, 0, 0, 0},
                      {1 / reach, 0, offset(0, x), offset(0, y), offset(0, z)},
                      {0, 1 / reach, offset(1, x), offset(1, y), offset(1, z)},
                      {0, 0, depth, 0, depth}}),
          Matrix::of({{-240 / 140.0F, -320 / 185.0F, -origin[0] / reach, -origin[1] / reach, 0}})};
}

/// A third of the first layer starts on the player alone, and the rest on the scenery. Left to
/// chance, no neuron follows the player, and the student never draws it.
Mlp new_student(Rng& rng) {
  Mlp student({5, 48, 48, 48, 3}, rng);
  const Tensor& weights = student.layers[0].weights;
  for (int i = 0; i < 48 * 5; ++i) {
    const auto [neuron, input] = std::div(i, 5);
    if (input / 2 != (neuron < 16 ? 1 : 0)) weights.edit()[i] = 0;
  }
  return student;
}

Network with_viewpoint(std::vector<Dense> layers) {
  const Dense view = viewpoint();
  Matrix transposed(5, 5);
  for (int i = 0; i < 25; ++i) transposed(i / 5, i % 5) = view.weights.value()(i % 5, i / 5);
  layers[0] = {linear(layers[0].weights, transposed, Matrix(1, 5)), layers[0](view.bias)};
  return network_of(layers);
}

/// A frame's pixels go to `all`; those around the player to `near` too, and the closest to `on`.
struct Pixels {
  void add_frame(const Cartridge& game, Renderer& renderer, const Place& player) {
    Engine engine(game);
    for (std::uint32_t axis = 0; axis < 3; ++axis)
      must(engine.set_state(StateHandle{axis}, player[axis]));
    Image image(width, height, PixelFormat::rgb);
    must(renderer.render(engine.view(), image));
    const auto [x, y, z] = player;
    const auto [across, down] = pixel_of(player);
    for (int i = 0; i < width * height; ++i) {
      const auto [row, column] = std::div(i, width);
      const std::array input = {(column + 0.5F) * 480 / width, (row + 0.5F) * 640 / height, x, y,
                                z};
      const std::uint8_t* level = image.view().at(column, row);
      const std::array color = {level[0] / 255.0F, level[1] / 255.0F, level[2] / 255.0F};
      all.add(input, color);
      if (std::abs(input[0] - across) < crop && std::abs(input[1] - down) < crop)
        near.add(input, color);
      if (std::abs(input[0] - across) < 12 && std::abs(input[1] - down) < 18) on.add(input, color);
    }
  }

  Dataset all;
  Dataset near;
  Dataset on;
};

float levels_off(const Tensor& colors, const Dataset& pixels) {
  return 255 * l1(colors, pixels.targets()).number();
}

/// The baseline: one frame, whatever the player does.
Matrix frozen(const Dataset& frame, const Dataset& wanted) {
  std::vector<int> pixels(wanted.size());
  for (int i = 0; i < wanted.size(); ++i) {
    pixels[i] = static_cast<int>(wanted.inputs()(i, 1) * height / 640) * width +
                static_cast<int>(wanted.inputs()(i, 0) * width / 480);
  }
  return frame.targets().pick_rows(pixels);
}

}  // namespace

void study(Experiment& experiment) {
  const Cartridge game = isles::build({});
  Renderer renderer(game, {.kernel = best_kernel()});
  const std::vector<Place> route = route_of(game);
  Pixels training;
  Pixels held_out;
  for (std::size_t tick = 0; tick < route.size(); ++tick) {
    if (tick % 32 == 18) held_out.add_frame(game, renderer, route[tick]);
    const bool is_apart = tick % 32 < 17 || tick % 32 > 19;
    if (is_apart && (tick == 0 || !experiment.checking()))
      training.add_frame(game, renderer, route[tick]);
  }

  Mlp student = new_student(experiment.rng());
  student.output_scaling = Scaling::of(training.all.targets());
  const Dense view = viewpoint();
  Adam adam(student.parameters(), {.rate = 0.004F});
  experiment.train(
      adam,
      {.steps = 300'000,
       .held_out = [&] { return levels_off(student(view(held_out.all.inputs())), held_out.all); },
       .name = "Distillation: loss, and held-out levels"},
      [&](Step& step) {
        // The player is a five-hundredth of the frame, and gets a fifth of the samples.
        const Dataset all = training.all.batch(384, step.rng);
        const Dataset near = training.near.batch(32, step.rng);
        const Dataset on = training.on.batch(96, step.rng);
        const Tensor colors = student(view(join_rows({all.inputs(), near.inputs(), on.inputs()})));
        // Under absolute errors alone it gives up on whatever is small.
        return 2550 * huber(colors, join_rows({all.targets(), near.targets(), on.targets()}), 0.1F);
      });
  const Network network = experiment.keep("distillation.json", with_viewpoint(student.folded()));
  experiment.report({"parameters", static_cast<double>(count_parameters(student.parameters()))});
  experiment.report(
      {"  the teacher's weights", static_cast<double>(game.picture()->weight_count())});
  experiment.report({"held-out error, levels",
                     levels_off(run_network(network, held_out.all.inputs()), held_out.all),
                     most_levels_off});
  experiment.report({"  around the player",
                     levels_off(run_network(network, held_out.near.inputs()), held_out.near),
                     most_levels_off_near});
  experiment.report({"baseline, the first frame frozen, levels",
                     levels_off(frozen(training.all, held_out.all), held_out.all)});
  experiment.report({.what = "  around the player, where it must miss the student's target",
                     .value = levels_off(frozen(training.all, held_out.near), held_out.near),
                     .at_least = most_levels_off_near});
  if (experiment.checking()) return;

  Pixels shown;
  shown.add_frame(game, renderer, route[114]);
  experiment.figure().picture("The teacher, at a held-out place",
                              image_of(shown.all.targets(), width));
  experiment.figure().picture("The student",
                              image_of(run_network(network, shown.all.inputs()), width));
}

}  // namespace lab::distillation
