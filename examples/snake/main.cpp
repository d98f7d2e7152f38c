// Snake's own program: plays the embedded cartridge, and writes a frame.
#include <map>
#include <string>

#include <neuralengine/host/game_main.hpp>

#include "snake_cart.hpp"

int main(int argc, char** argv) {
  const std::map<char, std::string> buttons = {
      {'u', "up"}, {'r', "right"}, {'d', "down"}, {'l', "left"}};
  std::string demo;
  for (const char move : std::string("rruuldddlllddrrrrrruuuuuuldddddllluulllurr"))
    demo += buttons.at(move) + "\n5\n";
  return neuralengine::host::game_main(argc, argv, snake_cart, demo);
}
