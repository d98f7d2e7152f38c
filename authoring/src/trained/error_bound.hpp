// Shows that a network in fixed point is within its tolerance for every input, or finds where it
// may not be. Boxes of inputs are halved until a bound on the error holds in each.
#pragma once

#include <optional>

#include "neuralengine/authoring/trained.hpp"
#include "trained/box_bounds.hpp"

namespace neuralengine::detail {

struct Excess {
  std::size_t output = 0;
  InputPoint at;
  double error = 0;
  bool is_certain = false;  // Otherwise the error is a bound, which holds near the point.
  Range span;               // of the network's own output, as far as it was seen
  double allowed = 0;
};

/// The samples only help to find the outputs' spans.
std::optional<Excess> find_excess(BoxBounds& bounds, const FixedNetwork& fixed,
                                  const FixedPoint& precision, std::span<const InputPoint> samples);

}  // namespace neuralengine::detail
