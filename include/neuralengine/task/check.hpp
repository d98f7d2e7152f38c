// Whether a task fits a game: it names only what the game has, is declared for all that the game
// can give it, and gives the game only what that allows.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "neuralengine/eval/intervals.hpp"
#include "neuralengine/task/task.hpp"

namespace neuralengine {
namespace detail {

/// What an output may depend on, as bits.
inline constexpr std::uint8_t reads_state = 1, reads_tick = 2, reads_seed = 4;

/// The rest of a name that starts with the prefix.
inline std::optional<std::string> name_under(std::string_view prefix, std::string_view name) {
  if (!name.starts_with(prefix)) return std::nullopt;
  return std::string(name.substr(prefix.size()));
}

inline Status check_within(const Input& given, const Input& taken) {
  const bool keeps_steps =
      taken.step == 0 || given.step == taken.step || stays_on_lattice(interval_of(given), taken);
  if (given.min >= taken.min && given.max <= taken.max && keeps_steps) return {};
  return make_error("it can be ", given.allowed_text(), ", where only ", taken.allowed_text(),
                    " is allowed");
}

inline Status check_actions(const GameTask& task, const GameDeclaration& game) {
  if (task.actions.empty() || task.actions.size() > limits::actions)
    return make_error(ErrorCode::over_limit, "there can be 1 to ", limits::actions,
                      " actions, not ", task.actions.size());
  for (const TaskAction& action : task.actions) {
    for (const HeldValue& held : action) {
      const Result<ControlHandle> control = game.find_control(held.name);
      Status status =
          control ? game.controls()[control->index].check(held.value) : control.status();
      if (status && std::ranges::count(action, held.name, &HeldValue::name) > 1)
        status = make_error("it names ", quote(held.name), " twice");
      if (!status) return status.within(concat("the action ", quote(action_name(action))));
    }
  }
  return {};
}

/// What the input is, as one of the `reads_` bits.
inline Result<std::uint8_t> check_task_input(const Input& input, const GameDeclaration& game) {
  Status status = Error{"a task has no such input"};
  std::uint8_t kind = reads_tick;
  if (input.name == task_ports::seed) {
    kind = reads_seed;
    status = input.min == 0 && input.step == 1 && input.max < limits::seeds
                 ? Status()
                 : make_error("it must count from 0 to under ", limits::seeds);
  } else if (const auto name = name_under(task_ports::event, input.name)) {
    const Result<ReadoutHandle> readout = game.find_readout(*name);
    status = readout ? check_within({"", 0, 1, 1}, input) : readout.status();
    if (status && !game.readouts()[readout->index].is_event) status = Error{"it is not an event"};
  }
  for (const std::string_view prefix : {task_ports::state, task_ports::before}) {
    const auto name = name_under(prefix, input.name);
    if (!name) continue;
    const Result<StateHandle> state = game.find_state(*name);
    status = state ? check_within(game.states()[state->index], input) : state.status();
    if (prefix == task_ports::state) kind = reads_state;
  }
  return status ? Result(kind) : status.error().within(quote(input.name));
}

inline Status check_task_output(const Input& output, std::uint8_t reads, const GameTask& task,
                                const GameDeclaration& game) {
  if (output.name == task_ports::reward || output.name == task_ports::end) {
    if ((reads & reads_seed) != 0)
      return Error{"only the start and the pilot may depend on the seed"};
    return output.name == task_ports::end ? check_within(output, {"", 0, 1, 1}) : Status();
  }
  if (const auto name = name_under(task_ports::start, output.name)) {
    if ((reads & ~reads_seed) != 0) return Error{"a start may depend only on the seed"};
    const Result<StateHandle> state = game.find_state(*name);
    return state ? check_within(output, game.states()[state->index]) : state.status();
  }
  const unsigned may_read =
      output.name == task_ports::pilot ? reads_state | reads_seed : reads_state;
  if ((reads & ~may_read) != 0)
    return Error{"it may depend only on the state, and not on an event, a change or the seed"};
  if (const auto name = name_under(task_ports::press, output.name)) {
    const Result<ControlHandle> control = game.find_control(*name);
    if (control && !game.controls()[control->index].is_button()) return Error{"it is not a button"};
    return control ? check_within(output, {"", 0, 1, 1}) : control.status();
  }
  if (output.name == task_ports::pilot)
    return check_within(output, {"", 0, static_cast<float>(task.actions.size() - 1), 1});
  return output.name.starts_with(task_ports::observe) ? Status()
                                                      : Error{"a task has no such output"};
}

inline Status check_output_ranges(const GameTask& task) {
  if (!std::ranges::equal(task.outputs, task.network.output_names(), {}, &Input::name))
    return Error{"it must give a range for each output of its network, in order"};
  return check_inputs(task.outputs);
}

inline Status check_task_network(const GameTask& task, const GameDeclaration& game) {
  const Network& network = task.network;
  if (Status status = check_output_ranges(task); !status) return status;
  for (const std::string_view needed : {task_ports::reward, task_ports::end}) {
    if (!task.find_output(needed)) return make_error("it has no ", quote(needed));
  }
  std::vector<bool> is_read(network.value_count());
  for (std::size_t value = network.inputs().size(); value < is_read.size() + task.outputs.size();
       ++value) {
    for (const Weight& weight : network.sum_of(value).weights) is_read[weight.source] = true;
  }
  std::vector<std::uint8_t> reads(network.value_count() + task.outputs.size());
  for (std::size_t value = 0; value < reads.size(); ++value) {
    if (value < network.inputs().size()) {
      if (!is_read[value] && network.inputs()[value].name != task_ports::seed) continue;
      const Result<std::uint8_t> kind = check_task_input(network.inputs()[value], game);
      if (!kind) return kind.error();
      reads[value] = *kind;
      continue;
    }
    for (const Weight& weight : network.sum_of(value).weights) reads[value] |= reads[weight.source];
    if (value < network.value_count()) continue;
    const Input& output = task.outputs[value - network.value_count()];
    if (const Status status = check_task_output(output, reads[value], task, game); !status)
      return status.within(quote(output.name));
  }
  return {};
}

}  // namespace detail

/// Fails, and names the place, unless the task can be played on this game.
inline Status check_task(const GameTask& task, const GameDeclaration& game) {
  Status status = detail::check_actions(task, game);
  if (task.ticks_per_step < 1 || task.ticks_per_step > limits::step_ticks)
    status = make_error("a step is 1 to ", limits::step_ticks, " ticks, not ", task.ticks_per_step);
  if (task.time_limit > limits::steps)
    status = make_error("its time limit is over ", limits::steps, " steps");
  if (status) status = detail::check_task_network(task, game);
  return status.within("the task");
}

}  // namespace neuralengine
