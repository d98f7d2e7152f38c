// Numbers that are known while building, in options and tables.
#pragma once

#include <compare>
#include <concepts>
#include <initializer_list>
#include <ranges>
#include <type_traits>
#include <vector>

namespace neuralengine {
class Constant;

namespace detail {

template <class T>
concept Numeric = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Constant>;

}  // namespace detail

/// A double that braces will make from an int variable or an enumerator, where C++ calls it
/// narrowing.
class Constant {
 public:
  /// From any arithmetic type or enumerator.
  constexpr Constant(detail::Numeric auto value) : value_(static_cast<double>(value)) {}
  constexpr Constant() = default;
  /// So that it serves wherever a double does.
  constexpr operator double() const { return value_; }

  // Between two of these, the built-in operators and those of signals would match equally well.
  ///@{
  /// Arithmetic and comparison as on doubles, with no neurons.
  template <std::same_as<Constant> C>
  friend constexpr double operator+(C a, C b) {
    return a.value_ + b.value_;
  }
  template <std::same_as<Constant> C>
  friend constexpr double operator-(C a, C b) {
    return a.value_ - b.value_;
  }
  template <std::same_as<Constant> C>
  friend constexpr double operator*(C a, C b) {
    return a.value_ * b.value_;
  }
  template <std::same_as<Constant> C>
  friend constexpr bool operator==(C a, C b) {
    return a.value_ == b.value_;
  }
  template <std::same_as<Constant> C>
  friend constexpr auto operator<=>(C a, C b) {
    return a.value_ <=> b.value_;
  }
  constexpr double operator-() const { return -value_; }
  ///@}

 private:
  double value_ = 0;
};

/// A parameter that takes a braced list of numbers, or any container of them.
struct Table {
  /// Copies the numbers, as doubles.
  Table(std::initializer_list<Constant> list) : values(list.begin(), list.end()) {}

  template <std::ranges::range Numbers>
  Table(const Numbers& numbers) {
    for (const auto& number : numbers) values.push_back(static_cast<double>(number));
  }

  std::vector<double> values;  ///< The entries, in the order given.
};

}  // namespace neuralengine
