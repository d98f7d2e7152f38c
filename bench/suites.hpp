// The benchmarks come in groups. compare.py gives the ratios among the members of each.
#pragma once

#include <benchmark/benchmark.h>

#include <string>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::bench {

template <class Run>
void add(const std::string& group, const std::string& member, const Run& run) {
  benchmark::RegisterBenchmark((group + " | " + member).c_str(), run)
      ->Unit(benchmark::kMillisecond)
      ->UseRealTime();
}

inline Cartridge built(const std::string& name) {
  return *load_cartridge(NEURALENGINE_CARTRIDGES "/" + name + ".cart");
}

void add_frame_benchmarks();
void add_small_frame_benchmarks();
void add_tick_benchmarks();
void add_growth_benchmarks();
void add_box_benchmarks();

}  // namespace neuralengine::bench
