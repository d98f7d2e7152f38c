// Reads the words and numbers of one line of shorthand. What is not there is a thrown Error.
#pragma once

#include <string>
#include <string_view>

#include "neuralengine/model/text.hpp"

namespace neuralengine::studio {

class ShorthandReader {
 public:
  explicit ShorthandReader(std::string_view line) : line_(line), rest_(line) {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] bool at_number() const { return !at_end() && rest_[0] != ' ' && rest_[0] != ','; }

  bool take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  /// A space, and then letters.
  std::string word() { return up_to(rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1)); }

  /// A space, and then all that comes before a comma.
  std::string phrase() {
    std::string words = up_to(rest_.find(','));
    if (!take(",")) fail();
    return words;
  }

  /// A space, and then the rest of the line.
  std::string last_word() { return up_to(rest_.size()); }

  /// A digit is a whole number, unless "_" joins the next to it: "1_2.5" is 12.5, and "12" is 1
  /// and 2.
  double number() {
    const double sign = take("-") ? -1 : 1;
    double value = digit();
    while (take("_")) value = value * 10 + digit();
    if (take(".25")) return sign * (value + 0.25);
    if (take(".75")) return sign * (value + 0.75);
    return sign * (take(".5") ? value + 0.5 : value);
  }

  [[noreturn]] void fail() const {
    throw make_error("the model wrote ", strings::quote(line_), ", which is not shorthand");
  }

 private:
  int digit() {
    if (at_end() || rest_[0] < '0' || rest_[0] > '9') fail();
    const int value = rest_[0] - '0';
    rest_.remove_prefix(1);
    return value;
  }

  std::string up_to(std::size_t end) {
    const std::string_view text = rest_.substr(0, end);
    if (text.size() < 2 || text[0] != ' ' || strings::contains(text, "\"")) fail();
    rest_.remove_prefix(text.size());
    return std::string(text.substr(1));
  }

  std::string_view line_;
  std::string_view rest_;
};

}  // namespace neuralengine::studio
