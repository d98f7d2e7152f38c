// The benchmarks come in groups. compare.py gives the ratios among the members of each.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstring>
#include <string>

#include "neuralengine/neuralengine.hpp"
#include "neuralengine/stopwatch.hpp"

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

/// A frame is so short that a mean of many would take in the neighbours' work.
template <class Work>
void keep_least(benchmark::State& state, const Work& work) {
  double least = 1e9;
  while (state.KeepRunning()) {
    const Stopwatch watch;
    work();
    least = std::min(least, watch.seconds());
  }
  state.counters["least"] = least * 1e3;
}

/// The limit: no renderer can be faster than filling the buffer.
inline void time_fill(benchmark::State& state, int width, int height) {
  Image image(width, height);
  int shade = 0;
  keep_least(state, [&] {
    std::memset(image.view().pixels, ++shade, image.bytes().size());
    benchmark::ClobberMemory();
  });
}

void add_first_person_benchmarks();
void add_frame_benchmarks();
void add_small_frame_benchmarks();
void add_tick_benchmarks();
void add_growth_benchmarks();
void add_box_benchmarks();
void add_question_benchmarks();

}  // namespace neuralengine::bench
