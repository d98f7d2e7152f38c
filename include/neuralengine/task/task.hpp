// What an agent can do in a game, what it sees, and what it is paid for. See docs/tasks.md.
// A task is a few lists and one network, whose ports bind to a game by name.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "neuralengine/model/cartridge.hpp"

namespace neuralengine {

namespace limits {
inline constexpr std::size_t actions = 1'024;       ///< In one task.
inline constexpr std::uint32_t seeds = 65'536;      ///< In one task.
inline constexpr std::uint32_t step_ticks = 4'096;  ///< In one step of a task; also its frame skip.
inline constexpr std::uint32_t steps = 0x7FFF'FFFF;  ///< As a time limit.
}  // namespace limits

/// A control, and the value that an action gives it.
struct HeldValue {
  /// A button, by its name alone.
  HeldValue(const char* button) : name(button) {}
  /// Any control.
  HeldValue(std::string control, double held)
      : name(std::move(control)), value(static_cast<float>(held)) {}

  std::string name;     ///< Of one of the game's controls.
  float value = 1;      ///< One that the control allows.
  bool is_tap = false;  ///< It is let go after the first tick of a step.
};

/// One of an agent's choices: the controls that it holds. The rest are at rest.
using TaskAction = std::vector<HeldValue>;

/// The names of the ports of a task's network. Those that end in a dot are followed by a name.
namespace task_ports {
inline constexpr std::string_view state = "state.";      ///< An input: a state, after the tick.
inline constexpr std::string_view before = "before.";    ///< An input: a state, before the tick.
inline constexpr std::string_view event = "event.";      ///< An input: an event of the tick.
inline constexpr std::string_view seed = "seed";         ///< An input: the episode's number.
inline constexpr std::string_view reward = "reward";     ///< An output: the tick's pay.
inline constexpr std::string_view end = "end";           ///< An output: 1 if the episode is over.
inline constexpr std::string_view observe = "observe.";  ///< An output: what the agent sees.
inline constexpr std::string_view start = "start.";      ///< An output: a state's first value.
inline constexpr std::string_view press = "press.";      ///< An output: a button to hold as well.
inline constexpr std::string_view pilot = "pilot";       ///< An output: the pilot's action.
}  // namespace task_ports

/// A game as a problem of reinforcement learning. check_task says whether one fits a game.
struct GameTask {
  std::vector<TaskAction> actions;   ///< An agent chooses one by its index.
  std::uint32_t ticks_per_step = 1;  ///< How many ticks an action lasts.
  std::uint32_t time_limit = 0;      ///< In steps; 0 if there is none.
  Network network;                   ///< A function whose ports are named as in task_ports.
  std::vector<Input> outputs;        ///< What each of that network's outputs can be.

  /// The index of the output of this name, if there is one.
  [[nodiscard]] std::optional<std::size_t> find_output(std::string_view name) const {
    const auto found = std::ranges::find(outputs, name, &Input::name);
    if (found == outputs.end()) return std::nullopt;
    return static_cast<std::size_t>(found - outputs.begin());
  }

  /// The outputs whose names start so, in order, and without that prefix.
  [[nodiscard]] std::vector<Input> outputs_under(std::string_view prefix) const {
    std::vector<Input> found;
    for (const Input& output : outputs) {
      if (output.name.starts_with(prefix)) found.emplace_back(output).name.erase(0, prefix.size());
    }
    return found;
  }

  /// The name and range of each number that an agent sees.
  [[nodiscard]] std::vector<Input> observation() const {
    return outputs_under(task_ports::observe);
  }

  /// How many different starts there are. They are numbered from 0.
  [[nodiscard]] std::uint32_t seed_count() const {
    const auto seed = std::ranges::find(network.inputs(), task_ports::seed, &Input::name);
    return seed == network.inputs().end() ? 1 : static_cast<std::uint32_t>(seed->max) + 1;
  }
};

/// As a line of an inputs file gives it, such as "steer=-1 fire"; "idle" if it holds nothing.
inline std::string action_name(const TaskAction& action) {
  if (action.empty()) return "idle";
  return strings::join(action.size(), " ", [&](std::size_t i) {
    const HeldValue& held = action[i];
    return held.value == 1 ? held.name : strings::concat(held.name, "=", held.value);
  });
}

/// Takes an observed value into -1..1, as (value - middle) * factor, which no compiler can fuse.
struct ObservationScale {
  float middle = 0;  ///< Of the value's range.
  float factor = 1;  ///< Rounded down, so that the ends of the range stay within -1..1.

  /// A value that is constant, or has no bound, is left as it is.
  static ObservationScale of(const Input& range) {
    if (!range.is_bounded() || range.min == range.max) return {};
    const float middle = range.min / 2 + range.max / 2;
    const float reach = detail::larger(range.max - middle, middle - range.min);
    const float factor = 1 / reach;
    return {middle, reach * factor > 1 ? std::nextafter(factor, 0.0F) : factor};
  }
};

}  // namespace neuralengine
