// Plays, and writes the last frame, a numbered sequence or a GIF.
#include "host/frame_sequence.hpp"
#include "host/play_steps.hpp"
#include "host/png_batch.hpp"
#include "neuralengine/host/frames.hpp"
#include "neuralengine/host/output.hpp"
#include "neuralengine/png.hpp"
#include "neuralengine/progress.hpp"

#ifdef NEURALENGINE_HAS_GIF
#include "neuralengine/gif.hpp"
#endif

namespace neuralengine::host {
namespace {

constexpr FileKind gif_file = {"a GIF",
                               [](std::string_view head) { return head.starts_with("GIF8"); }};

/// Each way of writing returns what it wrote, in words.
class Shoot {
 public:
  Shoot(Playable& game, FrameSource& source, const PlayOptions& play_options,
        const RenderOptions& options)
      : game_(game), source_(source), play_options_(play_options), options_(options) {}

  Result<std::string> last_frame() {
    PlayHooks hooks;
    hooks.on_start = [this](std::uint64_t /*planned_ticks*/) { return make_image(); };
    hooks.on_end = [&](std::vector<FileContent>& files) {
      const Status status = draw();
      return status ? add_output(files, encode_png(image_), png_file) : status;
    };
    const Status status = play(game_, play_options_, hooks);
    return status ? Result(options_.output) : status.error();
  }

  Result<std::string> sequence() {
    const HeldSignals held;
    std::optional<FrameSequence> frames;
    PngBatch pngs(options_.frame.threads);
    PlayHooks hooks = every(
        options_.every, [&] { return frames->add(pngs.add(image_)); },
        [&](std::uint64_t planned_ticks) -> Status {
          Result<FrameSequence> opened =
              FrameSequence::open(options_.output, planned_ticks / options_.every + 1);
          if (!opened) return opened.error();
          frames.emplace(*std::move(opened));
          return {};
        });
    hooks.on_end = [&](std::vector<FileContent>& /*files*/) { return frames->add(pngs.finish()); };
    Status status = play(game_, play_options_, hooks);
    // The frames before a tick that fails are worth having.
    if (!status && frames) frames->add(pngs.finish());
    if (status) status = frames->finish();
    return status ? Result(frames->summary()) : status.error();
  }

#ifdef NEURALENGINE_HAS_GIF
  Result<std::string> animation() {
    GifEncoder gif;
    const Observer add_frame = [&] { return gif.add(image_, ticks_); };
    const std::uint64_t period = options_.every == 0 ? 2 : options_.every;
    PlayHooks hooks = every(period, add_frame);
    hooks.on_end = [&](std::vector<FileContent>& files) {
      Status status = ticks_ % period == 0 ? Status() : draw();
      if (status) status = add_frame();
      return status ? add_output(files, gif.finish(), gif_file) : status;
    };
    const Status status = play(game_, play_options_, hooks);
    return status ? Result(options_.output) : status.error();
  }
#else
  static Result<std::string> animation() { return missing_part("a GIF", "giflib (libgif-dev)"); }
#endif

  [[nodiscard]] const Image& image() const { return image_; }

 private:
  /// Once the start is loaded, since the source's size may follow the state.
  Status make_image() {
    Result<Image> image = make_frame(source_, options_.frame, PixelFormat::rgb);
    if (!image) return image.error().in_file(play_options_.target);
    image_ = *std::move(image);
    return {};
  }

  // The source may have drawn another image at this address before.
  Status draw() {
    return std::exchange(is_drawn_, true) ? source_.redraw(game_, image_)
                                          : source_.draw(game_, image_);
  }

  Status add_output(std::vector<FileContent>& files, Result<Bytes> encoded, const FileKind& kind) {
    if (!encoded) return encoded.error().in_file(options_.output);
    file_ = *std::move(encoded);
    files.push_back({options_.output, file_, kind});
    return {};
  }

  /// Draws at the start and every so many ticks, and then calls `use_frame`.
  PlayHooks every(std::uint64_t period, const Observer& use_frame,
                  const std::function<Status(std::uint64_t planned_ticks)>& open = {}) {
    const auto shoot = [this, use_frame] {
      progress_.reach(ticks_);
      const Status status = draw();
      return status ? use_frame() : status;
    };
    PlayHooks hooks;
    hooks.on_start = [this, shoot, open](std::uint64_t planned_ticks) {
      progress_ = {planned_ticks, "ticks"};
      Status status = make_image();
      if (status && open) status = open(planned_ticks);
      return status ? shoot() : status;
    };
    hooks.on_tick = [this, shoot, period] { return ++ticks_ % period == 0 ? shoot() : Status(); };
    return hooks;
  }

  Playable& game_;
  FrameSource& source_;
  const PlayOptions& play_options_;
  const RenderOptions& options_;
  Image image_ = {1, 1};
  bool is_drawn_ = false;
  Progress progress_ = {0, ""};
  std::uint64_t ticks_ = 0;
  Bytes file_;
};

}  // namespace

Status render(Playable& game, FrameSource& frames, const PlayOptions& play_options,
              const RenderOptions& options) {
  if (options.output.empty()) return Error{"there is no name for the output", ErrorCode::bad_call};
  if (has_extension(options.output, ".wav"))
    return render_sound(game, play_options, options.output);
  const bool animated = has_extension(options.output, ".gif");
  const bool numbered = !animated && options.every > 0;
  for (const std::string& other : {play_options.save, play_options.record}) {
    const std::string output =
        numbered ? FrameSequence::frame_like(options.output, other).string() : options.output;
    if (Status status = check_apart(output, other); !status) return status;
  }
  if (!numbered) {
    if (Status status = check_output(options.output, animated ? gif_file : png_file); !status)
      return status;
  }
  Shoot shoot(game, frames, play_options, options);
  const Result<std::string> written = animated   ? shoot.animation()
                                      : numbered ? shoot.sequence()
                                                 : shoot.last_frame();
  if (!written) return written.error();
  std::fprintf(stderr, "Wrote %s (%dx%d)\n", written->c_str(), shoot.image().width(),
               shoot.image().height());
  return {};
}

Status render(const Cartridge& cartridge, const PlayOptions& play_options,
              const RenderOptions& options) {
  Engine engine(cartridge, {.compiler = best_compiler()});
  // Sound needs no picture.
  if (has_extension(options.output, ".wav"))
    return render_sound(engine, play_options, options.output);
  const Result<Backend> backend = make_backend(cartridge, options.frame);
  if (!backend) return backend.error().in_file(play_options.target);
  return render(engine, *backend->frames, play_options, options);
}

}  // namespace neuralengine::host
