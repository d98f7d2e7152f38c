// Builds messages, and reads text. Numbers never pass through the locale.
#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include "neuralengine/model/numbers.hpp"
#include "neuralengine/model/result.hpp"

/// Builds and reads text.
namespace neuralengine::strings {

/// The shortest text that reads back as the same number; whole numbers have no exponent.
template <class Number>
std::string number_text(Number value) {
  std::array<char, 40> buffer{};
  char* const first = buffer.data();
  if constexpr (std::is_floating_point_v<Number>) {
    if (detail::is_finite(value) && std::abs(value) < 1e15 && value == std::floor(value)) {
      return number_text(static_cast<long long>(value));
    }
  }
#ifdef __wasm__  // to_chars would add 125 KB of tables to each page, and there is only one locale.
  if constexpr (std::is_floating_point_v<Number>) {
    for (int digits = 1; digits <= 17; ++digits) {
      std::snprintf(first, buffer.size(), "%.*g", digits, static_cast<double>(value));
      if (static_cast<Number>(std::strtod(first, nullptr)) == value) break;
    }
    return first;
  } else
#endif
    return {first, std::to_chars(first, first + buffer.size(), value).ptr};
}

/// With zeros in front, so that the names of numbered files sort.
inline std::string padded_text(std::uint64_t number, std::size_t digits) {
  const std::string text = number_text(number);
  return std::string(digits - detail::smaller(text.size(), digits), '0') + text;
}

/// Texts and numbers, end to end.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  const auto append = [&text]<class Part>(const Part& part) {
    if constexpr (std::is_arithmetic_v<Part>) {
      text += number_text(part);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

/// `text_of(0)` to `text_of(count - 1)`, with the separator between them.
template <class TextOf>
std::string join(std::size_t count, std::string_view separator, const TextOf& text_of) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0) text += separator;
    text += text_of(i);
  }
  return text;
}

}  // namespace neuralengine::strings

namespace neuralengine::detail {

using namespace strings;

/// The digits at the start of the text, which are taken off it.
inline std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

/// Takes an exponent such as "e-3" off the text, or gives 0 if it does not start with one.
inline long long take_exponent(std::string_view& text) {
  if (!text.starts_with('e') && !text.starts_with('E')) return 0;
  std::string_view rest = text.substr(1);
  const bool negative = rest.starts_with('-');
  if (negative || rest.starts_with('+')) rest.remove_prefix(1);
  constexpr long long beyond_every_number = 1'000'000'000'000;
  long long exponent = 0;
  for (const char digit : take_digits(rest)) {
    exponent = smaller(10 * exponent + (digit - '0'), beyond_every_number);
    text = rest;
  }
  return negative ? -exponent : exponent;
}

/// Takes a number such as "-1.5e3" off the text, correctly rounded. It is false, and changes
/// nothing, if there is none or the type would round it to infinity or to 0.
/// This is std::from_chars without "inf" and "nan"; libc++ before 20 has it only for integers.
template <class Real>
bool take_real(std::string_view& text, Real& number) {
  static_assert(std::is_same_v<Real, float> || std::is_same_v<Real, double>);
  std::string_view rest = text;
  const bool negative = rest.starts_with('-');
  if (negative) rest.remove_prefix(1);
  std::string digits(take_digits(rest));
  const std::size_t whole_digits = digits.size();
  if (rest.starts_with('.')) {
    rest.remove_prefix(1);
    digits += take_digits(rest);
  }
  if (digits.empty()) return false;
  const auto decimals = static_cast<long long>(digits.size() - whole_digits);
  // The point is all that strtod takes from the locale, so "1.5e3" is given to it as "15e2".
  const std::string plain =
      concat(negative ? "-" : "", digits, "e", take_exponent(rest) - decimals);
  const Real value = std::is_same_v<Real, float>
                         ? std::strtof(plain.c_str(), nullptr)
                         : static_cast<Real>(std::strtod(plain.c_str(), nullptr));
  const bool vanished = value == 0 && digits.find_first_not_of('0') != std::string::npos;
  if (vanished || !is_finite(value)) return false;
  number = value;
  text = rest;
  return true;
}

}  // namespace neuralengine::detail

namespace neuralengine::strings {

/// Whether all of the text is one finite number that fits the type. It may start with "+".
template <class Number>
bool parse_number(std::string_view text, Number& number) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  if constexpr (std::is_floating_point_v<Number>) {
    return detail::take_real(text, number) && text.empty();
  } else {
    const char* const last = std::to_address(text.end());
    const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, number);
    return error == std::errc() && end == last;
  }
}

/// In quotes, cut short, and with control characters hidden: names come from other people's files.
inline std::string quote(std::string_view name) {
  constexpr std::size_t longest = 80;
  std::string text = "\"";
  for (const char c : name.substr(0, longest)) {
    text += static_cast<unsigned char>(c) < 0x20 || c == 0x7F ? '?' : c;
  }
  return text + (name.size() > longest ? "...\"" : "\"");
}

/// Calls `read_line(line, number)`, which returns a Status, on each line of a text file as people
/// save it. An error is given the line's number.
template <class ReadLine>
Status for_each_line(std::string_view text, const ReadLine& read_line) {
  if (text.find('\0') != std::string_view::npos)
    return Error{"it is UTF-16 or binary; save it as UTF-8 text"};
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : detail::smaller<std::size_t>(text.size(), 1));
    if (const Status status = read_line(line, number); !status)
      return status.error().in_text(number);
  }
  return {};
}

/// Whether the part is anywhere in the text.
inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Well-formed UTF-8, which is what JSON can carry.
inline bool is_utf8(std::string_view text) {
  constexpr std::array<std::uint32_t, 4> least = {0, 0x80, 0x800, 0x1'0000};
  for (std::size_t at = 0; at < text.size();) {
    const auto lead = static_cast<unsigned char>(text[at++]);
    if (lead < 0x80) continue;
    const auto extra = static_cast<std::size_t>(std::countl_one(lead) - 1);
    if (extra < 1 || extra > 3 || extra > text.size() - at) return false;
    std::uint32_t code = lead & (0x3FU >> extra);
    for (std::size_t i = 0; i < extra; ++i) {
      const auto next = static_cast<unsigned char>(text[at++]);
      if ((next & 0xC0U) != 0x80) return false;
      code = code << 6U | (next & 0x3FU);
    }
    if (code < least[extra] || code > 0x10'FFFF || (code >= 0xD800 && code < 0xE000)) return false;
  }
  return true;
}

}  // namespace neuralengine::strings

namespace neuralengine {

/// An error whose message is the parts, as strings::concat joins them. Its code is `invalid`,
/// unless one comes first.
template <class... Parts>
Error make_error(const Parts&... parts) {
  return {strings::concat(parts...)};
}
template <class... Parts>
Error make_error(ErrorCode code, const Parts&... parts) {
  return {strings::concat(parts...), code};
}

/// The error for a name that is not in a list of things that have a `name`. It lists them.
template <class Named>
Error unknown_name(std::string_view kind, std::string_view name, const Named& known) {
  constexpr std::size_t most_listed = 64;
  std::string list;
  std::size_t count = 0;
  for (const auto& item : known) {
    if (count++ < most_listed) list += (list.empty() ? "" : ", ") + strings::quote(item.name);
  }
  if (count > most_listed) list += strings::concat(" and ", count - most_listed, " more");
  return make_error(ErrorCode::unknown_name, "unknown ", kind, " ", strings::quote(name),
                    "; known: ", count == 0 ? "none" : list);
}

}  // namespace neuralengine
