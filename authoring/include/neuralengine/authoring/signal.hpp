// Numbers and conditions that exist when the game runs, and their operators.
// A Signal is an immutable handle to an affine sum of neurons, with a proved range and lattice.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <type_traits>

#include "neuralengine/authoring/constant.hpp"
#include "neuralengine/authoring/error.hpp"
#include "neuralengine/authoring/range.hpp"

namespace neuralengine {
namespace detail {

struct Form;
struct Logic;
using FormPtr = std::shared_ptr<const Form>;

FormPtr constant_form(double value, const Where& where);
/// How many `when` blocks this thread has opened so far.
std::uint64_t blocks_opened();

/// Turns `if (signal)` into a compile error that says what to do.
struct NotABool {
  template <class T = void>
  explicit operator bool() const {
    static_assert(!std::is_void_v<T>,
                  "A signal has no value until the game runs, so `if`, `while` and `?:` cannot "
                  "test it. Use select(condition, a, b) or game.when(condition, [&] { ... }). "
                  "If this is !, && or ||, they take bits: compare the number with 0.");
    return false;
  }
};

}  // namespace detail

class Operand;

/// A number that has a value only when the game runs. Its range and step are known while building.
class Signal : public detail::NotABool {
 public:
  /// The constant 0.
  Signal() : Signal(0) {}

  /// A constant: a multiple of 1/65536.
  template <detail::Numeric Number>
  Signal(Number value, const Where& where = Where::current())
      : form_(detail::constant_form(static_cast<double>(value), where)) {}

  /// Internal: wraps a sum of neurons.
  explicit Signal(detail::FormPtr form) : form_(std::move(form)) {}
  /// Shares the value, with no neurons. The copy belongs to the `when` block that makes it.
  Signal(const Signal& other) : NotABool(), form_(other.form_) {}
  ~Signal() = default;

  /// Refused inside a `when` block that is younger than this variable: C++ would assign it
  /// whatever the condition. Use ReLUBuilder::local.
  Signal& operator=(const Signal& other);
  ///@{
  /// Assigns the result of the arithmetic, and is refused where `=` is.
  Signal& operator+=(const Operand& other);
  Signal& operator-=(const Operand& other);
  Signal& operator*=(const Operand& other);
  Signal& operator%=(const Operand& other);
  Signal& operator++();
  Signal& operator--();
  Signal operator++(int);
  Signal operator--(int);
  ///@}

  /// Bounds that are proved to hold on every tick. They may be wider than the values that occur.
  [[nodiscard]] Range range() const;
  /// Every value is a multiple of this power of two.
  [[nodiscard]] double step() const;
  /// Whether its range is a single value, and so known while building.
  [[nodiscard]] bool is_constant() const { return range().width() == 0; }
  /// Internal: the sum of neurons behind it.
  [[nodiscard]] const detail::FormPtr& form() const { return form_; }

 private:
  detail::FormPtr form_;
  std::uint64_t born_ = detail::blocks_opened();
};

/// A signal that is 0 or 1.
class Bit : public Signal {
 public:
  /// The constant false.
  Bit() : Bit(false) {}

  /// A constant. To make a bit from a number, compare it with 0.
  template <std::same_as<bool> Bool>
  Bit(Bool value) : Signal(value) {}

  /// Internal: a signal that is known to be 0 or 1, with what it implies.
  Bit(const Signal& value, std::shared_ptr<const detail::Logic> logic)
      : Signal(value), logic_(std::move(logic)) {}

  void operator+=(const Operand&) = delete;
  void operator-=(const Operand&) = delete;
  void operator*=(const Operand&) = delete;
  void operator%=(const Operand&) = delete;
  void operator++() = delete;
  void operator--() = delete;

  /// Internal: what it implies about other signals. Null for a bit of which nothing more is known.
  [[nodiscard]] const std::shared_ptr<const detail::Logic>& logic() const { return logic_; }

 private:
  std::shared_ptr<const detail::Logic> logic_;
};

/// A parameter that takes a number, a signal or a state, and notes the author's line.
class Operand : public Signal {
 public:
  /// From a constant, which must be a multiple of 1/65536.
  template <detail::Numeric T>
  Operand(T value, const Where& at = Where::current()) : Signal(value, at), where(at) {}

  /// From a signal, or from the value that a state or a cell has now.
  template <class T>
    requires(!detail::Numeric<T> && std::is_convertible_v<const T&, Signal>)
  Operand(const T& value, const Where& at = Where::current()) : Signal(read(value)), where(at) {}

  Where where;  ///< The line that an AuthorError will name.

 private:
  static Signal read(const Signal& value) { return value; }
};

/// A parameter that takes a bool, a bit or a flag, and notes the author's line.
class Condition : public Bit {
 public:
  /// From a bool, a bit, or the value that a flag has now. A number does not convert.
  template <class T>
    requires std::is_convertible_v<const T&, Bit>
  Condition(const T& value, const Where& at = Where::current()) : Bit(read(value)), where(at) {}

  Where where;  ///< The line that an AuthorError will name.

 private:
  static Bit read(const Bit& value) { return value; }
};

///@{
/// Sums are exact, and take no neurons unless they grow very long or large.
Signal operator+(const Operand& a, const Operand& b);
Signal operator-(const Operand& a, const Operand& b);
Signal operator-(const Operand& a);
///@}
/// Free if either is a constant; otherwise about 3 neurons for each bit of the narrower.
Signal operator*(const Operand& a, const Operand& b);
/// Exact, and so only by a power of two. For any other divisor, use floor_div or divide.
Signal operator/(const Operand& a, double divisor);
/// Does not compile, and says what to write.
template <class Divisor>
  requires(!detail::Numeric<Divisor> && std::is_convertible_v<const Divisor&, Signal>)
Signal operator/(const Operand& /*a*/, const Divisor& /*b*/) {
  static_assert(
      std::is_void_v<Divisor>,
      "A quotient of signals must be rounded. Write divide(a, b, step), or floor_div(a, b).");
  return 0;
}
/// The same as `mod`. Unlike C++'s, it has the divisor's sign, so that -1 % 8 is 7.
Signal operator%(const Operand& a, const Operand& b);

///@{
/// Exact comparisons: two neurons each, or none if the ranges decide the answer.
Bit operator<(const Operand& a, const Operand& b);
Bit operator<=(const Operand& a, const Operand& b);
Bit operator>(const Operand& a, const Operand& b);
Bit operator>=(const Operand& a, const Operand& b);
Bit operator==(const Operand& a, const Operand& b);
Bit operator!=(const Operand& a, const Operand& b);
///@}

namespace detail {

Bit both(const Bit& a, const Condition& b);
Bit either(const Bit& a, const Condition& b);
Bit opposite(const Bit& a);

template <class T>
concept BitLike = std::is_class_v<T> && std::is_convertible_v<const T&, Bit>;

}  // namespace detail

// Templates, so that they match better than the built-in operators do through NotABool.
// Both sides are always built: nothing short-circuits.
/// Whether both hold. Both sides are always built; n comparisons joined take n + 1 neurons.
template <detail::BitLike A>
Bit operator&&(const A& a, const Condition& b) {
  return detail::both(a, b);
}
template <detail::BitLike A>
Bit operator&&(const A& a, std::same_as<bool> auto b) {
  return detail::both(a, b);
}
template <detail::BitLike B>
Bit operator&&(std::same_as<bool> auto a, const B& b) {
  return detail::both(a, b);
}
/// Whether either holds. As with &&, nothing short-circuits.
template <detail::BitLike A>
Bit operator||(const A& a, const Condition& b) {
  return detail::either(a, b);
}
template <detail::BitLike A>
Bit operator||(const A& a, std::same_as<bool> auto b) {
  return detail::either(a, b);
}
template <detail::BitLike B>
Bit operator||(std::same_as<bool> auto a, const B& b) {
  return detail::either(a, b);
}
/// 1 - a, with no neurons.
template <detail::BitLike A>
Bit operator!(const A& a) {
  return detail::opposite(a);
}

}  // namespace neuralengine
