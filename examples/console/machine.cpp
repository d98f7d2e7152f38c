#include "machine.hpp"

#include <array>
#include <initializer_list>

namespace console {
namespace {

constexpr int instructions_per_tick = 12;
constexpr int queue_length = 32;

/// Buttons 1 to 4, as they go down.
std::array<Bit, 4> presses(ReLUBuilder& game) {
  return {game.pressed(game.button("up", {.label = "Up", .keys = {"Up", "W"}})),
          game.pressed(game.button("right", {.label = "Right", .keys = {"Right", "D"}})),
          game.pressed(game.button("down", {.label = "Down", .keys = {"Down", "S"}})),
          game.pressed(game.button("left", {.label = "Left", .keys = {"Left", "A"}}))};
}

/// Runs one instruction, unless the machine is waiting.
void execute(const Machine& machine, const Signal& fetched, const Signal& n) {
  const Signal op = select(machine.waiting, Op::wait, fetched);
  const auto is = [&](std::initializer_list<Op> codes) {
    Bit any = false;
    for (const Op code : codes) any = any || op == code;
    return any;
  };
  const Signal a = machine.a;
  const Signal b = machine.b;

  const Signal base = select(is({Op::ldx, Op::stx, Op::setx, Op::next, Op::jxnz}), b, 0);
  const Signal address = mod(base + select(is({Op::setx, Op::jxnz}), 0, n), memory_size);
  const Signal cell = machine.memory[address];
  // Writing back what was read costs less than a write that may not happen.
  machine.memory[address] = select(is({Op::st, Op::stx}), a, select(is({Op::setx}), n, cell));

  Signal result = select(is({Op::ldi, Op::ld, Op::ldx, Op::tba, Op::in}), 0, a);
  result += select(is({Op::ldi, Op::addi}), n, 0) - select(is({Op::wrap}) && a >= n, n, 0);
  result += select(is({Op::ld, Op::ldx, Op::add}), cell, 0) - select(is({Op::sub}), cell, 0);
  result += select(is({Op::tba}), b, 0) + select(is({Op::in}), machine.button, 0);
  machine.a = mod(result, 256);
  machine.b =
      select(is({Op::ldb}), cell, select(is({Op::tab}), a, select(is({Op::next}), address, b)));

  const Bit jumps = is({Op::sync, Op::jmp}) || (is({Op::jz}) && a == 0) ||
                    (is({Op::jnz}) && a != 0) || (is({Op::jxnz}) && cell != 0);
  machine.pc = mod(select(jumps, n, machine.pc + !is({Op::wait})), line_count);
  machine.waiting = machine.waiting || is({Op::sync});
}

}  // namespace

Machine::Machine(ReLUBuilder& game, const Program& program)
    : pc(game.state("pc", {.min = 0, .max = line_count - 1})),
      a(game.state("a", {.min = 0, .max = 255})),
      b(game.state("b", {.min = 0, .max = 255})),
      waiting(game.flag("waiting")),
      memory(game.array("m", program.memory, {.min = 0, .max = 255})),
      button(game.state("button", {.min = 0, .max = 4})),
      score(game.state("score", {.min = 0, .max = 255, .initial = program.memory[0]})) {}

void add_programmable_rules(ReLUBuilder& game, const Machine& machine) {
  const StateArray ops = game.array("op", line_count, {.min = 0, .max = 31, .kept = true});
  const StateArray args = game.array("arg", line_count, {.min = 0, .max = 255, .kept = true});
  const std::array<Bit, 4> pressed = presses(game);
  game.scope("buttons", [&] {
    for (std::size_t i = pressed.size(); i-- > 0;) {  // Of several at once, the lowest is latched.
      game.when(pressed[i], [&] {
        machine.button = i + 1;
        machine.waiting = false;
      });
    }
  });
  game.scope("instruction", [&] { execute(machine, ops[machine.pc], args[machine.pc]); });
  machine.score = machine.memory[0];
}

void add_program_rules(ReLUBuilder& game, const Machine& machine, const Program& program) {
  const StateArray queue = game.array("queue", queue_length, {.min = 0, .max = 4});
  const State queued = game.state("queued", {.min = 0, .max = queue_length});
  const std::array<Bit, 4> pressed = presses(game);
  game.scope("buttons", [&] {
    for (std::size_t i = 0; i < pressed.size(); ++i) {
      queue[queued] = select(pressed[i], i + 1, 0);
      queued = minimum(queued + pressed[i], queue_length);
    }
    game.when(machine.waiting && queued > 0, [&] {
      machine.button = queue[0];
      machine.waiting = false;
      queued -= 1;
      for (int i = 0; i < queue_length; ++i) queue[i] = queue[i + 1];
    });
  });
  game.scope("instructions", [&] {
    for (int i = 0; i < instructions_per_tick; ++i) {
      execute(machine, lookup(program.ops, machine.pc), lookup(program.args, machine.pc));
    }
  });
  machine.score = machine.memory[0];
}

}  // namespace console
