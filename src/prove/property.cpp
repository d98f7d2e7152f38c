#include "property.hpp"

#include <algorithm>

namespace neuralengine::detail {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_in_name(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.' ||
         c == ':' || static_cast<unsigned char>(c) >= 0x80;
}

/// By recursive descent, from the loosest operator to the tightest.
class Parser {
 public:
  Parser(z3::context& context, std::string_view text, const NameLookup& lookup)
      : context_(context), text_(text), lookup_(lookup) {}

  z3::expr parse() {
    try {
      const z3::expr whole = implication();
      if (!peek().empty())
        throw make_error("expected an operator, not ", quote(peek().substr(0, 12)),
                         peek()[0] == '=' ? "; write == to compare" : "");
      return truth(whole);
    } catch (const Error& error) {
      throw error.in_text(0, at_ + 1);
    }
  }

 private:
  static constexpr int deepest = 200;

  /// As in C, a number is true unless it is 0, and a condition counts as 0 or 1.
  static z3::expr truth(const z3::expr& value) { return value.is_bool() ? value : value != 0; }
  [[nodiscard]] z3::expr quantity(const z3::expr& value) const {
    return value.is_bool() ? z3::ite(value, context_.real_val(1), context_.real_val(0)) : value;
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

  z3::expr nested(z3::expr (Parser::*rule)()) {
    if (++depth_ > deepest) throw make_error("it is nested over ", deepest, " deep");
    z3::expr value = (this->*rule)();
    --depth_;
    return value;
  }

  bool take_implication() { return take("->") || take("=>") || take("==>") || take("implies "); }

  z3::expr implication() {
    const z3::expr left = either();
    return take_implication() ? z3::implies(truth(left), truth(nested(&Parser::implication)))
                              : left;
  }

  z3::expr either() {
    z3::expr left = both();
    while (take("||")) left = truth(left) || truth(both());
    return left;
  }

  z3::expr both() {
    z3::expr left = comparison();
    while (take("&&")) left = truth(left) && truth(comparison());
    return left;
  }

  std::string_view take_relation() {
    for (const std::string_view relation : {"==", "!=", "<=", ">=", "<", ">"}) {
      if (!peek().starts_with("==>") && take(relation)) return relation;
    }
    return {};
  }

  z3::expr comparison() {
    z3::expr first = sum();
    const std::string_view relation = take_relation();
    if (relation.empty()) return first;
    const z3::expr difference = quantity(first) - quantity(sum());
    if (!take_relation().empty()) throw Error{"comparisons do not chain; join them with &&"};
    if (relation == "==" || relation == "!=")
      return relation == "==" ? difference == 0 : difference != 0;
    if (relation[0] == '<') return relation == "<" ? difference < 0 : difference <= 0;
    return relation == ">" ? difference > 0 : difference >= 0;
  }

  z3::expr sum() {
    for (z3::expr left = product();;) {
      const bool adds = take("+");
      if (!adds && !take("-")) return left;
      const z3::expr right = quantity(product());
      left = adds ? quantity(left) + right : quantity(left) - right;
    }
  }

  z3::expr product() {
    for (z3::expr left = unary();;) {
      const bool multiplies = take("*");
      if (!multiplies && !take("/")) return left;
      const z3::expr right = quantity(unary()).simplify();
      left = quantity(left).simplify();
      if (!right.is_numeral() && !(multiplies && left.is_numeral()))
        throw Error{"it is not linear: multiply and divide only by constants"};
      if (!multiplies && (right == 0).simplify().is_true()) throw Error{"it divides by 0"};
      left = multiplies ? left * right : left / right;
    }
  }

  z3::expr unary() {
    if (take("!")) return !truth(nested(&Parser::unary));
    if (take("-")) return -quantity(nested(&Parser::unary));
    if (!take("(")) return word();
    z3::expr inner = nested(&Parser::implication);
    if (!take(")")) throw Error{"expected )"};
    return inner;
  }

  /// Exactly as it is written: 0.1 is a tenth.
  z3::expr number() {
    const std::string_view rest = peek();
    double value = 0;
    std::string_view after = rest;
    if (!take_real(after, value)) throw Error{"this is not a number that a network can hold"};
    const std::string text(rest.substr(0, rest.size() - after.size()));
    at_ += text.size();
    if (value == 0) return context_.real_val(0);
    // Z3 misreads some exponents, so it is given none.
    const std::size_t mark = text.find_first_of("eE");
    const long exponent = mark == std::string::npos ? 0 : std::stol(text.substr(mark + 1));
    const z3::expr digits = context_.real_val(concat("0", text.substr(0, mark)).c_str());
    const z3::expr power = context_.real_val(
        concat("1", std::string(static_cast<std::size_t>(std::abs(exponent)), '0')).c_str());
    return (exponent < 0 ? digits / power : digits * power).simplify();
  }

  z3::expr word() {
    const std::string_view rest = peek();
    const bool is_quoted = rest.starts_with('"');
    const std::string name(rest.begin() + (is_quoted ? 1 : 0),
                           is_quoted ? std::find(rest.begin() + 1, rest.end(), '"')
                                     : std::ranges::find_if_not(rest, is_in_name));
    if (is_quoted && name.size() + 1 == rest.size()) throw Error{"this quote is not closed"};
    if (name.empty()) throw Error{"expected a name or a number"};
    const bool is_number = !is_quoted && (is_digit(name[0]) || name[0] == '.');
    const bool is_truth = !is_quoted && (name == "true" || name == "false");
    if ((is_number || is_truth) && lookup_.has(name)) {
      throw make_error(name,
                       " is also a name in this game; put it in double quotes for that, or write "
                       "the constant another way");
    }
    if (is_number) return number();
    z3::expr value = is_truth ? context_.bool_val(name == "true") : lookup_.value_of(name);
    at_ += name.size() + (is_quoted ? 2 : 0);
    return value;
  }

  z3::context& context_;
  std::string_view text_;
  const NameLookup& lookup_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace

z3::expr parse_property(z3::context& context, std::string_view text, const NameLookup& lookup) {
  return Parser(context, text, lookup).parse();
}

}  // namespace neuralengine::detail
