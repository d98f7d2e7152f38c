// A task while its block runs: the parts that have been declared so far.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "neuralengine/authoring/task.hpp"
#include "task/function.hpp"

namespace neuralengine::detail {

class TaskDraft {
 public:
  TaskDraft(std::vector<Input> game_states, std::vector<Readout> game_events, const Where& declared)
      : states(std::move(game_states)), events(std::move(game_events)), where(declared) {}

  /// Under a prefix of task_ports.
  Signal state(std::string_view prefix, const std::string& name);
  /// The state that a signal is.
  [[nodiscard]] std::string name_of_state(const Signal& signal) const;
  /// The cartridge, with these parts in place of its task's.
  [[nodiscard]] Cartridge applied_to(const Cartridge& cartridge) const;

  const std::vector<Input> states;
  const std::vector<Readout> events;
  const Where where;
  Function function;
  std::vector<TaskAction> actions;
  std::optional<std::uint32_t> ticks_per_step;
  std::optional<std::uint32_t> time_limit;
  std::optional<int> seeds;
  std::map<std::string, Signal> pilot;  // by control
};

/// `task`, with the outputs of `parts` in place of those that `is_dropped` picks.
void replace_outputs(GameTask& task, const Network& parts, const std::vector<Input>& ranges,
                     const std::function<bool(std::string_view)>& is_dropped);

}  // namespace neuralengine::detail
