// Mends a file's size and checksum, so that a change to it reaches the reader behind them.
#pragma once

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::testing {

inline Bytes resealed(Bytes file) {
  if (file.size() < detail::header_bytes + detail::checksum_bytes) return file;
  const std::span<std::uint8_t> bytes = file;
  binary::ByteWriter(bytes.subspan(8)).u32(static_cast<std::uint32_t>(file.size()));
  binary::ByteWriter(bytes.last(4)).u32(detail::crc32(bytes.first(file.size() - 4)));
  return file;
}

}  // namespace neuralengine::testing
