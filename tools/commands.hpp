// The subcommands, a file each. Results go to standard output and notes to standard error.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "play.hpp"

namespace neuralengine::tools {

struct Size {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

struct FrameOptions {
  std::optional<Size> size;  // the picture's logical size, if not given
  int threads = 1;
};

struct RenderOptions {
  FrameOptions frame;
  std::string output;
  std::uint64_t every = 0;  // ticks between the frames of a sequence; 0 for one frame
};

Status info(const Cartridge& cartridge, bool as_json);
Status run(const Cartridge& cartridge, const PlayOptions& play_options, bool trace);
Status render(const Cartridge& cartridge, const PlayOptions& play_options,
              const RenderOptions& options);
Status export_to(const Cartridge& cartridge, std::string_view format, const std::string& output);
Status scene(const std::filesystem::path& program, const std::string& output);
Status bench(const Cartridge& cartridge, const PlayOptions& play_options,
             const FrameOptions& options, bool as_json);

Result<Image> make_frame(const Cartridge& cartridge, const FrameOptions& options,
                         PixelFormat format);

/// To standard output; a full disk is an error.
inline Status print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size()) return {};
  return detail::file_error("standard output", "write", errno);
}

}  // namespace neuralengine::tools
