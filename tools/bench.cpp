// `neuralengine bench`: the median time of a tick and of a frame, at the state after playing.
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "neuralengine/kernels.hpp"
#include "neuralengine/stopwatch.hpp"

namespace neuralengine::tools {
namespace {

constexpr double seconds_a_figure = 0.5;

/// Each tick is a call of its own, so that the columns go through memory as they do for a host.
Result<double> world_tick_seconds(const Engine& start, std::size_t count, int threads) {
  const Cartridge& game = start.cartridge();
  Result<Worlds> worlds = Worlds::make(
      game, count,
      {.kernel = best_kernel(), .threads = threads, .compiler = host::best_compiler()});
  if (!worlds) return worlds.error();
  for (std::uint32_t i = 0; i < game.controls().size(); ++i)
    std::ranges::fill(worlds->control({i}), start.held({i}));
  const std::size_t ticks = std::clamp<std::size_t>(10'000 / count, 1, 100);
  const Result<double> batch = median_seconds(
      seconds_a_figure,
      [&] {
        for (std::uint32_t i = 0; i < game.states().size(); ++i)
          std::ranges::fill(worlds->state({i}), start.state()[i]);
        return Status();
      },
      [&] {
        Status status;
        for (std::size_t tick = 0; status && tick < ticks; ++tick) status = worlds->step();
        return status;
      });
  return batch ? Result(*batch / static_cast<double>(ticks * count)) : batch;
}

/// The mean over the next 300 ticks, where a frame may reuse the last. A slow picture plays them
/// once, and a quick one takes the median of several plays.
Result<double> play_frame_seconds(const Engine& start, FrameSource& frames,
                                  const ImageView& image) {
  constexpr int ticks = 300;
  constexpr std::size_t most_plays = 15;
  std::vector<double> plays;
  for (const Stopwatch all;
       plays.empty() || (all.seconds() < seconds_a_figure && plays.size() < most_plays);) {
    Engine engine = start;
    Status status = frames.redraw(engine, image);
    double seconds = 0;
    for (int tick = 0; status && tick < ticks; ++tick) {
      status = engine.step();
      const Stopwatch watch;
      if (status) status = frames.redraw(engine, image);
      seconds += watch.seconds();
    }
    if (!status) return status.error();
    plays.push_back(seconds / ticks);
  }
  std::ranges::sort(plays);
  return plays[plays.size() / 2];
}

double four_figures(double value) {
  const double scale = std::pow(10.0, std::max(0.0, 3 - std::floor(std::log10(value + 1e-12))));
  return std::round(value * scale) / scale;
}

using Figures = nlohmann::ordered_json;

struct BenchCommand {
  host::PlayOptions play;
  host::FrameOptions frame;
  std::uint64_t worlds = 0;
  bool as_json = false;

  Status time_frame(const Engine& engine, Figures& figures) const {
    if (engine.cartridge().picture() == nullptr) return {};
    const Result<host::Backend> backend = host::make_backend(engine.cartridge(), frame);
    if (!backend) return backend.error();
    Result<Image> image = host::make_frame(*backend->frames, frame, PixelFormat::rgba);
    if (!image) return image.error();
    const Result<double> seconds = median_seconds(
        seconds_a_figure, [] { return Status(); },
        [&] { return backend->frames->draw(engine, *image); });
    if (!seconds) return seconds.error();
    figures = {{"frame_ms", four_figures(*seconds * 1e3)},
               {"width", image->width()},
               {"height", image->height()},
               {"threads", frame.threads},
               {"kernel", backend->name}};
    if (frame.backend != "cpu") return {};  // Only the CPU reuses a frame.
    const Result<double> in_play = play_frame_seconds(engine, *backend->frames, *image);
    if (in_play) figures["play_frame_ms"] = four_figures(*in_play * 1e3);
    return in_play.status();
  }

  static Status time_tick(const Engine& start, Figures& figures) {
    const Cartridge& game = start.cartridge();
    // A lone picture has rules that only keep its inputs.
    if (game.picture() != nullptr && game.controls().empty() && game.rules().neurons().size() == 0)
      return {};
    constexpr int ticks = 100;
    Engine engine = start;
    const Bytes save = start.save();
    const Result<double> seconds = median_seconds(
        seconds_a_figure, [&] { return engine.restore(save); }, [&] { return engine.step(ticks); });
    if (seconds) {
      figures.update({{"tick_ns", four_figures(*seconds * 1e9 / ticks)},
                      {"compiler", engine.is_compiled() ? engine.options().compiler.name
                                                        : RulesCompiler().name}});
    }
    return seconds.status();
  }

  Status time_worlds(const Engine& start, Figures& figures) const {
    if (worlds == 0) return {};
    const Result<double> seconds = world_tick_seconds(start, worlds, frame.threads);
    if (seconds)
      figures.update({{"world_tick_ns", four_figures(*seconds * 1e9)}, {"worlds", worlds}});
    return seconds.status();
  }

  Status operator()(const Cartridge& cartridge) const {
    Engine engine(cartridge, {.compiler = host::best_compiler()});
    if (Status status = host::play(engine, play); !status) return status;
    Figures figures = Figures::object();
    Status status = time_frame(engine, figures);
    if (status) status = time_tick(engine, figures);
    if (status) status = time_worlds(engine, figures);
    if (!status) return status.in_file(play.target);
    if (as_json) return host::print(spaced_json(figures.dump()) + "\n");
    std::string text;
    for (const auto& [name, figure] : figures.items()) text += name + ": " + figure.dump() + "\n";
    return host::print(text);
  }
};

}  // namespace

void add_bench(CLI::App& app) {
  const auto bench = std::make_shared<BenchCommand>();
  CLI::App& command =
      add_on_target(app, "bench", "Median times of a frame and a tick", bench->play.target);
  host::add_play_options(command, bench->play);
  host::add_frame_options(command, bench->frame);
  host::add_backend_option(command, bench->frame);
  host::add_count(command, "--worlds", bench->worlds, 1, INT64_MAX,
                  "Also time a batch of this many worlds");
  command.add_flag("--json", bench->as_json, "As one line of JSON");
  host::on_run(command, [bench] { return with_target(bench->play, {}, *bench); });
}

}  // namespace neuralengine::tools
