// The console's instruction set, and a program for it. See README.md.
#pragma once

#include <array>
#include <neuralengine/neuralengine.hpp>
#include <string_view>

namespace console {

constexpr int line_count = 48;
constexpr int columns = 9;
constexpr int memory_size = columns * 10;

enum class Op {
  wait,
  sync,
  ldi,
  ld,
  st,
  ldx,
  stx,
  setx,
  ldb,
  tab,
  tba,
  add,
  sub,
  addi,
  wrap,
  next,
  jmp,
  jz,
  jnz,
  jxnz,
  in
};

/// Spare lines hold WAIT 0.
struct Program {
  std::array<int, line_count> ops = {};
  std::array<int, line_count> args = {};
  std::array<int, memory_size> memory = {};
};

/// An error names the line.
neuralengine::Result<Program> assemble(std::string_view source);

/// From a file; an error names that too.
neuralengine::Result<Program> load_program(const std::filesystem::path& path);

}  // namespace console
