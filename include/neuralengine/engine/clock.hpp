// Turns elapsed time into whole ticks at 60 Hz, whatever the display's rate.
#pragma once

#include <cmath>
#include <cstdint>

#include "neuralengine/model/text.hpp"

namespace neuralengine {

/// Carries the fraction of a tick from call to call. It never reads the time itself.
class Clock {
 public:
  static constexpr int ticks_per_second = 60;  ///< At a speed of 1.
  static constexpr int most_catch_up = 8;      ///< The most ticks that one advance() gives.
  static constexpr double fastest = 4;         ///< The greatest speed that can be set.

  /// The ticks now due. Those past the catch-up limit are dropped, and counted.
  int advance(double seconds) {
    if (!detail::is_finite(seconds) || seconds <= 0) return 0;
    owed_ += detail::smaller(seconds, longest_seconds) * ticks_per_second * speed_;
    const double due = std::floor(owed_ + tolerance);
    owed_ -= due;
    const auto run = detail::smaller<double>(due, most_catch_up);
    dropped_ += static_cast<std::uint64_t>(due - run);
    return static_cast<int>(run);
  }

  /// As a multiple of real time. It refuses all but a speed above 0 and at most `fastest`.
  Status set_speed(double speed) {
    if (!detail::is_finite(speed) || speed <= 0 || speed > fastest) {
      return make_error(ErrorCode::bad_value, "the speed must be above 0 and at most ", fastest,
                        ", not ", speed);
    }
    speed_ = speed;
    return {};
  }

  /// As a multiple of real time; 1 until it is set.
  [[nodiscard]] double speed() const { return speed_; }
  /// How many ticks advance() has left out in all, so as not to fall behind.
  [[nodiscard]] std::uint64_t dropped_ticks() const { return dropped_; }

 private:
  // Frame times such as 1/144 are rounded; without this, 144 of them could fall short of a second.
  static constexpr double tolerance = 1e-3;
  static constexpr double longest_seconds = 1e9;

  double speed_ = 1;
  double owed_ = 0;
  std::uint64_t dropped_ = 0;
};

}  // namespace neuralengine
