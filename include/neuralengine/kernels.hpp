// SIMD kernels for the renderer, chosen for the CPU at run time.
#pragma once

#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

/// Every kernel that this CPU can run: the fastest first, and the portable one last.
std::vector<Kernel> available_kernels();

/// For RendererOptions::kernel.
Kernel best_kernel();

}  // namespace neuralengine
