// Runs the benchmarks and prints a line for each group. Takes Google Benchmark's options; with
// --benchmark_repetitions it reports medians.
#include <algorithm>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include "suites.hpp"

namespace {

class RatioReporter : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override {
    PrintBasicContext(&GetErrorStream(), context);
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.repetitions == 1 || run.aggregate_name == "median")
        runs_.emplace(run.family_index, run);
    }
  }

  // In the order of registering, since repetitions may be interleaved.
  void Finalize() override {
    for (const auto& [index, run] : runs_) print(run);
  }

 private:
  void print(const Run& run) {
    const std::string& name = run.run_name.function_name;
    const std::size_t bar = name.find(" | ");
    const double time = run.GetAdjustedRealTime();
    const double bytes = run.counters.contains("bytes") ? run.counters.at("bytes").value : 0;
    const bool first = name.substr(0, bar) != group_;
    if (first) {
      group_ = name.substr(0, bar);
      first_time_ = time;
      first_bytes_ = bytes;
      std::printf("\n%s\n", group_.c_str());
    }
    std::printf("  %-14s %10.4f ms", name.substr(bar + 3).c_str(), time);
    if (!first) {
      std::printf("  %7.2fx %s", std::max(time / first_time_, first_time_ / time),
                  time < first_time_ ? "faster" : "slower");
    }
    if (bytes > 0) std::printf("  %.2f MB (%.1fx)", bytes / 1e6, bytes / first_bytes_);
    std::puts("");
  }

  std::map<std::int64_t, Run> runs_;
  std::string group_;
  double first_time_ = 0;
  double first_bytes_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  neuralengine::bench::add_frame_benchmarks();
  neuralengine::bench::add_growth_benchmarks();
  neuralengine::bench::add_box_benchmarks();
  RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
}
