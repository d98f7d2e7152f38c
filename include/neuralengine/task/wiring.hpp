// Wires a task to its game's rules, inside a Composer.
#pragma once

#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

#include "neuralengine/task/check.hpp"
#include "neuralengine/task/composer.hpp"
#include "neuralengine/task/default_task.hpp"

namespace neuralengine::detail {

/// With n actions, *move* a is the first tick of action a, move n + a is a later tick of it, and
/// move 2n holds nothing. No author can give a state the name of this input.
inline Input move_input(const GameTask& task) {
  const auto idle = static_cast<float>(2 * task.actions.size());
  return {"task move", 0, idle, 1, idle};
}

inline Input seed_input(const GameTask& task) {
  return {"task seed", 0, static_cast<float>(task.seed_count() - 1), 1};
}

/// The network from a move to each control: its value in move 0, and a step for each change.
inline Network controls_of_moves(const GameTask& task, const GameDeclaration& game) {
  const std::size_t count = task.actions.size();
  // With one tick a step, no later tick is asked for, and repeating the last action takes no step.
  const auto value_in = [&](std::size_t move, const Input& control) {
    if (move == 2 * count) return control.initial;
    const bool is_later = move >= count;
    const TaskAction& action =
        task.actions[is_later && task.ticks_per_step == 1 ? count - 1 : move % count];
    const auto held = std::ranges::find(action, control.name, &HeldValue::name);
    return held == action.end() || (is_later && held->is_tap) ? control.initial : held->value;
  };
  NetworkSpec spec;
  spec.inputs = {move_input(task)};
  const auto add_neuron = [&](float bias, const std::vector<Weight>& weights) {
    spec.neurons.add(bias, weights);
    return static_cast<std::uint32_t>(spec.neurons.size());
  };
  std::vector<std::uint32_t> reached = {0};  // whether the move is at least each
  for (std::size_t move = 1; move <= 2 * count; ++move)
    reached.push_back(add_neuron(1, {{add_neuron(static_cast<float>(move), {{0, -1}}), -1}}));
  for (const Input& control : game.controls()) {
    const float first = value_in(0, control);
    float least = first;
    float most = first;
    std::vector<Weight> rises;
    for (std::size_t move = 1; move <= 2 * count; ++move) {
      const float value = value_in(move, control);
      const float before = value_in(move - 1, control);
      if (value != before) rises.push_back({reached[move], value - before});
      least = smaller(least, value);
      most = larger(most, value);
    }
    spec.output_names.push_back(control.name);
    if (rises.empty() || step_of(control.step) < finest_step || control.step == 0) {
      spec.outputs.add(first, rises);
      continue;
    }
    // The clamp changes nothing, and lets the check see the control's range.
    for (Weight& rise : rises) rise.coefficient = -rise.coefficient;
    const std::uint32_t held = add_neuron(most - least, {{add_neuron(most - first, rises), -1}});
    spec.outputs.add(least, std::array{Weight{held, 1}});
  }
  return unchecked_network(std::move(spec));
}

/// Values go by the game's own names, and the task's outputs by theirs. The task must fit the game.
class TaskWiring {
 public:
  using Value = Composer::Value;
  using Values = Composer::Values;

  TaskWiring(const Cartridge& game, const GameTask& task, Composer& composer)
      : game_(game), task_(task), composer_(composer) {}

  /// The task's outputs whose names start with one of these. `now` has the state, and any
  /// events and seed_input.
  Values ask(std::initializer_list<std::string_view> kinds, const Values& now,
             const Values& before = {}) {
    const auto feed = [&](const Input& input) {
      if (input.name == task_ports::seed) return now.at(seed_input(task_).name);
      const std::string name = input.name.substr(input.name.find('.') + 1);
      return (input.name.starts_with(task_ports::before) ? before : now).at(name);
    };
    return composer_.append(task_.network, "task", feed, [&](std::string_view output) {
      return std::ranges::any_of(kinds,
                                 [&](std::string_view kind) { return output.starts_with(kind); });
    });
  }

  /// Those of a move, with the buttons that the task presses in this state.
  Values controls(const Value& move, const Values& state) {
    Values controls = composer_.append(controls_of_moves(task_, game_), "task",
                                       [&](const Input&) { return move; });
    for (auto [name, press] : ask({task_ports::press}, state)) {
      Value& button = controls.at(name.substr(task_ports::press.size()));
      const bool is_idle = button.bias == 0 && button.weights.empty();
      if (!is_idle) {  // R(1 - R(1 - a - b))
        Value neither = {1 - button.bias, {{composer_.neuron(press, "task"), -1}}};
        for (const auto [source, weight] : button.weights)
          neither.weights.push_back({source, -weight});
        press = {1, {{composer_.neuron(neither, "task"), -1}}};
      }
      button = {0, {{composer_.neuron(press, "task"), 1}}};
    }
    return controls;
  }

  /// The next state and the readouts.
  Values tick(const Values& state, const Values& controls) {
    return composer_.append(game_.rules(), "", [&](const Input& input) {
      return (game_.has_state(input.name) ? state : controls).at(input.name);
    });
  }

 private:
  const Cartridge& game_;
  const GameTask& task_;
  Composer& composer_;
};

}  // namespace neuralengine::detail
