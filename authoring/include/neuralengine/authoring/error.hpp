// How the builder refuses a game.
#pragma once

#include <source_location>
#include <stdexcept>

namespace neuralengine {

/// A place in the author's code. As a default argument, it is the caller's.
using Where = std::source_location;

/// A mistake in the game: the author's file and line, what is wrong, and what to do.
class AuthorError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace neuralengine
