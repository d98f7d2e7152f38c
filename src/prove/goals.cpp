#include "goals.hpp"

#include <algorithm>

#include "neuralengine/stopwatch.hpp"

namespace neuralengine::detail {
namespace {

class GoalQueue {
 public:
  GoalQueue(Unrolling& unrolling, std::deque<Goal> goals, double seconds, const Judge& judge)
      : unrolling_(unrolling), goals_(std::move(goals)), seconds_(seconds), judge_(judge) {}

  Settlement run() {
    while (!goals_.empty() && seconds_left() > 0) {
      Goal goal = std::move(goals_.front());
      goals_.pop_front();
      if (is_refuted(goal)) return {.is_refuted = true};
    }
    if (goals_.empty()) return found_;
    const std::size_t listed = std::min<std::size_t>(goals_.size(), 8);
    return {.doubt = concat(
                "Z3 did not settle ",
                join(listed, ", ", [&](std::size_t i) { return goals_[i].name; }),
                goals_.size() > listed ? concat(" and ", goals_.size() - listed, " more") : "",
                " in time")};
  }

 private:
  [[nodiscard]] double seconds_left() const { return seconds_ - watch_.seconds(); }

  /// Puts the goal back, unless it is settled.
  bool is_refuted(Goal& goal) {
    constexpr std::size_t few_goals = 16;  // Among many, a whole tick for each would take too long.
    z3::solver solver(unrolling_.context(), z3::solver::simple());
    const Slice slice = unrolling_.describe(solver, goal.roots, goal.depth, goal.ignores_rounding);
    solver.add(goal.violation);
    z3::params settings(unrolling_.context());
    settings.set("relevancy",
                 0U);  // Every neuron in a slice matters, and tracking that only costs.
    settings.set("arith.solver", 2U);  // Its older simplex does better on arrays.
    settings.set("ctrl_c", false);  // Z3 would take the host's signal, and only end this attempt.
    const double allowed =
        slice.is_whole && goals_.empty() ? seconds_left() : std::min(goal.seconds, seconds_left());
    settings.set("timeout", static_cast<unsigned>(std::clamp(allowed * 1000, 1.0, 4e9)));
    solver.set(settings);
    const z3::check_result result = solver.check();
    if (result == z3::unsat) {
      found_.rounds |= goal.ignores_rounding && !slice.is_exact;
      return false;
    }
    if (result == z3::sat && (slice.is_whole || goals_.size() < few_goals)) {
      const bool has_no_gaps = slice.is_whole && !rule_out_gaps(solver.get_model(), slice, goal);
      const bool is_last_word = has_no_gaps && (slice.is_exact || goal.ignores_rounding);
      if (judge_(solver.get_model(), is_last_word)) return true;
      if (has_no_gaps) goal.ignores_rounding = true;
      if (is_last_word) {
        found_.doubt =
            concat("Z3's counterexample to ", goal.name, " does not survive rounding to float32");
        return false;
      }
    }
    if (result == z3::unknown) goal.seconds *= 2;
    // A slice that is too hard is seldom easier than the whole.
    if (!slice.is_whole)
      goal.depth = result == z3::unknown ? SIZE_MAX : goal.depth + goal.depth / 2;
    goals_.push_back(std::move(goal));
    return false;
  }

  /// Z3 is told of a step such as 0.1 only as it needs to be: where it picks a value that the
  /// engine would refuse, all that lies between the two allowed values around it is ruled out.
  bool rule_out_gaps(const z3::model& choice, const Slice& slice, Goal& goal) {
    constexpr int most_gaps = 256;
    const int before = goal.gaps;
    for (const TickValue place : slice.inputs) {
      const Input& input = unrolling_.rules().inputs()[place.value];
      const auto chosen =
          static_cast<float>(unrolling_.chosen(choice, place).value_or(input.initial));
      if (input.step == 0 || input.allows(chosen) || goal.gaps == most_gaps) continue;
      const double steps = std::floor(chosen / input.step);
      const float first = std::nextafter(static_cast<float>(steps * input.step), FLT_MAX);
      const float last = std::nextafter(static_cast<float>((steps + 1) * input.step), -FLT_MAX);
      if (chosen < first || chosen > last) continue;
      goal.violation =
          goal.violation && unrolling_.tick(place.tick).is_outside(place.value, first, last);
      ++goal.gaps;
    }
    return goal.gaps > before;
  }

  const Stopwatch watch_;
  Unrolling& unrolling_;
  std::deque<Goal> goals_;
  double seconds_;
  const Judge& judge_;
  Settlement found_;
};

}  // namespace

Settlement settle(Unrolling& unrolling, std::deque<Goal> goals, double seconds,
                  const Judge& judge) {
  return GoalQueue(unrolling, std::move(goals), seconds, judge).run();
}

}  // namespace neuralengine::detail
