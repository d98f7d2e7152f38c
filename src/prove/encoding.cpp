#include "encoding.hpp"

#include <charconv>

namespace neuralengine::detail {
namespace {

/// All the digits: a double is a finite decimal.
std::string decimal_text(double value) {
  std::array<char, 1500> digits{};
  const int places = value == 0 ? 0 : std::max(0, -std::ilogb(step_of(value)));
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                       std::chars_format::fixed, places)
                             .ptr};
}

}  // namespace

z3::expr rational(z3::context& context, double value) {
  return context.real_val(decimal_text(value).c_str());
}

Encoding::Encoding(z3::context& context, const Network& network)
    : context_(context),
      network_(ClampNetwork::of(network)),
      intervals_(intervals_of(network.inputs(), network_).values),
      is_exact_(intervals_.size(), true) {
  for (const Input& input : network.inputs()) input_steps_.push_back(input.step);
  for (std::size_t i = 0; i < intervals_.size(); ++i) {
    if (i >= network_.inputs) widen_interval(i);
    variables_.push_back(
        context.constant(context.int_symbol(static_cast<int>(i)),
                         intervals_[i].step > 0 ? context.int_sort() : context.real_sort()));
  }
}

// Found again from its sources' widened intervals, with room for any rounding.
void Encoding::widen_interval(std::size_t value) {
  const auto [low, high, size] = sum_range(network_, definition(value), intervals_);
  Interval& interval = intervals_[value];
  is_exact_[value] = size <= 0x1p52 * smaller(interval.step, 1e9);
  const double slack = is_exact_[value] ? 0 : size * 1e-8 + 1e-300;
  const double floor = value < output(0) ? 0 : -huge;
  interval.low = size < 1e25 ? larger(low - slack, floor) : floor;
  interval.high = size < 1e25 ? larger(high + slack, floor) : huge;
}

double Encoding::unit(std::size_t value) const {
  return intervals_[value].step > 0 ? step_of(intervals_[value].step) : 1;
}

z3::expr Encoding::real(std::size_t value) const {
  return variables_[value].is_int()
             ? z3::to_real(variables_[value]) * rational(context_, unit(value))
             : variables_[value];
}

z3::expr Encoding::number(std::size_t value, double quantity) const {
  return variables_[value].is_int() ? context_.int_val(decimal_text(quantity / unit(value)).c_str())
                                    : rational(context_, quantity);
}

z3::expr Encoding::is_outside(std::size_t value, double low, double high) const {
  if (variables_[value].is_int()) {
    low = std::ceil(low / unit(value)) * unit(value);
    high = std::floor(high / unit(value)) * unit(value);
  }
  const z3::expr below =
      low > -huge / 2 ? variables_[value] < number(value, low) : context_.bool_val(false);
  return high < huge / 2 ? below || variables_[value] > number(value, high) : below;
}

z3::expr Encoding::is_multiple(std::size_t value, double step) const {
  if (variables_[value].is_int() && step_of(step) >= unit(value))
    return z3::mod(variables_[value], number(value, step)) == 0;
  return z3::is_int(real(value) / rational(context_, step));
}

z3::expr Encoding::sum_of(std::size_t value) const {
  z3::expr_vector parts(context_);
  parts.push_back(number(value, definition(value).bias));
  for (const auto [source, weight] : network_.links_of(definition(value))) {
    if (weight == 0) continue;
    parts.push_back(variables_[value].is_int()
                        ? number(value, weight * unit(source)) * variables_[source]
                        : rational(context_, weight) * real(source));
  }
  return z3::sum(parts);
}

Slice Encoding::describe(z3::solver& solver, std::vector<std::size_t> roots, std::size_t depth,
                         bool ignore_rounding) const {
  std::vector<bool> seen(intervals_.size());
  Slice slice;
  for (std::size_t level = 0; !roots.empty(); ++level) {
    for (const std::size_t value : std::exchange(roots, {})) {
      if (seen[value]) continue;
      seen[value] = true;
      const z3::expr& variable = variables_[value];
      solver.add(!is_outside(value, intervals_[value].low, intervals_[value].high));
      if (value < network_.inputs) {
        // Past this, the engine takes each multiple as float32 rounds it.
        const double exact = float_exact_steps * unit(value);
        if (variable.is_int() && input_steps_[value] != unit(value))
          solver.add(is_multiple(value, input_steps_[value]) || is_outside(value, -exact, exact));
      } else if (level >= depth) {
        slice.is_whole = false;
      } else {
        slice.is_exact &= is_exact_[value];
        if (!is_exact_[value] && !ignore_rounding) continue;
        const z3::expr sum = sum_of(value);
        const bool is_linear = value >= output(0) || intervals_[value].low > 0;
        solver.add(is_linear ? variable == sum
                             : variable >= sum && (variable <= sum || variable <= 0));
        for (const Link& link : network_.links_of(definition(value))) roots.push_back(link.source);
      }
    }
  }
  return slice;
}

}  // namespace neuralengine::detail
