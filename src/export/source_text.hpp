// Pieces for writing source files: literals and sums.
#pragma once

#include <functional>
#include <string>

#include "neuralengine/model/network.hpp"

namespace neuralengine::detail {

/// A literal that C and GLSL ES both read as this float32.
std::string float_literal(float value);

/// Statements that leave the sum in the variable `s`. Long sums are split, since compilers limit
/// the depth of an expression.
std::string sum_statements(Sum sum, const std::function<std::string(std::uint32_t)>& name_of);

/// The same network with each neuron just before its first reader, deepest branch first, so that a
/// compiler has few values to keep at a time. Neurons that no output reads are left out.
Network in_order_of_use(const Network& network);

}  // namespace neuralengine::detail
