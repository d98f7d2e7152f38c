#include "questions/expression.hpp"

#include <algorithm>

#include "io/pattern.hpp"
#include "questions/evaluation.hpp"

namespace neuralengine::detail {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_in_name(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.' ||
         c == ':' || static_cast<unsigned char>(c) >= 0x80;
}

bool is_constant(const Expression& expression) {
  return expression.kind != Expression::Kind::value &&
         std::ranges::all_of(expression.parts, is_constant);
}

/// By recursive descent, from the loosest operator to the tightest.
class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, const Vocabulary& names) : text_(text), names_(names) {}

  Result<Expression> parse() {
    try {
      Expression whole = implication();
      if (!peek().empty())
        throw make_error("expected an operator, not ", quote(peek().substr(0, 12)),
                         peek()[0] == '=' ? "; write == to compare" : "");
      return whole;
    } catch (const Error& error) {
      return error.in_text(0, at_ + 1);
    }
  }

 private:
  using Kind = Expression::Kind;
  using Rule = Expression (ExpressionParser::*)();
  static constexpr int deepest = 200;

  static Expression inverted(Expression part) {
    part.is_inverted = true;
    return part;
  }

  static Expression alone_or(Expression list) {
    return list.parts.size() == 1 ? std::move(list.parts[0]) : std::move(list);
  }

  std::string_view peek() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    return text_.substr(at_);
  }

  bool take(std::string_view token) {
    const bool found = peek().starts_with(token) && !(token == "-" && peek().starts_with("->"));
    if (found) at_ += token.size();
    return found;
  }

  Expression nested(Rule rule) {
    if (++depth_ > deepest) throw make_error("it is nested over ", deepest, " deep");
    Expression value = (this->*rule)();
    --depth_;
    return value;
  }

  Expression implication() {
    Expression left = either();
    if (!take("->") && !take("=>") && !take("==>") && !take("implies ")) return left;
    Expression whole = Expression::of(Kind::any, Expression::of(Kind::opposite, std::move(left)));
    whole.parts.push_back(nested(&ExpressionParser::implication));
    return whole;
  }

  Expression joined(Kind kind, std::string_view joint, Rule rule) {
    Expression list = Expression::of(kind, (this->*rule)());
    while (take(joint)) list.parts.push_back((this->*rule)());
    return alone_or(std::move(list));
  }

  Expression either() { return joined(Kind::any, "||", &ExpressionParser::both); }
  Expression both() { return joined(Kind::all, "&&", &ExpressionParser::comparison); }

  std::string_view take_relation() {
    for (const std::string_view relation : {"==", "!=", "<=", ">=", "<", ">"}) {
      if (!peek().starts_with("==>") && take(relation)) return relation;
    }
    return {};
  }

  Expression comparison() {
    Expression first = sum();
    const std::string_view relation = take_relation();
    if (relation.empty()) return first;
    Expression difference = Expression::of(Kind::sum, std::move(first));
    difference.parts.push_back(sum());
    difference.parts[relation[0] == '<' ? 0 : 1].is_inverted = true;
    if (!take_relation().empty()) throw Error{"comparisons do not chain; join them with &&"};
    if (relation[0] == '<' || relation[0] == '>')
      return Expression::of(relation.size() == 1 ? Kind::above : Kind::at_least,
                            std::move(difference));
    Expression equal = Expression::of(Kind::equal, std::move(difference));
    return relation == "==" ? std::move(equal) : Expression::of(Kind::opposite, std::move(equal));
  }

  Expression sum() {
    for (Expression list = Expression::of(Kind::sum, product());;) {
      const bool adds = take("+");
      if (!adds && !take("-")) return alone_or(std::move(list));
      list.parts.push_back(adds ? product() : inverted(product()));
    }
  }

  Expression product() {
    Expression list = Expression::of(Kind::product, unary());
    for (bool varies = !is_constant(list.parts[0]);;) {
      const bool multiplies = take("*");
      if (!multiplies && !take("/")) return alone_or(std::move(list));
      Expression right = unary();
      if (!is_constant(right) && (std::exchange(varies, true) || !multiplies))
        throw Error{"it is not linear: multiply and divide only by constants"};
      if (!multiplies && !Evaluator(1, {}).truths(right)[0]) throw Error{"it divides by 0"};
      list.parts.push_back(multiplies ? std::move(right) : inverted(std::move(right)));
    }
  }

  Expression unary() {
    if (take("!")) return Expression::of(Kind::opposite, nested(&ExpressionParser::unary));
    if (take("-")) return Expression::of(Kind::sum, inverted(nested(&ExpressionParser::unary)));
    if (!take("(")) return word();
    Expression inner = nested(&ExpressionParser::implication);
    if (!take(")")) throw Error{"expected )"};
    return inner;
  }

  /// Exactly as it is written: 0.1 is a tenth.
  Expression number() {
    const std::string_view rest = peek();
    double value = 0;
    std::string_view after = rest;
    if (!take_real(after, value)) throw Error{"this is not a number that a network can hold"};
    const std::string text(rest.substr(0, rest.size() - after.size()));
    at_ += text.size();
    if (value == 0) return {};
    const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
    Expression found = {.digits = text.substr(0, mark),
                        .exponent = mark == text.size() ? 0 : std::stoi(text.substr(mark + 1))};
    if (const std::size_t point = found.digits.find('.'); point != std::string::npos)
      found.exponent -= static_cast<int>(found.digits.erase(point, 1).size() - point);
    for (; found.digits.ends_with('0'); found.digits.pop_back()) ++found.exponent;
    return found;
  }

  /// What follows "sum(".
  Expression total() {
    const std::string_view rest = peek();
    if (rest.find(')') == std::string_view::npos) throw Error{"expected )"};
    const std::string_view pattern = rest.substr(0, rest.find(')'));
    Expression list = {Kind::sum};
    for (const std::size_t place : names_.places_like(pattern))
      list.parts.push_back({.kind = Kind::value, .place = place});
    at_ += pattern.size() + 1;
    summed_ += list.parts.size();
    if (summed_ > limits::ports)
      throw make_error(ErrorCode::over_limit, "its sums are over the limit of ", limits::ports,
                       " values");
    return list;
  }

  Expression word() {
    const std::string_view rest = peek();
    if (take("sum(") || take("sum (")) return total();
    const bool is_quoted = rest.starts_with('"');
    const std::string name(rest.begin() + (is_quoted ? 1 : 0),
                           is_quoted ? std::find(rest.begin() + 1, rest.end(), '"')
                                     : std::ranges::find_if_not(rest, is_in_name));
    if (is_quoted && name.size() + 1 == rest.size()) throw Error{"this quote is not closed"};
    if (name.empty()) throw Error{"expected a name or a number"};
    const bool is_number = !is_quoted && (is_digit(name[0]) || name[0] == '.');
    const bool is_truth = !is_quoted && (name == "true" || name == "false");
    if ((is_number || is_truth) && names_.has(name)) {
      throw make_error(name,
                       " is also a name in this game; put it in double quotes for that, or write "
                       "the constant another way");
    }
    if (is_number) return number();
    Expression value = is_truth ? Expression{.digits = name == "true" ? "1" : "0"}
                                : Expression{.kind = Kind::value, .place = names_.place_of(name)};
    at_ += name.size() + (is_quoted ? 2 : 0);
    return value;
  }

  std::string_view text_;
  const Vocabulary& names_;
  std::size_t at_ = 0;
  int depth_ = 0;
  std::size_t summed_ = 0;
};

void add_places(const Expression& expression, std::vector<std::size_t>& places) {
  if (expression.kind == Expression::Kind::value) places.push_back(expression.place);
  for (const Expression& part : expression.parts) add_places(part, places);
}

}  // namespace

void Vocabulary::add(const std::string& name, std::size_t place, bool is_listed) {
  places_.emplace(name, place);
  if (is_listed) listed_.push_back({name});
}

Vocabulary Vocabulary::of_a_tick(const Cartridge& game) {
  Vocabulary names;
  std::size_t place = 0;
  for (const Input& input : game.rules().inputs()) names.add(input.name, place++);
  for (const Input& state : game.states()) names.add("next." + state.name, place++);
  for (const Readout& readout : game.readouts()) {
    names.add("next." + readout.name, place, false);
    names.add(readout.name, place++);
  }
  return names;
}

Vocabulary Vocabulary::after_a_tick(const Cartridge& game) {
  Vocabulary names;
  std::size_t place = game.states().size();
  for (const Input& control : game.controls()) names.add(control.name, place++);
  for (const std::string& output : game.rules().output_names()) names.add(output, place++);
  if (!names.has("tick")) names.add("tick", place);
  return names;
}

std::size_t Vocabulary::place_of(std::string_view name) const {
  if (!has(name)) throw unknown_name("name", name, listed_);
  if (places_.count(name) == 1) return places_.find(name)->second;
  throw make_error(quote(name), " is both a name in this game and the next value of ",
                   quote(name.substr(name.find('.') + 1)), "; rename one of them");
}

std::vector<std::size_t> Vocabulary::places_like(std::string_view pattern) const {
  const NamePattern wanted(pattern);
  std::vector<std::size_t> places;
  for (const Readout& listed : listed_) {
    if (wanted.fits(listed.name)) places.push_back(place_of(listed.name));
  }
  if (places.empty())
    throw make_error(ErrorCode::unknown_name, "no name fits ", quote(pattern),
                     "; * stands for any text, as in sum(crate*)");
  return places;
}

Result<Expression> parse_expression(std::string_view text, const Vocabulary& names) {
  return ExpressionParser(text, names).parse();
}

std::vector<std::size_t> places_in(const Expression& expression) {
  std::vector<std::size_t> places;
  add_places(expression, places);
  std::ranges::sort(places);
  places.erase(std::ranges::unique(places).begin(), places.end());
  return places;
}

std::vector<Expression> conjuncts_of(const Expression& expression) {
  if (expression.kind != Expression::Kind::all) return {expression};
  std::vector<Expression> found;
  for (const Expression& part : expression.parts)
    std::ranges::move(conjuncts_of(part), std::back_inserter(found));
  return found;
}

}  // namespace neuralengine::detail
