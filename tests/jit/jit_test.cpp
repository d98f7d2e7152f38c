// What is particular to compiled rules. engine/worlds_test.cpp checks their results.
#include "neuralengine/jit.hpp"

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cmath>
#include <fstream>

#include "neuralengine/authoring/certify.hpp"
#include "neuralengine/json.hpp"
#include "support/checks.hpp"

namespace {

bool refuses_execution = false;
int made_executable = 0;
int made_writable_and_executable = 0;

}  // namespace

// In place of the C library's, as a system with stricter rules would have it.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int mprotect(void* address, std::size_t size, int protection) noexcept {
  if ((protection & PROT_EXEC) != 0) {
    if (refuses_execution) return -1;
    ++made_executable;
    made_writable_and_executable += (protection & PROT_WRITE) != 0 ? 1 : 0;
  }
  return static_cast<int>(syscall(SYS_mprotect, address, size, protection));
}

namespace neuralengine::testing {
namespace {

TEST_SUITE_BEGIN("jit" * doctest::skip(available_compilers().empty()));

TEST_CASE("code is made once, and no page is writable and executable at once") {
  const Cartridge flappy = built_game("flappy");
  const int before = made_executable;
  const Engine first(flappy, {.compiler = jit_compiler()});
  const Engine second(flappy, {.compiler = jit_compiler()});
  const Worlds worlds = *Worlds::make(flappy, 10, {.compiler = jit_compiler()});
  CHECK((first.is_compiled() && second.is_compiled() && worlds.is_compiled()));
  CHECK_FALSE(Engine(flappy).is_compiled());
  CHECK(made_executable == before + 2);
  CHECK(made_writable_and_executable == 0);
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);)
    CHECK_MESSAGE(line.find(" rwx") == line.npos, line);
}

TEST_CASE("where executable memory is refused, the loop serves") {
  const Cartridge flappy = built_game("flappy");
  refuses_execution = true;
  Engine engine(flappy, {.compiler = jit_compiler()});
  Worlds worlds = *Worlds::make(flappy, 10, {.compiler = jit_compiler()});
  refuses_execution = false;
  CHECK_FALSE((engine.is_compiled() || worlds.is_compiled()));
  engine.hold("autopilot");
  std::ranges::fill(worlds.control(*flappy.find_control("autopilot")), 1.0F);
  CHECK((engine.step(960) && worlds.step(960)));
  CHECK(*engine.state("score") == 11);
  CHECK(worlds.state(*flappy.find_state("score"))[9] == 11);
}

TEST_CASE("every game is compiled, and in random play its code never leaves a tick to the loop") {
  for (const std::string& name :
       sample_of_games({"flappy-levels", "console", "snake", "parkour", "cup-pong"})) {
    CAPTURE(name);
    const Cartridge game = built_game(name);
    for (const RulesCompiler& compiler : available_compilers()) {
      const auto code = compiler.tick(game.rules());
      REQUIRE(code != nullptr);
      Engine loop(game);
      Masher masher(game, 1);
      std::vector<float> state(loop.state().begin(), loop.state().end());
      std::vector<float> readouts(game.readouts().size());
      std::vector<float> scratch(code->scratch_bytes / sizeof(float));
      for (int tick = 0; tick < sample_size(2'000, 50'000); ++tick) {
        const std::span<const float> controls = masher.next();
        REQUIRE(code->run(state.data(), controls.data(), readouts.data(), scratch.data()));
        REQUIRE(loop.step(controls));
        REQUIRE(std::ranges::equal(state, loop.state()));
      }
    }
  }
}

TEST_CASE("a tick that passes a guard is done again, with the right result") {
  // The second neuron is always 0, which intervals miss. So the first is given too little room.
  const Cartridge game = with_certificates(*cartridge_around(*network_from_json(R"({
      "format": "sparse-relu-rnn-v1", "inputs": [{"name": "x", "min": 0, "max": 8191, "step": 1}],
      "nodes": [{"bias": -1500, "weights": [[0, 1500]]}, {"bias": -1, "weights": [[0, 1]]},
                {"weights": [[2, 500], [0, -500]]}],
      "outputs": [{"name": "y", "weights": [[1, 1], [3, 2]]}]})"),
                                                             "guarded"));
  REQUIRE(check_cartridge(game).is_proved());
  for (const RulesCompiler& compiler : available_compilers()) {
    Engine engine(game, {.compiler = compiler});
    Worlds worlds = *Worlds::make(game, 8191, {.compiler = compiler});
    std::iota(worlds.control({0}).begin(), worlds.control({0}).end(), 1.0F);
    CHECK((engine.is_compiled() && worlds.is_compiled() && worlds.step()));
    for (std::size_t i = 0; i < worlds.size(); ++i) {
      REQUIRE(engine.step(worlds.control({0}).subspan(i, 1)));
      REQUIRE((engine.readouts()[0] == 1500.0F * i && worlds.readout({0})[i] == 1500.0F * i));
    }
  }
}

TEST_CASE("rules that are too large for float32 are compiled in double") {
  // Where x is over 4,096, the second neuron is too large for float32.
  const Network large = *network_from_json(R"({"format": "sparse-relu-rnn-v1",
      "inputs": [{"name": "x", "min": 0, "max": 8191, "step": 1}],
      "nodes": [{"weights": [[0, 1]]}, {"bias": 1, "weights": [[1, 4097]]}, {"bias": -1, "weights": [[0, 1]]}],
      "outputs": [{"name": "y", "weights": [[2, 1], [3, -4097]]}]})");
  const Cartridge game = *cartridge_around(large, "large");
  for (const RulesCompiler& compiler : available_compilers()) {
    Engine engine(game, {.compiler = compiler});
    Worlds worlds = *Worlds::make(game, 8191, {.compiler = compiler});
    std::iota(worlds.control({0}).begin(), worlds.control({0}).end(), 1.0F);
    CHECK((engine.is_compiled() && worlds.is_compiled() && worlds.step()));
    CHECK(std::ranges::count(worlds.readout({0}), 4098.0F) == 8191);
    for (const float x : worlds.control({0})) {
      engine.step(std::array{x});
      REQUIRE(engine.readouts()[0] == 4098);
    }
  }
}

TEST_CASE("a bias of -0 gives the same bits as in the loop") {
  const Network rules = *network_from_json(R"({"format": "sparse-relu-rnn-v1",
      "inputs": [{"name": "x", "min": 0, "max": 9, "step": 1}], "nodes": [],
      "outputs": [{"name": "y", "bias": -0.0, "weights": [[0, -1]]}]})");
  const Cartridge game = *cartridge_around(rules, "zero");
  Engine loop(game);
  CHECK_OK(loop.step());
  for (const RulesCompiler& compiler : available_compilers()) {
    Engine compiled(game, {.compiler = compiler});
    CHECK_OK(compiled.step());
    CHECK(std::signbit(compiled.readouts()[0]) == std::signbit(loop.readouts()[0]));
  }
}

TEST_CASE("a copy of an engine has its own scratch, and the code outlives the first") {
  auto first =
      std::make_unique<Engine>(built_game("flappy"), EngineOptions{.compiler = jit_compiler()});
  first->hold("autopilot");
  first->step(100);
  Engine copy = *first;
  first->step(5);
  CHECK_FALSE(std::ranges::equal(first->tick_inputs(), copy.tick_inputs()));
  first.reset();
  CHECK_OK(copy.step(860));
  CHECK(*copy.state("score") == 11);
}

TEST_SUITE_END();

}  // namespace
}  // namespace neuralengine::testing
