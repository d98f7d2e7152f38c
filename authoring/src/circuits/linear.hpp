// The linear operations that other circuits build on.
#pragma once

#include "form.hpp"

namespace neuralengine::detail {

Signal scale(const Signal& x, double factor);

inline std::size_t length_of(const Signal& x) { return x.form()->sum.edges.size(); }

}  // namespace neuralengine::detail
