#include "console/machine.hpp"
#include "games/against_oracle.hpp"
#include "games/console_emulator.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("the console equals a plain emulator on random programs, within the reference's size") {
  Engine engine(built_game("console"));
  CHECK(engine.cartridge().rules().neurons().size() <= 676);
  Dice dice(1);
  for (int program = 0; program < sample_size(600, 3000); ++program) {
    randomise_state(engine, dice);
    for (int line = 0; line < 48; ++line) {  // WAIT is rare, so that programs run for a while.
      engine.set_state(
          strings::concat("op", line),
          static_cast<float>(dice.one_in(30) ? dice.between(0, 31) : dice.between(1, 20)));
      if (dice.one_in(2)) engine.set_state(strings::concat("m", dice.between(0, 89)), 0);
    }
    Emulator emulator;
    copy_state(engine, emulator);
    for (int tick = 0; tick < 100; ++tick) {
      std::array<float, 5> controls{};
      for (std::size_t i = 0; i < controls.size(); ++i)
        controls[i] = dice.one_in(i < 4 ? 8 : 150) ? 1 : 0;
      step_both(engine, emulator, controls);
    }
  }
}

Engine playable(const console::Program& program) {
  ReLUBuilder game;
  const console::Machine machine(game, program);
  console::add_program_rules(game, machine, program);
  return Engine(game.build());
}

TEST_CASE("a program in the weights runs twelve of the emulator's instructions a tick") {
  Dice dice(2);
  for (int trial = 0; trial < sample_size(3, 60); ++trial) {
    console::Program program;
    for (int& op : program.ops) op = dice.between(2, 21);
    for (int& arg : program.args) arg = dice.between(0, 255);
    for (int& cell : program.memory) cell = dice.one_in(2) ? 0 : dice.between(0, 255);
    Engine engine = playable(program);
    Emulator emulator = {.memory = program.memory, .ops = program.ops, .args = program.args};
    for (int tick = 0; tick < 30; ++tick) {
      REQUIRE(bool(engine.step()));
      for (int i = 0; i < 12; ++i) emulator.execute();
      const std::vector<int*> expected = emulator.state();
      for (std::size_t i = 0; i < 4 + 90; ++i) REQUIRE(in_steps(engine, i) == *expected[i]);
    }
  }
}

TEST_CASE("Sketch draws a line, and stops at the last row") {
  Engine engine = playable(*console::load_program(NEURALENGINE_EXAMPLES "/console/sketch.asm"));
  for (const char* button : {"right", "down", "down", "down", "down", "down", "down"}) {
    engine.pulse(button);
    engine.step(3);
  }
  for (const char* cell : {"m40", "m41", "m50", "m68"}) CHECK(*engine.state(cell) == 4);
  CHECK(*engine.state("m77") == 3);
}

TEST_CASE("the assembler takes programs as people type them") {
  for (const char* source : {"N = 5\n.memory 3 N -1\nstart: LDI N\nJMP end\nTAB\nend: SYNC start\n",
                             "\xEF\xBB\xBF; five\r\n n=0x05\r\n\r\n.MEMORY 3, n, 255\rStart "
                             ":\n\tldi +5 # load\njmp END\ntab\nend:sync start"}) {
    const console::Program program = *console::assemble(source);
    CHECK(std::ranges::equal(std::span(program.ops).first(5), std::array{2, 16, 9, 1, 0}));
    CHECK(std::ranges::equal(std::span(program.args).first(5), std::array{5, 3, 0, 0, 0}));
    CHECK(std::ranges::equal(std::span(program.memory).first(6), std::array{0, 0, 0, 5, 255, 0}));
  }
}

TEST_CASE("the assembler gives the line and the cause") {
  CHECK_FAILS(console::assemble("\r\nMOV 1"),
              "line 2: unknown instruction \"MOV\"; known: \"WAIT\"");
  CHECK_FAILS(console::assemble("JMP nowhere"), "line 1: \"NOWHERE\" is not a number, a label");
  CHECK_FAILS(console::assemble("LDI 256"), "outside -255..255");
  CHECK_FAILS(console::assemble("LDI"), "takes one argument");
  CHECK_FAILS(console::assemble("TAB 1"), "takes no argument");
  CHECK_FAILS(console::assemble("a: TAB\nA = 1"), "line 2: \"A\" is defined twice");
  CHECK_FAILS(console::assemble("1: TAB"), "is not a name");
  CHECK_FAILS(console::assemble(".memory 89 1 2"), "address 90 is past the last");
  std::string long_program;
  for (int i = 0; i < 49; ++i) long_program += "TAB\n";
  CHECK_FAILS(console::assemble(long_program), "line 49: a program has at most 48");
}

}  // namespace
}  // namespace neuralengine::testing
