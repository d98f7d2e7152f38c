// Runs a Schedule on one set of inputs, in double, with the reference evaluator's result.
// It allocates only when constructed, and copies share the program.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "neuralengine/eval/cpu.hpp"
#include "neuralengine/eval/schedule.hpp"

namespace neuralengine::detail {

class Ticker {
 public:
  explicit Ticker(const Schedule& schedule)
      : code_(std::make_shared<const Code>(schedule)),
        values_(schedule.inputs + schedule.steps.size()) {}

  /// To fill in before a run. They must be as the network declares them.
  [[nodiscard]] std::span<double> inputs() { return {values_.data(), code_->inputs}; }
  [[nodiscard]] std::span<const double> inputs() const { return {values_.data(), code_->inputs}; }

  [[nodiscard]] float output(std::size_t index) const {
    return static_cast<float>(values_[code_->outputs[index]]);
  }

  void run() {
    std::size_t value = code_->inputs;
    double* const values = values_.data();
    for (const Run& run : code_->runs)
      dispatch(run, values, value,
               std::make_integer_sequence<std::uint32_t, 2 * most_unrolled + 2>());
  }

 private:
  static constexpr std::uint32_t most_unrolled = 8;

  /// Steps of one shape. Each run has its own pointers, so that none waits for the one before.
  struct Run {
    const double* numbers;  // of each step: the bias, the weights, and any cap
    const std::uint32_t* sources;
    double floor;
    std::uint32_t last_value;  // one past
    std::uint32_t link_count;
    std::uint32_t loop;  // twice the links, or 0 if they are too many to unroll; plus 1 if capped
  };

  struct Code {
    explicit Code(const Schedule& schedule) : inputs(schedule.inputs), outputs(schedule.outputs) {
      // The runs point into these, so they must never move.
      numbers.reserve(schedule.links.size() + 2 * schedule.steps.size());
      sources.reserve(schedule.links.size());
      const Link* link = schedule.links.data();
      std::uint32_t value = schedule.inputs;
      for (const auto& [bias, floor, cap, link_count] : schedule.steps) {
        const std::uint32_t loop =
            (link_count <= most_unrolled ? 2 * link_count : 0) + (cap < huge ? 1 : 0);
        if (runs.empty() || runs.back().floor != floor || runs.back().link_count != link_count ||
            runs.back().loop != loop) {
          runs.push_back({numbers.data() + numbers.size(), sources.data() + sources.size(), floor,
                          0, link_count, loop});
        }
        runs.back().last_value = ++value;
        numbers.push_back(bias);
        for (std::uint32_t i = 0; i < link_count; ++i, ++link) {
          numbers.push_back(link->weight);
          sources.push_back(link->source);
        }
        if (cap < huge) numbers.push_back(cap);
      }
    }

    std::size_t inputs;
    std::vector<std::uint32_t> outputs;
    std::vector<Run> runs;
    std::vector<double> numbers;
    std::vector<std::uint32_t> sources;
  };

  // The compiler makes one jump table of this.
  template <std::uint32_t... Loop>
  NEURALENGINE_INLINE static void dispatch(
      const Run& run, double* values, std::size_t& value,
      std::integer_sequence<std::uint32_t, Loop...> /*loops*/) {
    const std::uint32_t loop = run.loop;
    static_cast<void>(
        ((loop == Loop && (evaluate < Loop / 2, Loop % 2 == 1 > (run, values, value), true)) ||
         ...));
  }

  template <std::size_t Links, bool IsCapped>
  NEURALENGINE_INLINE static void evaluate(const Run& run, double* values, std::size_t& value) {
    const std::size_t links = Links == 0 ? run.link_count : Links;
    const double* number = run.numbers;
    const std::uint32_t* source = run.sources;
    const double floor = run.floor;
    const std::size_t last = run.last_value;
    do {
      double sum = *number++;
      if constexpr (Links == 0) {
        for (std::size_t i = 0; i < links; ++i) sum += number[i] * values[source[i]];
      } else {
        NEURALENGINE_UNROLL
        for (std::size_t i = 0; i < Links; ++i) sum += number[i] * values[source[i]];
      }
      number += links;
      source += links;
      if constexpr (IsCapped) sum = smaller(sum, *number++);
      values[value] = larger(sum, floor);
    } while (++value != last);
  }

  std::shared_ptr<const Code> code_;
  std::vector<double> values_;
};

}  // namespace neuralengine::detail
