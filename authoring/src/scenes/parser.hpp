// Reads a scene program into calls. It knows the syntax, and no command.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "neuralengine/model/text.hpp"

namespace neuralengine::detail {

/// Both count from 1; a column is a character, not a byte.
struct Position {
  std::size_t line = 1;
  std::size_t column = 1;
};

/// A word, a number or a quoted text, in lower case and without its quotes.
struct Token {
  std::string text;
  Position at;
};

struct Call {
  Token name;
  std::vector<Token> arguments;
};

/// Thrown inside the scene language, and caught by Scene::apply. The cause may start with an
/// ErrorCode.
template <class... Parts>
[[noreturn]] void reject(Position at, const Parts&... cause) {
  throw make_error(cause...).in_text(at.line, at.column);
}

std::vector<Call> parse_calls(std::string_view program, std::size_t most_calls);

}  // namespace neuralengine::detail
