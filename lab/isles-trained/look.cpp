// Compiles Neural Isles with a trained colour head. CMake names the head.
#include <neuralengine/json.hpp>

#include "isles/isles.hpp"
#include LOOK_HEADER

int main(int argc, char** argv) {
  using namespace neuralengine;
  return write_cartridge(argc, argv, [] {
    const Network head = *network_from_json(as_text(LOOK_JSON));
    // With Isles' own id and state, its saves and replays fit every look.
    return isles::build({.id = "isles", .title = "Neural Isles: " LOOK_NAME}, {},
                        {.under_hud = [&](Painter& paint) { paint.color_head(head); }});
  });
}
