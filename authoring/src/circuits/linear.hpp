// The linear operations that other circuits build on.
#pragma once

#include "form.hpp"

namespace neuralengine::detail {

/// Large parts that cancel use up float32 without need; this holds their small result in one
/// neuron. `step` is the lattice on which the signal is about to be used.
Signal tidied(const Signal& x, double step);

/// The same value in one neuron. If it differs by pixel and intervals cannot see its range, a
/// second neuron clamps it to that, which costs the renderer nothing, and tightens its bounds.
Signal bounded(const Signal& x);

/// The same value, held in a clamp to its range, so that plain intervals see that range.
Signal in_a_clamp(const Signal& x);

Signal scale(const Signal& x, double factor);

inline std::size_t length_of(const Signal& x) { return x.form()->sum.edges.size(); }

}  // namespace neuralengine::detail
