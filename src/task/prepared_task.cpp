#include "neuralengine/prepared_task.hpp"

#include "neuralengine/kernels.hpp"
#include "neuralengine/task/wiring.hpp"

namespace neuralengine {
namespace {

using detail::Composer;
using detail::TaskWiring;
using Values = Composer::Values;

/// Each output is named by its place, so that none can be taken for one of the game's states.
class Readouts {
 public:
  explicit Readouts(Composer& composer) : composer_(composer) {}

  void add(const Composer::Value& value) {
    composer_.output(strings::concat("task readout ", count_++), value);
  }

  template <class Named>
  void add_each(const Named& items, const Values& values, std::string_view prefix = "") {
    for (const auto& item : items) add(values.at(strings::concat(prefix, item.name)));
  }

 private:
  Composer& composer_;
  std::size_t count_ = 0;
};

Result<Cartridge> cartridge_of(Composer& composer, const Cartridge& game,
                               std::optional<Network> picture = std::nullopt) {
  const Result<Network> rules = std::move(composer).finish();
  if (!rules) return rules.error().within("the task");
  return Cartridge::make({.id = game.manifest().id, .title = "", .controls = {}}, *rules,
                         std::move(picture));
}

Result<Cartridge> stepper_of(const Cartridge& game, const GameTask& task, bool is_traced) {
  std::vector<Input> inputs(game.states().begin(), game.states().end());
  inputs.push_back(detail::move_input(task));
  Composer composer(NetworkKind::rules, inputs);
  TaskWiring wiring(game, task, composer);
  const Values& before = composer.inputs();
  const Values controls = wiring.controls(before.at(inputs.back().name), before);
  const Values after = wiring.tick(before, controls);
  const Values judged =
      wiring.ask({task_ports::reward, task_ports::end, task_ports::observe}, after, before);
  for (const Input& state : game.states()) composer.output(state.name, after.at(state.name));
  Readouts readouts(composer);
  readouts.add(judged.find(task_ports::reward)->second);
  readouts.add(judged.find(task_ports::end)->second);
  readouts.add_each(task.observation(), judged, task_ports::observe);
  if (is_traced) {
    readouts.add_each(game.controls(), controls);
    readouts.add_each(game.readouts(), after);
  }
  return cartridge_of(composer, game, game.optional_picture());
}

Result<Cartridge> viewer_of(const Cartridge& game, const GameTask& task) {
  std::vector<Input> inputs(game.states().begin(), game.states().end());
  inputs.push_back(detail::seed_input(task));
  Composer composer(NetworkKind::rules, inputs);
  const Values seen = TaskWiring(game, task, composer)
                          .ask({task_ports::observe, task_ports::pilot}, composer.inputs());
  Readouts readouts(composer);
  readouts.add_each(task.observation(), seen, task_ports::observe);
  if (const auto pilot = seen.find(task_ports::pilot); pilot != seen.end())
    readouts.add(pilot->second);
  return cartridge_of(composer, game);
}

/// From the seed to the values of TaskStarts.
Result<Cartridge> starter_of(const Cartridge& game, const GameTask& task) {
  Composer composer(NetworkKind::rules, std::array{detail::seed_input(task)});
  TaskWiring wiring(game, task, composer);
  const Values given = wiring.ask({task_ports::start}, composer.inputs());
  Values state;
  const auto give = [&] {
    for (const auto& [name, value] : given) state.at(name.substr(task_ports::start.size())) = value;
  };
  for (const Input& declared : game.states()) state[declared.name] = {declared.initial};
  give();
  if (!given.empty() && game.find_role(ControlRole::reset)) {
    Values resetting;
    for (const float value : game.controls_holding(ControlRole::reset)) {
      const std::string& name = game.controls()[resetting.size()].name;
      resetting[name] = {value};
    }
    state = wiring.tick(state, resetting);
    give();
  }
  if (!task.outputs_under(task_ports::press).empty())
    state = wiring.tick(state, wiring.controls({detail::move_input(task).initial}, state));
  Readouts readouts(composer);
  readouts.add_each(game.states(), state);
  readouts.add_each(task.observation(), wiring.ask({task_ports::observe}, state),
                    task_ports::observe);
  return cartridge_of(composer, game);
}

/// Calls `take(place, column, first_seed)` for each value of each batch of seeds.
template <class Take>
Status for_all_seeds(const Cartridge& starter, std::uint32_t seeds, const Take& take) {
  constexpr std::uint32_t most_at_once = 1'024;
  Result<Worlds> worlds =
      Worlds::make(starter, std::min(seeds, most_at_once), {.kernel = best_kernel()});
  if (!worlds) return worlds.error();
  for (std::uint32_t first = 0; first < seeds; first += most_at_once) {
    const std::uint32_t count = std::min(seeds - first, most_at_once);
    for (std::uint32_t i = 0; i < count; ++i)
      worlds->control({0})[i] = static_cast<float>(first + i);
    if (Status status = worlds->step(); !status) return status;
    for (std::uint32_t place = 0; place < starter.readouts().size(); ++place)
      take(place, worlds->readout({place}).first(count), first);
  }
  return {};
}

Result<TaskStarts> starts_of(const Cartridge& game, const GameTask& task) {
  const Result<Cartridge> starter = starter_of(game, task);
  if (!starter) return starter.error();
  const std::uint32_t seeds = task.seed_count();
  TaskStarts starts;
  std::map<std::uint32_t, std::vector<float>> columns;  // of the values that vary
  const Status status = for_all_seeds(
      *starter, seeds,
      [&](std::uint32_t place, std::span<const float> values, std::uint32_t first) {
        if (first == 0) starts.first.push_back(values[0]);
        if (std::ranges::count(values, starts.first[place]) == std::ssize(values)) return;
        std::ranges::copy(
            values,
            columns.try_emplace(place, seeds, starts.first[place]).first->second.begin() + first);
      });
  if (!status) return status.error();
  starts.table.resize(columns.size() * seeds);
  for (const auto& [place, column] : columns) {
    for (std::size_t seed = 0; seed < seeds; ++seed)
      starts.table[seed * columns.size() + starts.varying.size()] = column[seed];
    starts.varying.push_back(place);
  }
  return starts;
}

}  // namespace

void TaskStarts::fill(std::uint32_t seed, std::span<float> values) const {
  std::ranges::copy(first, values.begin());
  for (std::size_t i = 0; i < varying.size(); ++i)
    values[varying[i]] = table[seed * varying.size() + i];
}

Result<PreparedTask> PreparedTask::make(const Cartridge& game) {
  const Result<GameTask> task = task_of(game);
  if (!task) return task.error();
  const Result<Cartridge> stepper = stepper_of(game, *task, false);
  const Result<Cartridge> tracer = stepper_of(game, *task, true);
  const Result<Cartridge> viewer = viewer_of(game, *task);
  Result<TaskStarts> starts = starts_of(game, *task);
  for (const Status* status :
       {&stepper.status(), &tracer.status(), &viewer.status(), &starts.status()}) {
    if (!*status) return status->error();
  }
  return PreparedTask({game, *task, *stepper, *tracer, *viewer, *std::move(starts)});
}

}  // namespace neuralengine
