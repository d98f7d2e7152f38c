// Compiles Neural Isles with the level that `lab design` proposed.
#include <neuralengine/json.hpp>

#include "designed_json.hpp"
#include "isles/isles.hpp"
#include "stretched_level.hpp"

int main(int argc, char** argv) {
  using namespace neuralengine;
  return write_cartridge(argc, argv, [] {
    // The proposal is where the surrogate's two inputs start.
    const Network surrogate = *network_from_json(as_text(designed_json));
    return isles::build(
        {.id = "isles-designed", .title = "Neural Isles: a designed level"},
        isles::stretched_level(surrogate.inputs()[0].initial, surrogate.inputs()[1].initial));
  });
}
