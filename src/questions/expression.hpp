// A property or a goal, such as "alive && !reset -> next.score >= score", as a tree.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::detail {

/// As in C, a number is true unless it is 0, and a condition counts as 0 or 1.
struct Expression {
  enum class Kind : std::uint8_t {
    number,
    value,
    sum,      // of the parts, less those that are inverted
    product,  // of the parts, over those that are inverted; all but one are constant
    equal,    // These three compare their one part with 0.
    above,
    at_least,
    opposite,  // of its one part
    all,
    any,
  };

  static Expression of(Kind kind, Expression part) {
    Expression whole = {kind};
    whole.parts.push_back(std::move(part));
    return whole;
  }

  [[nodiscard]] bool is_condition() const { return kind >= Kind::equal; }

  Kind kind = Kind::number;
  std::vector<Expression> parts = {};
  bool is_inverted = false;
  std::size_t place = 0;     // of a value: among the rules' inputs, and then their outputs
  std::string digits = "0";  // A number is these times ten to the exponent, exactly.
  int exponent = 0;
};

/// What the names in an expression stand for.
class Vocabulary {
 public:
  /// For a property of a tick: a state's name is its value before, and next.NAME its value after.
  static Vocabulary of_a_tick(const Cartridge& game);
  /// For a goal: a state's name is its value after the tick, and `tick` counts the ticks played.
  static Vocabulary after_a_tick(const Cartridge& game);

  /// The place of `tick`, after all of the rules' own.
  static std::size_t tick_place(const Network& rules) {
    return rules.inputs().size() + rules.outputs().size();
  }

  [[nodiscard]] bool has(std::string_view name) const { return places_.contains(name); }
  /// These two throw an Error.
  [[nodiscard]] std::size_t place_of(std::string_view name) const;
  [[nodiscard]] std::vector<std::size_t> places_like(std::string_view pattern) const;

 private:
  void add(const std::string& name, std::size_t place, bool is_listed = true);

  std::multimap<std::string, std::size_t, std::less<>> places_;
  std::vector<Readout> listed_;  // without the other spellings of a name
};

/// An error names the column and the cause.
Result<Expression> parse_expression(std::string_view text, const Vocabulary& names);

/// Those that it reads, in order and each once.
std::vector<std::size_t> places_in(const Expression& expression);

/// The conditions that `&&` joins at the top.
std::vector<Expression> conjuncts_of(const Expression& expression);

}  // namespace neuralengine::detail
