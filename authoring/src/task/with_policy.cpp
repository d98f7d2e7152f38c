// Puts a trained policy in front of a finished game's rules: the state gives the observation, that
// gives an action, and the action's controls stand in for the player's while the pilot is on.
#include <algorithm>

#include "neuralengine/authoring/maths.hpp"
#include "neuralengine/task/chunk.hpp"
#include "neuralengine/task/wiring.hpp"
#include "task/draft.hpp"

namespace neuralengine {
namespace {

using detail::Composer;
using detail::Function;
using detail::refuse;
using detail::required;
using strings::concat;
using Values = Composer::Values;

constexpr const char* too_large = "Use a smaller policy.";
constexpr const char* clock_name = "pilot_clock";     // ticks since it last chose
constexpr const char* action_state = "pilot_action";  // what it chose then

/// The places of the scores. A library may export other heads too, such as a value.
std::vector<std::size_t> score_outputs(const Network& policy, std::size_t actions) {
  std::vector<std::size_t> all;
  std::vector<std::size_t> scores;
  for (const std::string& name : policy.output_names()) {
    if (name == "scores" || name.starts_with("scores_")) scores.push_back(all.size());
    all.push_back(all.size());
  }
  if (scores.empty()) scores = all;
  if (scores.size() != actions && (scores.size() != 1 || actions != 2)) {
    refuse(concat("the policy gives ", scores.size(), " scores, but the task has ", actions,
                  " actions."),
           "Export the scores of the actions, from a policy that was trained on this task.");
  }
  return scores;
}

/// Of equal scores the first wins, as in ArgMax.
Network choice_of(const Network& policy, const GameTask& task, const PolicyOptions& options) {
  const std::vector<Input> observation = task.observation();
  if (policy.inputs().size() != observation.size()) {
    refuse(concat("the policy takes ", policy.inputs().size(),
                  " numbers, but the task's observation has ", observation.size(), "."),
           "Use a policy that was trained on this task's state, with no stacking.");
  }
  const std::vector<std::size_t> places = score_outputs(policy, task.actions.size());
  Function function;
  std::vector<NetworkInput> inputs;
  for (const Input& seen : observation) {
    const auto [middle, factor] = options.scaled ? ObservationScale::of(seen) : ObservationScale();
    const Signal value = function.input(seen);
    inputs.push_back({value, factor, -double{middle} * factor});
  }
  // How often the choice differs is what matters, and that is measured in play.
  const std::vector<Signal> outputs =
      call_network(policy, inputs,
                   {.bits = options.bits, .output_step = detail::finest_step, .tolerance = 1e30});
  std::vector<Signal> scores(task.actions.size() - places.size());
  double step = detail::finest_step;  // one that leaves float32 room to compare any two
  for (const std::size_t place : places)
    step = std::max(step, detail::power_of_two_from(1 + outputs[place].range().size()) * 0x1p-20);
  for (const std::size_t place : places)
    scores.push_back(detail::shared(round_to(detail::shared(outputs[place]), step)));
  Signal best = scores[0];
  Signal action = 0;
  for (std::size_t i = 1; i < scores.size(); ++i) {
    action = select(scores[i] > best, i, action);
    best = maximum(best, scores[i]);
  }
  function.output("action", action);
  return function.compile();
}

class Fitter {
 public:
  Fitter(const Cartridge& game, const GameTask& task, const Network& choice, int frame_skip)
      : game_(game),
        task_(task),
        choice_(choice),
        manifest_(game.manifest()),
        controls_(game.controls().begin(), game.controls().end()) {
    const auto period = static_cast<float>(task.ticks_per_step) * static_cast<float>(frame_skip);
    if (period > 1) memory_ = {{clock_name, 0, period - 1, 1}, chosen_input(action_state)};
    for (const Input& state : memory_) require_free(state.name);
    const auto pilot = std::ranges::find_if(manifest_.controls, [](const ControlInfo& control) {
      return control.role == ControlRole::pilot && control.player == 1;
    });
    pilot_ = static_cast<std::size_t>(pilot - manifest_.controls.begin());
    if (pilot == manifest_.controls.end()) {
      require_free("autopilot");
      controls_.push_back({"autopilot", 0, 1, 1});
      manifest_.controls.push_back({"autopilot", "", {}, ControlRole::pilot});
    }
    manifest_.controls[pilot_].label = "Trained pilot";
    manifest_.rules_use.clear();
  }

  [[nodiscard]] Cartridge fit() const {
    const Cartridge piloted =
        required(Cartridge::make(manifest_, rules(), game_.optional_picture()), too_large);
    GameTask task = task_;
    detail::replace_outputs(task, task_pilot(), {chosen_input(std::string(task_ports::pilot))},
                            [](std::string_view output) { return output == task_ports::pilot; });
    if (!memory_.empty() && !task.outputs_under(task_ports::press).empty()) {
      // An episode begins after one tick, and the pilot is to choose on the next.
      Function start;
      start.output(concat(task_ports::start, clock_name), memory_[0].max);
      detail::replace_outputs(task, start.compile(), start.ranges(),
                              [](std::string_view) { return false; });
    }
    return required(with_task(piloted, task), too_large);
  }

 private:
  void require_free(const std::string& name) const {
    if (!game_.has_state(name) && !game_.has_control(name) && !game_.find_readout(name)) return;
    refuse(concat("the game already has a ", strings::quote(name), "."),
           "Start from the game as it was before it had a trained pilot.");
  }

  [[nodiscard]] Input chosen_input(std::string name) const {
    return {std::move(name), 0, static_cast<float>(task_.actions.size() - 1), 1};
  }

  /// The states, with the pilot's memory last.
  [[nodiscard]] std::vector<Input> states() const {
    std::vector<Input> states(game_.states().begin(), game_.states().end());
    states.insert(states.end(), memory_.begin(), memory_.end());
    return states;
  }

  /// From a fresh choice and the memory to the action in force, its move, and the next memory.
  [[nodiscard]] Network timer() const {
    Function function;
    const Signal fresh = function.input(chosen_input("fresh"));
    const Signal clock = memory_.empty() ? Signal(0) : function.input(memory_[0]);
    const Signal action =
        memory_.empty() ? fresh : select(clock == 0, fresh, function.input(memory_[1]));
    function.output("action", action);
    function.output("move",
                    action + task_.actions.size() * (mod(clock, task_.ticks_per_step) != 0));
    if (memory_.empty()) return function.compile();
    const std::optional<ControlHandle> reset = game_.find_role(ControlRole::reset);
    const Bit resets =
        reset ? function.input(renamed(controls_[reset->index], "reset")) != 0 : Bit(false);
    function.output(clock_name, select(resets, 0, mod(clock + 1, memory_[0].max + 1)));
    function.output(action_state, select(resets, 0, action));
    return function.compile();
  }

  Values decide(Composer& composer, const Values& state,
                const std::function<bool(std::string_view)>& is_wanted) const {
    const Values seen =
        detail::TaskWiring(game_, task_, composer).ask({task_ports::observe}, state);
    const Values chosen = composer.append(choice_, "policy", [&](const Input& input) {
      return seen.at(concat(task_ports::observe, input.name));
    });
    return composer.append(
        timer(), "policy",
        [&](const Input& input) {
          if (input.name == "reset")
            return state.at(controls_[game_.find_role(ControlRole::reset).value().index].name);
          return input.name == "fresh" ? chosen.at("action") : state.at(input.name);
        },
        is_wanted);
  }

  static Input renamed(Input input, std::string name) {
    input.name = std::move(name);
    return input;
  }

  /// From the player's controls, and the pilot's as "task NAME", to those that the rules get.
  [[nodiscard]] Network switches() const {
    Function function;
    const auto pilots = [&](const Input& control) {
      return function.input(renamed(control, "task " + control.name));
    };
    const Bit is_on = function.input(controls_[pilot_]) != 0;
    // A task may press the game's old pilot to start it, and that tick stays as it was.
    const Bit starts =
        pilot_ < game_.controls().size() ? pilots(controls_[pilot_]) != 0 : Bit(false);
    for (std::size_t i = 0; i < game_.controls().size(); ++i) {
      const Input& control = controls_[i];
      const ControlInfo& info = manifest_.controls[i];
      const Bit is_taken =
          i == pilot_ ? is_on
                      : is_on && !starts && (info.role == ControlRole::action && info.player == 1);
      function.output(control.name, select(is_taken, pilots(control), function.input(control)));
    }
    return function.compile();
  }

  [[nodiscard]] Network rules() const {
    std::vector<Input> inputs = states();
    inputs.insert(inputs.end(), controls_.begin(), controls_.end());
    Composer composer(NetworkKind::rules, inputs);
    detail::TaskWiring wiring(game_, task_, composer);
    const Values& given = composer.inputs();
    const Values decided = decide(composer, given, {});
    const Values pilots = wiring.controls(decided.at("move"), given);
    const Values controls = composer.append(switches(), "policy", [&](const Input& input) {
      const auto name = detail::name_under("task ", input.name);
      return name ? pilots.at(*name) : given.at(input.name);
    });
    const Values next = wiring.tick(given, controls);
    for (const Input& state : game_.states()) composer.output(state.name, next.at(state.name));
    for (const Input& state : memory_) composer.output(state.name, decided.at(state.name));
    for (const Readout& readout : game_.readouts())
      composer.output(readout.name, next.at(readout.name));
    return required(std::move(composer).finish(), too_large);
  }

  [[nodiscard]] Network task_pilot() const {
    std::vector<Input> inputs = states();
    for (Input& input : inputs) input.name.insert(0, task_ports::state);
    Composer composer(NetworkKind::function, inputs);
    Values state;
    for (const auto& [name, value] : composer.inputs())
      state[name.substr(task_ports::state.size())] = value;
    const Values decided =
        decide(composer, state, [](std::string_view output) { return output == "action"; });
    composer.output(std::string(task_ports::pilot), decided.at("action"));
    return required(std::move(composer).finish(), too_large);
  }

  const Cartridge& game_;
  const GameTask& task_;
  const Network& choice_;
  Manifest manifest_;
  std::vector<Input> controls_;
  std::vector<Input> memory_;  // empty if it chooses on every tick
  std::size_t pilot_ = 0;
};

}  // namespace

PilotedGame with_policy(const Cartridge& cartridge, const Network& policy,
                        const PolicyOptions& options, Where where) {
  const detail::Site site(where);
  if (options.frame_skip < 1 || options.frame_skip > static_cast<int>(limits::step_ticks))
    refuse(concat("the frame skip is ", options.frame_skip, "."),
           concat("Give it 1 to ", limits::step_ticks, "."));
  const GameTask task = required(task_of(cartridge), "Mend the task.");
  const Network choice = choice_of(policy, task, options);
  return {Fitter(cartridge, task, choice, options.frame_skip).fit(), choice,
          score_outputs(policy, task.actions.size())};
}

}  // namespace neuralengine
