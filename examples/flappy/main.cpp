// Flappy's own program: plays the embedded cartridge, and writes a frame.
#include <neuralengine/host/game_main.hpp>

#include "flappy_cart.hpp"

int main(int argc, char** argv) {
  return neuralengine::host::game_main(argc, argv, flappy_cart, "1080 autopilot");
}
