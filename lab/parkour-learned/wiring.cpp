// A voxel's input is 0, 1/4, 1/2 or 3/4, so no weight on it means "solid". But a large negative one
// means "unless solid": relu(x - gate * voxel) is relu(x) by an empty voxel, and 0 by any other.
// Taken from its ungated twin, that leaves "if solid". Neurons here count in voxels, or voxels a
// step.
#include "wiring.hpp"

#include <neuralengine/learning/operations.hpp>

#include "features.hpp"

namespace learned_parkour {
namespace {

using namespace neuralengine::learning;

constexpr int input_count = std::tuple_size_v<Features>;
constexpr int output_count = std::tuple_size_v<Outcome>;

constexpr float guessed_speed_kept = 0.75F;
constexpr float guessed_stride = 0.01F;
constexpr float guessed_gravity = 0.01F;
constexpr float guessed_jump = 0.15F;
constexpr float guessed_floor = 0.91F;  // the offset in y of a player who stands

Tensor unit_row(int width, int column) {
  Matrix row(1, width);
  row(0, column) = 1;
  return row;
}

// What a neuron reads is a sum of these: a weight for each input, and then a bias.
Tensor input(int index) { return unit_row(input_count + 1, index); }
Tensor constant(float value) { return value * input(input_count); }
Tensor voxel(const Cell& cell) { return input(9 * cell[0] + 3 * cell[1] + cell[2] + 13); }
Tensor coasting(int axis) { return speed_scale[axis] * tick * input(first_speed + axis); }
Tensor walking(int axis) {
  const auto [more, less] = axis == 0 ? std::pair{right, left} : std::pair{back, forward};
  return guessed_speed_kept * coasting(axis) +
         guessed_stride * (input(first_key + int{more}) - input(first_key + int{less}));
}

// What it does is a sum of these: a weight for each output.
Tensor shifts(int axis) { return unit_row(output_count, axis); }
Tensor drives(int axis) { return shifts(axis) + (1 / tick) * unit_row(output_count, 3 + axis); }
Tensor supports(float strength) { return strength * unit_row(output_count, 6); }

class Wiring {
 public:
  Wiring() {
    for (const int axis : {0, 2}) {
      // The offset keeps it on, whichever way the player walks.
      add(walking(axis) + constant(0.1F), drives(axis));
      at_rest_ = at_rest_ - 0.1F * drives(axis);
      for (const int sign : {-1, 1}) add_side(axis, sign);
    }
    add_vertical();
  }

  [[nodiscard]] std::vector<Dense> layers() const {
    const Tensor read = join_rows(reads_);
    Tensors columns;
    for (const Tensor& effect : effects_) columns.push_back(reshape(effect, 1));
    return {{slice_columns(read, 0, input_count),
             reshape(slice_columns(read, input_count, 1), read.rows())},
            {join_columns(columns), at_rest_}};
  }

 private:
  void add(const Tensor& reads, const Tensor& effect) {
    reads_.push_back(reads);
    effects_.push_back(effect);
  }

  /// The wall and the ledge on one side.
  void add_side(int axis, int sign) {
    const auto near = [&](int ahead, int up, int aside) {
      return voxel(axis == 0 ? Cell{sign * ahead, up, aside} : Cell{aside, up, sign * ahead});
    };
    const auto way = static_cast<float>(sign);
    // How far the step would take the player's box into the next cell.
    const Tensor reach = way * (input(first_offset + axis) - constant(0.5F) + walking(axis)) -
                         constant(0.5F - half_size[axis]);

    // A ceiling is no wall. Its gate is also the largest weight of all three, so they round alike.
    constexpr float gate = 2;
    const Tensor tried = reach + constant(WiredMlp::clearance.wall) - gate * voxel({0, 1, 0});
    // A weak gate, or a player who had strayed into a wall would be flung out.
    const Tensor allowed = tried - 0.3F * (near(1, 0, 0) + near(1, 1, 0));
    add(tried, -way * drives(axis));
    add(allowed, way * drives(axis) + supports(100));
    add(allowed - gate * near(1, -1, 0), supports(-100));

    // Where the only floor is on this side, corners included, falling short of it is a fall.
    Tensor other_floor = constant(0);
    for (int i = 0; i < 6; ++i) other_floor = other_floor + near(-(i / 3), -1, i % 3 - 1);
    add(-1 * reach - 4 * other_floor, supports(-100));
  }

  void add_vertical() {
    const Tensor grounded = input(is_grounded);
    const Tensor below = voxel({0, -1, 0});
    const Tensor rise = coasting(1) - constant(guessed_gravity);
    const Tensor sunk = constant(guessed_floor) - input(first_offset + 1);
    // A floor or a ceiling that can be seen at all is within a tenth of a voxel.
    add(rise - 1.7F * voxel({0, 1, 0}) - 0.5F * grounded, drives(1) + supports(-1000));
    add(-1 * rise - 1.7F * below - 0.5F * grounded, -1 * drives(1));
    add(constant(guessed_jump) + 0.25F * (input(first_key + int{jump}) + grounded - constant(2)),
        drives(1) + supports(-1000));
    // A landing on a ledge overshoots, and the next step makes up for it; but not from far below.
    add(sunk + grounded - constant(1), shifts(1));
    add(sunk - constant(0.25F) - grounded - 4 * below, supports(-1000));
    // Over a hole with floor beside it, only a ledge holds the player.
    const Tensor beside =
        voxel({-1, -1, 0}) + voxel({1, -1, 0}) + voxel({0, -1, -1}) + voxel({0, -1, 1});
    add(0.125F * beside - 1.5F * below, supports(-64));
  }

  Tensors reads_;
  Tensors effects_;
  Tensor at_rest_ = supports(1);
};

/// Of the scales up to twice the finest that keep the first weight exact, the best for the others.
float kindest_scale(std::span<const float> weights, float finest) {
  const auto first = std::ranges::find_if(weights, [](float weight) { return weight != 0; });
  if (first == weights.end()) return finest;
  const auto most_steps = static_cast<int>(std::abs(*first) / finest);
  std::pair<float, float> best = {HUGE_VALF, finest};
  for (int steps = most_steps; 2 * steps > most_steps; --steps) {
    const float scale = std::abs(*first) / static_cast<float>(steps);
    float error = 0;
    for (const float weight : weights) error += std::abs(std::remainder(weight, scale));
    best = std::min(best, {error, scale});
  }
  return best.second;
}

}  // namespace

WiredMlp::WiredMlp() {
  for (const auto& [weights, bias] : Wiring().layers()) {
    weights_.emplace_back(weights, weights_.empty() ? first_offset : 0);
    biases_.emplace_back(bias);
  }
}

std::vector<Dense> WiredMlp::layers() const {
  std::vector<Dense> all;
  all.reserve(weights_.size());
  for (std::size_t i = 0; i < weights_.size(); ++i)
    all.emplace_back(weights_[i].value(), biases_[i].value());
  return all;
}

Tensors WiredMlp::parameters() const {
  return {weights_[0].parameter(), biases_[0].parameter(), weights_[1].parameter(),
          biases_[1].parameter()};
}

Layers WiredMlp::rounded() const {
  const std::vector<Dense> exact = layers();
  Layers all = quantise(exact);
  Int8Layer& first = all.front();
  // A gate need not be exact. Twins differ only in gates, so they get one scale, and still cancel.
  for (int row = 0; row < width; ++row) {
    const std::span<const float> weights = exact.front().weights.value().row(row);
    float& scale = first.scales[row];
    scale = kindest_scale(weights.subspan(first_offset), scale);
    std::ranges::transform(weights, &first.weights[row * weights.size()], [&](float weight) {
      return static_cast<std::int8_t>(std::lround(weight / scale));
    });
  }
  // Training leaves a hundred-thousandth of a voxel a step at rest, which would add up to a creep.
  Outcome at_rest;
  Predictor(dense_of(all)).run(pack(observe({}, {}, Map::of_cartridge(0))), at_rest);
  for (const std::size_t output : {0, 2, 3, 5}) all.back().biases[output] -= at_rest[output];
  return all;
}

}  // namespace learned_parkour
