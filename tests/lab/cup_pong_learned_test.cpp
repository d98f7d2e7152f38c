#include "cup-pong-learned/ballistics.hpp"
#include "cup-pong-learned/decoder.hpp"
#include "cup-pong-learned/games.hpp"
#include "cup-pong-learned/simulation.hpp"
#include "cup-pong-learned/thrower.hpp"
#include "games/cup_pong_oracle.hpp"
#include "learning/samples.hpp"

namespace neuralengine::testing {
namespace {

namespace pong = learned_pong;

TEST_CASE("over the 41 x 41 table, Cup Pong's engine throws as the exact game's oracle does") {
  int alike = 0;
  for (const pong::Shot& shot : pong::shot_table()) {
    const auto [x, y, z] = ballistic_path(shot.aim, shot.power).back();
    REQUIRE(std::hypot(shot.landing[0] - x, shot.landing[1] - y) < 1e-3);
    pong::State state = {.aim = shot.aim, .power = shot.power};
    CupPongOracle oracle = {.aim = nearest(300 * shot.aim), .power = nearest(200 * shot.power)};
    oracle.prepare(0, 0, true);
    while (oracle.phase == 1) oracle.fly();
    while (state.phase != pong::Phase::result)
      step_engine(state, {false, false, false, false, true});
    alike += std::ranges::equal(state.cups, oracle.cups) ? 1 : 0;
  }
  CHECK(alike >= 41 * 41 - 8);  // The oracle rounds, which decides a few at the rim.
}

TEST_CASE("recorded games of Cup Pong are seeded, legal, mixed, and read back whole") {
  const pong::Games games = pong::record_games(20, 1);
  const Matrix rows = rows_of(games);
  CHECK(rows == rows_of(pong::record_games(20, 1)));
  CHECK(rows != rows_of(pong::record_games(20, 2)));
  CHECK(rows_of(*pong::games_of(rows)) == rows);
  for (int event = 0; event < 7; ++event)
    CHECK(mean(slice_columns(rows, 27 + event, 1)).number() > 0);

  Matrix spoiled = rows;
  spoiled(50, 15) = 6;
  CHECK_FAILS(pong::games_of(spoiled), "row 50");
  CHECK_FAILS(pong::games_of(Matrix(2, 3)), "3 columns, not 34");
}

TEST_CASE("the snap makes a legal state of any prediction") {
  Rng rng(1);
  std::array<int, 4> phases = {};
  for (int game = 0; game < 30; ++game) {
    pong::State state;
    for (int step = 0; step < 200; ++step) {
      const auto wild = [&](int columns) {
        return Tensor(noise(1, columns, rng)) * (step % 9 == 0 ? 1e30F : 3);
      };
      const pong::State before =
          std::exchange(state, pong::snap(state, {wild(11), wild(6), wild(4), wild(7)}, 0));
      REQUIRE(may_follow(before, state));
      ++phases[static_cast<std::size_t>(state.phase)];
    }
  }
  CHECK(std::ranges::min(phases) > 0);
  pong::State refilled = {.cups = {false, true, true, true, true, true}, .score = 1};
  CHECK_FALSE(may_follow(refilled, {}));
  CHECK_FALSE(pong::may_follow({}, {.phase = pong::Phase::result}));
  CHECK_FALSE(pong::is_legal({.ball = {30, 50, 9}}));
}

TEST_CASE("with its arc untrained, the arc mode sinks no rack: no ballistics stands behind it") {
  const pong::WorldModel model;
  const auto load = [&](const std::string& part, const Tensors& tensors) {
    CHECK_OK(load_checkpoint(
                 std::filesystem::path(NEURALENGINE_TRAINED "/cup-pong-" + part + ".checkpoint"))
                 ->get(part, tensors));
  };
  const auto final_state = [&](pong::Mode mode) {
    pong::Simulation simulation(mode, model, built_game("cup-pong"));
    pong::Thrower thrower(1, 1);
    for (int step = 0; step < 400; ++step) {
      const pong::State before = simulation.state();
      simulation.step(thrower.act(before));
      REQUIRE(may_follow(before, simulation.state()));
    }
    return std::pair(simulation.state().score, simulation.state().throws);
  };
  load("dynamics", model.dynamics.parameters());
  CHECK(final_state(pong::Mode::arc).first < 3);
  load("arc", model.arc.state());
  for (const pong::Mode mode :
       {pong::Mode::engine, pong::Mode::hybrid, pong::Mode::arc, pong::Mode::exact})
    CHECK(final_state(mode) == std::pair(6, 6));

  // Started again in mid-air, as by a rewind, it flies on from there.
  pong::Simulation flying(pong::Mode::arc, model, built_game("cup-pong"));
  for (int step = 0; step < 9; ++step) flying.step({false, false, false, false, true});
  pong::Simulation resumed = flying;
  resumed.start(flying.state());
  for (pong::Simulation* simulation : {&flying, &resumed}) simulation->step({});
  CHECK((resumed.state().ball == flying.state().ball && resumed.state().ball[1] > 30));
}

TEST_CASE("the decoder's hints put the ball where the published camera does") {
  const pong::State state = {.ball = {45, 50, 20}, .phase = pong::Phase::flight};
  const Matrix hints = pong::Decoder(Rng(1)).hints({&state, 1});
  CHECK(hints.shape() == "12288x16");
  const auto brightest = [&](int channel) {
    return reshape(slice_columns(hints, channel, 1), 128 * 96).value().best_in_row(0);
  };
  CHECK(brightest(0) == 47 * 128 + 82);  // at (82.56, 47.71)
  CHECK(brightest(1) == 56 * 128 + 82);
}

}  // namespace
}  // namespace neuralengine::testing
