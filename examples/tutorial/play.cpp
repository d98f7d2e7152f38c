// The program of each lesson: plays its cartridge, and writes a frame. CMake supplies the names.
#include "command_line.hpp"
#include LESSON_HEADER

int main(int argc, char** argv) {
  return neuralengine::tools::game_main(argc, argv, LESSON_CARTRIDGE, LESSON_DEMO);
}
