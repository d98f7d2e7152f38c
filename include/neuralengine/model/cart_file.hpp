// A cartridge as a file on disk.
#pragma once

#include <filesystem>

#include "neuralengine/model/cart_codec.hpp"
#include "neuralengine/model/file.hpp"

namespace neuralengine {

/// From a .cart file of any version. An error names the file.
inline Result<Cartridge> load_cartridge(const std::filesystem::path& path) {
  return decode_file(path, [](ByteView bytes) { return load_cartridge(bytes); });
}

/// Writes a .cart file. It replaces only another cartridge, and a failure leaves that whole.
[[nodiscard]] inline Status save_cartridge(const Cartridge& cartridge,
                                           const std::filesystem::path& path) {
  const Bytes bytes = encode_cartridge(cartridge);
  if (bytes.size() > limits::file_bytes)
    return detail::too_large(bytes.size()).in_file(path.string());
  return write_file(path, bytes, cartridge_file);
}

}  // namespace neuralengine
