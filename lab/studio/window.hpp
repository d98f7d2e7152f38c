// The studio's window: the world to walk in, and a panel beside it.
#pragma once

#include "workshop.hpp"

namespace neuralengine::studio {

/// Until the window is closed. `file` is the name that the panel first offers to save under. Work
/// that was not saved is then written to a new file in the current directory.
Status open_window(Workshop& workshop, const std::filesystem::path& file);

}  // namespace neuralengine::studio
