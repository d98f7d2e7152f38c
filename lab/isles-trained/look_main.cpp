// The program of a look. In its window, F4 goes round all three.
#include <neuralengine/host/game_main.hpp>

#include "isles_cart.hpp"
#include "isles_glacier_cart.hpp"
#include "isles_sunset_cart.hpp"

int main(int argc, char** argv) {
  neuralengine::host::GameExtras extras = {
      .name = GAME_NAME, .looks = {isles_sunset_cart, isles_glacier_cart, isles_cart}};
  std::erase_if(extras.looks, [](const auto& look) { return look.data() == GAME_CARTRIDGE; });
  return neuralengine::host::game_main(argc, argv, GAME_CARTRIDGE, "108 autopilot", extras);
}
