// Declares what an agent can do in a game, what it sees, and what it is paid for. See
// docs/tasks.md.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "neuralengine/authoring/signal.hpp"
#include "neuralengine/authoring/trained.hpp"
#include "neuralengine/task/task.hpp"

namespace neuralengine {
namespace detail {
class TaskDraft;
}

/// What ReLUBuilder::task and with_task give their blocks. There, a state reads as it is after a
/// tick. Whatever the block leaves unsaid stays as it was, which at first is as in default_task.
class TaskBuilder {
 public:
  /// Internal.
  explicit TaskBuilder(std::shared_ptr<detail::TaskDraft> draft) : draft_(std::move(draft)) {}

  /// The agent holds one of these, or none. Each further call is a choice that it makes as well,
  /// and the actions are all the combinations, with the first choice changing fastest.
  void choose(const std::vector<HeldValue>& options, Where where = Where::current());
  /// Lists the actions one by one instead.
  void actions(const std::vector<TaskAction>& actions);
  /// How long an action lasts. If that is over 1, a button that the rules read with `pressed` is
  /// let go after the first tick. Left unsaid, it is 2 if an action has such a button, and
  /// otherwise 1.
  void ticks_per_step(int ticks, Where where = Where::current());
  /// The steps after which an episode is cut short; 0 for never.
  void time_limit(int steps, Where where = Where::current());
  /// Holds a button for the agent, as to serve or to leave a title screen. If the rules read it
  /// with `pressed`, it is let go in between. An episode then starts after one tick with no action.
  void press(const std::string& button, const Condition& condition);

  /// The pay for each tick.
  void reward(const Operand& value);
  /// The episode is over after a tick in which this holds.
  void end(const Condition& condition);
  /// Adds a number to what the agent sees. Hosts scale it by its range, so clamp one that is wide.
  void observe(const std::string& name, const Operand& value);
  /// Adds these states, under their own names.
  void observe(const std::vector<Operand>& states);

  /// Declares how many different starts there are, up to 65,536, and gives the number of this one.
  Signal seed(int count, Where where = Where::current());
  /// A state's value as an episode starts, which may depend on the seed. If a reset keeps the
  /// state, the other states are what a reset makes of it.
  void start(const Operand& state, const Operand& value);
  /// What the pilot would give a control, by the state and the seed. It takes the action with those
  /// values, or else the first.
  void pilot(const std::string& control, const Operand& value);

  /// The state of that name.
  [[nodiscard]] Signal state(const std::string& name, Where where = Where::current()) const;
  /// Whether the event of that name happened in the tick.
  [[nodiscard]] Bit event(const std::string& name, Where where = Where::current()) const;
  /// How much a signal of the state rose in the tick.
  [[nodiscard]] Signal change(const Operand& value) const;

 private:
  std::shared_ptr<detail::TaskDraft> draft_;
};

/// Declares a task. It is called once, while the game is being built.
using TaskBlock = std::function<void(TaskBuilder& task)>;

/// A finished game, with the parts of its task that the block declares replaced. New actions drop
/// the old pilot, and a new seed or start drops all the old start. It throws AuthorError.
Cartridge with_task(const Cartridge& cartridge, const TaskBlock& block,
                    Where where = Where::current());

/// How a policy was trained, and how finely it is compiled.
struct PolicyOptions {
  bool scaled = true;  ///< It was given the observation scaled into -1..1.
  int frame_skip = 1;  ///< Each of its actions lasted so many steps.
  int bits = 12;       ///< Of each neuron, 4 to 16.
};

/// What with_policy makes.
struct PilotedGame {
  Cartridge cartridge;  ///< Its pilot control, which is added if need be, plays the policy.
  Network choice;       ///< The policy in fixed point, from the unscaled observation to an action.
  std::vector<std::size_t> scores;  ///< Which of the policy's outputs it took for the scores.
};

/// Compiles a policy into a game's rules, and into its task, as the pilot. The policy takes the
/// task's observation, and gives a score for each action; or one score, above 0 for the second of
/// two. Rounding may change its choice where two scores are close. It throws AuthorError.
PilotedGame with_policy(const Cartridge& cartridge, const Network& policy,
                        const PolicyOptions& options = {}, Where where = Where::current());

}  // namespace neuralengine
