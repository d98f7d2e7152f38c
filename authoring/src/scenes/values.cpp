#include "scenes/values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace neuralengine::detail {

double number_of(const Token& token) {
  double number = 0;
  if (!parse_number(token.text, number))
    reject(token.at, ErrorCode::bad_value, "expected a number, found ", quote(token.text));
  if (std::abs(number) > 1e6)
    reject(token.at, ErrorCode::bad_value, token.text, " is far too large");
  return number;
}

const std::string& name_of(const Token& token) {
  const std::string& name = token.text;
  const auto is_allowed = [](unsigned char c) {
    return c >= 0x80 || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '-' ||
           c == '.' || c == ' ';
  };
  if (concat(".", name, ".").find("..") != std::string::npos ||
      !std::ranges::all_of(name, is_allowed) || !is_utf8(name)) {
    reject(token.at, ErrorCode::bad_value, quote(name),
           " is not a name: use UTF-8 letters, digits, _ and -, with dots between groups");
  }
  return name;
}

double factor_of(const Token& token) {
  const double factor = number_of(token);
  if (factor <= 0)
    reject(token.at, ErrorCode::bad_value, "a factor must be above 0, not ", token.text);
  return factor;
}

double length_of(const Token& token) {
  const double length = number_of(token);
  if (step_of(length) < 0.25) {
    reject(token.at, ErrorCode::bad_value, token.text, " is not a multiple of a quarter; try ",
           std::copysign(larger(std::round(std::abs(length) * 4), 1.0) / 4, length));
  }
  return length;
}

double size_of(const Token& token) {
  const double size = length_of(token);
  if (size <= 0) reject(token.at, ErrorCode::bad_value, "a size must be above 0, not ", token.text);
  return size;
}

std::uint32_t color_of(const Token& token) {
  if (!token.text.starts_with('#')) return find_in(scene_colors, "colour", token).value;
  std::string digits = token.text.substr(1);
  if (digits.size() == 3)
    digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
  std::uint32_t color = 0;
  const char* const last = digits.data() + digits.size();
  if (digits.size() != 6 || std::from_chars(digits.data(), last, color, 16).ptr != last) {
    reject(token.at, ErrorCode::bad_value, quote(token.text),
           R"( is not a colour: write "#rrggbb" or "#rgb")");
  }
  return color;
}

SceneSide side_of(const Token& token) { return find_in(scene_sides, "side", token); }

int quarter_turns_of(const Token& token) {
  const double turns = number_of(token) / 90;
  if (turns != std::floor(turns))
    reject(token.at, ErrorCode::bad_value, token.text, " is not a multiple of 90 degrees");
  return (static_cast<int>(turns) % 4 + 4) % 4;
}

}  // namespace neuralengine::detail
