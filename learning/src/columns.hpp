// The inner loops of a dense layer, in each width of vector that the core's headers have.
#pragma once

#include <cstddef>

#include "neuralengine/render/header_kernel.hpp"

namespace neuralengine::detail::narrow {
#include "columns-inl.hpp"
}  // namespace neuralengine::detail::narrow

#ifdef NEURALENGINE_BEGIN_AVX2
NEURALENGINE_BEGIN_AVX2
namespace neuralengine::detail::wide {
#include "columns-inl.hpp"  // NOLINT(readability-duplicate-include)
}  // namespace neuralengine::detail::wide
NEURALENGINE_END_AVX2
#endif
