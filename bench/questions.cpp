// What it takes to check a game, beside loading it; and to solve one.
#include "neuralengine/solve.hpp"
#include "suites.hpp"
#include "support/back_ends.hpp"

namespace neuralengine::bench {
namespace {

void add_check(const std::string& name) {
  add("check " + name, "load", [name](benchmark::State& state) {
    const Bytes file = encode_cartridge(built(name));
    keep_least(state, [&] { benchmark::DoNotOptimize(load_cartridge(file)); });
    state.counters["bytes"] = static_cast<double>(file.size());
  });
  add("check " + name, "check", [name](benchmark::State& state) {
    const Cartridge game = built(name);
    // check_cartridge would keep its first answer.
    keep_least(state, [&] {
      for (const Network* network : {&game.rules(), game.picture()})
        benchmark::DoNotOptimize(detail::CheckOf(*network));
    });
    state.counters["bytes"] =
        static_cast<double>(encode_cartridge(without_certificates(game)).size());
  });
}

void add_solve(const std::string& name, const char* state_name, float value,
               const SolveOptions& question) {
  add(strings::concat("solve ", name, ", `", state_name, "=", value, "`"), "solve",
      [=](benchmark::State& state) {
        const Cartridge game = built(name);
        SolveOptions options = question;
        options.start =
            *NewGame(game).start(std::array{GivenState{*game.find_state(state_name), value}});
        options.worlds = testing::back_ends().front();
        keep_least(state, [&] {
          if (!solve(game, options)->is_solved()) state.SkipWithError("it was not solved");
        });
      });
}

}  // namespace

void add_question_benchmarks() {
  for (const char* name :
       {"flappy", "flappy-levels", "console", "sokoban", "snake", "rocks", "dungeon"})
    add_check(name);
  for (const float level : {0.0F, 1.0F, 2.0F})
    add_solve("sokoban", "level", level, {.goal = "solved"});
  add_solve("parkour", "seed", 0, {.goal = "scored"});
  add_solve("flappy", "random", 73, {.goal = "tick >= 1000", .keeping = "alive && started"});
}

}  // namespace neuralengine::bench
