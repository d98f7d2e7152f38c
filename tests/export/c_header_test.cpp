// Exported C, built by a real C compiler, against the engine.
#include <cstring>

#include "neuralengine/export.hpp"
#include "neuralengine/json.hpp"
#include "support/checks.hpp"

using namespace neuralengine;
using namespace neuralengine::testing;

namespace {

bool compile_and_run(const TempDirectory& work, const std::string& arguments,
                     const std::string& run) {
  const std::string command =
      "cd '" + work.path.string() +
      "' && '" NEURALENGINE_COMPILER
      "' -x c -std=c99 -pedantic -Wall -Wextra -Werror -O2 -I. -o program " +
      arguments + " && ./program " + run;
  return std::system(command.c_str()) == 0;
}

void append(Bytes& bytes, std::span<const float> values) {
  const std::size_t before = bytes.size();
  bytes.resize(before + values.size_bytes());
  if (!values.empty()) std::memcpy(&bytes[before], values.data(), values.size_bytes());
}

void check_against_engine(const Cartridge& game, int ticks) {
  Engine engine(game);
  Masher masher(game, 7);
  Bytes controls;
  Bytes expected;
  for (int tick = 0; tick < ticks; ++tick) {
    const std::span<const float> held = masher.next();
    REQUIRE(engine.step(held).message() == "");
    append(controls, held);
    append(expected, engine.state());
    append(expected, engine.readouts());
  }
  Image frame(61, 47, PixelFormat::rgb);
  if (game.picture() != nullptr) CHECK_OK(render_reference(*game.picture(), engine.view(), frame));
  expected.insert(expected.end(), frame.bytes().begin(), frame.bytes().end());

  const TempDirectory work;
  CHECK_OK(write_file(work.path / "game.h", as_bytes(*to_c_header(game, "game"))));
  CHECK_OK(write_file(work.path / "controls", controls));
  const std::string driver =
      strings::concat("'" NEURALENGINE_DATA "/../export/c_driver.c' -DTICKS=", ticks);
  REQUIRE(compile_and_run(work, driver + (game.picture() != nullptr ? " -DHAS_PICTURE" : ""),
                          "<controls >results"));
  CHECK((*read_file(work.path / "results") == expected));
}

}  // namespace

TEST_CASE("Exported C equals the engine") {
  // Snake's rules are long enough to become tables.
  for (const std::string& name : sample_of_games({"pong", "snake"})) {
    CAPTURE(name);
    check_against_engine(built_game(name), sample_size(1'000, 10'000));
  }
}

TEST_CASE("Exported C uses float only where that is exact, whatever the file says") {
  for (const auto& [file, type] : {std::pair{"samples/bounce.json", "float"},
                                   {"cases/claim", "double"},
                                   {"cases/glpic.json", "double"}}) {
    const Cartridge game = *open_cartridge(std::filesystem::path(NEURALENGINE_DATA) / file);
    CHECK_SAYS(*to_c_header(game, "game"), strings::concat("typedef ", type, " game_real"));
    check_against_engine(game, 1'000);
  }
}

TEST_CASE("Two headers link into one program, whatever their games call things") {
  const Network rules = *network_from_json(R"({"format": "sparse-relu-rnn-v1", "nodes": [],
      "inputs": [{"name": "a b"}, {"name": "a_b", "initial": 4}],
      "outputs": [{"name": "a b", "weights": [[1, 1]]}, {"name": "a_b", "weights": []}]})");
  const TempDirectory work;
  CHECK_OK(write_file(work.path / "odd.h",
                      as_bytes(*to_c_header(*cartridge_around(rules, "*/ {{name}}"), "2 odd"))));
  CHECK_OK(write_file(work.path / "counter.h",
                      as_bytes(*to_c_header(built_game("counter"), "counter"))));
  CHECK_OK(
      write_file(work.path / "other.c", as_bytes("#include \"odd.h\"\n#include \"counter.h\"\n")));
  CHECK_OK(write_file(work.path / "main.c", as_bytes(R"(#include "odd.h"
#include "counter.h"
#include "counter.h"
int main(void) {
  float odd[game_2_odd_STATES], count[counter_STATES], controls[2] = {1, 1};
  game_2_odd_init(odd);
  game_2_odd_step(odd, controls);
  counter_init(count);
  counter_init_controls(controls);
  controls[counter_control_up] = 1;
  counter_step(count, controls);
  return !(odd[game_2_odd_state_a_b] == 4 && count[counter_state_score] == 1);
}
)")));
  CHECK(compile_and_run(work, "-Wno-pedantic main.c -x c other.c", ""));
}
