#include "io/json_task.hpp"

#include "io/json_fields.hpp"

namespace neuralengine::detail::json {
namespace {

Document range_of(const Input& output) {
  Document json = declaration_of(output);
  json.erase("initial");
  return json;
}

Document held_of(const HeldValue& held) {
  return {{"name", held.name}, {"value", number(held.value)}, {"tap", held.is_tap}};
}

TaskAction action_in(const Json& json) {
  TaskAction action;
  each(json, "holds", [&](const Json& held) {
    const std::string name = field(held, "name", text_of);
    action.emplace_back(name, field_or(held, "value", 1.0F, float_of));
    action.back().is_tap = field_or(held, "tap", false, bool_of);
  });
  return action;
}

}  // namespace

Document stored_form_of(const GameTask& task) {
  return {{"network", task_json_name},
          {"ticksPerStep", task.ticks_per_step},
          {"timeLimit", task.time_limit},
          {"actions", list_of(task.actions,
                              [](const TaskAction& action) {
                                return Document{{"holds", list_of(action, held_of)}};
                              })},
          {"outputs", list_of(task.outputs, range_of)}};
}

Shape task_shape() {
  return {"task",
          0,
          {{"network"},
           defaulted("ticksPerStep"),
           defaulted("timeLimit"),
           {"actions", 1, {{"holds", 1, {{"name"}, defaulted("value"), defaulted("tap")}}}},
           {"outputs", 1, {{"name"}, defaulted("min"), defaulted("max"), defaulted("step")}}}};
}

GameTask task_in(const Json& json, const std::function<Network(const Json&)>& load) {
  GameTask task = {{}, 1, 0, field(json, "network", load), {}};
  task.ticks_per_step = field_or(json, "ticksPerStep", task.ticks_per_step, index_of);
  task.time_limit = field_or(json, "timeLimit", task.time_limit, index_of);
  each(json, "actions", [&](const Json& action) { task.actions.push_back(action_in(action)); });
  each(json, "outputs", [&](const Json& output) {
    const std::string name = field(output, "name", text_of);
    const float min = field_or(output, "min", -Input::unbounded, float_of);
    const float max = field_or(output, "max", Input::unbounded, float_of);
    task.outputs.push_back(output_range(name, min, max, field_or(output, "step", 0.0, double_of)));
  });
  if (const Status status = check_output_ranges(task); !status) throw Error(status.error());
  return task;
}

Document summary_of(const GameTask& task) {
  return {{"actions", list_of(task.actions, action_name)},
          {"ticksPerStep", task.ticks_per_step},
          {"timeLimit", task.time_limit},
          {"seeds", task.seed_count()},
          {"observation", list_of(task.observation(), range_of)},
          {"pilot", task.find_output(task_ports::pilot).has_value()}};
}

}  // namespace neuralengine::detail::json
