#include "trained/box_bounds.hpp"

#include <deque>

namespace neuralengine::detail {

BoxBounds::BoxBounds(const Network& network, std::vector<InputLattice> inputs)
    : network_(network),
      inputs_(std::move(inputs)),
      influences_(inputs_.size()),
      rests_(network.value_count() + network.outputs().size()),
      sums_(rests_.size()) {
  constexpr std::size_t most_products = 100'000'000;
  dimensions_ =
      smaller(inputs_.size(), most_products / (network.weight_count() + sums_.size() + 1));
  planes_.resize((sums_.size() - inputs_.size()) * dimensions_);
  for (std::size_t value = inputs_.size(); value < sums_.size(); ++value) {
    for (const auto [source, weight] : network.sum_of(value).weights) {
      if (source < inputs_.size()) influences_[source] += std::abs(weight * inputs_[source].unit);
    }
  }
}

InputBox BoxBounds::whole_box() const {
  InputBox box;
  for (const InputLattice& input : inputs_) box.push_back({0, input.steps});
  return box;
}

double BoxBounds::cost() const {
  return static_cast<double>((network_.weight_count() + sums_.size()) * (dimensions_ + 4));
}

std::span<double> BoxBounds::plane(std::size_t value) {
  return std::span(planes_).subspan((value - inputs_.size()) * dimensions_, dimensions_);
}

const std::vector<Range>& BoxBounds::bound(const InputBox& box) {
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    sums_[i] = box[i] * inputs_[i].unit + Range{inputs_[i].offset, inputs_[i].offset};
    const double middle = (sums_[i].min + sums_[i].max) / 2;
    rests_[i] = i < dimensions_ ? Range{middle, middle} : sums_[i];
  }
  for (std::size_t value = inputs_.size(); value < sums_.size(); ++value) {
    const Sum sum = network_.sum_of(value);
    const std::span<double> slopes = plane(value);
    std::ranges::fill(slopes, 0.0);
    Range rest = {sum.bias, sum.bias};
    Range plain = rest;
    for (const auto [source, weight] : sum.weights) {
      rest = rest + rests_[source] * weight;
      if (source < inputs_.size()) {
        plain = plain + sums_[source] * weight;
        if (source < dimensions_)
          slopes[source] += weight * inputs_[source].unit * box[source].width() / 2;
      } else if (sums_[source].max > 0) {
        plain = plain + Range{larger(sums_[source].min, 0.0), sums_[source].max} * weight;
        const std::span<const double> read = plane(source);
        for (std::size_t i = 0; i < dimensions_; ++i) slopes[i] += weight * read[i];
      }
    }
    double tilt = 0;
    for (const double slope : slopes) tilt += std::abs(slope);
    sums_[value] = {clamped(larger(plain.min, rest.min - tilt), -huge, huge),
                    clamped(smaller(plain.max, rest.max + tilt), -huge, huge)};
    const auto [low, high] = sums_[value];
    rests_[value] = rest;
    if (value >= network_.value_count() || low >= 0) continue;
    // Over low..high, R(z) lies between share * z and the chord, which is parallel to it.
    const double share = high <= 0 ? 0 : high / (high - low);
    for (double& slope : slopes) slope *= share;
    rests_[value] = rest * share + Range{0, -low * share};
  }
  return sums_;
}

InputPoint BoxBounds::corner(const InputBox& box, std::size_t value, bool rising) const {
  InputPoint point;
  for (std::size_t i = 0; i < box.size(); ++i) {
    const bool rises = i < dimensions_ && planes_[(value - inputs_.size()) * dimensions_ + i] > 0;
    point.push_back(rises == rising ? box[i].max : box[i].min);
  }
  return point;
}

std::optional<std::array<InputBox, 2>> BoxBounds::halves(const InputBox& box) const {
  std::optional<std::size_t> cut;
  const auto reach = [&](std::size_t input) { return influences_[input] * box[input].width(); };
  for (std::size_t input = 0; input < box.size(); ++input) {
    if (reach(input) > (cut ? reach(*cut) : 0)) cut = input;
  }
  if (!cut) return std::nullopt;
  std::array<InputBox, 2> parts = {box, box};
  parts[0][*cut].max = std::floor((box[*cut].min + box[*cut].max) / 2);
  parts[1][*cut].min = parts[0][*cut].max + 1;
  return parts;
}

std::vector<double> BoxBounds::ceilings() {
  const auto wanted = static_cast<std::size_t>(clamped(2e8 / cost(), 1.0, 4096.0));
  std::deque<InputBox> boxes = {whole_box()};
  for (std::size_t count = 1; count < wanted; ++count) {
    const auto parts = halves(boxes.front());
    if (!parts) break;
    boxes.pop_front();
    boxes.insert(boxes.end(), parts->begin(), parts->end());
  }
  std::vector<double> highest(sums_.size(), -huge);
  for (const InputBox& box : boxes) {
    bound(box);
    for (std::size_t i = 0; i < highest.size(); ++i) highest[i] = larger(highest[i], sums_[i].max);
  }
  return highest;
}

}  // namespace neuralengine::detail
