// Sokoban: push every crate onto a target.
#include <neuralengine/authoring.hpp>
#include <vector>

#include "levels.hpp"

namespace sokoban {
namespace {

using namespace neuralengine;

constexpr int level_count = levels.size();

struct Art {
  Sprite wall = {"wwwmwwww", "wwwmwwww", "wwwmwwww", "mmmmmmmm",
                 "wwwwwwwm", "wwwwwwwm", "wwwwwwwm", "mmmmmmmm"};
  Sprite target = {"", "", "...tt", "..t..t", "..t..t", "...tt"};
  Sprite crate = {"eeeeeeee", "eeccccee", "ececcece", "ecceecce",
                  "ecceecce", "ececcece", "eeccccee", "eeeeeeee"};
  Sprite placed = {"dddddddd", "ddggggdd", "dgdggdgd", "dggddggd",
                   "dggddggd", "dgdggdgd", "ddggggdd", "dddddddd"};
  Sprite keeper = {"..rrrr",  ".rrrrrr",  "..skks", "..ssss",
                   ".bbbbbb", "s.bbbb.s", "..b..b", ".kk..kk"};
  Palette colors = {{'m', 0x3A3F58}, {'w', 0x6B7394}, {'t', 0xE5484D}, {'e', 0x8A5424},
                    {'c', 0xE0A458}, {'d', 0x23753F}, {'g', 0x5FD182}, {'r', 0xE5484D},
                    {'s', 0xF7C59F}, {'b', 0x3F7BE8}, {'k', 0x23263A}};
  std::uint32_t floor = 0xEFE6D2;
};

struct Sokoban {
  ReLUBuilder game{{.id = "sokoban", .title = "Sokoban"}};
  State level = game.state("level", {.min = 0, .max = level_count - 1, .kept = true});
  State score = game.state("score", {.min = 0, .max = 99, .kept = true});  // levels solved
  State player = game.state("player", {.min = 0, .max = cell_count - 1});
  State moves = game.state("moves", {.min = 0, .max = 999});
  StateArray crates = game.array("crate", cell_count, {.min = 0, .max = 1});

  /// For each cell, whether the current level has one of these characters there.
  [[nodiscard]] std::vector<Signal> marked(std::string_view marks) const {
    std::vector<Signal> cells(cell_count);
    for (std::size_t cell = 0; cell < cell_count; ++cell) {
      for (std::size_t i = 0; i < levels.size(); ++i) {
        if (marks.find(levels[i][cell]) != std::string_view::npos) cells[cell] += level == i;
      }
    }
    return cells;
  }

  [[nodiscard]] Bit solved() const {
    const std::vector<Signal> targets = marked(".*");
    Bit all = true;
    for (std::size_t cell = 0; cell < cell_count; ++cell)
      all = all && crates[cell] >= targets[cell];
    return all;
  }

  void walk(const Signal& step) {
    const std::vector<Signal> walls = marked("#");
    const auto is_floor = [&](const Signal& cell) {
      return cell >= 0 && cell < cell_count && pick(walls, cell) == 0;
    };
    const Signal next = player + step;
    const Signal beyond = next + step;
    const Bit pushes = crates[next] == 1;
    game.when(is_floor(next) && (!pushes || (is_floor(beyond) && crates[beyond] == 0)), [&] {
      game.when(pushes, [&] {
        crates[next] = 0;
        crates[beyond] = 1;
        game.event("pushed");
      });
      player = next;
      moves = minimum(moves + 1, 999);
    });
  }

  void add_rules() {
    const Bit up = game.pressed(game.button("up", {.label = "Up", .keys = {"Up", "W"}}));
    const Bit down = game.pressed(game.button("down", {.label = "Down", .keys = {"Down", "S"}}));
    const Bit left = game.pressed(game.button("left", {.label = "Left", .keys = {"Left", "A"}}));
    const Bit right =
        game.pressed(game.button("right", {.label = "Right", .keys = {"Right", "D"}}));
    const Signal step = select(up != down, columns * (down - up), right - left);

    // Once a level is solved, any step starts the next.
    game.when(step != 0, [&] {
      game.when(solved(),
                [&] {
                  level = mod(level + 1, level_count);
                  game.reset_when(true);
                })
          .otherwise([&] {
            game.scope("walk", [&] { walk(step); });
            score = minimum(score + solved(), 99);
            game.event("solved", solved());
          });
    });

    game.on_reset([&] {
      const std::vector<Signal> starts = marked("$*");
      for (std::size_t cell = 0; cell < cell_count; ++cell) crates[cell] = starts[cell] > 0;
      std::vector<std::size_t> doors(levels.size());
      for (std::size_t i = 0; i < levels.size(); ++i) doors[i] = levels[i].find('@');
      player = lookup(doors, level);
    });
  }

  void add_task() {
    game.task([&](TaskBuilder& task) {
      task.choose({"up", "down", "left", "right"});
      const std::vector<Signal> targets = marked(".*");
      Signal placed = 0;
      for (std::size_t cell = 0; cell < cell_count; ++cell)
        placed += minimum(crates[cell], targets[cell]);
      task.reward(task.change(placed) + 10 * task.event("solved"));
      task.end(task.event("solved"));
      task.time_limit(200);
      task.start(level, task.seed(level_count));
      task.observe({level});
      task.observe("column", mod(player, columns));
      task.observe("row", floor_div(player, columns));
      for (const State& crate : crates) task.observe({crate});
    });
  }

  /// Each cell's tile: floor, a target, a crate, a crate on a target, or a wall.
  [[nodiscard]] std::vector<Signal> board() const {
    const std::vector<Signal> walls = marked("#");
    const std::vector<Signal> targets = marked(".*");
    std::vector<Signal> cells(cell_count);
    for (std::size_t i = 0; i < cell_count; ++i)
      cells[i] = targets[i] + 2 * crates[i] + 4 * walls[i];
    return cells;
  }

  void add_screen(const Art& art) {
    game.screen([&](ScreenBuilder& screen) {
      constexpr int keeper_tile = 5;
      std::vector<Signal> cells = board();
      for (std::size_t i = 0; i < cell_count; ++i)
        cells[i] = select(player == i, keeper_tile, cells[i]);
      screen.grid(columns, cells, {{}, art.target, art.crate, art.placed, art.wall, art.keeper},
                  art.colors, art.floor);
      screen.counter("Level", level + 1);
      screen.counter("Score", score);
      screen.message("Solved! Any step starts the next level.", solved());
      screen.buttons({"up", "down", "left", "right", "reset"});
    });
  }

  void add_picture(const Art& art) {
    constexpr int scale = 7;
    constexpr int tile = 8 * scale;
    const Point corner = {16, 72};

    Painter paint(game, {.width = 480, .height = 480});
    paint.clear(0x23263A);
    paint.rect({corner.x, corner.y, columns * tile, rows * tile}, art.floor);
    const std::vector<Signal> cells = board();
    paint.scope("board", [&] {
      paint.grid(corner, columns, cells, {{}, art.target, art.crate, art.placed, art.wall},
                 art.colors, scale);
    });
    paint.sprite(
        {corner.x + tile * mod(player, columns), corner.y + tile * floor_div(player, columns)},
        art.keeper, art.colors, scale);

    paint.text({16, 26}, "LEVEL", {.color = 0x9AA3C7, .scale = 3});
    paint.number({124, 26}, level + 1, {.scale = 3});
    paint.number({464, 26}, moves, {.scale = 3, .align = Align::right});
    paint.when(solved(), [&] {
      paint.text({264, 26}, "SOLVED!", {.color = 0x5FD182, .scale = 3, .align = Align::center});
    });
  }
};

}  // namespace
}  // namespace sokoban

int main(int argc, char** argv) {
  return neuralengine::write_cartridge(argc, argv, [] {
    sokoban::Sokoban sokoban;
    sokoban.add_rules();
    sokoban.add_task();
    const sokoban::Art art;
    sokoban.add_screen(art);
    sokoban.add_picture(art);
    return sokoban.game.build();
  });
}
