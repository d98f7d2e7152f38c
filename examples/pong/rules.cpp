// The rules of Pong. The player is on the left.
#include "pong.hpp"

namespace pong {
namespace {

constexpr int serve_speed = 5;
constexpr int top_speed = 10;  // Each return is one faster, up to this.
constexpr int steepest = 6;
constexpr int player_speed = 7;
constexpr int rival_speed = 4;
constexpr int pilot_lead = 35;  // The pilot meets the ball this far from its paddle's middle.

constexpr int ball_top = wall + ball_radius;
constexpr int ball_bottom = height - ball_top;
constexpr int paddle_top = wall + paddle_reach;
constexpr int paddle_bottom = height - paddle_top;

void move_paddle(const State& paddle, const Signal& by) {
  paddle = clamp(paddle + by, paddle_top, paddle_bottom);
}

/// The further from the middle a paddle meets the ball, the steeper it sends it back.
void return_ball(ReLUBuilder& game, const World& world) {
  const Bit leftward = world.ball_vx < 0;
  const Signal speed = abs(world.ball_vx);
  const Signal past_face = select(leftward, player_face + ball_radius - world.ball_x,
                                  world.ball_x + ball_radius - rival_face);
  const Signal offset = world.ball_y - select(leftward, world.player_y, world.rival_y);
  game.when(past_face >= 0 && past_face < speed && abs(offset) <= paddle_reach + ball_radius, [&] {
    const Signal faster = minimum(speed + 1, top_speed);
    world.ball_vx = select(leftward, faster, -faster);
    world.ball_vy = floor_div(clamp(offset, -6 * steepest, 6 * steepest) + 3, 6);
    game.sound("returned",
               {.pitch = 360 + 20 * faster, .pan = select(leftward, -0.5, 0.5), .release = 2});
  });
}

void rally(ReLUBuilder& game, const World& world) {
  world.ball_x += world.ball_vx;
  world.ball_y = clamp(world.ball_y + world.ball_vy, ball_top, ball_bottom);
  game.when(world.ball_y == ball_top || world.ball_y == ball_bottom, [&] {
    world.ball_vy = -world.ball_vy;
    game.sound("bounced", {.pitch = 230, .hold = 2, .release = 2});
  });
  return_ball(game, world);

  const Bit won = world.ball_x > width;
  const Bit lost = world.ball_x < 0;
  world.score = minimum(world.score + won, winning_score);
  world.rival_score = minimum(world.rival_score + lost, winning_score);
  game.sound("scored", {.pitch = 490, .sweep = 490, .hold = 14}, won);
  game.sound("conceded", {.wave = Waveform::saw, .pitch = 245, .sweep = -120, .hold = 14}, lost);
  // The next serve goes to whoever missed.
  game.when(won || lost, [&] {
    world.ball_x = width / 2;
    world.ball_y = height / 2;
    world.ball_vx = select(won, serve_speed, -serve_speed);
    world.ball_vy = select(world.player_y < height / 2, 2, -2);
    world.in_play = false;
  });
}

/// How far down the pilot wants its paddle to go. It aims steeply, away from the rival.
Signal pilot_wish(const World& world, const Signal& lead = pilot_lead) {
  const Signal aim = world.ball_y + select(world.rival_y < height / 2, -lead, lead);
  return aim - world.player_y;
}

}  // namespace

World::World(ReLUBuilder& game)
    : ball_x(game.state("ball_x", {.min = 0, .max = width, .initial = width / 2})),
      ball_y(game.state("ball_y", {.min = ball_top, .max = ball_bottom, .initial = height / 2})),
      ball_vx(
          game.state("ball_vx", {.min = -top_speed, .max = top_speed, .initial = -serve_speed})),
      ball_vy(game.state("ball_vy", {.min = -steepest, .max = steepest, .initial = 2})),
      player_y(
          game.state("player_y", {.min = paddle_top, .max = paddle_bottom, .initial = height / 2})),
      rival_y(
          game.state("rival_y", {.min = paddle_top, .max = paddle_bottom, .initial = height / 2})),
      score(game.state("score", {.min = 0, .max = winning_score})),
      rival_score(game.state("rival_score", {.min = 0, .max = winning_score})),
      in_play(game.flag("in_play")) {}

void add_rules(ReLUBuilder& game, const World& world) {
  const Bit up = game.button("up", {.label = "Up", .keys = {"Up", "W"}});
  const Bit down = game.button("down", {.label = "Down", .keys = {"Down", "S"}});
  const Bit serve = game.pressed(game.button("serve", {.label = "Serve", .keys = {"Space"}}));
  game.reset_button({.label = "Restart", .keys = {"R"}});
  const Bit autopilot = game.button(
      "autopilot", {.label = "Neural pilot", .keys = {"A"}, .role = ControlRole::pilot});

  game.reset_when(serve && world.over());
  world.in_play = (world.in_play || serve || autopilot) && !world.over();

  game.scope("paddles", [&] {
    move_paddle(world.player_y,
                select(autopilot, clamp(pilot_wish(world), -player_speed, player_speed),
                       player_speed * (down - up)));
    // The rival follows a ball that is coming, more slowly than a steep one moves.
    const Signal watched = select(world.ball_vx > 0, world.ball_y, height / 2);
    move_paddle(world.rival_y, clamp(watched - world.rival_y, -rival_speed, rival_speed));
  });
  game.scope("ball", [&] { game.when(world.in_play, [&] { rally(game, world); }); });
}

void add_task(ReLUBuilder& game, const World& world) {
  game.task([&](TaskBuilder& task) {
    task.choose({"up", "down"});
    task.press("serve", !world.in_play);
    task.reward(task.event("scored") - task.event("conceded"));
    task.end(world.over());
    task.time_limit(27'000);
    task.observe(
        {world.ball_x, world.ball_y, world.ball_vx, world.ball_vy, world.player_y, world.rival_y});
    // The seed is the first serve: its slope, its side and its height, and where the player waits.
    const Signal seed = scramble(task.seed(65'536));
    const std::vector<Signal> digit = digits(seed, 4, 16);
    task.start(world.ball_vy, lookup({-4, -3, -2, -1, 1, 2, 3, 4}, mod(digit[0], 8)));
    task.start(world.ball_vx, select(digit[0] < 8, -serve_speed, serve_speed));
    task.start(world.ball_y, height / 2 - 128 + 16 * digit[1] + digit[2]);
    task.start(world.player_y, height / 2 - 60 + 8 * digit[3]);
    // Every later serve is from the middle, so the pilot's games would all merge, but that its aim
    // wavers and that it waits for the ball in a place of its own.
    const Signal whim = scramble(mod(seed + world.ball_y, 65'536));
    const Signal wish =
        select(world.ball_vx > 0, height / 2 - 125 + mod(seed, 251) - world.player_y,
               pilot_wish(world, pilot_lead - 6 + mod(whim, 11)));
    task.pilot("up", wish < -player_speed / 2);
    task.pilot("down", wish > player_speed / 2);
  });
}

}  // namespace pong
