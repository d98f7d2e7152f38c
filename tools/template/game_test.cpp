// Plays the cartridge, whose path is the one argument, and checks what happens.
#include <cstdio>
#include <neuralengine/neuralengine.hpp>
#include <neuralengine/solve.hpp>

int main(int argc, char** argv) {
  const auto cartridge = neuralengine::load_cartridge(argc == 2 ? argv[1] : "");
  if (!cartridge) {
    std::fprintf(stderr, "%s\n", cartridge.message().c_str());
    return 1;
  }
  neuralengine::Engine engine(*cartridge);
  int failures = 0;
  const auto expect = [&](bool holds, const char* what) {
    std::printf("%s: %s\n", holds ? "ok" : "FAILED", what);
    failures += holds ? 0 : 1;
  };

  engine.hold("right");
  for (int tick = 0; tick < 600 && *engine.state("score") == 0; ++tick) engine.step();
  expect(*engine.state("score") == 1, "walking right collects the first coin");

  engine.pulse("reset");
  engine.step();
  expect(*engine.state("score") == 0, "a reset clears the score");

  // A search plays for you, so a change that leaves the game unwinnable is caught here.
  const auto solution = neuralengine::solve(*cartridge, {.goal = "won"});
  std::printf("%s\n", solution ? solution->summary.c_str() : solution.message().c_str());
  expect(solution && solution->is_solved(), "the game can be won");
  return failures;
}
