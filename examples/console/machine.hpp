// The console as a circuit.
#pragma once

#include <neuralengine/authoring.hpp>

#include "program.hpp"

namespace console {

using namespace neuralengine;

struct Machine {
  Machine(ReLUBuilder& game, const Program& program);

  State pc;
  State a;
  State b;
  Flag waiting;
  StateArray memory;
  State button;  // the latest, 1 to 4
  State score;   // a copy of memory cell 0, for hosts
};

/// The program is kept state, so this one network runs any program, an instruction a tick.
void add_programmable_rules(ReLUBuilder& game, const Machine& machine);

/// The program is in the weights. It runs 12 instructions a tick, and presses wait in a queue.
void add_program_rules(ReLUBuilder& game, const Machine& machine, const Program& program);

/// The memory as a screen, for a page with no script.
void add_screen(ReLUBuilder& game, const Machine& machine);

/// The memory as a screen, and the registers.
void add_picture(ReLUBuilder& game, const Machine& machine);

}  // namespace console
