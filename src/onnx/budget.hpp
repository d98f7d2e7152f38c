// What one import may take. A few bytes of ONNX can ask for any amount of work, so both time and
// memory are allowed in proportion to the files read. Going over throws an Error.
#pragma once

#include <algorithm>
#include <cstdint>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::detail::importing {

class Budget {
 public:
  void allow_for_file(std::uint64_t bytes) { bytes_ += bytes; }

  /// A step is about one multiplication and addition.
  void spend(std::uint64_t steps) {
    steps_ += steps;
    const std::uint64_t most = base_steps + steps_per_byte * bytes_;
    if (steps_ > most) throw too_much(most, " steps");
  }

  /// Throws unless this many more numbers could be held.
  void expect(std::uint64_t numbers) const {
    const std::uint64_t most =
        std::min<std::uint64_t>(base_numbers + numbers_per_byte * bytes_, 4 * limits::weights);
    if (held_ + numbers > most) throw too_much(most, " numbers");
  }

  void hold(std::uint64_t numbers) {
    expect(numbers);
    held_ += numbers;
  }

  void release(std::uint64_t numbers) { held_ -= numbers; }

 private:
  static constexpr std::uint64_t base_steps = 100'000'000;
  static constexpr std::uint64_t steps_per_byte = 64;
  static constexpr std::uint64_t base_numbers = 6'000'000;
  static constexpr std::uint64_t numbers_per_byte = 2;

  [[nodiscard]] Error too_much(std::uint64_t most, const char* unit) const {
    return make_error(ErrorCode::over_limit, "multiplying it out is over the limit of ", most, unit,
                      " for a model of ", bytes_, " bytes; if it has a fixed batch, make that 1");
  }

  std::uint64_t bytes_ = 0;
  std::uint64_t steps_ = 0;
  std::uint64_t held_ = 0;
};

}  // namespace neuralengine::detail::importing
