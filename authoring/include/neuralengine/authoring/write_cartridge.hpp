// The whole of a cartridge compiler's main().
#pragma once

#include <filesystem>
#include <functional>

#include "neuralengine/model/cartridge.hpp"

namespace neuralengine {
namespace detail {

/// Tells write_cartridge that the game is made from this file too.
void note_asset(const std::filesystem::path& path);

}  // namespace detail

/// Runs `make_game`, going on past each mistake where it can, and then throws one AuthorError that
/// lists them all. Outside it, a mistake throws at once.
Cartridge with_all_mistakes(const std::function<Cartridge()>& make_game);

/// Builds the game and writes it to the .cart file that is the last argument. Every mistake, or any
/// other exception, goes to standard error. `--depfile FILE` also lists the assets that were read,
/// for a build system. Returns the exit status.
int write_cartridge(int argc, const char* const* argv, const std::function<Cartridge()>& make_game);

}  // namespace neuralengine
