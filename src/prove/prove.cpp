// Most claims follow from the last few neurons alone, such as a clamp. So each goal is tried with a
// shallow slice of the network first, and the slices deepen in turns until the time is up.
#include "neuralengine/prove.hpp"

#include <algorithm>
#include <deque>

#include "encoding.hpp"
#include "neuralengine/stopwatch.hpp"
#include "property.hpp"

namespace neuralengine {
namespace detail {
namespace {

using Verdict = Proof::Verdict;

class Prover {
 public:
  Prover(const Cartridge& cartridge, const ProofOptions& options)
      : cartridge_(cartridge),
        rules_(cartridge.rules()),
        options_(options),
        encoding_(context_, rules_) {}

  Proof run() {
    options_.property.empty() ? add_closure_goals() : add_property_goal();
    while (!goals_.empty() && seconds_left() > 0) {
      Goal goal = goals_.front();
      goals_.pop_front();
      if (std::optional<Proof> refuted = attempt(goal)) return *refuted;
    }
    if (!goals_.empty()) {
      const std::size_t listed = std::min<std::size_t>(goals_.size(), 8);
      doubt_ = concat(
          "Z3 did not settle ", join(listed, ", ", [&](std::size_t i) { return goals_[i].name; }),
          goals_.size() > listed ? concat(" and ", goals_.size() - listed, " more") : "", " in ",
          options_.seconds, " s");
    }
    if (!doubt_.empty()) return {Verdict::unknown, doubt_};
    if (!rounds_) return {Verdict::proved};
    return {Verdict::proved_unrounded,
            "it holds in exact arithmetic, but nothing shows that the engine does not round"};
  }

 private:
  struct Goal {
    std::string name;
    z3::expr violation;
    std::vector<std::size_t> roots;
    std::size_t depth = 2;
    double seconds = 0.5;
    int gaps = 0;
    bool ignores_rounding = false;  // only once it is known not to follow otherwise
  };

  [[nodiscard]] double seconds_left() const { return options_.seconds - watch_.seconds(); }

  void add_closure_goals() {
    for (std::size_t i = 0; i < cartridge_.states().size(); ++i) {
      const Input& state = cartridge_.states()[i];
      const std::size_t value = encoding_.output(i);
      const Interval& interval = encoding_.interval(value);
      const std::string name = quote(state.name);
      if (interval.low < state.min || interval.high > state.max)
        goals_.push_back({name, encoding_.is_outside(value, state.min, state.max), {value}});
      if (stays_on_lattice(interval, state)) continue;
      if (interval_of(state).step > 0 &&
          larger(-state.min, state.max) <= float_exact_steps * step_of(state.step)) {
        goals_.push_back(
            {concat("the step of ", name), !encoding_.is_multiple(value, state.step), {value}});
      } else {
        doubt_ = concat("float32 does not hold every step of ", name,
                        ", so rounding decides whether it keeps to them");
      }
    }
  }

  /// A name's place among the inputs, then the outputs. A readout may have "next." before it too.
  [[nodiscard]] std::size_t place_of(std::string_view name) const {
    std::vector<Readout> known;
    for (const Input& input : rules_.inputs()) known.push_back({input.name});
    std::vector<std::size_t> places;
    for (const std::string& output : rules_.output_names()) {
      const bool is_state = known.size() - rules_.inputs().size() < cartridge_.states().size();
      known.push_back({is_state || name == "next." + output ? "next." + output : output});
    }
    for (std::size_t place = 0; place < known.size(); ++place) {
      if (known[place].name == name) places.push_back(place);
    }
    if (places.empty()) throw unknown_name("name", name, known);
    if (places.size() == 1) return places[0];
    throw make_error(quote(name), " is both a name in this game and the next value of ",
                     quote(name.substr(5)), "; rename one of them");
  }

  [[nodiscard]] bool has_name(std::string_view name) const {
    return cartridge_.has_state(name) || cartridge_.has_control(name) ||
           cartridge_.find_readout(name);
  }

  z3::expr property_with(const std::function<z3::expr(std::size_t place)>& value_at) {
    return parse_property(context_, options_.property,
                          {[&](std::string_view name) { return has_name(name); },
                           [&](std::string_view name) { return value_at(place_of(name)); }});
  }

  void add_property_goal() {
    std::vector<std::size_t> roots;
    const z3::expr holds = property_with([&](std::size_t place) {
      return encoding_.real(roots.emplace_back(
          place < rules_.inputs().size() ? place
                                         : encoding_.output(place - rules_.inputs().size())));
    });
    for (const std::size_t root : roots) {  // Outputs are rounded to float32.
      const auto [low, high, step] = encoding_.interval(root);
      rounds_ |= root >= encoding_.output(0) && larger(-low, high) > float_exact_steps * step;
    }
    goals_.push_back({"the property", !holds, roots});
  }

  /// Puts the goal back, unless it is settled.
  std::optional<Proof> attempt(Goal& goal) {
    z3::solver solver(context_, z3::solver::simple());
    const auto [is_whole, is_exact] =
        encoding_.describe(solver, goal.roots, goal.depth, goal.ignores_rounding);
    solver.add(goal.violation);
    solver.set("relevancy", 0U);  // Every neuron in a slice matters, and tracking that only costs.
    solver.set("ctrl_c", false);  // Z3 would take the host's signal, and only end this attempt.
    const double allowed =
        is_whole && goals_.empty() ? seconds_left() : std::min(goal.seconds, seconds_left());
    solver.set("timeout", static_cast<unsigned>(std::clamp(allowed * 1000, 1.0, 4e9)));
    const z3::check_result result = solver.check();
    if (result == z3::unsat) {
      rounds_ |= goal.ignores_rounding && !is_exact;
      return std::nullopt;
    }
    if (result == z3::sat) {
      if (std::optional<Proof> refuted = replay(solver.get_model())) return refuted;
      if (is_whole && rule_out_gaps(solver.get_model(), goal)) {
        goals_.push_back(goal);
        return std::nullopt;
      }
      if (is_whole && !is_exact && !goal.ignores_rounding) {
        goal.ignores_rounding = true;
      } else if (is_whole) {
        doubt_ =
            concat("Z3's counterexample to ", goal.name, " does not survive rounding to float32");
        return std::nullopt;
      }
    }
    if (result == z3::unknown) goal.seconds *= 2;
    if (!is_whole) goal.depth += goal.depth / 2;
    goals_.push_back(goal);
    return std::nullopt;
  }

  /// Z3 is told of a step such as 0.1 only as it needs to be: where it picks a value that the
  /// engine would refuse, all that lies between the two allowed values around it is ruled out.
  bool rule_out_gaps(const z3::model& model, Goal& goal) {
    constexpr int most_gaps = 256;
    const int before = goal.gaps;
    for (std::size_t value = 0; value < rules_.inputs().size() && goal.gaps < most_gaps; ++value) {
      const Input& input = rules_.inputs()[value];
      if (!model.has_interp(encoding_.variable(value).decl())) continue;
      const auto chosen = static_cast<float>(chosen_value(model, value));
      if (input.step == 0 || input.allows(chosen)) continue;
      const double steps = std::floor(chosen / input.step);
      const float first = std::nextafter(static_cast<float>(steps * input.step), FLT_MAX);
      const float last = std::nextafter(static_cast<float>((steps + 1) * input.step), -FLT_MAX);
      if (chosen < first || chosen > last) continue;
      goal.violation = goal.violation && encoding_.is_outside(value, first, last);
      ++goal.gaps;
    }
    return goal.gaps > before;
  }

  double chosen_value(const z3::model& model, std::size_t input) {
    return Z3_get_numeral_double(context_, model.eval(encoding_.real(input)));
  }

  std::optional<Proof> replay(const z3::model& model) {
    Proof proof = {Verdict::refuted};
    for (const Input& input : rules_.inputs()) {
      const std::size_t value = proof.inputs.size();
      const bool is_chosen = model.has_interp(encoding_.variable(value).decl());
      proof.inputs.push_back(is_chosen ? input.nearest(chosen_value(model, value)) : input.initial);
    }
    Engine engine(cartridge_);
    const auto states = static_cast<std::uint32_t>(cartridge_.states().size());
    for (std::uint32_t i = 0; i < states; ++i) engine.set_state(StateHandle{i}, proof.inputs[i]);
    const Status stepped = engine.step(std::span(proof.inputs).subspan(states));
    if (stepped) {
      proof.outputs.assign(engine.state().begin(), engine.state().end());
      proof.outputs.insert(proof.outputs.end(), engine.readouts().begin(), engine.readouts().end());
    } else {  // The engine keeps nothing of a tick that it refuses.
      Cell cell(rules_);
      const std::span<const float> outputs = cell.run(proof.inputs);
      proof.outputs.assign(outputs.begin(), outputs.end());
    }
    proof.reason = options_.property.empty() ? stepped.message() : "the property is false";
    return (options_.property.empty() ? !stepped : is_violated(proof)) ? std::optional(proof)
                                                                       : std::nullopt;
  }

  bool is_violated(const Proof& tick) {
    if (!std::ranges::all_of(tick.outputs, [](float value) { return is_finite(value); }))
      return false;
    const z3::expr holds = property_with([&](std::size_t place) {
      return rational(context_, place < tick.inputs.size()
                                    ? tick.inputs[place]
                                    : tick.outputs[place - tick.inputs.size()]);
    });
    return holds.simplify().is_false();
  }

  const Stopwatch watch_;
  const Cartridge& cartridge_;
  const Network& rules_;
  const ProofOptions& options_;
  z3::context context_;
  Encoding encoding_;
  std::deque<Goal> goals_;
  std::string doubt_;
  bool rounds_ = false;
};

}  // namespace
}  // namespace detail

Result<Proof> prove(const Cartridge& cartridge, const ProofOptions& options) {
  try {
    return detail::Prover(cartridge, options).run();
  } catch (const Error& error) {
    return error;
  } catch (const z3::exception& error) {
    return Proof{Proof::Verdict::unknown, strings::concat("Z3 gave up: ", error.msg())};
  }
}

}  // namespace neuralengine
