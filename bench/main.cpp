// Runs the benchmarks, with Google Benchmark's options. compare.py turns its report into ratios.
#include "suites.hpp"

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  neuralengine::bench::add_frame_benchmarks();
  neuralengine::bench::add_small_frame_benchmarks();
  neuralengine::bench::add_tick_benchmarks();
  neuralengine::bench::add_growth_benchmarks();
  neuralengine::bench::add_box_benchmarks();
  neuralengine::bench::add_first_person_benchmarks();
  neuralengine::bench::add_question_benchmarks();
  benchmark::RunSpecifiedBenchmarks();
}
