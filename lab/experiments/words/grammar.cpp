#include "grammar.hpp"

#include <algorithm>
#include <vector>

namespace lab {
namespace {

/// The first of `marks` outside all brackets, or the end.
std::size_t find_outside(std::string_view text, std::string_view marks) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (depth == 0 && marks.find(text[i]) != std::string_view::npos) return i;
    if (text[i] == '(' || text[i] == '[') ++depth;
    if (text[i] == ')' || text[i] == ']') --depth;
  }
  return text.size();
}

std::string_view take_name(std::string_view& text) {
  const std::string_view name =
      text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_"));
  text.remove_prefix(name.size());
  return name;
}

}  // namespace

std::string draw_phrase(std::string_view pattern, const Patterns& named,
                        neuralengine::learning::Rng& rng) {
  std::vector<std::string_view> choices;
  for (std::size_t start = 0; start <= pattern.size(); start += choices.back().size() + 1)
    choices.push_back(pattern.substr(start, find_outside(pattern.substr(start), "|")));
  std::string phrase;
  float share = rng.uniform();
  if (choices.size() > 8 && rng.chance(0.6)) share *= share * share;
  std::string_view rest =
      choices[static_cast<std::size_t>(double{share} * static_cast<double>(choices.size()))];
  while (!rest.empty()) {
    const char first = rest.front();
    rest.remove_prefix(1);
    if (first == '$') {
      phrase += draw_phrase(named.at(std::string(take_name(rest))), named, rng);
    } else if (first == '(' || first == '[') {
      const std::size_t end = find_outside(rest, ")]");
      if (first == '(' || rng.chance(0.5)) phrase += draw_phrase(rest.substr(0, end), named, rng);
      rest.remove_prefix(end + 1);
    } else {
      phrase += first;
    }
  }
  return phrase;
}

std::string literal_text(const Patterns& named) {
  std::string text;
  for (const auto& [name, pattern] : named) {
    for (std::string_view rest = pattern; !rest.empty();) {
      text += rest.front();
      rest.remove_prefix(1);
      if (text.back() == '$') take_name(rest);
    }
    text += ' ';
  }
  return text;
}

}  // namespace lab
