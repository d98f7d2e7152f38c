// Worlds as one web page, which draws them in WebGL2. The page's own code is in web/.
#pragma once

#include <span>

#include "neuralengine/model/bytes.hpp"
#include "world.hpp"

namespace neuralengine::lucid {

/// With no worlds, it is the page that takes them from a server.
Result<Bytes> encode_page(std::span<const NamedWorld> worlds);

}  // namespace neuralengine::lucid
