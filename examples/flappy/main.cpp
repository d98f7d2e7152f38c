// Flappy's own program: plays the embedded cartridge, and writes a frame.
#include "command_line.hpp"
#include "flappy_cart.hpp"

int main(int argc, char** argv) {
  return neuralengine::tools::game_main(argc, argv, flappy_cart, "1080 autopilot");
}
