// Stands in for the worst language model: it writes anything that the grammar allows.
#pragma once

#include <map>
#include <random>
#include <sstream>

#include "studio/writer.hpp"

namespace neuralengine::testing {

/// It reads as much of GBNF as the studio uses, and draws only ASCII from a class of characters.
class RandomWriter : public studio::Writer {
 public:
  RandomWriter(unsigned seed, bool is_shorthand) : random_(seed), is_shorthand_(is_shorthand) {}

  [[nodiscard]] bool knows_shorthand() const override { return is_shorthand_; }

  Status begin(std::span<const studio::Turn> /*examples*/, std::string_view /*request*/,
               const std::atomic<bool>& /*stop*/) override {
    return {};
  }

  Result<studio::Line> write_line(const std::string& grammar,
                                  const studio::Objection& /*objection*/) override {
    rules_.clear();
    std::istringstream lines(grammar);
    for (std::string name, arrow; lines >> name >> arrow;) std::getline(lines, rules_[name]);
    return studio::Line{draw(rules_.at("line")), below(4) == 0};
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }

  /// The length of the literal, class, group or name that the text starts with.
  static std::size_t item_length(std::string_view text) {
    std::size_t at = 1;
    if (text[0] == '[') return text.find(']') + 1;
    if (text[0] == '"') {
      while (text[at] != '"') at += text[at] == '\\' ? 2 : 1;
    } else if (text[0] == '(') {
      while (text[at] != ')') at += item_length(text.substr(at));
    } else {
      return std::clamp<std::size_t>(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz-"), 1,
                                     text.size());
    }
    return at + 1;
  }

  std::string draw_item(std::string_view item) {
    const std::string_view inside = item.substr(1, item.size() - 2);
    if (item[0] == '(') return draw(inside);
    if (item[0] != '"' && item[0] != '[') return draw(rules_.at(std::string(item)));
    std::string text(inside.substr(0, inside.find("\\u")));
    std::erase(text, '\\');
    if (item[0] == '"') return text;
    std::string members;
    for (std::size_t i = 0; i < text.size(); ++i) {
      const bool is_range = i + 2 < text.size() && text[i + 1] == '-';
      for (char c = text[i]; c <= text[is_range ? i + 2 : i]; ++c) members += c;
      i += is_range ? 2 : 0;
    }
    return {members[below(members.size())]};
  }

  std::string draw(std::string_view rule) {
    std::vector<std::string_view> choices;
    std::size_t start = 0;
    for (std::size_t at = 0; at < rule.size(); at += item_length(rule.substr(at))) {
      if (rule[at] != '|') continue;
      choices.push_back(rule.substr(start, at - start));
      start = at + 1;
    }
    choices.push_back(rule.substr(start));
    std::string text;
    for (std::string_view rest = choices[below(choices.size())]; !rest.empty();) {
      const std::string_view item = rest.substr(0, item_length(rest));
      rest.remove_prefix(item.size());
      std::size_t times = item == " " ? 0 : 1;
      if (rest.starts_with('?')) {
        times = below(2);
        rest.remove_prefix(1);
      } else if (rest.starts_with('{')) {
        times = static_cast<std::size_t>(rest[1] - '0') + (rest[2] == ',' && below(4) == 0 ? 1 : 0);
        rest.remove_prefix(rest.find('}') + 1);
      }
      for (; times > 0; --times) text += draw_item(item);
    }
    return text;
  }

  std::mt19937 random_;
  bool is_shorthand_;
  std::map<std::string, std::string> rules_;
};

}  // namespace neuralengine::testing
