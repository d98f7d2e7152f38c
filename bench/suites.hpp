// The benchmarks come in groups. The report gives each member as a ratio to its group's first.
#pragma once

#include <benchmark/benchmark.h>

#include <string>

namespace neuralengine::bench {

template <class Run>
void add(const std::string& group, const std::string& member, const Run& run) {
  benchmark::RegisterBenchmark((group + " | " + member).c_str(), run)
      ->Unit(benchmark::kMillisecond)
      ->UseRealTime();
}

void add_frame_benchmarks();
void add_growth_benchmarks();
void add_box_benchmarks();

}  // namespace neuralengine::bench
