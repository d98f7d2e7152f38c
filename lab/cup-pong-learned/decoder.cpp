#include "decoder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace learned_pong {
namespace {

using namespace neuralengine::learning;

constexpr int hint_channels = 16;
constexpr int condition_width = 37;
constexpr int digest_width = 48;
constexpr int sketch_channels = 14;
constexpr Extent half = {64, 48};
constexpr Extent quarter = {32, 24};
constexpr Extent eighth = {16, 12};

/// The published camera.
std::array<float, 2> project(float x, float y, float z) {
  const float t = y / 100;
  return {std::lerp(128 * (0.08F + 0.26F * t), 128 * (0.92F - 0.26F * t), x / 60),
          96 * (0.90F - 0.62F * t) - 0.576F * z * (1 - 0.45F * t)};
}

/// Adds shape(squared distance) to a channel, within 8 pixels of a point.
template <class Shape>
void stamp(std::span<float> frame, int channel, std::array<float, 2> centre, const Shape& shape) {
  const auto [width, height] = Decoder::extent;
  const auto column = static_cast<int>(std::clamp(centre[0], -99.0F, 999.0F));
  const auto row = static_cast<int>(std::clamp(centre[1], -99.0F, 999.0F));
  for (int y = std::max(row - 8, 0); y < std::min(row + 9, height); ++y) {
    for (int x = std::max(column - 8, 0); x < std::min(column + 9, width); ++x) {
      const float dx = static_cast<float>(x) + 0.5F - centre[0];
      const float dy = static_cast<float>(y) + 0.5F - centre[1];
      frame[(y * width + x) * hint_channels + channel] += shape(dx * dx + dy * dy);
    }
  }
}

std::array<float, 2> reticle_pixel(const Matrix& fit, const State& state) {
  const auto step =
      static_cast<int>(std::lround(std::clamp(state.power, 0.0F, 1.0F) * Decoder::power_steps));
  const std::array terms = Decoder::reticle_terms(state.aim);
  const auto along = [&](int axis) {
    return std::inner_product(terms.begin(), terms.end(), fit.row(2 * step + axis).begin(), 0.0F);
  };
  return project(std::clamp(along(0), 0.0F, 60.0F), std::min(along(1), 100.0F), rim_height);
}

/// What the HUD shows is given a digit at a time.
std::array<float, condition_width> condition_of(const State& state) {
  std::array<float, condition_width> all = {
      state.aim,
      2 * state.power - 1,
      state.ball[0] / 30 - 1,
      state.ball[1] / 50 - 1,
      state.ball[2] / 25 - 1,
      state.sunk && state.phase == Phase::result ? 1.0F : 0.0F};
  float* next = std::ranges::copy(state.cups, &all[6]).out;
  for (const auto& [value, count] : {std::pair{state.score, 7},
                                     {state.throws / 10, 4},
                                     {state.throws % 10, 10},
                                     {static_cast<int>(state.phase), 4}}) {
    next[std::clamp(value, 0, count - 1)] = 1;
    next += count;
  }
  return all;
}

}  // namespace

Decoder::Decoder(Rng rng)
    : reticle(Matrix(2 * (power_steps + 1), 4)),
      backdrop(Matrix(extent.pixels(), 3)),
      digest_(condition_width, digest_width, rng, 3),
      sketch_(digest_width, eighth.pixels() * sketch_channels, rng),
      to_half_(hint_channels, 24, {.stride = 2}, rng),
      to_quarter_(24, 32, {.stride = 2}, rng),
      to_eighth_(32, 32, {.stride = 2}, rng),
      at_eighth_(32 + sketch_channels, 64, {}, rng),
      at_quarter_(32, 32, {}, rng),
      from_eighth_(64, 4 * 32, rng, 2),
      from_quarter_(32, 4 * 24, rng, 2),
      at_half_(2 * 24, 48, rng, 2),
      to_colors_(48, 4 * 3, rng, 0.1F),
      eighth_film_(digest_width, 64),
      quarter_film_(digest_width, 32),
      half_film_(digest_width, 48) {
  to_colors_.bias.assign(Matrix(1, 4 * 3));
}

Matrix Decoder::hints(std::span<const State> states) const {
  Matrix all(static_cast<int>(states.size()) * extent.pixels(), hint_channels);
  const auto blob = [](float squared) { return 2 * std::exp(-squared / 10); };
  const auto disc = [](float squared) { return std::clamp(5 - std::sqrt(squared), 0.0F, 1.0F); };
  const auto ring = [](float squared) {
    const float off = std::sqrt(squared) - 2.4F;
    return 2 * std::exp(-off * off);
  };
  for (std::size_t i = 0; i < states.size(); ++i) {
    const State& state = states[i];
    const std::span<float> frame = all.values().subspan(i * extent.pixels() * hint_channels);
    if (state.phase != Phase::result || !state.sunk) {
      stamp(frame, 0, project(state.ball[0], state.ball[1], state.ball[2]), blob);
      stamp(frame, 1, project(state.ball[0], state.ball[1], 0), blob);
    }
    for (int cup = 0; cup < 6; ++cup) {
      if (state.cups[cup])
        stamp(frame, 2 + cup, project(cup_spots[cup][0], cup_spots[cup][1], rim_height / 2), disc);
    }
    if (state.phase == Phase::aim) stamp(frame, 8, reticle_pixel(reticle.value(), state), ring);
    for (int pixel = 0; pixel < extent.pixels(); ++pixel) {
      const auto [y, x] = std::div(pixel, extent.width);
      float* const channels = &frame[pixel * hint_channels];
      if (x >= 120 && x < 123 && y < 68)
        channels[8] -= std::clamp(static_cast<float>(y - 67) + 40 * state.power, 0.0F, 1.0F);
      channels[9 + static_cast<int>(state.phase)] = 0.25F;
      std::ranges::copy(backdrop.value().row(pixel), channels + 13);
    }
  }
  return all;
}

Tensor Decoder::operator()(std::span<const State> states) const {
  Matrix conditions;
  for (const State& state : states) conditions.add_row(condition_of(state));
  const Tensor digest = silu(digest_(conditions));
  const Tensor fine = silu(to_half_(hints(states), extent));
  const Tensor middling = silu(to_quarter_(fine, half));
  // A convolution cannot tell where it is, so the HUD starts from a sketch of the whole frame.
  Tensor x = join_columns(
      {silu(to_eighth_(middling, quarter)), reshape(sketch_(digest), sketch_channels)});
  x = silu(eighth_film_(at_eighth_(x, eighth), digest));
  x = middling + spread_channels(from_eighth_(x), eighth, 2);
  x = silu(quarter_film_(at_quarter_(x, quarter), digest));
  x = join_columns({fine, spread_channels(from_quarter_(x), quarter, 2)});
  x = silu(half_film_(at_half_(x), digest));
  return spread_channels(to_colors_(x), half, 2) + join_rows(Tensors(states.size(), backdrop));
}

Tensors Decoder::parameters() const {
  return parameters_of(digest_, sketch_, to_half_, to_quarter_, to_eighth_, at_eighth_, at_quarter_,
                       from_eighth_, from_quarter_, at_half_, to_colors_, eighth_film_,
                       quarter_film_, half_film_);
}

Tensors Decoder::state() const {
  Tensors all = parameters();
  all.insert(all.end(), {reticle, backdrop});
  return all;
}

}  // namespace learned_pong
