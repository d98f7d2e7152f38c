// `neuralengine render`: plays, and writes the last frame or a numbered sequence.
#include <cmath>

#include "commands.hpp"
#include "neuralengine/kernels.hpp"
#include "neuralengine/png.hpp"

namespace neuralengine::tools {
namespace {

/// "f.png" and 7 give "f-0007.png".
std::filesystem::path numbered(std::filesystem::path path, std::uint64_t number) {
  std::string digits = detail::number_text(number);
  digits.insert(0, 4 - std::min<std::size_t>(digits.size(), 4), '0');
  return path.replace_filename(path.stem().string() + "-" + digits + path.extension().string());
}

}  // namespace

Result<Image> make_frame(const Cartridge& cartridge, const FrameOptions& options,
                         PixelFormat format) {
  if (cartridge.picture() == nullptr) return Error{"it has no picture"};
  const auto [width, height] = cartridge.picture()->spec().logical_size;
  const Size size = options.size.value_or(Size{static_cast<std::int64_t>(std::ceil(width)),
                                               static_cast<std::int64_t>(std::ceil(height))});
  if (const Status status = check_image_size(size.width, size.height); !status)
    return status.error();
  return Image(static_cast<int>(size.width), static_cast<int>(size.height), format);
}

Status render(const Cartridge& cartridge, const PlayOptions& play_options,
              const RenderOptions& options) {
  Result<Image> image = make_frame(cartridge, options.frame, PixelFormat::rgb);
  if (!image) return image.error().within(play_options.target);
  Engine engine(cartridge);
  Renderer renderer(cartridge, {.kernel = best_kernel(), .threads = options.frame.threads});
  std::uint64_t frames = 0;
  Bytes png;
  const auto draw = [&]() -> Status {
    if (Status status = renderer.render(engine.view(), *image); !status) return status;
    Result<Bytes> encoded = encode_png(*image);
    if (!encoded) return encoded.error();
    png = *std::move(encoded);
    return {};
  };
  const auto write_frame = [&] {
    const Status status = draw();
    return status ? write_file(numbered(options.output, frames++), png) : status;
  };
  std::uint64_t ticks = 0;
  PlayHooks hooks;
  if (options.every == 0) {
    hooks.on_end = [&](std::vector<FileContent>& files) {
      Status status = draw();
      files.push_back({options.output, png});
      return status;
    };
  } else {
    hooks.on_start = write_frame;
    hooks.on_tick = [&] { return ++ticks % options.every == 0 ? write_frame() : Status(); };
  }
  if (Status status = play(engine, play_options, hooks); !status) return status;
  const std::string written =
      options.every == 0
          ? options.output
          : detail::concat(frames, " frames, ", numbered(options.output, 0).string(), " to ",
                           numbered(options.output, frames - 1).filename().string());
  std::fprintf(stderr, "Wrote %s (%dx%d)\n", written.c_str(), image->width(), image->height());
  return {};
}

}  // namespace neuralengine::tools
