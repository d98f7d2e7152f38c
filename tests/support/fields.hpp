// Pictures that the tests and the benchmarks share.
#pragma once

#include <string>
#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::testing {

/// A picture, with a value for each input.
struct Field {
  std::string name;
  Network picture;
  std::vector<float> inputs;
};

/// "town" or "blocks", in the state that its PNG shows.
Field sample_field(const std::string& name);

/// The same function, with its neurons in a random valid order and each sum shuffled.
Network reordered(const Network& network, std::uint64_t seed);

/// A dense 2-48-48-48-3 network, trained here on a lit scene.
Field trained_field();

/// One of the built games, after so many ticks of its pilot, if it has one.
Field game_field(const std::string& name, std::uint64_t ticks);

/// Boxes with sides of 4 to 22 units, spread over the documented camera's view, their undersides at
/// heights from 0 to `highest`.
Cartridge boxes(int count, int highest);

/// Rectangles with sides of 4 to 40, spread over 480 x 640.
Cartridge rectangles(int count);

}  // namespace neuralengine::testing
