// Runs a network's Schedule on one set of inputs, in double, with the reference evaluator's result.
// It allocates only when constructed, and all tickers of a network share the program.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "neuralengine/eval/cpu.hpp"
#include "neuralengine/eval/schedule.hpp"

namespace neuralengine::detail {

inline constexpr std::uint32_t any_links = 0;  // for the loop that is not unrolled

/// Which of Ticker's loops runs steps of this shape.
constexpr std::uint32_t opcode(std::uint32_t links, bool is_capped) {
  constexpr std::uint32_t most_unrolled = 8;
  return 2 * (links <= most_unrolled ? links : any_links) + (is_capped ? 1 : 0);
}

class Ticker {
 public:
  explicit Ticker(const Network& network)
      : code_(derived<Code>(network)), values_(code_->value_count) {}

  /// To fill in before a run. They must be as the network declares them.
  [[nodiscard]] std::span<double> inputs() { return {values_.data(), code_->inputs}; }
  [[nodiscard]] std::span<const double> inputs() const { return {values_.data(), code_->inputs}; }

  /// Before it is rounded to float32.
  [[nodiscard]] double output(std::size_t index) const { return values_[code_->outputs[index]]; }

  void run() {
    std::size_t value = code_->inputs;
    double* const values = values_.data();
    for (const Run& run : code_->runs) dispatch(run, values, value);
  }

 private:
  /// Steps of one shape. Each run has its own pointers, so that none waits for the one before.
  struct Run {
    const double* numbers;  // of each step: the bias, the weights, and any cap
    const std::uint32_t* sources;
    double floor;
    std::uint32_t last_value;  // one past
    std::uint32_t link_count;
    std::uint32_t opcode;
  };

  struct Code {
    explicit Code(const Network& network) : Code(*derived<Schedule>(network)) {}
    explicit Code(const Schedule& schedule)
        : inputs(schedule.inputs),
          value_count(inputs + schedule.steps.size()),
          outputs(schedule.outputs) {
      // The runs point into these, so they must never move.
      numbers.reserve(schedule.links.size() + 2 * schedule.steps.size());
      sources.reserve(schedule.links.size());
      const Link* link = schedule.links.data();
      std::uint32_t value = schedule.inputs;
      for (const auto& [bias, floor, cap, link_count, sum] : schedule.steps) {
        const std::uint32_t loop = opcode(link_count, cap < huge);
        if (runs.empty() || runs.back().floor != floor || runs.back().link_count != link_count ||
            runs.back().opcode != loop) {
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
    std::size_t value_count;
    std::vector<std::uint32_t> outputs;
    std::vector<Run> runs;
    std::vector<double> numbers;
    std::vector<std::uint32_t> sources;
  };

  NEURALENGINE_INLINE static void dispatch(const Run& run, double* values, std::size_t& value) {
    switch (run.opcode) {
        // clang-format off
      case opcode(1, false): return evaluate<1, false>(run, values, value);
      case opcode(1, true): return evaluate<1, true>(run, values, value);
      case opcode(2, false): return evaluate<2, false>(run, values, value);
      case opcode(2, true): return evaluate<2, true>(run, values, value);
      case opcode(3, false): return evaluate<3, false>(run, values, value);
      case opcode(3, true): return evaluate<3, true>(run, values, value);
      case opcode(4, false): return evaluate<4, false>(run, values, value);
      case opcode(4, true): return evaluate<4, true>(run, values, value);
      case opcode(5, false): return evaluate<5, false>(run, values, value);
      case opcode(5, true): return evaluate<5, true>(run, values, value);
      case opcode(6, false): return evaluate<6, false>(run, values, value);
      case opcode(6, true): return evaluate<6, true>(run, values, value);
      case opcode(7, false): return evaluate<7, false>(run, values, value);
      case opcode(7, true): return evaluate<7, true>(run, values, value);
      case opcode(8, false): return evaluate<8, false>(run, values, value);
      case opcode(8, true): return evaluate<8, true>(run, values, value);
      case opcode(any_links, true): return evaluate<any_links, true>(run, values, value);
      default: return evaluate<any_links, false>(run, values, value);
        // clang-format on
    }
  }

  template <std::size_t Links, bool IsCapped>
  NEURALENGINE_INLINE static void evaluate(const Run& run, double* values, std::size_t& value) {
    const std::size_t links = Links == any_links ? run.link_count : Links;
    const double* number = run.numbers;
    const std::uint32_t* source = run.sources;
    const double floor = run.floor;
    const std::size_t last = run.last_value;
    do {
      double sum = *number++;
      if constexpr (Links == any_links) {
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
