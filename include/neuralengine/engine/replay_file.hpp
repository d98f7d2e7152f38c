// A replay as a file on disk.
#pragma once

#include <filesystem>

#include "neuralengine/engine/replay.hpp"
#include "neuralengine/model/file.hpp"

namespace neuralengine {

/// From a .replay file. An error names the file.
inline Result<Replay> load_replay(const std::filesystem::path& path) {
  return decode_file(path, [](ByteView bytes) { return load_replay(bytes); });
}

/// Writes a .replay file. It replaces only another replay, and a failure leaves that whole.
[[nodiscard]] inline Status save_replay(const Replay& replay, const std::filesystem::path& path) {
  return write_file(path, encode_replay(replay), replay_file);
}

}  // namespace neuralengine
