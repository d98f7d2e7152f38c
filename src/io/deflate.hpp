// Compression, by whichever library the PNG writer has.
#pragma once

#include "neuralengine/model/bytes.hpp"

namespace neuralengine::detail {

/// A zlib stream, of no more bytes than a file may have.
Bytes zlib_compressed(Bytes bytes);

}  // namespace neuralengine::detail
