// The task of a game that declares none, from the game's declaration alone.
#pragma once

#include <array>
#include <vector>

#include "neuralengine/task/task.hpp"

namespace neuralengine {
namespace detail {

/// The state in which ReLUBuilder::pressed remembers a button.
inline std::string memory_of_button(std::string_view button) { return concat(button, "_was_down"); }

/// Rules that wait for a button to go down would miss the second of two like actions. So such a
/// button is let go within a step, which then takes two ticks unless it is given more, or one.
inline void mark_taps(GameTask& task, const GameDeclaration& game,
                      std::optional<std::uint32_t> ticks) {
  task.ticks_per_step = ticks.value_or(1);
  for (TaskAction& action : task.actions) {
    for (HeldValue& held : action) {
      held.is_tap = ticks != 1 && game.has_state(memory_of_button(held.name));
      if (held.is_tap) task.ticks_per_step = ticks.value_or(2);
    }
  }
}

inline std::vector<TaskAction> default_actions(const GameDeclaration& game) {
  std::vector<TaskAction> actions = {{}};
  for (std::size_t i = 0; i < game.controls().size(); ++i) {
    const ControlInfo& info = game.manifest().controls[i];
    const Input& control = game.controls()[i];
    if (info.role != ControlRole::action || info.player != 1) continue;
    const float reach = control.is_bounded() ? Input::unbounded : 1;
    for (const float value : {control.nearest(-reach), control.nearest(reach)}) {
      if (value != control.initial) actions.push_back({{control.name, value}});
    }
  }
  return actions;
}

}  // namespace detail

/// An action is to do nothing, to hold one of the first player's buttons, or to turn one number to
/// an end of its range. The agent sees every state, and is paid the rise in any `score`. There is
/// one start, and only a limit of 10,000 steps ends an episode.
inline Result<GameTask> default_task(const GameDeclaration& game) {
  NetworkSpec spec;
  std::vector<Input> outputs;
  const auto add_output = [&](const Input& range, std::span<const Weight> weights) {
    outputs.push_back(range);
    spec.output_names.push_back(range.name);
    spec.outputs.add(0, weights);
  };
  for (Input state : game.states()) {
    const std::string name = state.name;
    state.name = strings::concat(task_ports::state, name);
    spec.inputs.push_back(state);
    state.name = strings::concat(task_ports::observe, name);
    add_output(state, std::array{Weight{static_cast<std::uint32_t>(outputs.size()), 1}});
  }
  std::vector<Weight> rise;
  if (const Result<StateHandle> score = game.find_state("score")) {
    rise = {{score->index, 1}, {static_cast<std::uint32_t>(spec.inputs.size()), -1}};
    spec.inputs.push_back(game.states()[score->index]);
    spec.inputs.back().name = strings::concat(task_ports::before, "score");
  }
  add_output({std::string(task_ports::reward)}, rise);
  add_output({std::string(task_ports::end), 0, 1, 1}, {});
  const Result<Network> network = Network::make(std::move(spec));
  if (!network) return network.error();
  GameTask task = {detail::default_actions(game), 1, 10'000, *network, std::move(outputs)};
  detail::mark_taps(task, game, std::nullopt);
  return task;
}

}  // namespace neuralengine
