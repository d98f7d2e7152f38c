// The part of the DSL that a task needs. No line of this file is to be blamed for a user's mistake,
// so every call is given no place.
#include "common.hpp"
#include "neuralengine/authoring/circuits.hpp"
#include "neuralengine/authoring/maths.hpp"
#include "neuralengine/authoring/task.hpp"

namespace neuralengine::python {
namespace {

constexpr Where nowhere;

Operand placeless(const Signal& value) { return {value, nowhere}; }
Condition is_true(const Signal& value) { return {placeless(value) != 0, nowhere}; }

template <class Operation>
void bind_binary(nb::class_<Signal>& signal, const char* name, Operation operation) {
  signal.def(
      name,
      [operation](const Signal& a, const Signal& b) -> Signal {
        return operation(placeless(a), placeless(b));
      },
      "other"_a);
}

void bind_signal(nb::module_& module) {
  nb::class_<Signal> signal(module, "Signal");
  signal
      .def(
          "__init__", [](Signal* self, double value) { new (self) Signal(value, nowhere); },
          "value"_a)
      .def_prop_ro("step", &Signal::step)
      .def_prop_ro("range", [](const Signal& x) { return std::pair(x.range().min, x.range().max); })
      .def(
          "times",
          [](const Signal& x, double factor, double step) {
            return times(placeless(x), factor, step);
          },
          "factor"_a, "step"_a)
      .def(
          "floor_div",
          [](const Signal& x, double divisor) { return floor_div(placeless(x), divisor); },
          "divisor"_a)
      .def(
          "mod", [](const Signal& x, double divisor) { return mod(placeless(x), divisor); },
          "divisor"_a)
      .def(
          "select",
          [](const Signal& condition, const Signal& yes, const Signal& no) {
            return select(is_true(condition), placeless(yes), placeless(no));
          },
          "yes"_a, "no"_a);
  bind_binary(signal, "add", std::plus());
  bind_binary(signal, "subtract", std::minus());
  bind_binary(signal, "multiply", std::multiplies());
  bind_binary(signal, "less", std::less());
  bind_binary(signal, "at_most", std::less_equal());
  bind_binary(signal, "minimum", [](const Operand& a, const Operand& b) { return minimum(a, b); });
  bind_binary(signal, "maximum", [](const Operand& a, const Operand& b) { return maximum(a, b); });
}

using HeldValues = std::vector<std::pair<std::string, double>>;

void set_actions(TaskBuilder& task, const std::vector<HeldValues>& given) {
  std::vector<TaskAction> actions(given.size());
  for (std::size_t i = 0; i < given.size(); ++i) {
    for (const auto& [name, value] : given[i]) actions[i].emplace_back(name, value);
  }
  task.actions(actions);
}

}  // namespace

void bind_signals(nb::module_& module) {
  bind_signal(module);
  nb::class_<TaskBuilder>(module, "TaskBuilder")
      .def("actions", set_actions, "actions"_a)
      .def(
          "ticks_per_step",
          [](TaskBuilder& task, int ticks) { task.ticks_per_step(ticks, nowhere); }, "ticks"_a)
      .def(
          "time_limit", [](TaskBuilder& task, int steps) { task.time_limit(steps, nowhere); },
          "steps"_a)
      .def(
          "reward", [](TaskBuilder& task, const Signal& value) { task.reward(placeless(value)); },
          "value"_a)
      .def(
          "end", [](TaskBuilder& task, const Signal& value) { task.end(is_true(value)); },
          "value"_a)
      .def(
          "observe",
          [](TaskBuilder& task, const std::string& name, const Signal& value) {
            task.observe(name, placeless(value));
          },
          "name"_a, "value"_a)
      .def(
          "seed", [](TaskBuilder& task, int count) { return task.seed(count, nowhere); }, "count"_a)
      .def(
          "start",
          [](TaskBuilder& task, const std::string& name, const Signal& value) {
            task.start(placeless(task.state(name, nowhere)), placeless(value));
          },
          "name"_a, "value"_a)
      .def(
          "state",
          [](const TaskBuilder& task, const std::string& name) {
            return task.state(name, nowhere);
          },
          "name"_a)
      .def(
          "event",
          [](const TaskBuilder& task, const std::string& name) -> Signal {
            return task.event(name, nowhere);
          },
          "name"_a)
      .def(
          "change",
          [](const TaskBuilder& task, const Signal& value) {
            return task.change(placeless(value));
          },
          "value"_a);

  // By value, so that a signal's maker may outlive the call.
  module.def(
      "with_task",
      [](const Cartridge& game, const std::function<void(TaskBuilder)>& block) {
        return with_task(game, [&](TaskBuilder& task) { block(task); }, nowhere);
      },
      "game"_a, "block"_a);
  module.def(
      "with_policy",
      [](const Cartridge& game, const Network& policy, bool scaled, int frame_skip, int bits) {
        const PilotedGame piloted = with_policy(game, policy, {scaled, frame_skip, bits}, nowhere);
        return std::tuple(piloted.cartridge, piloted.choice, piloted.scores);
      },
      "game"_a, "policy"_a, "scaled"_a, "frame_skip"_a, "bits"_a, Unlocked());
}

}  // namespace neuralengine::python
