// The whole of a cartridge compiler's main().
#pragma once

#include <functional>

#include "neuralengine/model/cartridge.hpp"

namespace neuralengine {

/// Builds the game and writes it to the .cart file that is the one argument. A mistake, or any
/// other exception, goes to standard error. Returns the exit status.
int write_cartridge(int argc, const char* const* argv, const std::function<Cartridge()>& make_game);

}  // namespace neuralengine
