#include "games/against_oracle.hpp"

namespace neuralengine::testing {
namespace {

void steer(Engine& engine, float from, float to) {
  engine.hold("left", to < from - 3 ? 1 : 0);
  engine.hold("right", to > from + 3 ? 1 : 0);
}

TEST_CASE("lesson 1 counts presses, not ticks") {
  Engine engine(built_game("counter"));
  engine.hold("up");
  engine.step(5);
  engine.pulse("up", 0);
  engine.step(5);
  CHECK(*engine.state("score") == 2);
}

TEST_CASE("lesson 2 bounces off the floor and both walls") {
  Engine engine(built_game("bounce"));
  float bounces = 0;
  int turns = 0;
  for (int tick = 0; tick < 600; ++tick) {
    const float leftward = *engine.state("leftward");
    engine.step();
    bounces += *engine.readout("bounced");
    turns += *engine.state("leftward") == leftward ? 0 : 1;
  }
  CHECK(bounces == 9);
  CHECK(*engine.state("score") == 9);
  CHECK(turns == 4);
}

TEST_CASE("lesson 3 can be played and lost, and keeps its best score") {
  Engine engine(built_game("catch"));
  for (int tick = 0; tick < 2000; ++tick) {
    steer(engine, *engine.state("basket"), *engine.state("apple_x"));
    engine.step();
  }
  CHECK(*engine.state("lives") == 3);
  engine.step(5000);
  CHECK(*engine.state("lives") == 0);
  const float score = *engine.state("score");
  CHECK(score > 20);
  engine.pulse("reset");
  engine.step();
  CHECK(*engine.state("score") == 0);
  CHECK(*engine.state("best") == score);
}

TEST_CASE("lesson 5: ride the lift, and jump to the gem") {
  Engine engine(built_game("lift"));
  const auto play = [&](const char* control, std::uint64_t ticks) {
    engine.hold(control);
    engine.step(ticks);
    engine.release(control);
  };
  engine.step(370);
  play("jump", 1);
  play("up", 48);
  engine.step(157);
  CHECK(*engine.state("hero_y") == 27);
  play("up", 8);
  engine.pulse("jump");
  play("up", 44);
  CHECK(*engine.state("score") == 1);
}

TEST_CASE("lesson 4 can be won, restarted and lost") {
  Engine engine(built_game("breakout"));
  Dice dice(1);
  float aim = 0;
  engine.pulse("serve");
  while (*engine.state("score") < 50 && engine.tick() < 100'000) {
    if (*engine.readout("bounced") == 1) aim = static_cast<float>(dice.between(-20, 20));
    steer(engine, *engine.state("paddle"), *engine.state("x") + aim);
    engine.step();
  }
  CHECK(*engine.state("score") == 50);
  for (int brick = 0; brick < 50; ++brick)
    CHECK(*engine.state(strings::concat("brick", brick)) == 0);
  engine.pulse("serve");
  engine.step(2);
  CHECK(*engine.state("brick49") == 5);
  steer(engine, 100, 0);
  while (*engine.state("lives") > 0 && engine.tick() < 200'000) {
    engine.pulse("serve");
    engine.step(2);
  }
  CHECK(*engine.state("lives") == 0);
}

TEST_CASE("lesson 6's trained pilot keeps a long rally, which a still paddle does not") {
  for (const float pilot : {0.0F, 1.0F}) {
    Engine engine(built_game("keeper"));
    engine.hold("autopilot", pilot);
    CHECK_OK(engine.step(71 * 40));
    CHECK((*engine.state("score") == 40) == (pilot == 1));
  }
}

TEST_CASE("lesson 7 rings on the bell, and keeps the best through a miss") {
  Engine engine(built_game("chimes"));
  for (const auto& [wait, score] : {std::pair{63, 1}, {127, 2}, {63, 0}}) {
    engine.step(wait);
    engine.pulse("strike");
    engine.step();
    CHECK(*engine.state("score") == score);
  }
  CHECK(*engine.state("best") == 2);
}

TEST_CASE("lesson 8's hero takes a gem, and stops at a wall") {
  Engine engine(built_game("cave"));
  engine.hold("down");
  engine.step(8);
  engine.release("down");
  engine.hold("across");
  engine.step(200);
  CHECK(*engine.state("score") == 1);
  CHECK(*engine.state("hero_x") == 9 * 8 - 6);
}

TEST_CASE("lesson 9's shot finds a tank that stands still") {
  Engine engine(built_game("duel"));
  engine.hold("red_down", -0.5);
  engine.step(50);
  engine.release("red_down");
  engine.pulse("blue_fire");
  engine.step(90);
  CHECK(*engine.readout("gap0") == 206);
  CHECK(*engine.state("score") == 1);
  CHECK(*engine.state("red_score") == 0);
}

TEST_CASE("lesson 10 is under 50 lines, and its maze has a way through") {
  CHECK(lines_in(NEURALENGINE_EXAMPLES "/tutorial/10_maze.cpp") < 50);
  Engine engine(built_game("maze"));
  // Each leg ends at a wall, or after so many ticks.
  for (const auto& [key, ticks] : {std::pair{"up", 64}, {"left", 64}, {"up", 90}, {"left", 90}}) {
    CHECK(*engine.state("score") == 0);
    engine.hold(key);
    engine.step(static_cast<std::uint64_t>(ticks));
    engine.release(key);
  }
  CHECK(*engine.state("score") == 1);
}

}  // namespace
}  // namespace neuralengine::testing
