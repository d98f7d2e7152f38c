// Numbered PNG files: "f.png" gives f-0000.png, f-0001.png and so on.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include "neuralengine/output_folder.hpp"

namespace neuralengine::host {

/// A new sequence appears frame by frame. One that replaces another appears only when it is whole,
/// and the other's later frames then go.
class FrameSequence {
 public:
  /// Fails unless all the frames can be written, and keeps other writers out.
  static Result<FrameSequence> open(const std::filesystem::path& name, std::uint64_t frames);

  /// The one frame of such a sequence that could be this file.
  static std::filesystem::path frame_like(const std::filesystem::path& name,
                                          const std::filesystem::path& file);

  /// The next frames, as they were encoded.
  Status add(std::span<const Result<Bytes>> pngs);
  Status finish();

  /// Such as "3 frames, f-0000.png to f-0002.png".
  [[nodiscard]] std::string summary() const;

 private:
  FrameSequence(std::filesystem::path name, OutputFolder folder)
      : name_(std::move(name)), folder_(std::move(folder)) {}

  std::filesystem::path name_;
  OutputFolder folder_;
  FileBatch waiting_;
  std::uint64_t frames_ = 0;
  std::uint64_t stale_end_ = 0;  // the number after the last frame of the earlier sequence
  bool replaces_ = false;
};

}  // namespace neuralengine::host
