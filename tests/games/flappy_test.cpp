#include <numeric>
#include <set>

#include "games/against_oracle.hpp"
#include "games/flappy_oracle.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("Flappy has the documented state and controls, within the reference's size") {
  const Cartridge flappy = built_game("flappy");
  std::string names;
  for (const Input& input : flappy.rules().inputs()) names += input.name + " ";
  CHECK(names ==
        "bird_y velocity alive started score best random phase pipe_0_x pipe_0_gap pipe_1_x "
        "pipe_1_gap pipe_2_x pipe_2_gap flap reset autopilot ");
  CHECK(flappy.rules().neurons().size() <= 183);
  CHECK(flappy.picture()->neurons().size() <= 2069);
}

TEST_CASE("Flappy equals its oracle") {
  const Cartridge flappy = built_game("flappy");
  check_mixed_play(flappy, FlappyOracle(), 40'000);
  check_random_states(flappy, FlappyOracle(), 20'000, [](Engine& engine, Dice& dice) {
    // Beside a pipe's edge, and within a sixteenth of its mouth.
    const int x = dice.one_of<int>({-72, 33, 138}) + dice.between(0, 3);
    engine.set_state("pipe_1_x", static_cast<float>(x));
    engine.set_state("velocity", -6);
    const int offset = dice.one_of<int>({-77 * 16, 0, 77 * 16}) + dice.between(-1, 1);
    engine.set_state("bird_y", *engine.state("pipe_1_gap") * 16 + static_cast<float>(offset));
  });
  check_replay(flappy, 10'000);
}

TEST_CASE("Flappy's pilot lives 100,000 ticks") {
  Engine engine(built_game("flappy"));
  engine.hold("autopilot");
  CHECK_OK(engine.step(100'000));
  CHECK(*engine.state("alive") == 1);
  CHECK(*engine.state("score") > 1000);
}

TEST_CASE("Flappy resets from an all-zero state, whatever else is pressed") {
  const Engine start(built_game("flappy"));
  Cell rules(start.cartridge().rules());
  for (const float flap : {0.0F, 1.0F}) {
    for (const float pilot : {0.0F, 1.0F}) {
      CHECK(std::ranges::equal(
          rules.run(std::array<float, 14>{}, std::array{flap, 1.0F, pilot}).first(14),
          start.state()));
    }
  }
}

TEST_CASE(
    "in a wide window no pipe pops in or out: each frame's pipes are the last's, moved by 3") {
  constexpr int width = 1493;  // 21:9
  constexpr std::uint32_t pipe_green = 0x6CCB47;
  Engine engine(built_game("flappy"));
  Renderer renderer(engine.cartridge());
  engine.hold("autopilot");
  Image before(width, 640);
  Image after(width, 640);
  renderer.render(engine.view(), after);
  int pipe_pixels = 0;
  int popped = 0;
  for (int tick = 0; tick < sample_size(440, 2000); ++tick) {
    std::swap(before, after);
    engine.step();
    renderer.render(engine.view(), after);
    for (int row = 112; row < 560; row += 4) {  // below the score
      for (int column = 0; column + 3 < width; column += 5) {
        if (std::abs(column - (width / 2 - 120)) < 40 || (tick == 0 && row < 240))
          continue;  // the bird, the card
        const bool is_pipe = color_at(after, column, row) == pipe_green;
        pipe_pixels += is_pipe ? 1 : 0;
        popped += is_pipe == (color_at(before, column + 3, row) == pipe_green) ? 0 : 1;
      }
    }
  }
  CHECK(popped == 0);
  CHECK(pipe_pixels > 100'000);
}

TEST_CASE("flappy-levels equals its oracle") {
  const Cartridge game = built_game("flappy-levels");
  check_mixed_play(game, FlappyLevelsOracle(), 20'000);
  check_random_states(game, FlappyLevelsOracle(), 20'000,
                      [](Engine& engine, Dice&) { engine.set_state("pipe_1_x", -71); });
}

TEST_CASE("flappy-levels has 65,536 different courses, and the pilot flies them") {
  const Cartridge game = built_game("flappy-levels");
  Worlds worlds = *Worlds::make(game, 65'536);
  const auto column = [&](const char* name) { return worlds.state(*game.find_state(name)); };
  std::iota(column("seed").begin(), column("seed").end(), 0.0F);
  std::ranges::fill(worlds.control(*game.find_control("autopilot")), 1.0F);
  std::vector<std::vector<float>> courses(worlds.size());
  for (const int ticks : {1, 350}) {  // The first three gaps, and the next three.
    CHECK_OK(worlds.step(ticks));
    for (const char* gap : {"pipe_0_gap", "pipe_1_gap", "pipe_2_gap"}) {
      for (std::size_t i = 0; i < worlds.size(); ++i) courses[i].push_back(column(gap)[i]);
    }
  }
  CHECK(std::set(courses.begin(), courses.end()).size() == 65'536);
  CHECK(std::ranges::count(column("alive"), 1.0F) == 65'536);
}

TEST_CASE("flappy-levels shows the pipes that have left where they were") {
  Engine engine(built_game("flappy-levels"));
  engine.set_state("seed", 40'000);
  engine.hold("autopilot");
  engine.step(100);
  // The mouth of a pipe, at the column of its middle.
  const auto mouth = [&](int x) {
    const Image frame = frame_of(engine, 1440, 640);
    int row = 0;
    while (color_at(frame, 480 + x + 36, row) == color_at(frame, 480 + x + 36, 0)) ++row;
    return row;
  };
  const int before = mouth(180);
  engine.step(200);
  CHECK(mouth(-420) == before);
  CHECK(before > 80);
}

}  // namespace
}  // namespace neuralengine::testing
