// The picture of Pong, from the back to the front.
#include "pong.hpp"

namespace pong {
namespace {

constexpr int margin = 240;  // to each side: enough for a 21:9 window
constexpr int middle = width / 2;
constexpr int paddle_thickness = 12;

constexpr std::uint32_t night = 0x0B1026;
constexpr std::uint32_t lines = 0x2C3A75;
constexpr std::uint32_t player_color = 0x4DE3FF;
constexpr std::uint32_t rival_color = 0xFF5C9E;

void draw_court(Painter& paint) {
  paint.clear(night);
  paint.gradient({0, 0, width, height}, 0x14305A, 0x361A4E, Direction::right);
  const Point centre = {middle, height / 2};
  paint.fill(paint.in_circle(centre, 68) && !paint.in_circle(centre, 64), lines);
  paint.fill(paint.in_rect({middle - 2, 0, 4, height}) && mod(paint.y() + 8, 32) < 16, lines);
  paint.rect({0, 0, width, wall}, 0x5566B8);
  paint.rect({0, height - wall, width, wall}, 0x5566B8);
}

void draw_play(Painter& paint, const World& world) {
  paint.octagon({player_face - paddle_thickness, world.player_y - paddle_reach, paddle_thickness,
                 2 * paddle_reach},
                3, player_color);
  paint.octagon({rival_face, world.rival_y - paddle_reach, paddle_thickness, 2 * paddle_reach}, 3,
                rival_color);
  const auto ball = [&](double ticks_ago, int radius, const Color& color) {
    paint.circle(
        {world.ball_x - ticks_ago * world.ball_vx, world.ball_y - ticks_ago * world.ball_vy},
        radius, color);
  };
  paint.when(world.in_play, [&] {
    ball(3, ball_radius - 3, 0x4A4F8C);
    ball(1.5, ball_radius - 1, 0x8D92C7);
  });
  ball(0, ball_radius, 0xFFFFFF);
}

void draw_messages(Painter& paint, const World& world) {
  paint.when(world.over(), [&] {
    paint.octagon({middle - 170, 180, 340, 120}, 12, night);
    paint
        .when(world.score == winning_score,
              [&] {
                paint.text({middle, 222}, "YOU WIN",
                           {.color = player_color, .scale = 5, .align = Align::center});
              })
        .otherwise([&] {
          paint.text({middle, 222}, "RIVAL WINS",
                     {.color = rival_color, .scale = 5, .align = Align::center});
        });
  });
  paint.when(!world.in_play, [&] {
    paint.octagon({middle - 100, 388, 200, 38}, 6, night);
    paint.text({middle, 400}, "SPACE TO PLAY", {.align = Align::center});
  });
  paint.when(paint.paused(), [&] {
    paint.rect({width - 44, 28, 8, 26}, 0xFFFFFF);
    paint.rect({width - 30, 28, 8, 26}, 0xFFFFFF);
  });
}

}  // namespace

void add_picture(ReLUBuilder& game, const World& world) {
  Painter paint(game, {.width = width, .height = height, .margin_x = margin});
  paint.scope("court", [&] { draw_court(paint); });
  paint.scope("scores", [&] {
    paint.number({middle - 48, 44}, world.score,
                 {.color = player_color, .scale = 9, .align = Align::right});
    paint.number({middle + 48, 44}, world.rival_score, {.color = rival_color, .scale = 9});
  });
  paint.scope("play", [&] { draw_play(paint, world); });
  paint.scope("messages", [&] { draw_messages(paint, world); });
}

}  // namespace pong
