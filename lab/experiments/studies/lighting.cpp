// Learned lighting: the colour of a floor point, given where it is and where an area light hangs.
// The room is -1..1 each way, with a box in the middle and a coloured wall to each side.
#include <algorithm>
#include <cmath>

#include "studies.hpp"

namespace lab::lighting {
namespace {

using Vector = std::array<float, 3>;

constexpr float box_half = 0.22F;
constexpr float box_height = 0.45F;
constexpr float light_height = 1.3F;
constexpr float light_reach = 0.75F;  // to each side
constexpr int trained_lights = 9;

bool box_blocks(const Vector& from, const Vector& to) {
  float enters = 0;
  float leaves = 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const float inverse = 1 / (to[axis] - from[axis] + 1e-9F);
    const float a = ((axis == 1 ? 0 : -box_half) - from[axis]) * inverse;
    const float b = ((axis == 1 ? box_height : box_half) - from[axis]) * inverse;
    enters = std::max(enters, std::min(a, b));
    leaves = std::min(leaves, std::max(a, b));
  }
  return enters < leaves;
}

/// How much of what leaves one small surface reaches another. Each faces along an axis.
float transfer(const Vector& from, std::size_t from_axis, const Vector& to, std::size_t to_axis) {
  if (box_blocks(from, to)) return 0;
  const Vector way = {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
  const float squared = way[0] * way[0] + way[1] * way[1] + way[2] * way[2] + 0.02F;
  return std::abs(way[from_axis] * way[to_axis]) / (squared * squared);
}

/// The middle of one of `count` equal parts of -1..1.
float middle_of(int part, int count) { return (2.0F * part + 1) / count - 1; }

float direct_light(const Vector& at, std::size_t axis, float light_x, int side) {
  float total = 0;
  for (int i = 0; i < side * side; ++i) {
    const Vector source = {light_x + 0.3F * middle_of(i % side, side), light_height,
                           -0.45F + 0.3F * middle_of(i / side, side)};
    total += transfer(source, 1, at, axis);
  }
  return 2.2F * total / static_cast<float>(side * side);
}

/// The teacher: 16 samples of the light, and 12 of the walls with 4 of the light each.
Vector shade(float x, float z, float light_x) {
  if (std::max(std::abs(x), std::abs(z)) < box_half) return {0.3F, 0.32F, 0.38F};
  const Vector at = {x, 0, z};
  const float direct = 0.03F + direct_light(at, 1, light_x, 4);
  Vector color = {direct, 0.95F * direct, 0.85F * direct};
  for (int i = 0; i < 12; ++i) {
    const Vector wall = {i < 6 ? -1.1F : 1.1F, 0.6F + 0.6F * middle_of(i % 2, 2),
                         middle_of(i % 3, 3)};
    const Vector paint = i < 6 ? Vector{0.9F, 0.15F, 0.1F} : Vector{0.1F, 0.45F, 0.9F};
    const float bounced = 0.25F * direct_light(wall, 0, light_x, 2) * transfer(wall, 0, at, 1);
    for (std::size_t c = 0; c < 3; ++c) color[c] += bounced * paint[c];
  }
  for (float& value : color) value = std::pow(value / (1 + value), 1 / 2.2F);
  return color;
}

float light_at(float index) { return light_reach * (2 * index / (trained_lights - 1) - 1); }

void add_floor(Dataset& samples, float light_x, int side) {
  for (int i = 0; i < side * side; ++i) {
    const Vector input = {middle_of(i % side, side), middle_of(i / side, side), light_x};
    samples.add(input, shade(input[0], input[1], light_x));
  }
}

/// The baseline: 24 x 24 x 9 bytes of each channel, read trilinearly.
class Lookup {
 public:
  Lookup() {
    Dataset samples;
    for (int light = 0; light < trained_lights; ++light) add_floor(samples, light_at(light), side);
    for (const float value : samples.targets().values()) levels_.push_back(to_byte(255 * value));
  }

  [[nodiscard]] std::size_t bytes() const { return levels_.size(); }

  Matrix operator()(const Matrix& inputs) const {
    Matrix colors(inputs.rows(), 3);
    for (int i = 0; i < inputs.rows(); ++i) {
      const auto cell = [](float at) {
        return std::clamp((at + 1) * side / 2 - 0.5F, 0.0F, side - 1.001F);
      };
      const Vector at = {
          cell(inputs(i, 0)), cell(inputs(i, 1)),
          std::min((inputs(i, 2) / light_reach + 1) / 2, 0.9999F) * (trained_lights - 1)};
      for (unsigned corner = 0; corner < 8; ++corner) {
        float weight = 1.0F / 255;
        int index = 0;
        for (unsigned axis = 3; axis-- > 0;) {
          const int near = static_cast<int>(at[axis]) + static_cast<int>((corner >> axis) & 1U);
          weight *= 1 - std::abs(at[axis] - static_cast<float>(near));
          index = index * side + near;
        }
        for (int c = 0; c < 3; ++c)
          colors(i, c) += weight * static_cast<float>(levels_[3 * index + c]);
      }
    }
    return colors;
  }

 private:
  static constexpr int side = 24;
  Bytes levels_;
};

}  // namespace

void study(Experiment& experiment) {
  Dataset training;
  Dataset held_out;
  for (int light = 0; light < trained_lights; ++light) add_floor(training, light_at(light), 96);
  for (int light = 1; light < trained_lights; ++light)
    add_floor(held_out, light_at(light - 0.5F), 64);
  const auto levels_off = [&](const Tensor& colors) {
    return 255 * l1(colors, held_out.targets()).number();
  };

  Mlp model({3, 48, 48, 48, 3}, experiment.rng());
  model.normalise(training);
  Adam adam(model.parameters(), {.rate = 0.004F});
  experiment.train(adam,
                   {.steps = 100'000,
                    .held_out = [&] { return levels_off(model(held_out.inputs())); },
                    .name = "Lighting: error in RGB levels"},
                   [&](Step& step) {
                     const Dataset batch = training.batch(256, step.rng);
                     return 255 * l1(model(batch.inputs()), batch.targets());
                   });
  const Network network = experiment.keep("lighting.json", model.network());
  const Lookup lookup;
  experiment.report({"held-out error at 8 new lights, levels",
                     levels_off(run_network(network, held_out.inputs())), 0.97});
  experiment.report({"  bytes", 4.0 * static_cast<double>(count_parameters(model.parameters()))});
  experiment.report({"baseline, a trilinear table, levels", levels_off(lookup(held_out.inputs()))});
  experiment.report({"  bytes", static_cast<double>(lookup.bytes())});
  if (experiment.checking()) return;

  Dataset timed;
  add_floor(timed, 0, 16);
  const double network_time = seconds_each([&] { model(timed.inputs()); });
  const double teacher_time = seconds_each([] {
    Dataset again;
    add_floor(again, 0, 16);
  });
  experiment.report({"time, the teacher's over the network's", teacher_time / network_time});
  experiment.report({"time, the network's over the table's",
                     network_time / seconds_each([&] { lookup(timed.inputs()); })});
  Dataset shown;
  add_floor(shown, light_at(1.5F), 160);
  experiment.figure().picture("The teacher, at a held-out light", image_of(shown.targets(), 160));
  experiment.figure().picture("The network", image_of(run_network(network, shown.inputs()), 160));
  experiment.figure().picture("The table", image_of(lookup(shown.inputs()), 160));
}

}  // namespace lab::lighting
