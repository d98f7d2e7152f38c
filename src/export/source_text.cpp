#include "neuralengine/source_text.hpp"

#include <algorithm>

#include "neuralengine/json_text.hpp"

namespace neuralengine::detail {

std::string float_literal(float value) {
  const std::string digits = json_number(value);
  return digits + (digits.find_first_of(".e") == std::string::npos ? ".0f" : "f");
}

std::string sum_statements(Sum sum, const std::function<std::string(std::uint32_t)>& name_of) {
  constexpr std::size_t terms_a_statement = 16;
  const bool has_bias = sum.bias != 0 || sum.weights.empty();
  std::string text = has_bias ? "s = " + float_literal(sum.bias) : "s =";
  for (std::size_t i = 0; i < sum.weights.size(); ++i) {
    const auto [source, coefficient] = sum.weights[i];
    if (i > 0 && i % terms_a_statement == 0) text += ";\n  s = s";
    if (i == 0 && !has_bias) {
      text += coefficient < 0 ? " -" : " ";
    } else {
      text += coefficient < 0 ? " - " : " + ";
    }
    if (std::abs(coefficient) != 1) text += float_literal(std::abs(coefficient)) + " * ";
    text += name_of(source);
  }
  return text + ";";
}

std::string plain_name(std::string_view name, char filler) {
  const auto is_other = [](char c) {
    return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9');
  };
  std::string plain(name);
  std::ranges::replace_if(plain, is_other, filler);
  return plain;
}

std::string fill_template(std::string_view text, const Fields& fields) {
  std::string filled;
  for (std::size_t open = text.find("{{"); open != std::string_view::npos; open = text.find("{{")) {
    const std::size_t close = text.find("}}", open);
    const auto field = fields.find(text.substr(open + 2, close - open - 2));
    const bool known = close != std::string_view::npos && field != fields.end();
    filled += text.substr(0, known ? open : open + 1);
    if (known) filled += field->second;
    text.remove_prefix(known ? close + 2 : open + 1);
  }
  return filled += text;
}

}  // namespace neuralengine::detail
