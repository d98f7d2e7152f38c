// One tick as a list of simple operations, each of which makes a value from earlier ones. It knows
// nothing of registers, nor of how many worlds a value holds.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "neuralengine/model/network.hpp"

namespace neuralengine::jit {

/// The index of the operation that makes it.
using Value = std::uint32_t;
inline constexpr Value no_value = UINT32_MAX;

enum class Opcode : std::uint8_t {
  constant,           // `number`, which is read from memory wherever it is used
  input,              // the next one, in the network's order
  widen,              // a, from float32 to double
  narrow,             // a, from double to float32
  add,                // a + b
  subtract,           // a - b
  multiply,           // a b
  multiply_add,       // a b + c, rounded once
  multiply_subtract,  // a b - c, likewise
  at_least,           // the greater of a and b; b if they are equal or a is not a number
  at_most,            // likewise
  truncate,           // a, toward 0
  expect,             // No value: the tick is given up unless a and b have the same bits.
  commit,             // No value: it is given up here, if at all. Only outputs follow.
  output,             // No value: a is the next one, in the network's order.
};

struct Operation {
  Opcode opcode;
  bool is_double;
  std::array<Value, 3> operands = {no_value, no_value, no_value};
  double number = 0;
};

struct Listing {
  std::vector<Operation> operations;
  std::size_t inputs = 0;
  std::size_t states = 0;
  bool has_doubles = false;
};

/// A sweep checks its inputs too. Nothing, for rules that are too large to gain, or that have a
/// state or a checked input whose step is not a power of two.
std::optional<Listing> list_operations(const Network& rules, bool is_sweep);

}  // namespace neuralengine::jit
