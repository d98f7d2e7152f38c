// The two command lines. Each returns its exit status: 1 for a failure, 2 for wrong usage.
#pragma once

#include <string>
#include <vector>

#include "neuralengine/model/bytes.hpp"

namespace neuralengine::tools {

/// The `neuralengine` command.
int command_main(int argc, const char* const* argv);

/// A game's own program: `render`, for an embedded cartridge. Given no play, it plays `demo`,
/// which is in the form of an inputs file, from `demo_settings`, which are as for --set.
int game_main(int argc, const char* const* argv, ByteView cartridge, const std::string& demo,
              const std::vector<std::string>& demo_settings = {});

}  // namespace neuralengine::tools
