// Compiles Neural Isles with weather to isles-text.cart.
#include <neuralengine/json.hpp>

#include "weather.hpp"
#include "weather_json.hpp"

int main(int argc, char** argv) {
  using namespace neuralengine;
  return write_cartridge(argc, argv, [] {
    return isles::build_with_weather(*network_from_json(as_text(weather_json)));
  });
}
