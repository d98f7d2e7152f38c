// Counts what operator new hands out, on every thread, from the meter's construction.
#pragma once

#include <cstddef>

namespace neuralengine::testing {

class HeapMeter {
 public:
  HeapMeter();

  [[nodiscard]] std::size_t allocations() const;
  /// The most that was held at once, above what was held at the start.
  [[nodiscard]] std::size_t peak_bytes() const;

 private:
  std::size_t allocations_at_start_;
  std::size_t bytes_at_start_;
};

}  // namespace neuralengine::testing
