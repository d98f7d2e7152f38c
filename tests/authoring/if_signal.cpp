// Must not compile.
#include <neuralengine/authoring.hpp>

int main() {
  neuralengine::ReLUBuilder game;
  neuralengine::State y = game.state("y", {.min = 0, .max = 9});
  if (y > 3) y = 0;
}
