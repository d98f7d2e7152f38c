// A network's input: its name and the values that it may take.
#pragma once

#include <cfloat>
#include <cmath>
#include <string>

#include "neuralengine/model/numbers.hpp"
#include "neuralengine/model/result.hpp"
#include "neuralengine/model/text.hpp"

namespace neuralengine {

/// The declaration of a state, a control or any other input: a range, and a lattice within it.
struct Input {
  /// As `max`, or negated as `min`, it means that there is no bound on that side.
  static constexpr float unbounded = FLT_MAX;

  std::string name;        ///< UTF-8, not empty, and unique among a network's inputs.
  float min = -unbounded;  ///< The least value, inclusive.
  float max = unbounded;   ///< The greatest value, inclusive.
  double step = 0;         ///< Values are multiples of this; 0 means continuous.
  float initial = 0;       ///< At the start, and for a control at rest. It must be allowed.

  /// Whether it is declared as 0..1 in steps of 1.
  [[nodiscard]] bool is_button() const { return min == 0 && max == 1 && step == 1; }

  /// Whether the value is finite, in the range, and a multiple of any step.
  [[nodiscard]] bool allows(float value) const {
    if (!detail::is_finite(value) || value < min || value > max) return false;
    return step == 0 || static_cast<float>(std::floor(value / step + 0.5) * step) == value;
  }

  /// The allowed value nearest to any finite one.
  [[nodiscard]] float nearest(double value) const {
    value = detail::clamped<double>(value, min, max);
    if (step == 0) return static_cast<float>(value);
    const auto rounded = static_cast<float>(std::floor(value / step + 0.5) * step);
    return static_cast<float>(rounded + (rounded < min ? step : 0) - (rounded > max ? step : 0));
  }

  /// Whether it has a bound on both sides.
  [[nodiscard]] bool is_bounded() const { return min > -unbounded && max < unbounded; }

  /// Such as "0..9000 in steps of 1".
  [[nodiscard]] std::string allowed_text() const {
    std::string text = "any number";
    if (is_bounded()) {
      text = strings::concat(min, "..", max);
    } else if (min > -unbounded) {
      text = strings::concat(min, " or more");
    } else if (max < unbounded) {
      text = strings::concat(max, " or less");
    }
    return step == 0 ? text : strings::concat(text, " in steps of ", step);
  }

  /// As allows(), with a bad_value error that names the input and says what it takes.
  [[nodiscard]] Status check(float value) const {
    if (allows(value)) return {};
    return make_error(ErrorCode::bad_value, strings::quote(name), " cannot be ", value,
                      ": it takes ", allowed_text());
  }
};

}  // namespace neuralengine
