// Pong's own program: plays the embedded cartridge, and writes a frame.
#include "command_line.hpp"
#include "pong_cart.hpp"

int main(int argc, char** argv) {
  return neuralengine::tools::game_main(argc, argv, pong_cart, "1420 autopilot");
}
