#include "scenes/parser.hpp"

#include <array>
#include <utility>

namespace neuralengine::detail {
namespace {

constexpr std::size_t longest_token = 200;
constexpr std::size_t most_arguments = 16;

// The last two pairs are what a word processor makes of the first two.
constexpr std::array<std::pair<std::string_view, std::string_view>, 4> quotation_marks = {
    {{"\"", "\""}, {"'", "'"}, {"\xE2\x80\x9C", "\xE2\x80\x9D"}, {"\xE2\x80\x98", "\xE2\x80\x99"}}};

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
         std::string_view("_.+-").find(c) != std::string_view::npos;
}

class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
  }

  std::vector<Call> calls(std::size_t most) {
    if (rest_.starts_with("\xFF\xFE") || rest_.starts_with("\xFE\xFF"))
      reject(at_, "this is UTF-16; save it as UTF-8");
    std::vector<Call> calls;
    for (skip_blanks(); !rest_.empty(); skip_blanks()) {
      if (take(";") || take(",")) continue;
      if (calls.size() == most)
        reject(at_, ErrorCode::over_limit, "a program has at most ", most, " commands");
      calls.push_back(call());
    }
    return calls;
  }

 private:
  [[nodiscard]] bool at_line_end() const {
    return rest_.empty() || rest_[0] == '\n' || rest_[0] == '\r';
  }

  void advance() {
    if (rest_[0] == '\n' || (rest_[0] == '\r' && !rest_.starts_with("\r\n"))) {
      at_ = {at_.line + 1, 1};
    } else if ((static_cast<unsigned char>(rest_[0]) & 0xC0U) != 0x80) {
      ++at_.column;
    }
    rest_.remove_prefix(1);
  }

  bool take(std::string_view expected) {
    if (!rest_.starts_with(expected)) return false;
    for (std::size_t i = 0; i < expected.size(); ++i) advance();
    return true;
  }

  void skip_blanks() {
    while (true) {
      if (rest_.starts_with('#') && in_call_) refuse_bare_colour();
      if (take("#") || take("//")) {
        while (!at_line_end()) advance();
      } else if (!take(" ") && !take("\t") && !take("\n") && !take("\r") && !take("\xC2\xA0")) {
        return;
      }
    }
  }

  [[noreturn]] void expected(std::string_view what, Position at) const {
    if (rest_.empty()) reject(at, "expected ", what, ", but the program ends");
    const bool is_ascii = static_cast<unsigned char>(rest_[0]) < 0x80;
    reject(at, "expected ", what, ", found ",
           is_ascii ? quote(rest_.substr(0, 1)) : "a character outside ASCII");
  }

  void keep_next(Token& token) {
    if (token.text.size() == longest_token)
      reject(token.at, ErrorCode::over_limit, "this is over ", longest_token, " characters long");
    token.text +=
        rest_[0] >= 'A' && rest_[0] <= 'Z' ? static_cast<char>(rest_[0] - 'A' + 'a') : rest_[0];
    advance();
  }

  Token word(std::string_view what) {
    Token token = {"", at_};
    while (!rest_.empty() && is_word_character(rest_[0])) keep_next(token);
    if (token.text.empty()) expected(what, at_);
    return token;
  }

  Token argument() {
    Token token = {"", at_};
    for (const auto& [opening, closing] : quotation_marks) {
      if (!take(opening)) continue;
      while (!take(closing)) {
        if (at_line_end()) reject(token.at, "this quotation does not end on its line");
        keep_next(token);
      }
      token.text.erase(token.text.find_last_not_of(' ') + 1)
          .erase(0, token.text.find_first_not_of(' '));
      return token;
    }
    return word("a name, a number or a colour");
  }

  // A "#" starts a comment, so an unquoted colour would otherwise be an error lines later.
  void refuse_bare_colour() const {
    const std::size_t digits = rest_.find_first_not_of("0123456789abcdefABCDEF", 1);
    const std::size_t next = rest_.find_first_not_of(' ', digits);
    if ((digits == 4 || digits == 7) && next < rest_.size() && rest_[next] == ')') {
      reject(at_, R"(a hex colour needs quotes, as in "#ff8800")");
    }
  }

  Call call() {
    Call call = {word("a command"), {}};
    Position after = at_;
    skip_blanks();
    if (!take("(")) expected(concat("\"(\" after ", quote(call.name.text)), after);
    in_call_ = true;
    for (skip_blanks(); !take(")"); skip_blanks()) {
      if (call.arguments.size() == most_arguments) reject(at_, "there are too many arguments");
      call.arguments.push_back(argument());
      after = at_;
      skip_blanks();
      if (!rest_.starts_with(')') && !take(",")) expected("\",\" or \")\"", after);
    }
    in_call_ = false;
    return call;
  }

  std::string_view rest_;
  Position at_;
  bool in_call_ = false;
};

}  // namespace

std::vector<Call> parse_calls(std::string_view program, std::size_t most_calls) {
  return Parser(program).calls(most_calls);
}

}  // namespace neuralengine::detail
