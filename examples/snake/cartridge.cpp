// Compiles snake.asm on the console, with a picture of its own, to snake.cart.
#include <string>
#include <vector>

#include "machine.hpp"

namespace {

using namespace console;

constexpr int status_cell = 8;
constexpr int side = 8;
constexpr int cell_size = 54;
constexpr std::uint32_t grass = 0xB5DD6B;

void add_task(ReLUBuilder& game, const Machine& machine) {
  constexpr int food_cell = 3;
  constexpr int middle = 40;  // where the head starts
  game.task([&](TaskBuilder& task) {
    task.actions({{"up"}, {"right"}, {"down"}, {"left"}});
    task.ticks_per_step(4);  // Enough for a move, unless the board is crowded; then presses queue.
    const Signal status = machine.memory[status_cell];
    task.reward(task.change(machine.score) - (status == 2));
    task.end(status >= 2);
    task.time_limit(2'000);
    std::vector<int> free_cells;
    for (int cell = columns; cell < columns * (side + 1); ++cell) {
      if (cell % columns == 0) continue;
      task.observe("cell" + std::to_string(cell), minimum(machine.memory[cell], 4));
      if (cell != middle) free_cells.push_back(cell);
    }
    const Signal food = lookup(free_cells, task.seed(side * side - 1));
    task.start(machine.memory[food_cell], food);
    for (const int cell : free_cells) task.start(machine.memory[cell], 2 * (food == cell));
  });
}

/// For each value of a cell. The wall's, 1, never shows.
std::vector<Sprite> tiles() {
  const Sprite food = {".....g...", "....gg...", "..rrgrr..", ".rwrrrrr.", ".rrrrrrr.",
                       ".rrrrrrr.", ".rrrrrrr.", "..rr.rr..", "........."};
  const Sprite head = {".hhhhhhh.", "hhhhhhhhh", "hwwhhhwwh", "hwkhhhkwh", "hhhhhhhhh",
                       "hhhhhhhhh", "hhhkkkhhh", "hhhhhhhhh", ".hhhhhhh."};
  const Sprite body = {".hhhhhhh.", "hbbbbbbbh", "hbbbbbbbh", "hbbbbbbbh", "hbbbbbbbh",
                       "hbbbbbbbh", "hbbbbbbbh", "hbbbbbbbh", ".hhhhhhh."};
  return {{}, {}, food, head, body};
}

Palette colors() {
  return {{'h', 0x2F55C8}, {'b', 0x5A84F0}, {'r', 0xE5413B},
          {'g', 0x2E7D32}, {'w', 0xFFFFFF}, {'k', 0x14183A}};
}

std::vector<Signal> playfield(const Machine& machine) {
  std::vector<Signal> cells;
  for (int row = 1; row <= side; ++row) {
    for (int column = 1; column <= side; ++column)
      cells.push_back(minimum(machine.memory[columns * row + column], 4));
  }
  return cells;
}

void add_snake_screen(ReLUBuilder& game, const Machine& machine) {
  game.screen([&](ScreenBuilder& screen) {
    screen.grid(side, playfield(machine), tiles(), colors(), grass);
    screen.counter("Score", machine.score);
    screen.ending("Game over", machine.memory[status_cell] == 2);
    screen.ending("The board is full!", machine.memory[status_cell] == 3);
  });
}

void draw_board(Painter& paint, const Machine& machine) {
  const Point corner = {24, 112};
  paint.octagon({corner.x - 10, corner.y - 10, side * cell_size + 20, side * cell_size + 20}, 8,
                0x3E6B34);
  paint.rect({corner.x, corner.y, side * cell_size, side * cell_size}, grass);
  const Bit odd_column = mod(paint.x() - corner.x, 2 * cell_size) >= cell_size;
  const Bit odd_row = mod(paint.y() - corner.y, 2 * cell_size) >= cell_size;
  paint.fill(paint.in_rect({corner.x, corner.y, side * cell_size, side * cell_size}) &&
                 odd_column != odd_row,
             0xA8D35C);

  paint.grid(corner, side, playfield(machine), tiles(), colors(), 6);
}

void add_snake_picture(ReLUBuilder& game, const Machine& machine) {
  Painter paint(game, {.width = 480, .height = 640});
  paint.clear(0x1C2B1E);
  paint.scope("board", [&] { draw_board(paint, machine); });
  paint.scope("text", [&] {
    paint.text({24, 36}, "SNAKE", {.color = grass, .scale = 5});
    paint.number({456, 36}, machine.score, {.scale = 5, .align = Align::right});
    const Signal status = machine.memory[status_cell];
    const TextStyle banner = {.color = 0xFFE066, .scale = 4, .align = Align::center};
    paint.when(status == 1, [&] {
      paint.text({240, 588}, "ONE STEP A PRESS", {.color = 0x7FA070, .align = Align::center});
    });
    paint.when(status == 2, [&] { paint.text({240, 582}, "GAME OVER", banner); });
    paint.when(status == 3, [&] { paint.text({240, 582}, "BOARD FULL!", banner); });
  });
}

}  // namespace

int main(int argc, char** argv) {
  return write_cartridge(argc, argv, [] {
    const Result<Program> program = load_program(SNAKE_PROGRAM);
    if (!program) throw AuthorError(program.message());
    ReLUBuilder game({.id = "snake", .title = "Snake"});
    const Machine machine(game, *program);
    add_program_rules(game, machine, *program);
    add_task(game, machine);
    add_snake_screen(game, machine);
    add_snake_picture(game, machine);
    return game.build();
  });
}
