// How the builder refuses a game.
#pragma once

#include <source_location>
#include <stdexcept>
#include <string>

#include "neuralengine/model/error.hpp"

namespace neuralengine {

/// A place in the author's code. As a default argument, it is the caller's.
using Where = std::source_location;

/// A mistake in the game: the author's file and line, what is wrong, and what to do.
class AuthorError : public std::runtime_error {
 public:
  /// `message` is what `what()` gives, and `where` the author's call, if it is known.
  explicit AuthorError(const std::string& message, const Where& where = {})
      : std::runtime_error(message), where_(where) {}

  /// The author's call. Of several mistakes, it is the first one's.
  [[nodiscard]] const Where& where() const { return where_; }
  /// The same, with the file and the line as data.
  [[nodiscard]] Error error() const {
    return {what(), ErrorCode::invalid, {.file = where_.file_name(), .line = where_.line()}};
  }

 private:
  Where where_;
};

}  // namespace neuralengine
