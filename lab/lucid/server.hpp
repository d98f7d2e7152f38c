// Serves the page, and carries out its requests.
#pragma once

#include "workshop.hpp"

namespace neuralengine::lucid {

/// Prints the page's address, which holds a secret, and serves until a signal such as Ctrl-C. The
/// caller holds the signals. Port 0 is any that is free.
Status serve(Workshop& workshop, const std::string& host, int port);

}  // namespace neuralengine::lucid
