#include "neuralengine/inputs_file.hpp"

#include <algorithm>
#include <string>

namespace neuralengine {
namespace {

using strings::quote;

constexpr std::string_view blanks = " \t";
constexpr std::string_view separators = " \t,";

std::string_view trimmed(std::string_view text, std::string_view unwanted = blanks) {
  const std::size_t first = text.find_first_not_of(unwanted);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(unwanted) - first + 1);
}

bool same_but_for_case(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return std::ranges::equal(a, b, {}, lower, lower);
}

Result<std::size_t> find_name(std::string_view name, std::string_view kind,
                              std::span<const Input> declared) {
  std::vector<std::size_t> alike;
  for (std::size_t i = 0; i < declared.size(); ++i) {
    if (declared[i].name == name) return i;
    if (same_but_for_case(declared[i].name, name)) alike.push_back(i);
  }
  if (alike.size() == 1) return alike[0];
  return unknown_name(kind, name, declared);
}

/// Takes the next word off the text. A word runs on over "=", with or without blanks around it.
std::string_view take_word(std::string_view& text) {
  text = trimmed(text, separators);
  std::size_t end = std::min(text.find_first_of(" \t,="), text.size());
  const std::size_t sign = text.find_first_not_of(blanks, end);
  if (sign != std::string_view::npos && text[sign] == '=') {
    const std::size_t value = text.find_first_not_of(blanks, sign + 1);
    end = std::min(text.find_first_of(separators, value), text.size());
  }
  const std::string_view word = text.substr(0, end);
  text.remove_prefix(end);
  return word;
}

Result<Stretch> parse_stretch(std::string_view line, const GameDeclaration& game) {
  Stretch stretch;
  std::string_view rest = line;
  const std::string_view first = take_word(rest);
  if (first.find_first_of("0123456789+-.") == 0 &&
      !game.has_control(first.substr(0, first.find('=')))) {
    if (!strings::parse_number(first, stretch.ticks)) {
      return make_error(quote(first), " is not a count of ticks: write a whole number, from 0");
    }
    line = rest;
  }
  Result<std::vector<HeldControl>> held = parse_held(line, game);
  if (!held) return held.error();
  stretch.held = *std::move(held);
  return stretch;
}

}  // namespace

Result<Setting> parse_setting(std::string_view text, std::string_view kind,
                              std::span<const Input> declared) {
  const std::size_t sign = text.find('=');
  const Result<std::size_t> index = find_name(trimmed(text.substr(0, sign)), kind, declared);
  if (!index) return index.error();
  const Input& input = declared[*index];
  Setting setting = {.index = *index};
  if (sign == std::string_view::npos) {
    if (input.is_button()) return setting;
    return make_error(ErrorCode::bad_value, quote(input.name), " needs a value, as in ", input.name,
                      "=", input.initial);
  }
  const std::string_view value = trimmed(text.substr(sign + 1));
  if (!strings::parse_number(value, setting.value)) {
    return make_error(ErrorCode::bad_value, quote(input.name), " cannot be ", quote(value),
                      ": it takes ", input.allowed_text());
  }
  if (const Status fits = input.check(setting.value); !fits) return fits.error();
  return setting;
}

Result<std::vector<HeldControl>> parse_held(std::string_view text, const GameDeclaration& game) {
  std::vector<HeldControl> held;
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    const Result<Setting> setting = parse_setting(word, "control", game.controls());
    if (!setting) return setting.error();
    const auto index = static_cast<std::uint32_t>(setting->index);
    const auto earlier = std::ranges::find(
        held, index, [](const HeldControl& other) { return other.control.index; });
    if (earlier == held.end()) {
      held.push_back({{index}, setting->value});
    } else if (earlier->value != setting->value) {
      return make_error(quote(game.controls()[index].name), " is given two values");
    }
  }
  return held;
}

Result<std::vector<Stretch>> parse_inputs(std::string_view text, const GameDeclaration& game) {
  std::vector<Stretch> stretches;
  const Status status =
      strings::for_each_line(text, [&](std::string_view whole, std::size_t) -> Status {
        const std::string_view line = trimmed(whole.substr(0, whole.find('#')), separators);
        if (line.empty()) return {};
        Result<Stretch> stretch = parse_stretch(line, game);
        if (!stretch) return stretch.error();
        stretches.push_back(*std::move(stretch));
        return {};
      });
  if (!status) return status.error();
  return stretches;
}

Result<std::vector<Stretch>> load_inputs(const std::filesystem::path& path,
                                         const GameDeclaration& game) {
  return decode_file(path, [&](ByteView bytes) { return parse_inputs(as_text(bytes), game); });
}

}  // namespace neuralengine
