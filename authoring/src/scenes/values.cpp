#include "scenes/values.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace neuralengine::detail {
namespace {

template <class T>
struct Named {
  std::string_view name;
  T value;
};

constexpr auto colors = std::to_array<Named<std::uint32_t>>(
    {{"black", 0x24242C},  {"blue", 0x3F7BE8}, {"brown", 0x96623A},   {"cream", 0xF3E6C4},
     {"cyan", 0x3FD5E3},   {"gold", 0xF5C242}, {"gray", 0x8F949E},    {"green", 0x43AD55},
     {"grey", 0x8F949E},   {"lime", 0x9BE04A}, {"magenta", 0xDD4BC8}, {"navy", 0x27407F},
     {"orange", 0xF58A34}, {"pink", 0xF79AC0}, {"purple", 0x9457DB},  {"red", 0xE5484D},
     {"silver", 0xC9CED6}, {"tan", 0xD2B184},  {"teal", 0x2A9D94},    {"white", 0xF7F7F7},
     {"yellow", 0xF9E24E}});

constexpr auto sides = std::to_array<Named<Side>>({{"left", {0, false}},
                                                   {"right", {0, true}},
                                                   {"below", {1, false}},
                                                   {"above", {1, true}},
                                                   {"bottom", {1, false}},
                                                   {"top", {1, true}},
                                                   {"behind", {2, false}},
                                                   {"back", {2, false}},
                                                   {"front", {2, true}}});

template <class Table>
auto find_in(const Table& table, std::string_view kind, const Token& token) {
  for (const auto& [name, value] : table) {
    if (name == token.text) return value;
  }
  reject(token.at, unknown_name(kind, token.text, table).message);
}

double number_of(const Token& token) {
  double number = 0;
  if (!parse_number(token.text, number))
    reject(token.at, "expected a number, found ", quote(token.text));
  if (std::abs(number) > 1e6) reject(token.at, token.text, " is far too large");
  return number;
}

}  // namespace

const std::string& name_of(const Token& token) {
  const std::string& name = token.text;
  const auto is_allowed = [](unsigned char c) {
    return c >= 0x80 || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '-' ||
           c == '.' || c == ' ';
  };
  if (concat(".", name, ".").find("..") != std::string::npos ||
      !std::ranges::all_of(name, is_allowed) || !is_utf8(name)) {
    reject(token.at, quote(name),
           " is not a name: use UTF-8 letters, digits, _ and -, with dots between groups");
  }
  return name;
}

double factor_of(const Token& token) {
  const double factor = number_of(token);
  if (factor <= 0) reject(token.at, "a factor must be above 0, not ", token.text);
  return factor;
}

double length_of(const Token& token) {
  const double length = number_of(token);
  if (step_of(length) < 0.25) {
    reject(token.at, token.text, " is not a multiple of a quarter; try  ",
           std::copysign(larger(std::round(std::abs(length) * 4), 1.0) / 4, length));
  }
  return length;
}

double size_of(const Token& token) {
  const double size = length_of(token);
  if (size <= 0) reject(token.at, "a size must be above 0, not ", token.text);
  return size;
}

std::uint32_t color_of(const Token& token) {
  if (!token.text.starts_with('#')) return find_in(colors, "colour", token);
  std::string digits = token.text.substr(1);
  if (digits.size() == 3)
    digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
  std::uint32_t color = 0;
  const char* const last = digits.data() + digits.size();
  if (digits.size() != 6 || std::from_chars(digits.data(), last, color, 16).ptr != last) {
    reject(token.at, quote(token.text), R"( is not a colour: write "#rrggbb" or "#rgb")");
  }
  return color;
}

Side side_of(const Token& token) { return find_in(sides, "side", token); }

}  // namespace neuralengine::detail
