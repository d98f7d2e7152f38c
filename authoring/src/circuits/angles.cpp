// Sines, cosines and arc tangents. Each folds its argument into one stretch of the curve, and reads
// that from a table: entry by entry if it is short, and otherwise by straight pieces.
#include "circuits/arithmetic.hpp"
#include "neuralengine/authoring/vectors.hpp"

namespace neuralengine {
namespace {

using detail::known;
using detail::Site;

constexpr double pi = std::numbers::pi;

/// The work is done in so many parts of the result's step.
constexpr double parts_of_a_step = 16;

void check_turn(double turn) {
  if (detail::is_finite(turn) && turn > 0) return;
  detail::refuse(strings::concat("a turn is ", turn, "."), "Give a positive one, such as 360.");
}

/// curve(x / end), for a whole x in 0..end, which is a power of two. The curve rises from 0, and
/// its second derivative is at most `bend`. The result is whole, and within 4 of it.
Signal along_curve(const Signal& x, double end, const std::function<double(double)>& curve,
                   double bend) {
  const double pieces = detail::smaller(detail::power_of_two_from(std::sqrt(bend / 16 + 1)), end);
  const double length = end / pieces;
  std::vector<double> heights;
  std::vector<double> rises;
  for (int piece = 0; piece <= pieces; ++piece) {
    heights.push_back(std::round(curve(piece / pieces)));
    rises.push_back(piece < pieces ? std::round(curve((piece + 1) / pieces)) - heights.back() : 0);
  }
  const Signal piece = floor_div(x, length);
  const Signal gained = detail::shared(lookup(rises, piece)) * detail::shared(mod(x, length));
  return known(detail::shared(lookup(heights, piece)) + round_div(detail::shared(gained), length),
               {0, heights.back()});
}

/// The sine of so many of the `turn` whole units of a turn, given that of the first quarter.
Signal unfolded(const Signal& units, double turn,
                const std::function<Signal(const Signal&)>& first_quarter) {
  const Signal within = detail::shared(mod(units, turn));
  const Bit is_negative = within >= turn / 2;
  const Signal half = known(within - turn / 2 * is_negative, {0, turn / 2});
  const Signal size =
      detail::shared(first_quarter(known(minimum(half, turn / 2 - half), {0, turn / 4})));
  return select(is_negative, -size, size);
}

/// The angle times `scale`, to the nearest whole number, and less some whole periods.
Signal phase_of(const Signal& angle, double scale, double period) {
  if (angle.range().size() * scale <= 4 * period) return times(angle, scale, 1);
  const auto [wholes, fractions] =
      detail::multiples_by_bits(angle / angle.step(), scale * angle.step(), period);
  return detail::shared(wholes + round_to(fractions, 1));
}

Signal sine_of(const Operand& angle, double quarters_ahead, const AngleOptions& options) {
  const Site site(angle.where);
  const double step = options.step;
  detail::check_step(step, 1.0 / 16'384);
  check_turn(options.turn);
  const auto sine = [](double turns) { return std::sin(2 * pi * turns); };
  const auto at = [&](double value) { return sine(value / options.turn + quarters_ahead / 4); };
  const double units = options.turn / angle.step();
  if (angle.range().width() / angle.step() <= 32) return tabulate(angle, at, step);
  if (units == std::floor(units) && units <= 1024) {
    if (std::fmod(units, 4) != 0) return tabulate(mod(angle, options.turn), at, step);
    return unfolded(angle / angle.step() + quarters_ahead * units / 4, units, [&](const Signal& x) {
      return tabulate(x, [&](double unit) { return sine(unit / units); }, step);
    });
  }
  const double turn = 32 / detail::smaller(step, 1.0);
  const double top = parts_of_a_step / step;
  return unfolded(phase_of(angle, turn / options.turn, turn) + quarters_ahead * turn / 4, turn,
                  [&](const Signal& x) {
                    const Signal fine = along_curve(
                        x, turn / 4, [&](double share) { return top * sine(share / 4); },
                        top * pi * pi / 4);
                    return round_div(fine, parts_of_a_step) * step;
                  });
}

}  // namespace

Signal sin(const Operand& angle, const AngleOptions& options) { return sine_of(angle, 0, options); }
Signal cos(const Operand& angle, const AngleOptions& options) { return sine_of(angle, 1, options); }

Vec2 unit_at(const Operand& angle, const AngleOptions& options) {
  return {cos(angle, options), sin(angle, options)};
}

Signal atan2(const Operand& y, const Operand& x, const AngleOptions& options) {
  const Site site(y.where);
  detail::check_step(options.step);
  check_turn(options.turn);
  const double steps = options.turn / options.step;
  if (steps > 0x1p17) {
    detail::refuse(
        strings::concat("a turn would have ", std::ceil(steps),
                        " steps, over the limit of 131072."),
        strings::concat("Give it .step = ",
                        detail::step_code(detail::power_of_two_from(options.turn / 0x1p17)), "."));
  }
  const double unit = detail::smaller(x.step(), y.step());
  if (x.range().size() == 0 && y.range().size() == 0) return 0;
  const Signal across = abs(x) / unit;
  const Signal down = abs(y) / unit;
  const double end = detail::power_of_two_from(detail::larger(steps, 2.0));
  const Signal slope = detail::quotient_of(minimum(across, down), maximum(maximum(across, down), 1),
                                           std::ilogb(end), end)
                           .whole;
  const double turn = steps * parts_of_a_step;
  const double radian = turn / (2 * pi);
  Signal angle =
      along_curve(slope, end, [&](double t) { return radian * std::atan(t); }, 0.65 * radian);
  angle = detail::shared(select(down > across, std::round(turn / 4) - angle, angle));
  angle = detail::shared(select(x < 0, std::round(turn / 2) - angle, angle));
  const Signal size = round_div(angle, parts_of_a_step) * options.step;
  return select(y < 0, -size, size);
}

}  // namespace neuralengine
