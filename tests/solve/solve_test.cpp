#include "neuralengine/solve.hpp"

#include "games/sokoban_oracle.hpp"
#include "neuralengine/host/play.hpp"
#include "neuralengine/json.hpp"
#include "support/checks.hpp"
#include "support/small_game.hpp"

namespace neuralengine::testing {
namespace {

using Outcome = Solution::Verdict;

std::vector<float> start_of(const Cartridge& game, const std::map<std::string, double>& values) {
  std::vector<GivenState> given;
  given.reserve(values.size());
  for (const auto& [name, value] : values)
    given.push_back({*game.find_state(name), static_cast<float>(value)});
  return *NewGame(game).start(given);
}

Solution solved(const Cartridge& game, SolveOptions options) {
  options.worlds.compiler = host::best_compiler();
  options.seconds = 600;  // No test turns on time.
  return *solve(game, options);
}

TEST_CASE("the shortest play, and whether there is any, are as a plain search finds them") {
  Dice dice(1);
  std::array<int, 2> counts = {};
  for (int trial = 0; trial < sample_size(8, 200); ++trial) {
    const Cartridge game = small_game(dice);
    const auto distances = distances_in(game);
    for (int question = 0; question < 10; ++question) {
      const std::vector<float> place = {1.0F * dice.between(0, 12), dice.between(-4, 4) / 2.0F};
      SolveOptions options = {.goal = strings::concat("a == ", place[0], " && b == ", place[1])};
      CAPTURE(options.goal);
      const Solution found = *solve(game, options);
      ++counts[found.is_solved() ? 1 : 0];
      REQUIRE(found.verdict == (distances.contains(place) ? Outcome::shortest : Outcome::none));
      if (!found.is_solved()) continue;
      CHECK(found.replay.ticks() == distances.at(place));
      CHECK(std::ranges::equal(after(game, found.replay).state(), place));
      options.within = found.replay.ticks();
      CHECK(solve(game, options)->verdict == Outcome::shortest);
      if (options.within == 0U) continue;
      options.within = found.replay.ticks() - 1;
      CHECK(solve(game, options)->verdict == Outcome::none);
    }
  }
  CHECK(std::ranges::min(counts) > 10);
}

TEST_CASE("Sokoban's levels are solved in the fewest moves") {
  const Cartridge game = built_game("sokoban");
  for (std::size_t level = 0; level < sokoban::levels.size(); ++level) {
    const Solution found =
        solved(game, {.goal = "solved", .start = start_of(game, {{"level", level}})});
    REQUIRE(found.verdict == Outcome::shortest);
    const Engine end = after(game, found.replay);
    CHECK(*end.readout("solved") == 1);
    CHECK(*end.state("moves") == shortest_solution(Board(sokoban::levels[level])).size());
    CHECK(*end.state("moves") == found.moves);
  }
}

TEST_CASE("a level with a crate in a corner cannot be solved") {
  const Cartridge game = built_game("sokoban");
  const Solution found =
      solved(game, {.goal = "solved", .start = start_of(game, {{"crate19", 0}, {"crate9", 1}})});
  CHECK(found.verdict == Outcome::none);
  CHECK_SAYS(found.summary, "no play reaches the goal");
}

TEST_CASE("a bound that the task's moves cannot meet is tried tick by tick") {
  const Cartridge game = built_game("sokoban");
  const Solution moves = solved(game, {.goal = "solved"});
  const Solution ticks = solved(game, {.goal = "solved", .within = moves.replay.ticks() - 1});
  CHECK(ticks.verdict == Outcome::shortest);
  CHECK(ticks.moves == solved(game, {.goal = "solved", .every_tick = true}).replay.ticks());
}

TEST_CASE("parkour's maps are finished") {
  const Cartridge game = built_game("parkour");
  for (int seed = 0; seed < sample_size(2, 100); ++seed) {
    CAPTURE(seed);
    const Solution found =
        solved(game, {.goal = "scored", .start = start_of(game, {{"seed", seed}})});
    REQUIRE(found.verdict == Outcome::found);
    CHECK(*after(game, found.replay).state("score") == 1);
  }
}

TEST_CASE("the bird survives 1,000 ticks on any course") {
  for (const auto& [name, state, stride] :
       {std::tuple{"flappy", "random", 1}, {"flappy-levels", "seed", 257}}) {
    const Cartridge game = built_game(name);
    for (int course = sample_size(255, 0); course < 256; ++course) {
      CAPTURE(course);
      const Solution found = solved(game, {.goal = "tick >= 1000",
                                           .keeping = "alive && started",
                                           .start = start_of(game, {{state, course * stride}})});
      REQUIRE(found.is_solved());
      const Engine end = after(game, found.replay);
      CHECK((end.tick() == 1'000 && *end.state("alive") == 1 && *end.state("score") >= 8));
    }
  }
}

/// A counter of moves bears on the goal, though only after a million of them.
Cartridge corridor() {
  ReLUBuilder game;
  const State x = game.state("x", {.min = 0, .max = 20});
  const State steps = game.state("steps", {.min = 0, .max = 1'000'000});
  const Signal push = game.number("push", {.min = -1, .max = 1});
  game.when(steps < 1'000'000, [&] {
    steps += 1;
    x = clamp(x + push, 0, 10);
  });
  return game.build();
}

TEST_CASE("an ignored state does not tell positions apart") {
  const Solution found = *solve(corridor(), {.goal = "x == 11", .ignore = {"STEP*"}});
  CHECK((found.verdict == Outcome::none && found.positions == 11));
  CHECK_SAYS(found.summary, "if the ignored states make no difference");
  CHECK(solve(corridor(), {.goal = "x == 10 && steps == 10", .ignore = {"steps"}})->moves == 10);
}

TEST_CASE("it stays within its memory, reports its progress, and can be stopped") {
  for (const bool shortest : {true, false}) {
    std::uint64_t most = 0;
    int calls = 0;
    const Solution found = solved(corridor(), {.goal = "x == 11",
                                               .shortest = shortest,
                                               .bytes = 100'000,
                                               .on_progress = [&](const SolveProgress& progress) {
                                                 most = std::max(most, progress.bytes);
                                                 return ++calls < 1'000;
                                               }});
    CHECK(found.verdict == Outcome::gave_up);
    CHECK((most > 50'000 && most < 101'000));
    CHECK((calls == 1'000) == !shortest);
  }
}

TEST_CASE("where a control has too many values to try, nothing is called shortest or impossible") {
  ReLUBuilder game;
  const State x = game.state("x", {.min = 0, .max = 8'000});
  x = game.number("dial", {.min = 0, .max = 8'000});
  const Cartridge dial = game.build();
  CHECK(solve(dial, {.goal = "x == 8000"})->verdict == Outcome::found);
  CHECK(solve(dial, {.goal = "x == 1234"})->verdict == Outcome::gave_up);
}

TEST_CASE("only the players' actions are used, unless others are named") {
  const Cartridge game = built_game("counter");
  SolveOptions options = {.goal = "score == 0", .start = start_of(game, {{"score", 5}})};
  CHECK(solve(game, options)->verdict == Outcome::none);
  options.controls = {"*"};
  CHECK(solve(game, options)->moves == 1);
}

TEST_CASE("a goal's numbers are exact, and one that is met at the start takes no ticks") {
  const Cartridge game = built_game("counter");
  CHECK(*after(game, solve(game, {.goal = "0.1 * score == 0.3 && score / 3 * 3 == 3"})->replay)
             .state("score") == 3);
  const Solution at_once = *solve(game, {.goal = "score == 0"});
  CHECK((at_once.verdict == Outcome::shortest && after(game, at_once.replay).tick() == 0));
}

TEST_CASE("a question that does not fit the game names the cause") {
  const Cartridge game = built_game("counter");
  CHECK_FAILS(solve(game, {.goal = "next.score == 1"}), "the goal: column 1: unknown name");
  CHECK_FAILS(solve(game, {.goal = "sum(scor) > 0"}), "no name fits");
  CHECK_FAILS(solve(game, {.goal = "score", .keeping = "("}), "the condition to keep");
  CHECK_FAILS(solve(game, {.goal = "score", .ignore = {"moves"}}), "unknown state");
  CHECK_FAILS(solve(game, {.goal = "score", .controls = {"down"}}), "unknown control");
  CHECK_FAILS(solve(game, {.goal = "score", .start = {1, 0, 0}}), "the start has 3");
  CHECK_FAILS(solve(game, {.goal = "score", .start = {100, 0}}), "cannot be 100");
  const Cartridge unclosed =
      *cartridge_around(*network_from_json(R"({"format": "sparse-relu-rnn-v1", "nodes": [],
      "inputs": [{"name": "n", "min": 0, "max": 9, "step": 1}], "outputs": [{"name": "n", "bias": 1, "weights": [[0, 1]]}]})"),
                        "n");
  CHECK(solve(unclosed, {.goal = "n == 9"})->moves == 9);
  CHECK_FAILS(solve(unclosed, {.goal = "n == 10"}), "out of their declarations");
}

}  // namespace
}  // namespace neuralengine::testing
