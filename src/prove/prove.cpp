// Proofs of one tick, from every state and control that is declared.
#include "neuralengine/prove.hpp"

#include "goals.hpp"
#include "over_time.hpp"

namespace neuralengine {
namespace detail {
namespace {

class TickProver {
 public:
  TickProver(const Cartridge& game, const ProofOptions& options)
      : game_(game),
        options_(options),
        model_(game.rules(), !options.z3_alone),
        any_(context_, model_) {}

  Proof prove_closure() {
    if (!options_.z3_alone && check_network(game_.rules()).is_closed)
      return proof_by("by the check", false);
    for (std::size_t i = 0; i < game_.states().size(); ++i) add_closure_goals(i);
    return run([](const Recording& tick) { return tick.status.message(); });
  }

  Proof prove(const Expression& property) {
    for (const Expression& part : conjuncts_of(property)) {
      std::vector<TickValue> roots;
      const z3::expr holds = any_.holds(part, 0, roots);
      for (const TickValue root : roots) rounds_ |= any_.tick(0).is_rounded(root.value);
      goals_.push_back({goals_.empty() ? "the property" : concat("its part ", goals_.size() + 1),
                        !holds, roots});
    }
    return run([&](const Recording& tick) {
      return is_false_in(context_, property, tick) ? "the property is false" : "";
    });
  }

 private:
  void add_closure_goals(std::size_t index) {
    const Input& state = game_.states()[index];
    const Encoding& tick = any_.tick(0);
    const std::size_t value = tick.output(index);
    const Interval& interval = tick.interval(value);
    const std::string name = quote(state.name);
    if (interval.low < state.min || interval.high > state.max)
      goals_.push_back({name, tick.is_outside(value, state.min, state.max), {{0, value}}});
    if (stays_on_lattice(interval, state)) return;
    if (interval_of(state).step > 0 &&
        larger(-state.min, state.max) <= float_exact_steps * step_of(state.step)) {
      goals_.push_back(
          {concat("the step of ", name), !tick.is_multiple(value, state.step), {{0, value}}});
    } else {
      doubt_ = concat("float32 does not hold every step of ", name,
                      ", so rounding decides whether it keeps to them");
    }
  }

  /// `fault_in(tick)` is empty unless that tick is a counterexample.
  Proof run(const std::function<std::string(const Recording&)>& fault_in) {
    Proof refuted;
    const Settlement found =
        settle(any_, std::move(goals_), options_.seconds, [&](const z3::model& choice, bool) {
          const Recording tick = any_.play(game_, choice, 1);
          refuted = with_play(Proof::Verdict::refuted, fault_in(tick), tick);
          return !refuted.reason.empty();
        });
    if (found.is_refuted) return refuted;
    if (!found.doubt.empty() || !doubt_.empty())
      return {Proof::Verdict::unknown, found.doubt.empty() ? doubt_ : found.doubt};
    return proof_by("by Z3", rounds_ || found.rounds);
  }

  const Cartridge& game_;
  const ProofOptions& options_;
  z3::context context_;
  RulesModel model_;
  Unrolling any_;
  std::deque<Goal> goals_;
  std::string doubt_;
  bool rounds_ = false;
};

}  // namespace
}  // namespace detail

Result<Proof> prove(const Cartridge& cartridge, const ProofOptions& options) {
  const bool is_over_time = options.reachable || options.within;
  if (!is_over_time && (!options.lemmas.empty() || !options.start.empty()))
    return Error{
        "a start and lemmas are for a proof over time: ask for what is reachable, or within so "
        "many ticks",
        ErrorCode::bad_call};
  try {
    if (options.property.empty() && !is_over_time)
      return detail::TickProver(cartridge, options).prove_closure();
    const Result<detail::Expression> property =
        detail::parse_expression(options.property, detail::Vocabulary::of_a_tick(cartridge));
    if (!property) return property.error().within("the property");
    if (is_over_time) return detail::prove_over_time(cartridge, *property, options);
    return detail::TickProver(cartridge, options).prove(*property);
  } catch (const z3::exception& error) {
    return Proof{Proof::Verdict::unknown, strings::concat("Z3 gave up: ", error.msg())};
  }
}

}  // namespace neuralengine
