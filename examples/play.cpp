// The program of each small game: plays its cartridge, and writes a frame.
// CMake supplies the names.
#include "command_line.hpp"
#include GAME_HEADER

int main(int argc, char** argv) {
  return neuralengine::tools::game_main(argc, argv, GAME_CARTRIDGE, GAME_DEMO);
}
