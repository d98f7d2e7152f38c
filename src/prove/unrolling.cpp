#include "unrolling.hpp"

#include <set>

#include "questions/cone.hpp"

namespace neuralengine::detail {
namespace {

class TermMaker {
 public:
  TermMaker(z3::context& context, const std::function<z3::expr(std::size_t)>& value_at)
      : context_(context), value_at_(value_at) {}

  z3::expr truth(const Expression& expression) {
    if (!expression.is_condition()) return quantity(expression) != 0;
    if (expression.kind == Kind::equal) return quantity(expression.parts[0]) == 0;
    if (expression.kind == Kind::above) return quantity(expression.parts[0]) > 0;
    if (expression.kind == Kind::at_least) return quantity(expression.parts[0]) >= 0;
    if (expression.kind == Kind::opposite) return !truth(expression.parts[0]);
    z3::expr_vector parts(context_);
    for (const Expression& part : expression.parts) parts.push_back(truth(part));
    return expression.kind == Kind::all ? z3::mk_and(parts) : z3::mk_or(parts);
  }

 private:
  using Kind = Expression::Kind;

  z3::expr quantity(const Expression& expression) {
    if (expression.is_condition())
      return z3::ite(truth(expression), context_.real_val(1), context_.real_val(0));
    if (expression.kind == Kind::value) return value_at_(expression.place);
    if (expression.kind == Kind::number) {  // Z3 misreads some exponents, so it is given none.
      const std::string zeros(static_cast<std::size_t>(std::abs(expression.exponent)), '0');
      return context_.real_val(
          concat(expression.digits, expression.exponent < 0 ? "/1" : "", zeros).c_str());
    }
    if (expression.kind == Kind::product) {
      z3::expr product = context_.real_val(1);
      for (const Expression& part : expression.parts)
        product =
            (part.is_inverted ? product / quantity(part) : product * quantity(part)).simplify();
      return product;
    }
    z3::expr_vector parts(context_);
    for (const Expression& part : expression.parts)
      parts.push_back(part.is_inverted ? -quantity(part) : quantity(part));
    return z3::sum(parts);
  }

  z3::context& context_;
  const std::function<z3::expr(std::size_t)>& value_at_;
};

}  // namespace

z3::expr term_of(z3::context& context, const Expression& expression,
                 const std::function<z3::expr(std::size_t place)>& value_at) {
  return TermMaker(context, value_at).truth(expression);
}

bool is_false_in(z3::context& context, const Expression& expression, const Recording& recording) {
  bool are_finite = true;
  const z3::expr holds = term_of(context, expression, [&](std::size_t place) {
    are_finite = are_finite && is_finite(recording.at(place));
    return rational(context, are_finite ? recording.at(place) : 0);
  });
  return are_finite && holds.simplify().is_false();
}

const Encoding& Unrolling::tick(std::size_t index) {
  while (ticks_.size() <= index) {
    std::vector<Interval> given;
    for (std::size_t i = 0; i < (ticks_.empty() ? start_.size() : model_.states); ++i) {
      if (ticks_.empty()) {
        given.push_back({start_[i], start_[i], 0});
        continue;
      }
      const std::size_t next = ticks_.back().output(i);
      given.push_back(ticks_.back().is_rounded(next) ? Interval{-huge, huge, 0}
                                                     : ticks_.back().interval(next));
    }
    ticks_.emplace_back(context_, model_,
                        concat(start_.empty() ? "any " : "from the start ", ticks_.size()), given);
  }
  return ticks_[index];
}

z3::expr Unrolling::holds(const Expression& property, std::size_t index,
                          std::vector<TickValue>& roots) {
  return term_of(context_, property, [&](std::size_t place) {
    return tick(index).real(roots.emplace_back(index, row_at(rules(), place)).value);
  });
}

Slice Unrolling::describe(z3::solver& solver, std::vector<TickValue> roots, std::size_t depth,
                          bool ignore_rounding) {
  std::set<TickValue> seen;
  Slice slice;
  for (std::size_t level = 0; !roots.empty(); ++level) {
    for (const auto [index, value] : std::exchange(roots, {})) {
      if (!seen.insert({index, value}).second) continue;
      const Encoding& now = tick(index);
      solver.add(now.is_allowed(value));
      const bool is_input = value < rules().inputs().size();
      const bool is_carried = index > 0 && value < model_.states;
      if (is_input && !is_carried) slice.inputs.push_back({index, value});
      if (now.is_constant(value) || (is_input && !is_carried)) continue;
      if (level >= depth) {
        slice.is_whole = false;
        continue;
      }
      const bool is_exact =
          is_carried ? !tick(index - 1).is_rounded(now.output(value)) : now.is_exact(value);
      slice.is_exact &= is_exact;
      if (!is_exact && !ignore_rounding) continue;
      if (is_carried) {
        const TickValue before = roots.emplace_back(index - 1, now.output(value));
        const z3::expr last = tick(index - 1).variable(before.value);
        const bool is_alike = last.is_int() && tick(index - 1).interval(before.value).step ==
                                                   now.interval(value).step;
        solver.add(is_alike ? now.variable(value) == last
                            : now.real(value) == tick(index - 1).real(before.value));
        continue;
      }
      solver.add(now.is_computed(value));
      for (const Weight& weight : rules().sum_of(value).weights)
        roots.push_back({index, weight.source});
    }
  }
  return slice;
}

std::optional<double> Unrolling::chosen(const z3::model& choice, TickValue input) {
  const Encoding& now = tick(input.tick);
  if (now.is_constant(input.value)) return now.interval(input.value).low;
  if (!choice.has_interp(now.variable(input.value).decl())) return std::nullopt;
  return Z3_get_numeral_double(context_, choice.eval(now.real(input.value)));
}

Recording Unrolling::play(const Cartridge& game, const z3::model& choice, std::size_t ticks) {
  const auto values = [&](std::size_t index, std::size_t first, std::size_t end) {
    std::vector<float> found;
    for (std::size_t i = first; i < end; ++i) {
      const Input& input = rules().inputs()[i];
      const std::optional<double> value = chosen(choice, {index, i});
      found.push_back(value ? input.nearest(*value) : input.initial);
    }
    return found;
  };
  Ticks controls;
  while (controls.size() < ticks)
    controls.push_back(values(controls.size(), model_.states, rules().inputs().size()));
  return record_play(game, values(0, 0, model_.states), controls);
}

}  // namespace neuralengine::detail
