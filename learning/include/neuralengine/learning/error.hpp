// How learning refuses: files give a Result, and bad numbers or shapes throw this.
#pragma once

#include <stdexcept>

#include "neuralengine/model/text.hpp"

namespace neuralengine::learning {

/// Whatever throws it has changed no weights.
class Refusal : public std::runtime_error {
 public:
  /// Its message is the parts joined, with numbers written in decimal.
  template <class... Parts>
  explicit Refusal(const char* first, const Parts&... rest)
      : std::runtime_error(strings::concat(first, rest...)) {}
};

}  // namespace neuralengine::learning
