// Frames as an animated GIF that loops, and plays at the game's true speed.
#pragma once

#include <cstdint>
#include <memory>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

/// Builds a GIF in memory. A frame stores only what changed: exactly if that has at most 255
/// colours, and otherwise quantised.
class GifEncoder {
 public:
  /// With no frames. The first image sets the size.
  GifEncoder();
  ///@{
  /// Takes over the other's frames, and leaves it empty.
  GifEncoder(GifEncoder&&) noexcept;
  GifEncoder& operator=(GifEncoder&&) noexcept;
  ///@}
  ~GifEncoder();

  /// Shows the image from this tick on. Ticks must not fall, and images must be of one size.
  /// Viewers slow any frame under 2/100 s, so one that would be so brief is left out.
  Status add(const ImageView& image, std::uint64_t tick);

  /// The file. The encoder is then empty again.
  Result<Bytes> finish();

 private:
  class Stream;
  std::unique_ptr<Stream> stream_;
};

}  // namespace neuralengine
