// Neural Isles' own program: plays the embedded cartridge, and writes a frame.
#include "command_line.hpp"
#include "isles_cart.hpp"

int main(int argc, char** argv) {
  return neuralengine::tools::game_main(argc, argv, isles_cart, "108 autopilot");
}
