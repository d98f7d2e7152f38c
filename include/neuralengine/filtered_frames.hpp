// Small frames for an agent to see, in which nothing falls between the pixels.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

/// The size and the kind of each frame.
struct FrameFilter {
  int width = 84;   ///< In pixels.
  int height = 84;  ///< Likewise.
  /// A pixel is the rounded mean of so many by so many of a frame that much larger: 1 to 16. With
  /// 0, it is the fewest that put 160 across the picture's longer side.
  int samples = 0;
  bool grey = false;  ///< One byte a pixel, (77 r + 150 g + 29 b + 128) / 256, in place of three.

  /// With the samples filled in. It fails if there is no picture, or for a size past the limits.
  [[nodiscard]] Result<FrameFilter> settled(const Cartridge& game) const;
  /// Member by member.
  bool operator==(const FrameFilter&) const = default;
  /// Of one frame.
  [[nodiscard]] std::size_t bytes() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height) * (grey ? 1 : 3);
  }
};

/// Draws the frames of a batch of worlds. It takes like worlds in turn, and works only on what
/// differs from one to the next. It is for one thread at a time.
class FilteredFrames {
 public:
  /// It fails as FrameFilter::settled does. Of the options, it uses the kernel and the threads.
  static Result<FilteredFrames> make(const Cartridge& game, const FrameFilter& filter,
                                     const WorldsOptions& options = {});

  ///@{
  /// It can be moved, and not copied.
  FilteredFrames(FilteredFrames&& other) noexcept;
  FilteredFrames& operator=(FilteredFrames&& other) noexcept;
  ///@}
  ~FilteredFrames();

  /// A frame for each world, end to end; with a mask, only in the places of those whose entry is
  /// not 0. The worlds must have the game's states.
  Status render(const Worlds& worlds, std::span<std::uint8_t> frames,
                std::span<const std::uint8_t> mask = {});

 private:
  class Work;

  explicit FilteredFrames(std::unique_ptr<Work> work);

  std::unique_ptr<Work> work_;
};

}  // namespace neuralengine
