// Tells standard error how far a long job has come. A short job says nothing.
#pragma once

#include <cstdint>
#include <cstdio>

#include "neuralengine/stopwatch.hpp"

namespace neuralengine {

/// Reports the count that is done and the time that is left, timed from its construction.
class Progress {
 public:
  /// `unit` must outlive it.
  Progress(std::uint64_t total, const char* unit, std::uint64_t done_before = 0)
      : total_(total), done_before_(done_before), unit_(unit) {}

  /// Says how many are done in all, including `done_before`. Call it freely: it prints only after
  /// the first second, and then at gaps of a second or more, which lengthen.
  void reach(std::uint64_t done) {
    const double seconds = watch_.seconds();
    if (seconds < next_report_ || done <= done_before_ || done >= total_) return;
    next_report_ = seconds + 1 + seconds / 10;
    const double left =
        seconds * static_cast<double>(total_ - done) / static_cast<double>(done - done_before_);
    std::fprintf(stderr, "%ju of %ju %s, about %.0f s left\n", std::uintmax_t{done},
                 std::uintmax_t{total_}, unit_, left);
  }

 private:
  std::uint64_t total_;
  std::uint64_t done_before_;
  const char* unit_;
  Stopwatch watch_;
  double next_report_ = 1;
};

}  // namespace neuralengine
