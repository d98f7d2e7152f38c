#include "encoding.hpp"

#include "questions/evaluation.hpp"

namespace neuralengine::detail {

z3::expr rational(z3::context& context, double value) {
  return context.real_val(exact_decimal(value).c_str());
}

RulesModel::RulesModel(const Network& of_rules, bool uses_check)
    : rules(of_rules),
      units(ClampNetwork::of(rules)),
      intervals(intervals_of(rules.inputs(), units).values),
      states(count_states(rules.spec())) {
  Checker checker(rules);
  if (uses_check) checker.run();
  for (auto row = units.inputs; row < intervals.size(); ++row) {
    const Quantity::Kind kind =
        row < rules.value_count() ? Quantity::Kind::value : Quantity::Kind::sum;
    const Interval shown =
        row < checker.passed() ? checker.bounds({kind, row}) : Interval{-huge, huge, 0};
    intervals[row] = {shown.low, shown.high, intervals[row].step};
  }
}

Encoding::Encoding(z3::context& context, const RulesModel& model, std::string name,
                   std::span<const Interval> given)
    : context_(context),
      model_(model),
      name_(std::move(name)),
      intervals_(model.intervals),
      is_exact_(intervals_.size(), true) {
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (given[i].low > intervals_[i].high || given[i].high < intervals_[i].low) continue;
    intervals_[i].low = larger(intervals_[i].low, given[i].low);
    intervals_[i].high = smaller(intervals_[i].high, given[i].high);
  }
  for (std::size_t i = model.units.inputs; i < intervals_.size(); ++i) find_interval(i);
}

// From its sources' intervals, with room for any rounding.
void Encoding::find_interval(std::size_t value) {
  const auto [low, high, size] = sum_range(model_.units, definition(value), intervals_);
  Interval& interval = intervals_[value];
  is_exact_[value] = size <= 0x1p52 * smaller(interval.step, 1e9);
  const double slack = is_exact_[value] ? 0 : size * 1e-8 + 1e-300;
  const double floor = value < output(0) ? 0 : -huge;
  interval.low = larger(interval.low, size < 1e25 ? larger(low - slack, floor) : floor);
  interval.high = smaller(interval.high, size < 1e25 ? larger(high + slack, floor) : huge);
}

bool Encoding::is_rounded(std::size_t value) const {
  return value >= output(0) && interval(value).size() > float_exact_steps * interval(value).step;
}

z3::expr Encoding::variable(std::size_t value) const {
  return context_.constant(concat(name_, " ", value).c_str(),
                           is_whole(value) ? context_.int_sort() : context_.real_sort());
}

double Encoding::unit(std::size_t value) const {
  return intervals_[value].step > 0 ? step_of(intervals_[value].step) : 1;
}

z3::expr Encoding::real(std::size_t value) const {
  return is_whole(value) ? z3::to_real(variable(value)) * rational(context_, unit(value))
                         : variable(value);
}

z3::expr Encoding::number(std::size_t value, double quantity) const {
  return is_whole(value) ? context_.int_val(exact_decimal(quantity / unit(value)).c_str())
                         : rational(context_, quantity);
}

z3::expr Encoding::is_outside(std::size_t value, double low, double high) const {
  if (is_whole(value)) {
    low = std::ceil(low / unit(value)) * unit(value);
    high = std::floor(high / unit(value)) * unit(value);
  }
  const z3::expr below =
      low > -huge / 2 ? variable(value) < number(value, low) : context_.bool_val(false);
  return high < huge / 2 ? below || variable(value) > number(value, high) : below;
}

z3::expr Encoding::is_multiple(std::size_t value, double step) const {
  if (is_whole(value) && step_of(step) >= unit(value))
    return z3::mod(variable(value), number(value, step)) == 0;
  return z3::is_int(real(value) / rational(context_, step));
}

z3::expr Encoding::is_allowed(std::size_t value) const {
  z3::expr is_within = !is_outside(value, intervals_[value].low, intervals_[value].high);
  if (value >= model_.units.inputs || !is_whole(value)) return is_within;
  const double step = model_.rules.inputs()[value].step;
  // Past this, the engine takes each multiple as float32 rounds it.
  const double exact = float_exact_steps * unit(value);
  return step == unit(value)
             ? is_within
             : is_within && (is_multiple(value, step) || is_outside(value, -exact, exact));
}

z3::expr Encoding::is_computed(std::size_t value) const {
  z3::expr_vector parts(context_);
  parts.push_back(number(value, definition(value).bias));
  for (const auto [source, weight] : model_.units.links_of(definition(value))) {
    if (weight == 0) continue;
    parts.push_back(is_whole(value) ? number(value, weight * unit(source)) * variable(source)
                                    : rational(context_, weight) * real(source));
  }
  const z3::expr sum = z3::sum(parts);
  const z3::expr own = variable(value);
  const bool is_linear =
      value >= output(0) || intervals_[value].low > 0 ||
      (is_exact(value) && sum_range(model_.units, definition(value), intervals_).low >= 0);
  return is_linear ? own == sum : own >= sum && (own <= sum || own <= 0);
}

}  // namespace neuralengine::detail
