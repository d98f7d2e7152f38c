// The property is compiled to a margin, which is at least 0 just where the property is false. A
// comparison on a lattice becomes its own sum, in steps and off by a half, so that it is never near
// 0; `&&` and `||` become the least and the greatest of margins.
#include "neuralengine/eval/intervals.hpp"
#include "neuralengine/task/composer.hpp"
#include "neuralengine/vnnlib.hpp"
#include "questions/cone.hpp"
#include "questions/evaluation.hpp"
#include "vnnlib/digits.hpp"

namespace neuralengine {
namespace detail {
namespace {

/// A sum of the model's values, over a whole number.
struct ExactSum {
  void add(const ExactSum& other, double factor) {
    bias += factor * other.bias;
    for (const auto [source, weight] : other.links) links.push_back({source, factor * weight});
    merge_equal_sources(links);
    step = factor == 0 ? step : smaller(step, step_of(factor) * other.step);
  }

  [[nodiscard]] ExactSum times(double factor) const {
    ExactSum scaled = {.under = under};
    scaled.add(*this, factor);
    return scaled;
  }

  double bias = 0;
  std::vector<Link> links = {};
  double step = huge;  // divides the sum; 0 if nothing does
  double under = 1;
};

Error no_such_problem(const std::string& why) {
  return make_error(ErrorCode::unsupported, "a verifier cannot be asked the same: ", why);
}

class ProblemMaker {
 public:
  ProblemMaker(const Cartridge& game, const DigitisedProperty& asked)
      : rules_(game.rules()),
        asked_(asked),
        inputs_(declared_inputs()),
        composer_(NetworkKind::function, inputs_) {}

  /// Throws an Error.
  VerifierProblem make(std::string_view property) {
    if (inputs_.empty()) throw no_such_problem("the property depends on no input");
    wire_rules();
    composer_.output("margin", in_float32(margin(asked_.property, false)));
    Result<Network> model = std::move(composer_).finish();
    if (!model) throw Error(model.error());
    return {*std::move(model), conditions(property)};
  }

 private:
  using Kind = Expression::Kind;

  [[nodiscard]] std::vector<Input> declared_inputs() const {
    std::vector<Input> inputs;
    for (const InputDigits& digits : asked_.inputs) {
      const Input& input = rules_.inputs()[digits.input];
      if (digits.is_continuous)
        inputs.push_back(
            {concat(inputs.size(), ": ", input.name), input.min, input.max, 0, input.initial});
      for (const float weight : digits.weights)
        inputs.push_back({concat(inputs.size(), ": adds ", weight, " to ", input.name), 0, 1, 1});
    }
    return inputs;
  }

  static Composer::Value in_float32(const ExactSum& sum) {
    const auto exactly = [](double number) {
      if (std::abs(number) > FLT_MAX || std::abs(number) > float_exact_steps * step_of(number))
        throw no_such_problem("float32 cannot hold the weights that the property's numbers make");
      return static_cast<float>(number);
    };
    Composer::Value value = {exactly(sum.bias)};
    for (const auto [source, weight] : sum.links)
      value.weights.push_back({source, exactly(weight)});
    return value;
  }

  static ExactSum sum_of(const Composer::Value& value, double step) {
    ExactSum sum = {value.bias, {}, step};
    for (const auto [source, weight] : value.weights) sum.links.push_back({source, weight});
    return sum;
  }

  ExactSum relu(const ExactSum& sum) {
    return {0, {{composer_.neuron(in_float32(sum), "property"), 1}}, sum.step};
  }

  void wire_rules() {
    std::map<std::string, Composer::Value> fed;
    std::map<std::size_t, Composer::Value> read;
    std::uint32_t next = 0;
    for (const InputDigits& digits : asked_.inputs) {
      Composer::Value value = {digits.least};
      if (digits.is_continuous) value.weights.push_back({next++, 1});
      for (const float weight : digits.weights) value.weights.push_back({next++, weight});
      read[digits.input] = fed[rules_.inputs()[digits.input].name] = value;
    }
    const std::vector<std::size_t> places = places_in(asked_.property);
    const std::size_t inputs = rules_.inputs().size();
    std::map<std::string, std::size_t, std::less<>> wanted;
    for (const std::size_t place : places) {
      if (place >= inputs) wanted[rules_.output_names()[place - inputs]] = place;
    }
    for (auto& [name, value] : composer_.append(
             rules_, "", [&](const Input& input) { return fed.at(input.name); },
             [&](std::string_view name) { return wanted.contains(name); }))
      read[wanted.at(name)] = std::move(value);
    const std::vector<Interval> intervals =
        intervals_of(rules_.inputs(), ClampNetwork::of(rules_)).values;
    for (const std::size_t place : places) {
      ExactSum& sum = values_[place] =
          sum_of(read.at(place), intervals[row_at(rules_, place)].step);
      if (sum.step > 0 || place < inputs) continue;
      // Trained weights would round if they were scaled or merged, so the sum gets neurons.
      const ExactSum below = relu(sum.times(-1));
      sum = relu(sum);
      sum.add(below, -1);
    }
  }

  ExactSum quantity(const Expression& expression) {
    if (places_in(expression).empty()) {
      const Ratio ratio = Evaluator(1, {}).constant(expression);
      if (!ratio.is_exact)
        throw no_such_problem("one of the property's numbers has too many digits");
      return {ratio.over, {}, step_of(ratio.over), ratio.under};
    }
    if (expression.kind == Kind::value) return values_.at(expression.place);
    if (expression.is_condition()) {  // R(1 - R(1/2 - margin))
      ExactSum miss = margin(expression, true).times(-1);
      if (miss.step == 0)
        throw no_such_problem("it counts a comparison of values that have no steps");
      miss.bias += 0.5;
      ExactSum hit = relu(miss).times(-1);
      hit.bias += 1;
      hit.step = 1;
      return relu(hit);
    }
    ExactSum whole = expression.kind == Kind::sum ? ExactSum() : ExactSum{1, {}, 1};
    for (const Expression& part : expression.parts) {
      ExactSum other = quantity(part);
      if (expression.kind == Kind::sum) {
        const double under = whole.under == other.under ? whole.under : whole.under * other.under;
        whole = whole.times(under / whole.under);
        whole.add(other, (part.is_inverted ? -under : under) / other.under);
        whole.under = under;
        continue;
      }
      if (part.is_inverted)
        other = {std::copysign(other.under, other.bias), {}, 1, std::abs(other.bias)};
      if (!other.links.empty()) std::swap(whole, other);
      whole = whole.times(other.bias);
      whole.under *= other.under;
    }
    return whole;
  }

  /// At least 0 just where the sum is at least 0, or above 0 if `is_strict`.
  static ExactSum margin_of(ExactSum sum, bool is_strict) {
    if (sum.step == 0 && is_strict) {
      throw no_such_problem(
          "it would have to tell > from >= for values that have no steps; compare those with < or "
          ">");
    }
    if (sum.step == 0) return sum;
    sum = sum.times(1 / smaller(sum.step, float_exact_steps));
    sum.bias += is_strict ? -0.5 : 0.5;
    sum.step = 1;
    return sum;
  }

  /// The least or the greatest, in a tree, so that the model stays shallow.
  ExactSum joined(std::span<const ExactSum> margins, bool needs_all) {
    if (margins.size() == 1) return margins[0];
    ExactSum first = joined(margins.first(margins.size() / 2), needs_all);
    const double sign = needs_all ? -1 : 1;
    ExactSum beyond = joined(margins.subspan(margins.size() / 2), needs_all).times(sign);
    beyond.add(first, -sign);
    first.add(relu(beyond), sign);
    return first;
  }

  /// At least 0 just where the expression is as `wanted`.
  ExactSum margin(const Expression& expression, bool wanted) {
    const Kind kind = expression.kind;
    if (kind == Kind::opposite) return margin(expression.parts[0], !wanted);
    if (kind == Kind::all || kind == Kind::any) {
      std::vector<ExactSum> margins;
      margins.reserve(expression.parts.size());
      for (const Expression& part : expression.parts) margins.push_back(margin(part, wanted));
      return joined(margins, wanted == (kind == Kind::all));
    }
    const ExactSum sum = quantity(expression.is_condition() ? expression.parts[0] : expression);
    if (kind == Kind::above || kind == Kind::at_least)
      return margin_of(wanted ? sum : sum.times(-1), wanted == (kind == Kind::above));
    const bool wants_zero = wanted == (kind == Kind::equal);
    return joined(std::array{margin_of(sum, !wants_zero), margin_of(sum.times(-1), !wants_zero)},
                  wants_zero);
  }

  [[nodiscard]] std::string conditions(std::string_view property) const {
    const auto comment = [](std::string text) {
      // Some readers count brackets even here.
      std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
      std::ranges::replace(text, '(', '[');
      std::ranges::replace(text, ')', ']');
      return concat("; ", text, "\n");
    };
    std::string text =
        comment(concat("Neural Engine: satisfiable just where one tick breaks: ", property));
    for (const InputDigits& digits : asked_.inputs) {
      if (digits.least != 0)
        text += comment(concat(rules_.inputs()[digits.input].name, " starts from ", digits.least));
    }
    for (std::size_t i = 0; i < inputs_.size(); ++i)
      text += concat(comment("X_" + inputs_[i].name), "(declare-const X_", i, " Real)\n");
    text += "(declare-const Y_0 Real)\n";
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      text += concat("(assert (>= X_", i, " ", exact_decimal(inputs_[i].min), "))\n(assert (<= X_",
                     i, " ", exact_decimal(inputs_[i].max), "))\n");
      if (inputs_[i].is_button())
        text += concat("(assert (or (and (<= X_", i, " 0)) (and (>= X_", i, " 1))))\n");
    }
    return text + "; The property is false.\n(assert (>= Y_0 0))\n";
  }

  const Network& rules_;
  const DigitisedProperty& asked_;
  std::vector<Input> inputs_;
  Composer composer_;
  std::map<std::size_t, ExactSum> values_;  // by place
};

}  // namespace
}  // namespace detail

Result<VerifierProblem> to_verifier_problem(const Cartridge& cartridge, std::string_view property) {
  const Result<detail::DigitisedProperty> asked = detail::digitise(cartridge, property);
  if (!asked) return asked.error();
  try {
    return detail::ProblemMaker(cartridge, *asked).make(property);
  } catch (const Error& error) {
    return error;
  }
}

}  // namespace neuralengine
