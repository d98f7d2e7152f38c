// Reads a property of one tick, such as "alive && !reset -> next.score >= score", as a Z3 term.
#pragma once

#include <z3++.h>

#include <functional>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::detail {

struct NameLookup {
  std::function<bool(std::string_view name)> has;
  /// The real number that a name stands for, or throws an Error.
  std::function<z3::expr(std::string_view name)> value_of;
};

/// Throws an Error that names the column and the cause.
z3::expr parse_property(z3::context& context, std::string_view text, const NameLookup& lookup);

}  // namespace neuralengine::detail
