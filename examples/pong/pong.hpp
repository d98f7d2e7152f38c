// What Pong's rules and picture share. Lengths are in pixels.
#pragma once

#include <neuralengine/authoring.hpp>

namespace pong {

using namespace neuralengine;

constexpr int width = 640;
constexpr int height = 480;
constexpr int wall = 16;  // its thickness, at the top and the bottom
constexpr int ball_radius = 7;
constexpr int paddle_reach = 36;  // half its length
constexpr int player_face = 40;
constexpr int rival_face = width - player_face;
constexpr int winning_score = 9;

struct World {
  explicit World(ReLUBuilder& game);

  State ball_x;
  State ball_y;
  State ball_vx;
  State ball_vy;
  State player_y;
  State rival_y;
  State score;
  State rival_score;
  Flag in_play;

  [[nodiscard]] Bit over() const { return score == winning_score || rival_score == winning_score; }
};

void add_rules(ReLUBuilder& game, const World& world);
void add_task(ReLUBuilder& game, const World& world);
void add_picture(ReLUBuilder& game, const World& world);

}  // namespace pong
