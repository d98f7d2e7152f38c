// The window: a view to move in, beside a panel for requests.
#pragma once

#include "workshop.hpp"

namespace neuralengine::lucid {

/// Returns when it is closed.
Status open_window(Workshop& workshop, int threads);

}  // namespace neuralengine::lucid
