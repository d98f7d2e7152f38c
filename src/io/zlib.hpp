// The compressor that PNG files use, for other data.
#pragma once

#include "neuralengine/model/bytes.hpp"

namespace neuralengine::detail {

/// In the zlib format.
Result<Bytes> deflated(ByteView bytes);

}  // namespace neuralengine::detail
