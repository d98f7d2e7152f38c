// Measures real time: a stretch of it, or the usual time of a piece of work.
#pragma once

#include <algorithm>
#include <chrono>
#include <utility>
#include <vector>

#include "neuralengine/model/result.hpp"

namespace neuralengine {

/// It starts when it is made, and never runs backwards.
class Stopwatch {
 public:
  /// Since the start, or the latest lap.
  [[nodiscard]] double seconds() const { return since(start_, std::chrono::steady_clock::now()); }

  /// The same, and it starts again.
  double lap() {
    const auto now = std::chrono::steady_clock::now();
    return since(std::exchange(start_, now), now);
  }

 private:
  using Time = std::chrono::steady_clock::time_point;

  static double since(Time start, Time end) {
    return std::chrono::duration<double>(end - start).count();
  }

  Time start_ = std::chrono::steady_clock::now();
};

/// The median seconds of `work()`, run for about `budget` seconds, and 5 to 2,000 times, after once
/// to warm up. `prepare()` comes before each run, and is not timed. Both return a Status.
template <class Prepare, class Work>
Result<double> median_seconds(double budget, const Prepare& prepare, const Work& work) {
  constexpr std::size_t fewest = 6;
  constexpr std::size_t most = 2'000;
  std::vector<double> samples;
  for (double spent = 0; samples.size() < fewest || (spent < budget && samples.size() < most);) {
    Status status = prepare();
    const Stopwatch watch;
    if (status) status = work();
    spent += samples.emplace_back(watch.seconds());
    if (!status) return status.error();
  }
  std::sort(samples.begin() + 1, samples.end());
  return samples[(samples.size() + 1) / 2];
}

}  // namespace neuralengine
