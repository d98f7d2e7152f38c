// Voxel parkour's own program: plays the embedded cartridge, and writes a frame.
#include "command_line.hpp"
#include "parkour_cart.hpp"

int main(int argc, char** argv) {
  return neuralengine::tools::game_main(argc, argv, parkour_cart,
                                        "40 right back jump\n22 right jump");
}
