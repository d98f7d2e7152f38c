// Cup Pong's own program: plays the embedded cartridge, and writes a frame.
#include "command_line.hpp"
#include "cup_pong_cart.hpp"

int main(int argc, char** argv) {
  return neuralengine::tools::game_main(argc, argv, cup_pong_cart, "252 autopilot");
}
