// Arithmetic whose true result may lie between steps. Each call names the step of its result, which
// is a power of two, and says how far from the truth it may be.
#pragma once

#include <cstdint>
#include <numbers>

#include "neuralengine/authoring/circuits.hpp"

namespace neuralengine {

/// Where a value between two steps goes.
enum class Rounding : std::uint8_t {
  nearest,     ///< To the nearer, and from halfway upward.
  down,        ///< To the lesser.
  up,          ///< To the greater.
  toward_zero  ///< To the one nearer 0, so that friction brings either direction to rest.
};

/// The step of a result, where a call gives none.
inline constexpr double default_step = 1.0 / 256;

/// Any real number, as the constant that is the nearest multiple of `step`.
Signal real(double value, double step = default_step, const Where& where = Where::current());

/// Exactly rounded, to a step that need not be a power of two. Two neurons for each bit of the
/// result.
Signal round_to(const Operand& x, double step, Rounding rounding = Rounding::nearest);

/// x times any real number, rounded. It is exact if the factor is a fraction such as 0.55 that is
/// small enough to fit float32 beside x, and otherwise off by under 1/256 of a step before
/// rounding.
Signal times(const Operand& x, double factor, double step = default_step,
             Rounding rounding = Rounding::nearest);

/// a / b, exactly rounded; 0 where b is 0. About four neurons for each bit of the result.
Signal divide(const Operand& a, const Operand& b, double step = default_step,
              Rounding rounding = Rounding::nearest);

/// The square root, to the nearest step; 0 where x is negative. Four neurons for each bit of the
/// result.
Signal sqrt(const Operand& x, double step = default_step);

/// The unit of an angle, and the step of the result.
struct AngleOptions {
  double turn = 2 * std::numbers::pi;  ///< A whole turn: radians, unless you give 360 or 64.
  double step = default_step;          ///< From 1/16384 for a sine or a cosine.
};

///@{
/// To the nearest step if a turn is a whole number of the angle's steps, up to 1,024; and
/// otherwise within one step.
Signal sin(const Operand& angle, const AngleOptions& options = {});
Signal cos(const Operand& angle, const AngleOptions& options = {});
///@}

/// The angle from the x axis toward the y axis, within one step. It is from minus half a turn to
/// half a turn, and 0 at the origin. A turn may have up to 131,072 steps.
Signal atan2(const Operand& y, const Operand& x, const AngleOptions& options = {});

}  // namespace neuralengine
