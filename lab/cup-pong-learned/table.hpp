// Cup Pong's state, and what is true of the table whoever moves the ball. Lengths are in table
// units (x across, y away, z up), and speeds in those a second.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace learned_pong {

using Vector = std::array<float, 3>;

constexpr Vector origin = {30, 6, 9};
constexpr std::array<std::array<float, 2>, 6> cup_spots = {
    {{21, 90}, {30, 90}, {39, 90}, {25.5F, 82}, {34.5F, 82}, {30, 74}}};
constexpr float rim_height = 8;
constexpr int most_throws = 30;
constexpr int result_ticks = 26;
constexpr int ticks_a_step = 3;  // A learned step spans this many ticks of 1/60 s.

enum class Phase : std::uint8_t { aim, flight, result, over };
enum Button : std::uint8_t { aim_left, aim_right, power_up, power_down, release };
enum Event : std::uint8_t {
  released,
  cup_sunk,
  miss,
  table_bounce,
  rim_bounce,
  rack_cleared,
  game_over
};
using Action = std::array<bool, 5>;
using Events = std::array<bool, 7>;

struct State {
  Vector ball = origin;
  Vector speed = {};
  float aim = 0;       // -1..1
  float power = 0.5F;  // 0..1
  std::array<bool, 6> cups = {true, true, true, true, true, true};
  int score = 0;
  int throws = 0;
  Phase phase = Phase::aim;
  int timer = 0;
  bool sunk = false;  // by the latest throw; for the picture, and not among the 21 values

  [[nodiscard]] bool is_decided() const { return score == 6 || throws == most_throws; }

  /// Ends a flight, with a cup or with -1 for none.
  void land(int cup) {
    sunk = cup >= 0 && cups[cup];
    if (sunk) cups[cup] = false;
    score += sunk ? 1 : 0;
    phase = Phase::result;
    timer = result_ticks;
    ball = origin;
    speed = {};
  }
};

/// Position 3, velocity 3, aim, power, cups 6, score, throws, phase 4, timer.
using Values = std::array<float, 21>;
Values values_of(const State& state);
State state_of(std::span<const float> values);

/// Whether the game could be in this state; and whether it could come to it in one step.
bool is_legal(const State& state);
bool may_follow(const State& before, const State& after);

}  // namespace learned_pong
