// Lesson 4: Breakout. An array of state, read and written where the ball is, and drawn as a grid.
#include <neuralengine/authoring.hpp>
#include <vector>

using namespace neuralengine;

constexpr int columns = 10;
constexpr int rows = 5;
constexpr int brick_width = 32;
constexpr int brick_height = 16;
constexpr int wall_top = 64;
constexpr int width = columns * brick_width;
constexpr int height = 400;
constexpr int ceiling = 36;
constexpr int paddle_y = 370;
constexpr int paddle_reach = 28;
constexpr int ball_radius = 4;
constexpr int ball_speed = 4;

/// A brick holds the number of its row, from 1, and 0 once it is broken.
std::vector<double> new_wall() {
  std::vector<double> wall;
  for (int row = 1; row <= rows; ++row) wall.insert(wall.end(), columns, row);
  return wall;
}

struct Breakout {
  ReLUBuilder game{{.id = "breakout", .title = "Breakout"}};
  State paddle =
      game.state("paddle", {.min = paddle_reach, .max = width - paddle_reach, .initial = 160});
  State x = game.state("x", {.min = ball_radius, .max = width - ball_radius, .initial = 160});
  State y = game.state("y", {.min = ceiling, .max = height, .initial = paddle_y - ball_radius});
  State drift = game.state("drift", {.min = -4, .max = 4, .initial = 1});
  Flag rising = game.flag("rising", {.initial = true});
  Flag in_play = game.flag("in_play");
  State lives = game.state("lives", {.min = 0, .max = 3, .initial = 3});
  State score = game.state("score", {.min = 0, .max = rows * columns});
  StateArray bricks = game.array("brick", new_wall(), {.min = 0, .max = rows});

  [[nodiscard]] Bit won() const { return score == rows * columns; }

  void move_ball() {
    x = clamp(x + drift, ball_radius, width - ball_radius);
    y = clamp(y + select(rising, -ball_speed, ball_speed), ceiling, height);
    game.when(x == ball_radius || x == width - ball_radius, [&] { drift = -drift; });
    game.when(y == ceiling, [&] { rising = false; });
    game.when(y == height && lives > 0, [&] {
      lives -= 1;
      in_play = false;
      game.sound("missed", {.wave = Waveform::saw, .pitch = 220, .sweep = -150, .release = 24});
    });
  }

  void hit_paddle() {
    const Signal offset = x - paddle;
    const Bit level = y >= paddle_y - ball_radius && y < paddle_y + ball_radius;
    game.when(!rising && level && abs(offset) <= paddle_reach + ball_radius, [&] {
      rising = true;
      // The edges steer; never straight up.
      drift = clamp(floor_div(offset, 8) + (offset >= 0), -4, 4);
      game.sound("bounced", {.pitch = 330, .hold = 2});
    });
  }

  void hit_bricks() {
    // Above or below the wall the index is out of range, where an array reads 0.
    const Signal index =
        floor_div(y - wall_top, brick_height) * columns + floor_div(x, brick_width);
    game.when(bricks[index] > 0, [&] {
      // The nearer the top, the higher the note.
      game.sound("broke", {.pitch = 990 - 88 * bricks[index], .volume = 0.35, .hold = 2});
      bricks[index] = 0;
      rising = !rising;
      score = minimum(score + 1, rows * columns);
    });
  }

  void add_rules() {
    const Bit left = game.button("left", {.keys = {"Left"}});
    const Bit right = game.button("right", {.keys = {"Right"}});
    const Bit serve = game.pressed(game.button("serve", {.keys = {"Space"}}));

    game.reset_when(serve && (lives == 0 || won()));
    paddle = clamp(paddle + 6 * (right - left), paddle_reach, width - paddle_reach);
    game.when(in_play && !won(),
              [&] {
                // Scopes name the neurons: see what each costs with `neuralengine info`.
                game.scope("ball", [&] { move_ball(); });
                game.scope("paddle", [&] { hit_paddle(); });
                game.scope("bricks", [&] { hit_bricks(); });
              })
        .otherwise([&] {
          x = paddle;
          y = paddle_y - ball_radius;
          rising = true;
          in_play = serve;
        });
  }

  void add_task() {
    game.task([&](TaskBuilder& task) {
      task.choose({"left", "right"});
      task.press("serve", !in_play);
      task.end(lives == 0 || won());
      task.start(paddle, paddle_reach + task.seed(width - 2 * paddle_reach + 1));
    });
  }

  void add_picture() {
    Painter paint(game, {.width = width, .height = height});
    paint.clear(0x14142B);

    std::vector<Sprite> tiles = {{}};  // Tile 0 is empty.
    for (const char color : {'1', '2', '3', '4', '5'}) {
      Sprite& tile = tiles.emplace_back(7, std::string(15, color) + ".");
      tile.emplace_back(16, '.');
    }
    const Palette colors = {
        {'1', 0xF25F5C}, {'2', 0xF9A03F}, {'3', 0xFFE066}, {'4', 0x70C1B3}, {'5', 0x5B8DEF}};
    paint.scope("bricks", [&] { paint.grid({1, wall_top}, columns, bricks, tiles, colors, 2); });

    paint.rect({0, 0, width, ceiling - ball_radius}, 0x26264D);
    paint.number({10, 9}, score);
    for (int life = 0; life < 3; ++life) {
      paint.when(lives > life, [&] { paint.circle({width - 14 - 16 * life, 16}, 5, 0xF25F5C); });
    }
    paint.octagon({paddle - paddle_reach, paddle_y, 2 * paddle_reach, 10}, 3, 0xC9D6FF);
    paint.circle({x, y}, ball_radius, 0xFFFFFF);

    const TextStyle banner = {.scale = 4, .align = Align::center};
    paint.when(won(), [&] { paint.text({width / 2, 220}, "YOU WIN", banner); });
    paint.when(lives == 0, [&] { paint.text({width / 2, 220}, "GAME OVER", banner); });
  }
};

int main(int argc, char** argv) {
  return write_cartridge(argc, argv, [] {
    Breakout breakout;
    breakout.add_rules();
    breakout.add_task();
    breakout.add_picture();
    return breakout.game.build();
  });
}
