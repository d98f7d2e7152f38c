// Runs a Schedule on one set of inputs, in double, with the reference evaluator's result.
// It allocates only when constructed, and copies share the program.
#pragma once

#include <memory>
#include <span>
#include <vector>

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
    Cursor at = {code_->numbers.data(), code_->sources.data(), values_.data(),
                 values_.data() + code_->inputs};
    for (const Run& run : code_->runs) {
      run.is_capped ? dispatch<true>(run, at) : dispatch<false>(run, at);
    }
  }

 private:
  /// Steps of one shape.
  struct Run {
    double floor;
    std::uint32_t link_count;
    std::uint16_t step_count;
    bool is_capped;
  };

  struct Code {
    explicit Code(const Schedule& schedule) : inputs(schedule.inputs), outputs(schedule.outputs) {
      const Link* link = schedule.links.data();
      for (const auto& [bias, floor, cap, link_count] : schedule.steps) {
        const bool is_capped = cap < huge;
        if (runs.empty() || runs.back().floor != floor || runs.back().link_count != link_count ||
            runs.back().is_capped != is_capped || runs.back().step_count == UINT16_MAX) {
          runs.push_back({floor, link_count, 0, is_capped});
        }
        ++runs.back().step_count;
        numbers.push_back(bias);
        for (std::uint32_t i = 0; i < link_count; ++i, ++link) {
          numbers.push_back(link->weight);
          sources.push_back(link->source);
        }
        if (is_capped) numbers.push_back(cap);
      }
    }

    std::size_t inputs;
    std::vector<std::uint32_t> outputs;
    std::vector<Run> runs;
    std::vector<double> numbers;  // of each step: the bias, the weights, and any cap
    std::vector<std::uint32_t> sources;
  };

  struct Cursor {
    const double* number;
    const std::uint32_t* source;
    const double* values;
    double* value;
  };

  static constexpr std::size_t any_length = 0;

  template <bool IsCapped>
  NEURALENGINE_INLINE static void dispatch(const Run& run, Cursor& at) {
    switch (run.link_count) {
      case 1:
        return evaluate<1, IsCapped>(run, at);
      case 2:
        return evaluate<2, IsCapped>(run, at);
      case 3:
        return evaluate<3, IsCapped>(run, at);
      case 4:
        return evaluate<4, IsCapped>(run, at);
      case 5:
        return evaluate<5, IsCapped>(run, at);
      case 6:
        return evaluate<6, IsCapped>(run, at);
      case 7:
        return evaluate<7, IsCapped>(run, at);
      case 8:
        return evaluate<8, IsCapped>(run, at);
      default:
        return evaluate<any_length, IsCapped>(run, at);
    }
  }

  template <std::size_t Links, bool IsCapped>
  NEURALENGINE_INLINE static void evaluate(const Run& run, Cursor& at) {
    const std::size_t links = Links == any_length ? run.link_count : Links;
    const double floor = run.floor;
    const double* const end = at.value + run.step_count;
    do {
      double sum = *at.number++;
      NEURALENGINE_UNROLL
      for (std::size_t i = 0; i < links; ++i) sum += at.number[i] * at.values[at.source[i]];
      at.number += links;
      at.source += links;
      if constexpr (IsCapped) sum = smaller(sum, *at.number++);
      *at.value++ = larger(sum, floor);
    } while (at.value != end);
  }

  std::shared_ptr<const Code> code_;
  std::vector<double> values_;
};

}  // namespace neuralengine::detail
