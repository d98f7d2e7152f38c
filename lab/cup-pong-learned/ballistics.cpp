#include "ballistics.hpp"

#include <algorithm>
#include <cmath>

namespace learned_pong {
namespace {

constexpr float tick = 1.0F / 60;
constexpr float gravity = 200;
constexpr float elevation = 0.95F;
constexpr float ball_radius = 1.6F;
constexpr float sink_radius = 3.3F;
constexpr float rim_radius = 5.6F;

void move_ball(State& state) {
  state.speed[2] -= gravity * tick;
  for (std::size_t axis = 0; axis < 3; ++axis) state.ball[axis] += state.speed[axis] * tick;
}

void bounce(State& state, const std::array<float, 2>& cup, float distance) {
  Vector& ball = state.ball;
  Vector& speed = state.speed;
  const std::array outward = {(ball[0] - cup[0]) / distance, (ball[1] - cup[1]) / distance};
  const float inward = std::min(speed[0] * outward[0] + speed[1] * outward[1], 0.0F);
  for (const std::size_t axis : {0, 1}) {
    speed[axis] = 0.55F * (speed[axis] - 1.5F * inward * outward[axis]) + 15 * outward[axis];
    ball[axis] = cup[axis] + 5.7F * outward[axis];
  }
  speed[2] = 0.5F * std::abs(speed[2]) + 9;
  ball[2] = 8.2F;
}

void meet_cups(State& state, Events& events) {
  int nearest = 0;
  float distance = HUGE_VALF;
  for (int i = 0; i < 6; ++i) {
    const float away = std::hypot(state.ball[0] - cup_spots[i][0], state.ball[1] - cup_spots[i][1]);
    if (!state.cups[i] || away >= distance) continue;
    nearest = i;
    distance = away;
  }
  if (distance <= sink_radius) {
    state.land(nearest);
    events[cup_sunk] = true;
    events[rack_cleared] = state.score == 6;
  } else if (distance <= rim_radius) {
    bounce(state, cup_spots[nearest], distance);
    events[rim_bounce] = true;
  }
}

void fly(State& state, Events& events) {
  const bool was_above = state.ball[2] >= rim_height;
  move_ball(state);
  const auto [x, y, z] = state.ball;
  const bool on_table = x >= 0 && x <= 60 && y >= 0 && y <= 100;
  if (on_table && was_above && z < rim_height) meet_cups(state, events);
  if (on_table && state.ball[2] > ball_radius) return;
  state.land(-1);
  events[miss] = true;
  events[table_bounce] = on_table;
}

}  // namespace

void launch(State& state) {
  const float speed = 96 + 66 * state.power;
  const float heading = 0.35F * state.aim;
  state.ball = origin;
  state.speed = {speed * std::cos(elevation) * std::sin(heading),
                 speed * std::cos(elevation) * std::cos(heading), speed * std::sin(elevation)};
}

void tick_engine(State& state, const Action& action, Events& events) {
  if (state.phase == Phase::aim) {
    const auto push = [&](Button more, Button less) {
      return tick * static_cast<float>(action[more] - action[less]);
    };
    state.aim = std::clamp(state.aim + 1.4F * push(aim_right, aim_left), -1.0F, 1.0F);
    state.power = std::clamp(state.power + 0.9F * push(power_up, power_down), 0.0F, 1.0F);
    if (!action[release]) return;
    launch(state);
    ++state.throws;
    state.phase = Phase::flight;
    events[released] = true;
  } else if (state.phase == Phase::flight) {
    fly(state, events);
  } else if (state.phase == Phase::result && --state.timer <= 0) {
    state.timer = 0;
    state.phase = state.is_decided() ? Phase::over : Phase::aim;
    events[game_over] = state.is_decided();
  }
}

Events step_engine(State& state, const Action& action) {
  Events events = {};
  for (int i = 0; i < ticks_a_step; ++i) tick_engine(state, action, events);
  return events;
}

std::array<float, 2> landing_of(float aim, float power) {
  State state = {.aim = aim, .power = power};
  for (launch(state); state.ball[2] >= rim_height;) move_ball(state);
  return {state.ball[0], state.ball[1]};
}

}  // namespace learned_pong
