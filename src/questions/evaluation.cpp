#include "questions/evaluation.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>

namespace neuralengine::detail {

std::string exact_decimal(double value) {
  std::array<char, 1500> digits{};
  const int places = value == 0 ? 0 : std::max(0, -std::ilogb(step_of(value)));
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                       std::chars_format::fixed, places)
                             .ptr};
}

namespace {

Ratio ratio_of_number(const Expression& number) {
  constexpr int most_digits = 15;
  const auto length = static_cast<int>(number.digits.size());
  const bool is_short =
      length + larger(number.exponent, 0) <= most_digits && number.exponent >= -most_digits;
  const std::string text =
      concat(number.digits, "e", is_short ? larger(number.exponent, 0) : number.exponent);
  std::string_view rest = text;
  Ratio ratio = {.is_exact = is_short};
  take_real(rest, ratio.over);
  for (int place = number.exponent; is_short && place < 0; ++place) ratio.under *= 10;
  return ratio;
}

}  // namespace

void Evaluator::combine(Fractions& whole, const Fractions& part, Expression::Kind kind,
                        bool is_inverted) {
  if (kind == Expression::Kind::sum) {
    const bool shares_under = whole.under == part.under;
    const double mine = shares_under ? 1 : part.under;
    const double theirs = (shares_under ? 1 : whole.under) * (is_inverted ? -1 : 1);
    for (std::size_t i = 0; i < worlds_; ++i)
      whole.over[i] = whole.over[i] * mine + part.over[i] * theirs;
    whole.size = whole.size * mine + part.size * std::abs(theirs);
    whole.under *= mine;
  } else if (is_inverted) {
    for (double& over : whole.over) over *= std::copysign(part.under, part.over[0]);
    whole.size *= part.under;
    whole.under *= std::abs(part.over[0]);
  } else {
    for (std::size_t i = 0; i < worlds_; ++i) whole.over[i] *= part.over[i];
    whole.size *= part.size;
    whole.under *= part.under;
  }
  largest_ = larger(largest_, larger(whole.size, whole.under));
}

Evaluator::Fractions Evaluator::numbers(const Expression& expression) {
  using Kind = Expression::Kind;
  if (expression.is_condition()) {
    const std::vector<std::uint8_t> bits = truths(expression);
    return {{bits.begin(), bits.end()}};
  }
  if (expression.kind == Kind::value) {
    const std::span<const float> column = columns_(expression.place).first(worlds_);
    std::uint32_t most = 0;  // The bits of floats above 0 are in order, and these vectorise.
    for (const float value : column)
      most = larger(most, std::bit_cast<std::uint32_t>(std::abs(value)));
    return {{column.begin(), column.end()}, 1, std::bit_cast<float>(most)};
  }
  if (expression.kind == Kind::number) {
    const Ratio ratio = ratio_of_number(expression);
    if (!ratio.is_exact) largest_ = huge;
    return {std::vector(worlds_, ratio.over), ratio.under, std::abs(ratio.over)};
  }
  Fractions whole = {std::vector(worlds_, expression.kind == Kind::sum ? 0.0 : 1.0)};
  for (const Expression& part : expression.parts)
    combine(whole, numbers(part), expression.kind, part.is_inverted);
  return whole;
}

Ratio Evaluator::constant(const Expression& expression) {
  const Fractions found = numbers(expression);
  return {found.over[0], found.under, was_exact()};
}

std::vector<std::uint8_t> Evaluator::truths(const Expression& expression) {
  using Kind = Expression::Kind;
  const Kind kind = expression.kind;
  std::vector<std::uint8_t> found(worlds_, kind == Kind::all ? 1 : 0);
  if (kind == Kind::opposite || kind == Kind::all || kind == Kind::any) {
    for (const Expression& part : expression.parts) {
      const std::vector<std::uint8_t> bits = truths(part);
      for (std::size_t i = 0; i < worlds_; ++i)
        found[i] = kind == Kind::all   ? found[i] & bits[i]
                   : kind == Kind::any ? found[i] | bits[i]
                                       : bits[i] ^ 1U;
    }
    return found;
  }
  const std::vector<double> over =
      numbers(expression.is_condition() ? expression.parts[0] : expression).over;
  const bool takes_zero = kind == Kind::equal || kind == Kind::at_least;
  const bool takes_above = kind != Kind::equal;
  const bool takes_below = !expression.is_condition();
  for (std::size_t i = 0; i < worlds_; ++i)
    found[i] = (over[i] == 0 ? takes_zero : over[i] > 0 ? takes_above : takes_below) ? 1 : 0;
  return found;
}

}  // namespace neuralengine::detail
