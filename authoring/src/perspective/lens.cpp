#include "perspective/lens.hpp"

#include <cmath>
#include <numbers>
#include <ranges>

namespace neuralengine::detail {
namespace {

constexpr double sine_step = 1.0 / 16'384;

/// Whether the first of them that is not 0 is above 0.
Signal leads_upward(std::span<const Wide> sums) {
  Signal upward = 0;
  for (const Wide& sum : std::views::reverse(sums)) upward = sum.above_zero_or(upward);
  return upward;
}

Signal samples_from_middle(const Signal& position, int size, double step) {
  return shared(floor(position / step) - std::floor(size / 2.0 / step));
}

}  // namespace

Wide value_of(const Digits& digits) {
  Wide value;
  for (const auto& [place, digit] : digits) value = value + Wide(digit) * place;
  return value;
}

Signal all_of(std::span<const Signal> bits) {
  std::vector<Scaled> parts = {{1.0 - static_cast<double>(bits.size())}};
  // One that intervals take to be above 1 would make up for another that is 0.
  for (const Signal& bit : bits)
    parts.push_back({bit.form()->parts.range.max > 1 ? bounded(known(bit, {0, 1})) : bit});
  return neuron(combine(parts), 1);
}

Lens::Lens(const Stage& stage, const Perspective& camera)
    : eye_{shared(camera.eye.x), shared(camera.eye.y), shared(camera.eye.z)} {
  const Canvas& canvas = stage.game.picture().canvas;
  u_ = samples_from_middle(stage.pixel.x, canvas.width, canvas.step);
  v_ = -samples_from_middle(stage.pixel.y, canvas.height, canvas.step);
  span_ = u_.range().size() + v_.range().size();
  // A wide view stretches its edges, and so what rounding does there.
  scale_ = camera.field_of_view > 100 ? 2048 : 1024;
  const double half_width = canvas.width / 2.0 / canvas.step;
  focus_ =
      std::round(scale_ * half_width / std::tan(camera.field_of_view * std::numbers::pi / 360));

  heading_ = unit_at(camera.heading, {camera.turn, sine_step});
  const Vec2 pitch = unit_at(camera.pitch, {camera.turn, sine_step});
  const Wide cosine = shared(heading_.x);
  const Wide sine = shared(heading_.y);
  const Wide level = shared(pitch.x);
  const Wide climb = shared(pitch.y);
  // v counts upward, so the middle of a sample is at u + 1/2 and v - 1/2.
  const auto slopes = [this](const Wide& right, const Wide& up, const Wide& ahead) {
    const Wide a = (right * scale_).rounded(1);
    const Wide b = (up * scale_).rounded(1);
    const Wide c = Wide(ahead.rounded(sine_step)) * focus_ + (a - b) * 0.5;
    return Slopes{a, b, c.divided(1).first};
  };
  ray_ = {slopes(cosine, -sine.times(pitch.y), sine.times(pitch.x)), slopes({}, level, climb),
          slopes(sine, cosine.times(pitch.y), -cosine.times(pitch.x))};
  forward_slopes_ = slopes({}, -climb, level);
}

// A digit's products with u and v must leave room for the weights of an edge. The places are powers
// of one radix, since those weights are then often whole multiples of them.
Digits Lens::digits_of(Slopes slopes) const {
  const int bits = clamped(16 - std::ilogb(span_), 2, 6);
  const double radix = std::ldexp(1.0, bits);
  const double step = smaller(slopes[0].step(), smaller(slopes[1].step(), slopes[2].step()));
  const double most = larger(larger(slopes[0].range().size(), slopes[1].range().size()),
                             slopes[2].range().size() / span_ / 2);
  Digits digits;
  if (most == 0) return digits;
  for (double place = step; place > 0;) {
    const double next = std::pow(radix, std::floor(std::logb(place) / bits) + 1);
    const bool is_last = most <= 1.25 * radix * place;
    std::array<Signal, 3> digit;
    for (std::size_t i = 0; i < digit.size(); ++i) {
      if (is_last) {
        digit[i] = shared((slopes[i] * (1 / place)).signal());
      } else {
        std::tie(slopes[i], digit[i]) = (slopes[i] * (1 / place)).divided(next / place);
        slopes[i] = slopes[i] * place;
      }
    }
    digits[place] = shared(shared(digit[0]) * u_ + shared(digit[1]) * v_ + digit[2]);
    place = is_last ? 0 : next;
  }
  return digits;
}

const Digits& Lens::along(const Normal& normal) {
  if (const auto found = along_.find(normal); found != along_.end()) return found->second;
  Digits digits;
  if (normal < Normal{}) {
    for (const auto& [place, digit] : along(opposite(normal))) digits[place] = -digit;
  } else {
    Slopes slopes;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (std::size_t i = 0; i < slopes.size(); ++i)
        slopes[i] = slopes[i] + ray_[axis][i] * normal[axis];
    }
    digits = digits_of(slopes);
  }
  return along_[normal] = digits;
}

const Digits& Lens::forward() {
  if (forward_.empty()) forward_ = digits_of(forward_slopes_);
  return forward_;
}

Wide Lens::rightward() const { return (Wide(u_) + Wide(0.5)) * scale_; }

std::array<Signal, 2> Lens::place_of(const Point3& point, double grain, double furthest) const {
  const Wide x = shared(point.x - eye_.x);
  const Wide z = shared(point.z - eye_.z);
  const auto& [cosine, sine] = heading_;
  // In two halves, since the parts of a product are far larger than their sum.
  const auto placed = [&](const Wide& length) {
    const auto [coarse, fine] = length.divided(grain).first.divided(64 * grain);
    const double most = furthest + 32 * grain;
    return shared(
        known(shared(known(coarse.signal(), {-most, most})) + shared(fine), {-furthest, furthest}));
  };
  return {placed(x.times(cosine) + z.times(sine)), placed(x.times(sine) - z.times(cosine))};
}

Wide Lens::moment(std::size_t axis) {
  if (moment_[axis].empty()) {
    const std::vector<Signal> eye = parts_of(eye_);
    const std::size_t next = (axis + 1) % 3;
    const std::size_t last = (axis + 2) % 3;
    Slopes slopes;
    for (std::size_t i = 0; i < slopes.size(); ++i)
      slopes[i] = ray_[last][i].times(eye[next]) - ray_[next][i].times(eye[last]);
    moment_[axis] = digits_of(slopes);
  }
  return value_of(moment_[axis]);
}

Signal Lens::height(const Boundary& face) const {
  const auto [x, y, z] = face.normal;
  return combine({{eye_.x, 1.0 * x}, {eye_.y, 1.0 * y}, {eye_.z, 1.0 * z}, {face.offset, -1}});
}

// height(side) (face . d) - height(face) (side . d), in which the eye appears only through m.
Wide Lens::margin(const Boundary& face, const Boundary& side) {
  Wide sum = facing(face.normal).times(side.offset) - facing(side.normal).times(face.offset);
  const Normal weights = square_to(side.normal, face.normal);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (weights[axis] != 0) sum = sum + moment(axis) * weights[axis];
  }
  return sum;
}

// Whether leaning raises a margin that is 0. There the heights are in the ratio of the facings, so
// one answer serves all edges with these normals.
Signal Lens::lean(const Normal& face, const Normal& side) {
  const auto [found, is_new] = leans_.try_emplace({face, side});
  if (is_new) {
    std::array<Wide, 3> gains;
    for (std::size_t axis = 0; axis < 3; ++axis)
      gains[axis] = facing(side) * face[axis] - facing(face) * side[axis];
    found->second = leads_upward(gains);
  }
  return found->second;
}

// Turning either plane round, or swapping them, negates the margin. So one test serves them all.
Signal Lens::passes_within(const Boundary& face, const Boundary& side) {
  if (face.normal < Normal{}) return 1 - passes_within({opposite(face.normal), -face.offset}, side);
  if (side.normal < Normal{}) return 1 - passes_within(face, {opposite(side.normal), -side.offset});
  if (side.normal < face.normal) return 1 - passes_within(side, face);
  return margin(face, side).above_zero_or(lean(face.normal, side.normal));
}

Signal Lens::passes_within(const HalfSpace& face, const HalfSpace& side) {
  const auto [found, is_new] = edges_.try_emplace({face, side});
  if (is_new) found->second = passes_within(Boundary::of(face), Boundary::of(side));
  return found->second;
}

Signal Lens::leaves(const Normal& normal) {
  return value_of(along(normal)).above_zero_or(normal > Normal{});
}

Coordinate Lens::coordinate(const Boundary& face, std::size_t axis, const Signal& origin) {
  const Normal side = axis_normal(axis, -1);
  return {margin(face, {side, -origin}), facing(face.normal), lean(face.normal, side), {}};
}

}  // namespace neuralengine::detail
