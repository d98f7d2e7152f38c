#include "symmetric.hpp"

#include <neuralengine/learning/operations.hpp>

#include "features.hpp"

namespace learned_parkour {
namespace {

using namespace neuralengine::learning;

/// An input, a neuron or an output. A mirror takes it to the one of its family that faces the
/// mirrored way.
struct Unit {
  int family;
  int x = 0;
  int z = 0;
  bool is_component = false;  ///< of a vector, so that a mirror changes its sign about `centre`
  float centre = 0;
  float gain = 1;  ///< A weight is its parameter times the gains of its two units.
};
using Units = std::vector<Unit>;

void add_vector(Units& units, float centre, float gain, float y_centre, float y_gain) {
  const auto family = static_cast<int>(units.size());
  units.insert(units.end(), {{family, 1, 0, true, centre, gain},
                             {family + 1, 0, 0, false, y_centre, y_gain},
                             {family, 0, 1, true, centre, gain}});
}

Units input_units() {
  Units units;
  units.reserve(Features().size());
  for (int i = 0; i < first_offset; ++i)
    units.push_back({.family = i / 3 % 3, .x = i / 9 - 1, .z = i % 3 - 1, .gain = 5});
  add_vector(units, 0.5F, 4, 0.7F, 10);  // the offset
  add_vector(units, 0, 3, 0, 3);         // the speed
  units.insert(units.end(), {{.family = is_grounded, .gain = 2},
                             {first_key, 0, -1},
                             {first_key, 0, 1},
                             {first_key, -1, 0},
                             {first_key, 1, 0},
                             {.family = first_key + int{jump}, .gain = 2}});
  return units;
}

Units output_units() {
  Units units;
  add_vector(units, 0, 0.02F, 0, 0.05F);  // the move
  add_vector(units, 0, 1.2F, 0, 3);       // the speed
  units.push_back({.family = 6, .centre = 0.5F, .gain = 0.4F});
  return units;
}

/// Half face the four sides and, in the first layer, a quarter the corners. Two carry a vector,
/// about a centre that keeps them on. The rest face no way.
Units hidden_units(int width, bool is_first) {
  Units units = {{0, 1, 0, true, 4}, {0, 0, 1, true, 4}};
  const auto add_four = [&](int x, int z) {
    const auto family = static_cast<int>(units.size());
    units.insert(units.end(), {{family, x, z}, {family, -z, x}, {family, -x, -z}, {family, z, -x}});
  };
  for (int i = 0; i < width / 8; ++i) add_four(1, 0);
  for (int i = 0; is_first && i < width / 16; ++i) add_four(1, 1);
  while (std::ssize(units) < width) units.push_back({static_cast<int>(units.size())});
  return units;
}

/// The index of a unit's image, and the sign that its value takes. `mirror` has a bit for each.
std::pair<int, float> image_of(const Units& units, int index, unsigned mirror) {
  Unit image = units[index];
  if ((mirror & 1U) != 0) image.x = -image.x;
  if ((mirror & 2U) != 0) image.z = -image.z;
  if ((mirror & 4U) != 0) std::swap(image.x, image.z);
  const int sign = image.is_component && image.x + image.z < 0 ? -1 : 1;
  const auto found = std::ranges::find_if(units, [&](const Unit& unit) {
    return unit.family == image.family && unit.x == sign * image.x && unit.z == sign * image.z;
  });
  return {static_cast<int>(found - units.begin()), static_cast<float>(sign)};
}

}  // namespace

/// Which of a layer's weights are one weight, up to sign.
class SymmetricMlp::Sharing {
 public:
  Sharing(Units from, const Units& to) {
    from.push_back({.family = -1, .centre = -1});  // The bias; see dense().
    const auto rows = static_cast<int>(to.size());
    const auto columns = static_cast<int>(from.size());
    Matrix gains(rows, columns);
    for (int i = 0; i < rows * columns; ++i) {
      gains.values()[i] = to[i / columns].gain * from[i % columns].gain;
      // Its leader is the first of its images. If it is its own negative, the signs cancel.
      Link link = {i, 0};
      int count = 0;
      for (unsigned mirror = 0; mirror < 8; ++mirror) {
        const auto [row, row_sign] = image_of(to, i / columns, mirror);
        const auto [column, column_sign] = image_of(from, i % columns, mirror);
        const int image = row * columns + column;
        if (image > link.leader) continue;
        if (image < link.leader) {
          link = {image, 0};
          count = 0;
        }
        link.sign += row_sign * column_sign;
        ++count;
      }
      link.sign /= static_cast<float>(count);
      link.share = static_cast<float>(count) / 8;
      links_.push_back(link);
    }
    gains_ = gains;
    Matrix zero_input(1, columns);
    std::ranges::transform(from, zero_input.values().begin(), [](auto& u) { return -u.centre; });
    zero_input_ = zero_input;
    Matrix centres(1, rows);
    std::ranges::transform(to, centres.values().begin(), &Unit::centre);
    centres_ = centres;
  }

  /// Each weight takes its leader's value.
  [[nodiscard]] Matrix spread(Matrix values) const {
    const std::span<float> all = values.values();
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = links_[i].sign * all[links_[i].leader];
    return values;
  }

  [[nodiscard]] Dense dense(const Tensor& parameter) const {
    // Averaging is its own transpose, so the gradient is averaged too.
    const auto pass_back = [this, parameter](const Matrix& incoming, const Matrix&) {
      const std::span<float> sum = parameter.sink()->values();
      std::ranges::transform(sum, averaged(incoming).values(), sum.begin(), std::plus());
    };
    const Tensor all =
        Tensor::derived(averaged(parameter.value()), {parameter}, pass_back) * gains_;
    return {slice_columns(all, 0, all.columns() - 1), linear(zero_input_, all, centres_)};
  }

 private:
  struct Link {
    int leader;
    float sign;
    float share = 0;  // 1 over the number of weights with this leader
  };

  [[nodiscard]] Matrix averaged(const Matrix& values) const {
    Matrix means(values.rows(), values.columns());
    for (std::size_t i = 0; i < links_.size(); ++i)
      means.values()[links_[i].leader] += links_[i].sign * links_[i].share * values.values()[i];
    return spread(std::move(means));
  }

  std::vector<Link> links_;
  Tensor gains_;
  Tensor zero_input_;  // less the inputs' centres, and then a 1 for the bias
  Tensor centres_;
};

SymmetricMlp::SymmetricMlp(const std::vector<int>& hidden_widths, Rng& rng) {
  Units from = input_units();
  for (std::size_t layer = 0; layer <= hidden_widths.size(); ++layer) {
    const bool is_last = layer == hidden_widths.size();
    Units to = is_last ? output_units() : hidden_units(hidden_widths[layer], layer == 0);
    const auto inputs = static_cast<int>(from.size());
    Matrix start(static_cast<int>(to.size()), inputs + 1);
    const float reach = (is_last ? 0.3F : 1.5F) / std::sqrt(static_cast<float>(inputs));
    for (float& value : start.values()) value = rng.uniform(-reach, reach);
    for (int row = 0; !is_last && row < start.rows(); ++row) {
      start(row, inputs) += 0.2F;
      // Weights on voxels start small, so that they grow only where a gate is of use.
      for (int i = 0; layer == 0 && i < first_offset; ++i) start(row, i) *= 0.1F;
    }
    sharings_.push_back(std::make_shared<const Sharing>(from, to));
    parameters_.emplace_back(sharings_.back()->spread(start));
    from = std::move(to);
  }
}

std::vector<Dense> SymmetricMlp::layers() const {
  std::vector<Dense> all;
  all.reserve(parameters_.size());
  for (std::size_t i = 0; i < parameters_.size(); ++i)
    all.push_back(sharings_[i]->dense(parameters_[i]));
  return all;
}

SymmetricMlp SymmetricMlp::clone() const {
  SymmetricMlp copy = *this;
  for (Tensor& parameter : copy.parameters_) parameter = Matrix(parameter.value());
  return copy;
}

}  // namespace learned_parkour
