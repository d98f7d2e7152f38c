#include "task/draft.hpp"

#include <set>

#include "neuralengine/task/chunk.hpp"
#include "neuralengine/task/composer.hpp"

namespace neuralengine::detail {
namespace {

/// Such as "observe." for "observe.x", and "reward" for itself.
std::string kind_of(std::string_view port) {
  const std::size_t dot = port.find('.');
  return std::string(dot == std::string_view::npos ? port : port.substr(0, dot + 1));
}

Signal action_holding(const std::map<std::string, Signal>& wanted,
                      const std::vector<TaskAction>& actions, const GameDeclaration& game) {
  Signal chosen = 0;
  for (std::size_t i = actions.size(); i-- > 0;) {
    Bit fits = std::ranges::all_of(
        actions[i], [&](const HeldValue& held) { return wanted.contains(held.name); });
    for (const auto& [name, value] : wanted) {
      const Input& control =
          game.controls()[required(game.find_control(name),
                                   "Give the pilot a control of the task's actions.")
                              .index];
      const auto held = std::ranges::find(actions[i], name, &HeldValue::name);
      fits = fits && value == (held == actions[i].end() ? control.initial : held->value);
    }
    chosen = select(fits, i, chosen);
  }
  return known(chosen, {0, static_cast<double>(actions.size() - 1)});
}

}  // namespace

void replace_outputs(GameTask& task, const Network& parts, const std::vector<Input>& ranges,
                     const std::function<bool(std::string_view)>& is_dropped) {
  std::map<std::string, Input> by_name;  // A new seed takes the place of the old.
  for (const Network* network : {&parts, &std::as_const(task).network}) {
    for (const Input& input : network->inputs()) by_name.emplace(input.name, input);
  }
  std::vector<Input> inputs;
  inputs.reserve(by_name.size());
  for (const auto& [name, input] : by_name) inputs.push_back(input);
  Composer composer(NetworkKind::function, inputs);
  const auto feed = [&](const Input& input) {
    // An old pilot may read the seed, and is given the nearest that it knows.
    Composer::Value value = composer.inputs().at(input.name);
    if (input.max < by_name.at(input.name).max)
      value = {input.max,
               {{composer.neuron({input.max, {{value.weights[0].source, -1}}}, ""), -1}}};
    return value;
  };
  Composer::Values values = composer.append(task.network, "", feed, std::not_fn(is_dropped));
  values.merge(composer.append(parts, "", feed));
  std::erase_if(task.outputs, [&](const Input& output) { return is_dropped(output.name); });
  task.outputs.insert(task.outputs.end(), ranges.begin(), ranges.end());
  for (const Input& output : task.outputs) composer.output(output.name, values.at(output.name));
  task.network = required(std::move(composer).finish(), "Make the task smaller.");
}

Signal TaskDraft::state(std::string_view prefix, const std::string& name) {
  const auto found = std::ranges::find(states, name, &Input::name);
  if (found == states.end())
    refuse(unknown_name("state", name, states).message + ".", "Name one of those.");
  return function.input(
      {concat(prefix, name), found->min, found->max, found->step, found->initial});
}

std::string TaskDraft::name_of_state(const Signal& signal) const {
  const Form& form = *signal.form();
  if (form.graph == function.graph() && form.sum.bias == 0 && form.sum.edges.size() == 1 &&
      form.sum.edges[0].weight == 1) {
    const Node& node = form.graph->nodes()[form.sum.edges[0].source];
    if (const auto name = name_under(task_ports::state, node.name); name && node.is_input)
      return *name;
  }
  refuse(concat("this takes a state, not ", describe(signal), "."),
         "To observe any other signal, give it a name.");
}

Cartridge TaskDraft::applied_to(const Cartridge& cartridge) const {
  const Site site(where);
  GameTask task = required(task_of(cartridge), "Build the game again.");
  if (!actions.empty() || ticks_per_step) {
    // A length of step that the old actions did not call for was chosen, and stays.
    const std::uint32_t old_length = task.ticks_per_step;
    mark_taps(task, cartridge, std::nullopt);
    const bool keeps_length = !ticks_per_step && old_length != task.ticks_per_step;
    if (!actions.empty()) task.actions = actions;
    mark_taps(task, cartridge, keeps_length ? old_length : ticks_per_step);
  }
  task.time_limit = time_limit.value_or(task.time_limit);
  Function whole = function;
  if (!pilot.empty())
    whole.output(std::string(task_ports::pilot), action_holding(pilot, task.actions, cartridge));
  const std::vector<Input> ranges = whole.ranges();
  std::set<std::string> dropped;
  for (const Input& output : ranges) dropped.insert(kind_of(output.name));
  if (!actions.empty()) dropped.emplace(task_ports::pilot);
  if (seeds || dropped.contains(std::string(task_ports::start))) {
    dropped.emplace(task_ports::start);
    whole.input({std::string(task_ports::seed), 0, static_cast<float>(seeds.value_or(1) - 1), 1});
  }
  replace_outputs(task, whole.compile(), ranges,
                  [&](std::string_view output) { return dropped.contains(kind_of(output)); });
  return required(with_task(cartridge, task), "Mend the task.");
}

}  // namespace neuralengine::detail
