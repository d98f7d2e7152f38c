// Compiles Neural Isles with the jump and the gravity that `lab fitted` found.
#include <cmath>
#include <neuralengine/json.hpp>

#include "fitted_json.hpp"
#include "isles/isles.hpp"

int main(int argc, char** argv) {
  using namespace neuralengine;
  return write_cartridge(argc, argv, [] {
    const Network fit = *network_from_json(as_text(fitted_json));
    const auto rounded = [&](std::size_t i) {
      return static_cast<int>(std::lround(fit.outputs()[0].weights[i].coefficient));
    };
    return isles::build({.id = "isles-fitted", .title = "Neural Isles: fitted physics"},
                        {.gravity = rounded(1), .jump_speed = rounded(0)});
  });
}
