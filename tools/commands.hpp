// The subcommands, a file each. Results go to standard output and notes to standard error.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "neuralengine/player.hpp"
#include "neuralengine/program.hpp"
#include "play_options.hpp"

namespace neuralengine::tools {

struct Size {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

struct FrameOptions {
  std::optional<Size> size;  // the picture's logical size, if not given
  int threads = 1;
  std::string backend = "cpu";
};

struct RenderOptions {
  FrameOptions frame;
  std::string output;
  std::uint64_t every = 0;  // ticks between the frames of a sequence; 0 for one frame
  bool animated = false;    // a GIF
};

struct WindowOptions {
  FrameOptions frame;
  std::string directory = ".";
  bool watch = false;
  bool inspect = false;
  bool trace = false;
  bool replays = true;
  PlayerHooks hooks;
  std::vector<Cartridge> looks;
};

struct ExportOptions {
  std::string format;
  std::string output;
  bool float32 = false;
  bool chain = false;
};

struct ProveOptions {
  std::string always;
  int seconds = 60;
};

struct RolloutOptions {
  FrameOptions frame;  // no frames, without a size
  std::string directory;
  std::string policy = "random";
  std::vector<std::string> vary;
  std::uint64_t worlds = 64;
  std::uint64_t ticks = 600;
  std::uint64_t seed = 1;
  std::uint64_t shard_mebibytes = 64;
};

Status info(const Cartridge& cartridge, bool as_json);
Status run(const Cartridge& cartridge, const PlayOptions& play_options, bool trace);
Status render(const Cartridge& cartridge, const PlayOptions& play_options,
              const RenderOptions& options);
Status play_window(const Cartridge& cartridge, const PlayOptions& play_options,
                   const WindowOptions& options);
Status export_to(const Cartridge& cartridge, const std::string& target,
                 const ExportOptions& options);
Status export_onnx(const Cartridge& cartridge, const ExportOptions& options);
Status import_onnx(const std::string& model, const std::string& output);
Status prove(const Cartridge& cartridge, const std::string& target, const ProveOptions& options);
Status rollout(const Cartridge& cartridge, const PlayOptions& start, const RolloutOptions& options);
Status gallery(const std::vector<std::string>& targets, const std::string& directory);
Status new_project(const std::filesystem::path& directory);
Status scene(const std::filesystem::path& program, const std::string& output);
Status bench(const Cartridge& cartridge, const PlayOptions& play_options,
             const FrameOptions& options, std::uint64_t worlds, bool as_json);

struct Backend {
  std::string name;  // of the kernel or the GPU
  std::function<Status(std::span<const float> inputs, const ImageView& image)> render;
};

Result<Backend> make_backend(const Cartridge& cartridge, const FrameOptions& options);
Result<Image> make_frame(const Cartridge& cartridge, const FrameOptions& options,
                         PixelFormat format);

inline Error missing_part(std::string_view feature, std::string_view libraries) {
  return detail::fail("this build cannot do ", feature, "; install ", libraries,
                      ", and configure and build again");
}

/// With no character that a terminal would act on.
inline std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < 0x20 || c == 0x7F; }, '?');
  return text;
}

/// One line of JSON.
Status print_state(const Engine& engine);

/// To standard output; a full disk is an error.
inline Status print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size()) return {};
  return detail::file_error("standard output", "write", errno);
}

}  // namespace neuralengine::tools
