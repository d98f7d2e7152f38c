#include "table.hpp"

#include <algorithm>
#include <cmath>

namespace learned_pong {

Values values_of(const State& state) {
  Values values = {};
  float* next =
      std::ranges::copy(state.speed, std::ranges::copy(state.ball, values.data()).out).out;
  *next++ = state.aim;
  *next++ = state.power;
  next = std::ranges::copy(state.cups, next).out;
  *next++ = static_cast<float>(state.score);
  *next++ = static_cast<float>(state.throws);
  next[static_cast<int>(state.phase)] = 1;
  values.back() = static_cast<float>(state.timer);
  return values;
}

State state_of(std::span<const float> values) {
  const auto whole = [&](std::size_t i) {
    return static_cast<int>(std::clamp(values[i], -1.0F, 99.0F));
  };
  State state = {.ball = {values[0], values[1], values[2]},
                 .speed = {values[3], values[4], values[5]},
                 .aim = values[6],
                 .power = values[7],
                 .score = whole(14),
                 .throws = whole(15),
                 .timer = whole(20)};
  for (std::size_t i = 0; i < state.cups.size(); ++i) state.cups[i] = values[8 + i] != 0;
  const std::span<const float> phases = values.subspan(16, 4);
  state.phase = static_cast<Phase>(std::ranges::max_element(phases) - phases.begin());
  return state;
}

bool is_legal(const State& state) {
  const auto within = [](float value, float low, float high) {
    return value >= low && value <= high;
  };
  const bool ball_fits =
      state.phase == Phase::flight
          ? within(state.ball[0], 0, 60) && within(state.ball[1], 0, 100) &&
                within(state.ball[2], 0, 60) &&
                std::ranges::all_of(state.speed, [&](float v) { return within(v, -200, 200); })
          : state.ball == origin && state.speed == Vector();
  return ball_fits && within(state.aim, -1, 1) && within(state.power, 0, 1) &&
         state.score == std::ranges::count(state.cups, false) && state.throws >= 0 &&
         state.throws <= most_throws && state.timer >= 0 &&
         state.timer <= (state.phase == Phase::result ? result_ticks : 0) &&
         (state.phase != Phase::over || state.is_decided()) &&
         (state.phase != Phase::aim || !state.is_decided());
}

bool may_follow(const State& before, const State& after) {
  const int from = static_cast<int>(before.phase);
  const int to = static_cast<int>(after.phase);
  // Within a step's three ticks, a held throw can follow the end of a result.
  const bool phase_fits = to == from || to == from + 1 || before.phase == Phase::result;
  const bool is_thrown = before.phase != Phase::flight && after.phase == Phase::flight;
  const bool lands = before.phase == Phase::flight && after.phase == Phase::result;
  return is_legal(after) && phase_fits &&
         std::ranges::equal(before.cups, after.cups, std::greater_equal()) &&
         after.score <= before.score + (lands ? 1 : 0) &&
         after.throws == before.throws + (is_thrown ? 1 : 0);
}

}  // namespace learned_pong
