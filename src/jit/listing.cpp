// Where the schedule is exact, any grouping of a sum gives the reference's result, so each is
// grouped to finish soonest. Otherwise it is added up as it is written.
#include "jit/listing.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <queue>
#include <unordered_map>

#include "jit/float_guards.hpp"
#include "neuralengine/check/check.hpp"
#include "neuralengine/eval/sweep.hpp"

namespace neuralengine::jit {
namespace {

using detail::huge;
using detail::Interval;
using detail::Link;
using detail::QuickCheck;
using detail::Schedule;

constexpr Interval unknown = {-huge, huge, 0};

// Past this the code outgrows the caches, and a loop over a table is as quick.
constexpr std::size_t most_links = 100'000;
// In double, a vector holds half the worlds, and the loop's several vectors at a time win sooner.
constexpr std::size_t most_links_swept_in_double = 2'000;

class Lister {
 public:
  explicit Lister(bool in_double) : in_double_(in_double) {}

  Value input() { return push({Opcode::input, false}, {0, true}); }

  Value for_sums(Value given) { return in_double_ ? add(Opcode::widen, true, given) : given; }
  Value as_float(Value sum) { return in_double_ ? add(Opcode::narrow, false, sum) : sum; }

  /// `known` spares whatever tests it already answers.
  void check(Value value, const QuickCheck& declared, const Interval& known, bool is_on_lattice) {
    Value nearest = value;
    if (known.low < declared.least) nearest = with(Opcode::at_least, nearest, declared.least);
    if (known.high > declared.most) nearest = with(Opcode::at_most, nearest, declared.most);
    if (!is_on_lattice && declared.step != 0) {
      if (declared.step != 1) nearest = with(Opcode::multiply, nearest, declared.per_step);
      nearest = add(Opcode::truncate, false, nearest);
      if (declared.step != 1) nearest = with(Opcode::multiply, nearest, declared.step);
    }
    if (nearest != value) add(Opcode::expect, false, nearest, value);
  }

  void guard(Value value, double most) {
    if (most < huge) add(Opcode::expect, false, with(Opcode::at_most, value, most), value);
  }

  Value sum_in_turn(double bias, std::span<const Link> links, std::span<const Value> values) {
    Value sum = constant(bias, true);
    for (const auto [source, weight] : links)
      sum = add(Opcode::add, true, with(Opcode::multiply, values[source], weight), sum);
    return sum;
  }

  Value exact_sum(double bias, std::span<const Link> links, std::span<const Value> values) {
    const auto later = [this](const Part& a, const Part& b) {
      return std::pair(ready(a), a.value) > std::pair(ready(b), b.value);
    };
    std::priority_queue<Part, std::vector<Part>, decltype(later)> parts(later);
    if (bias != 0 || links.empty()) parts.push({constant(bias, in_double_), 1});
    // Many terms go round a few running sums, since all at once would need as many registers.
    constexpr std::size_t most_at_once = 8;
    for (const auto [source, weight] : links) {
      const Part part = {values[source], weight};
      if (parts.size() < most_at_once) {
        parts.push(part);
        continue;
      }
      const Part first = parts.top();
      parts.pop();
      parts.push(joined(first, part));
    }
    while (parts.size() > 1) {
      const Part first = parts.top();
      parts.pop();
      const Part second = parts.top();
      parts.pop();
      parts.push(joined(first, second));
    }
    return plain(parts.top());
  }

  Value clamp(Value sum, const Schedule::Step& step, const Interval& known) {
    if (step.floor > -huge && known.low < step.floor) sum = with(Opcode::at_least, sum, step.floor);
    return step.cap < huge && known.high > step.cap ? with(Opcode::at_most, sum, step.cap) : sum;
  }

  /// The reference's sums start from their bias, so an exact one is never -0.
  Value without_minus_zero(Value sum) {
    return facts_[sum].may_be_minus_zero ? with(Opcode::add, sum, 0) : sum;
  }

  Value add(Opcode opcode, bool is_double, Value a = no_value, Value b = no_value,
            Value c = no_value) {
    const Operation operation = {opcode, is_double, {a, b, c}};
    if (opcode < Opcode::expect) {  // Sums often have terms in common.
      const auto [made, is_fresh] =
          made_.try_emplace({opcode, operation.operands}, operations_.size());
      if (!is_fresh) return made->second;
    }
    std::uint32_t start = 0;
    for (const Value operand : operation.operands) {
      if (operand != no_value) start = std::max(start, facts_[operand].ready);
    }
    const bool multiplies = opcode == Opcode::multiply || c != no_value;
    return push(operation, {start + (multiplies ? 4 : 2), may_be_minus_zero(operation)});
  }

  std::vector<Operation> take() { return std::move(operations_); }

 private:
  struct Facts {
    std::uint32_t ready;  // about how many cycles after the start
    bool may_be_minus_zero;
  };

  /// weight * value
  struct Part {
    Value value;
    double weight;
  };

  [[nodiscard]] std::uint32_t ready(const Part& part) const {
    return facts_[part.value].ready + (std::abs(part.weight) == 1 ? 0 : 2);
  }

  [[nodiscard]] bool may_be_minus_zero(const Operation& operation) const {
    const auto may = [&](std::size_t i) { return facts_[operation.operands[i]].may_be_minus_zero; };
    switch (operation.opcode) {
      case Opcode::add:
        return may(0) && may(1);
      case Opcode::subtract:
      case Opcode::at_most:
        return may(0);
      case Opcode::multiply_add:
        return may(2);
      case Opcode::at_least:
        return false;
      default:
        return true;
    }
  }

  Value push(const Operation& operation, Facts facts) {
    operations_.push_back(operation);
    facts_.push_back(facts);
    return static_cast<Value>(operations_.size() - 1);
  }

  Value constant(double number, bool is_double) {
    const auto [entry, fresh] =
        constants_[is_double ? 1 : 0].try_emplace(std::bit_cast<std::uint64_t>(number));
    if (fresh)
      entry->second =
          push({.opcode = Opcode::constant, .is_double = is_double, .number = number}, {0, false});
    return entry->second;
  }

  Value with(Opcode opcode, Value a, double number) {
    const bool is_double = operations_[a].is_double;
    return add(opcode, is_double, a, constant(number, is_double));
  }

  Value plain(const Part& part) {
    if (part.weight == -1)
      return add(Opcode::subtract, in_double_, constant(0, in_double_), part.value);
    return part.weight == 1 ? part.value : with(Opcode::multiply, part.value, part.weight);
  }

  /// `first` is ready no later than `second`. A weight that both have is left for later.
  Part joined(Part first, Part second) {
    if (first.weight == second.weight)
      return {add(Opcode::add, in_double_, second.value, first.value), first.weight};
    if (first.weight == -second.weight) {
      if (first.weight < 0) std::swap(first, second);
      return {add(Opcode::subtract, in_double_, first.value, second.value), first.weight};
    }
    if (std::abs(second.weight) == 1) std::swap(first, second);
    if (std::abs(first.weight) != 1) first = {plain(first), 1};
    return {add(first.weight > 0 ? Opcode::multiply_add : Opcode::multiply_subtract, in_double_,
                second.value, constant(second.weight, in_double_), first.value),
            1};
  }

  bool in_double_;
  std::map<std::pair<Opcode, std::array<Value, 3>>, Value> made_;
  std::vector<Operation> operations_;
  std::vector<Facts> facts_;                                           // of each
  std::array<std::unordered_map<std::uint64_t, Value>, 2> constants_;  // in float32, and in double
};

using Guards = std::optional<std::vector<double>>;

/// Adds each step's value to `values`, which has the inputs'.
void list_steps(const Schedule& schedule, const LinksOfSteps& links_of, const Guards& guards,
                Lister& lister, std::vector<Value>& values) {
  values.resize(values.size() + schedule.steps.size());
  for (const std::uint32_t index : step_order(schedule, links_of)) {
    const Schedule::Step& step = schedule.steps[index];
    Value& value = values[schedule.inputs + index];
    if (schedule.is_exact || guards) {
      value = lister.clamp(lister.exact_sum(step.bias, links_of[index], values), step, step.sum);
      if (step.floor == -huge) value = lister.without_minus_zero(value);
    } else {
      value = lister.clamp(lister.sum_in_turn(step.bias, links_of[index], values), step, unknown);
    }
    if (guards) lister.guard(value, (*guards)[index]);
  }
}

}  // namespace

std::optional<Listing> list_operations(const Network& rules, bool is_sweep) {
  const auto schedule = detail::derived<Schedule>(rules);
  const std::size_t states = detail::count_states(rules.spec());
  const std::size_t size = schedule->links.size() + schedule->steps.size() + schedule->inputs;
  std::vector<QuickCheck> checks;
  for (const Input& input : rules.inputs().first(is_sweep ? schedule->inputs : states))
    checks.emplace_back(input);
  if (size > most_links || std::ranges::any_of(checks, &QuickCheck::is_hopeless))
    return std::nullopt;

  const LinksOfSteps links_of = detail::links_of_steps(*schedule);
  // The guards stay, since rewriting has changed the sums that were checked.
  const bool may_fit = !schedule->fits_float && check_network(rules).is_exact;
  const Guards guards = may_fit ? float_guards(rules, *schedule, links_of) : std::nullopt;
  const bool in_double = !schedule->fits_float && !guards;
  if (in_double && is_sweep && size > most_links_swept_in_double) return std::nullopt;

  Lister lister(in_double);
  std::vector<Value> values;
  for (std::size_t i = 0; i < schedule->inputs; ++i) {
    const Value input = lister.input();
    if (is_sweep) lister.check(input, checks[i], unknown, false);
    values.push_back(lister.for_sums(input));
  }
  list_steps(*schedule, links_of, guards, lister, values);
  std::vector<Value> outputs;
  for (std::size_t i = 0; i < schedule->outputs.size(); ++i) {
    outputs.push_back(lister.as_float(values[schedule->outputs[i]]));
    if (i >= states) continue;
    const Interval& known = schedule->is_exact ? schedule->output_intervals[i] : unknown;
    lister.check(outputs.back(), checks[i], known,
                 detail::stays_on_lattice(known, rules.inputs()[i]));
  }
  lister.add(Opcode::commit, false);
  for (const Value output : outputs) lister.add(Opcode::output, false, output);
  return Listing{lister.take(), schedule->inputs, states, in_double};
}

}  // namespace neuralengine::jit
