// Compiles the console, with no program in it, to console.cart.
#include <string>

#include "machine.hpp"

namespace {

using namespace console;

/// The task loads sketch.asm, and pays for each cell that the pen inks.
void add_task(ReLUBuilder& game, const Machine& machine, const Program& sketch) {
  constexpr int screen_cells = 9 * columns;
  constexpr int pen_cell = screen_cells;
  constexpr int nib = 3;
  game.task([&](TaskBuilder& task) {
    task.actions({{"up"}, {"right"}, {"down"}, {"left"}});
    task.ticks_per_step(16);  // the instructions of one move
    task.time_limit(500);
    for (std::size_t line = 0; line < line_count; ++line) {
      task.start(task.state("op" + std::to_string(line)), sketch.ops.at(line));
      task.start(task.state("arg" + std::to_string(line)), sketch.args.at(line));
    }
    task.start(machine.pc, 1);  // as its first instruction leaves it
    task.start(machine.waiting, 1);
    const Signal pen = task.seed(screen_cells);
    Signal inked = 0;
    for (std::size_t cell = 0; cell < memory_size; ++cell) {
      const Signal value = machine.memory[cell];
      task.start(value, cell < screen_cells ? nib * (pen == cell)
                                            : (cell == pen_cell ? pen : sketch.memory.at(cell)));
      if (cell >= screen_cells) continue;
      task.observe("cell" + std::to_string(cell), minimum(value, nib + 1));
      inked += value > 0;
    }
    task.reward(task.change(inked));
    task.end(inked == screen_cells);
  });
}

}  // namespace

int main(int argc, char** argv) {
  return write_cartridge(argc, argv, [] {
    const Result<Program> sketch = load_program(SKETCH_PROGRAM);
    if (!sketch) throw AuthorError(sketch.message());
    ReLUBuilder game({.id = "console", .title = "Neural console"});
    const Machine machine(game, {});
    add_programmable_rules(game, machine);
    add_task(game, machine, *sketch);
    add_picture(game, machine);
    return game.build();
  });
}
