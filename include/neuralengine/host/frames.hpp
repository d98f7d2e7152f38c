// Plays a game, and writes its last frame, a numbered sequence of frames, a GIF or its sound.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "neuralengine/host/play.hpp"

namespace neuralengine::host {

/// Of an image or a window, in pixels. It is checked where it is used.
struct Size {
  std::int64_t width = 0;   ///< Across.
  std::int64_t height = 0;  ///< Down.
};

/// How frames are drawn.
struct FrameOptions {
  std::optional<Size> size = {};  ///< The picture's logical size, if not given.
  int threads = 1;  ///< How many draw a picture and encode a sequence, counting the caller.
  std::string backend = "cpu";  ///< What draws a cartridge's picture: "cpu" or "gl".
};

/// What is written, and how often.
struct RenderOptions {
  /// All the play as a GIF, or its sound as a WAV, if the name ends so; and otherwise a PNG.
  std::string output = {};
  /// Ticks between frames. With it a PNG becomes a numbered sequence; a GIF's default is 2.
  std::uint64_t every = 0;
  FrameOptions frame = {};  ///< The size, and for a cartridge the threads and the back end.
};

/// What draws a cartridge's picture.
struct Backend {
  std::string name;                     ///< Of the kernel or the GPU.
  std::shared_ptr<FrameSource> frames;  ///< For any game with that cartridge's states.
};

/// The fastest kernel that this CPU has, or the GPU.
Result<Backend> make_backend(const Cartridge& cartridge, const FrameOptions& options);

/// An image of the size that the options ask for.
Result<Image> make_frame(const FrameSource& frames, const FrameOptions& options,
                         PixelFormat format);

/// Plays anything that ticks, and writes what `frames` draws of it. It tells standard error how far
/// it has come, and what it wrote. Ctrl-C waits until no file is half written.
Status render(Playable& game, FrameSource& frames, const PlayOptions& play_options,
              const RenderOptions& options);
/// The same for a cartridge, from its start.
Status render(const Cartridge& cartridge, const PlayOptions& play_options,
              const RenderOptions& options);
/// Plays anything that ticks, and writes its sound as a WAV: 16-bit stereo, 800 frames a tick.
Status render_sound(Playable& game, const PlayOptions& play_options, const std::string& output);

}  // namespace neuralengine::host
