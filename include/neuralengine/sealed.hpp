// The envelope of cartridges, saves and replays, for a file format of your own. It refuses a file
// that is cut, damaged or from a later version. docs/formats.md has its bytes.
#pragma once

#include "neuralengine/model/bytes.hpp"

namespace neuralengine::binary {

/// A format of files in the envelope.
struct SealedFormat {
  std::string_view magic;  ///< The four bytes that each file starts with.
  std::string_view name;   ///< For messages, such as "level".
  std::uint32_t version;   ///< The one that is written, from 1. Earlier ones are opened too.

  /// A whole file. `write_body(ByteWriter&)` is called twice, first to measure. It fails past
  /// limits::file_bytes.
  template <class WriteBody>
  Result<Bytes> seal(const WriteBody& write_body) const {
    const std::size_t size = detail::sealed_size(write_body);
    if (size > limits::file_bytes) return detail::too_large(size);
    Bytes file(size);
    detail::seal_into(file, {magic, name, version}, write_body);
    return file;
  }

  /// Checks the envelope, and gives a reader of the body. The file must outlive it.
  Result<ByteReader> unseal(ByteView file) const {
    return detail::unseal(file, {magic, name, version});
  }
};

}  // namespace neuralengine::binary
