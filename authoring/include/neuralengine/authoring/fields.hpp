// `select` and `pick` among whole structs and lists, member by member.
#pragma once

#include <cstddef>
#include <ranges>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "neuralengine/authoring/circuits.hpp"

namespace neuralengine {
namespace detail {

struct AnyField {
  template <class T>
  operator T() const;
};

template <class T, class... Fields>
constexpr std::size_t field_count() {
  if constexpr (requires { T{Fields{}..., AnyField{}}; })
    return field_count<T, Fields..., AnyField>();
  else
    return sizeof...(Fields);
}

/// References to the members of a plain struct, in order.
template <class T>
auto fields_of(const T& value) {
  constexpr std::size_t count = field_count<T>();
  static_assert(
      count >= 1 && count <= 12,
      "select takes a struct of 1 to 12 members: group some of them in a struct of their own.");
  // clang-format off
  if constexpr (count == 1) { const auto& [a] = value; return std::tie(a); }
  else if constexpr (count == 2) { const auto& [a, b] = value; return std::tie(a, b); }
  else if constexpr (count == 3) { const auto& [a, b, c] = value; return std::tie(a, b, c); }
  else if constexpr (count == 4) { const auto& [a, b, c, d] = value; return std::tie(a, b, c, d); }
  else if constexpr (count == 5) { const auto& [a, b, c, d, e] = value; return std::tie(a, b, c, d, e); }
  else if constexpr (count == 6) { const auto& [a, b, c, d, e, f] = value; return std::tie(a, b, c, d, e, f); }
  else if constexpr (count == 7) { const auto& [a, b, c, d, e, f, g] = value; return std::tie(a, b, c, d, e, f, g); }
  else if constexpr (count == 8) { const auto& [a, b, c, d, e, f, g, h] = value; return std::tie(a, b, c, d, e, f, g, h); }
  else if constexpr (count == 9) { const auto& [a, b, c, d, e, f, g, h, i] = value; return std::tie(a, b, c, d, e, f, g, h, i); }
  else if constexpr (count == 10) { const auto& [a, b, c, d, e, f, g, h, i, j] = value; return std::tie(a, b, c, d, e, f, g, h, i, j); }
  else if constexpr (count == 11) { const auto& [a, b, c, d, e, f, g, h, i, j, k] = value; return std::tie(a, b, c, d, e, f, g, h, i, j, k); }
  else if constexpr (count == 12) { const auto& [a, b, c, d, e, f, g, h, i, j, k, l] = value; return std::tie(a, b, c, d, e, f, g, h, i, j, k, l); }
  // clang-format on
}

template <class T>
concept PlainStruct = std::is_aggregate_v<T> && std::is_class_v<T> && !std::ranges::range<T> &&
                      std::is_copy_constructible_v<T>;

template <class T>
concept PlainList = std::ranges::random_access_range<T> && std::is_copy_constructible_v<T>;

[[noreturn]] void refuse_unequal(const char* what, const Where& where);

}  // namespace detail

/// Between two vectors, or two structs of your own, member by member. A struct has up to 12
/// members, and no constructor or base. Each is a signal, a bit, a colour, or another such struct
/// or list; a plain number must be the same in both.
template <detail::PlainStruct T>
T select(const Condition& condition, const T& yes, const std::type_identity_t<T>& no);

/// Between two arrays or std::vectors of one length, item by item.
template <detail::PlainList T>
T select(const Condition& condition, const T& yes, const T& no);

namespace detail {

template <class T>
T select_field(const Condition& condition, const T& yes, const T& no) {
  if constexpr (Numeric<T>) {
    if (yes != no) refuse_unequal("a plain number", condition.where);
    return yes;
  } else {
    return select(condition, yes, no);
  }
}

}  // namespace detail

template <detail::PlainStruct T>
T select(const Condition& condition, const T& yes, const std::type_identity_t<T>& no) {
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    return T{detail::select_field(condition, std::get<Index>(detail::fields_of(yes)),
                                  std::get<Index>(detail::fields_of(no)))...};
  }(std::make_index_sequence<detail::field_count<T>()>());
}

template <detail::PlainList T>
T select(const Condition& condition, const T& yes, const T& no) {
  if (std::ranges::size(yes) != std::ranges::size(no))
    detail::refuse_unequal("the length", condition.where);
  T chosen = yes;
  for (std::size_t i = 0; i < std::ranges::size(yes); ++i)
    chosen[i] = detail::select_field(condition, yes[i], no[i]);
  return chosen;
}

/// items[floor(index)], for vectors, rectangles or other structs of signals. Outside, each is 0.
template <detail::PlainStruct T>
T pick(const std::vector<T>& items, const Operand& index) {
  const auto pick_field = [&]<std::size_t Index>(std::integral_constant<std::size_t, Index>) {
    std::vector<std::remove_cvref_t<decltype(std::get<Index>(detail::fields_of(items[0])))>> fields;
    fields.reserve(items.size());
    for (const T& item : items) fields.push_back(std::get<Index>(detail::fields_of(item)));
    return pick(fields, index);
  };
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    return T{pick_field(std::integral_constant<std::size_t, Index>())...};
  }(std::make_index_sequence<detail::field_count<T>()>());
}

}  // namespace neuralengine
