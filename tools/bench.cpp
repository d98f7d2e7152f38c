// `neuralengine bench`: the median time of a tick and of a frame, at the state after playing.
#include <algorithm>
#include <chrono>
#include <cmath>

#include "commands.hpp"
#include "neuralengine/json_text.hpp"
#include "neuralengine/kernels.hpp"

namespace neuralengine::tools {
namespace {

using Seconds = std::chrono::duration<double>;

/// Times `work` for about half a second, after one run to warm up. `prepare` is not timed.
Result<double> median_seconds(const Observer& prepare, const Observer& work) {
  constexpr double budget = 0.5;
  constexpr std::size_t fewest = 6;
  constexpr std::size_t most = 2'000;
  std::vector<double> samples;
  for (double spent = 0; samples.size() < fewest || (spent < budget && samples.size() < most);) {
    Status status = prepare();
    const auto start = std::chrono::steady_clock::now();
    if (status) status = work();
    spent += samples.emplace_back(Seconds(std::chrono::steady_clock::now() - start).count());
    if (!status) return status.error();
  }
  std::sort(samples.begin() + 1, samples.end());
  return samples[(samples.size() + 1) / 2];
}

/// Each tick is a call of its own, so that the columns go through memory as they do for a host.
Result<double> world_tick_seconds(const Engine& start, std::size_t count, int threads) {
  const Cartridge& game = start.cartridge();
  Result<Worlds> worlds = Worlds::make(game, count, {.kernel = best_kernel(), .threads = threads});
  if (!worlds) return worlds.error();
  for (std::uint32_t i = 0; i < game.controls().size(); ++i)
    std::ranges::fill(worlds->control({i}), start.held({i}));
  const std::size_t ticks = std::clamp<std::size_t>(10'000 / count, 1, 100);
  const Result<double> batch = median_seconds(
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

double four_figures(double value) {
  const double scale = std::pow(10.0, std::max(0.0, 3 - std::floor(std::log10(value + 1e-12))));
  return std::round(value * scale) / scale;
}

}  // namespace

Status bench(const Cartridge& cartridge, const PlayOptions& play_options,
             const FrameOptions& options, std::uint64_t worlds, bool as_json) {
  Engine engine(cartridge);
  if (Status status = play(engine, play_options); !status) return status;
  std::vector<std::pair<std::string, std::string>> fields;
  if (cartridge.picture() != nullptr) {
    Result<Image> image = make_frame(cartridge, options, PixelFormat::rgba);
    if (!image) return image.error().within(play_options.target);
    const Result<Backend> backend = make_backend(cartridge, options);
    if (!backend) return backend.error().within(play_options.target);
    const Result<double> frame = median_seconds(
        [] { return Status(); }, [&] { return backend->render(engine.view(), *image); });
    if (!frame) return frame.error().within(play_options.target);
    fields = {{"frame_ms", detail::number_text(four_figures(*frame * 1e3))},
              {"width", detail::number_text(image->width())},
              {"height", detail::number_text(image->height())},
              {"threads", detail::number_text(options.threads)},
              {"kernel", detail::json_string(backend->name)}};
  }
  // A lone picture has rules that only keep its inputs.
  if (cartridge.picture() == nullptr || !cartridge.controls().empty() ||
      cartridge.rules().neurons().size() > 0) {
    constexpr int ticks = 100;
    const Bytes start = engine.save();
    const Result<double> batch =
        median_seconds([&] { return engine.restore(start); }, [&] { return engine.step(ticks); });
    if (!batch) return batch.error().within(play_options.target);
    fields.emplace_back("tick_ns", detail::number_text(four_figures(*batch * 1e9 / ticks)));
    if (Status status = engine.restore(start); !status) return status;
  }
  if (worlds > 0) {
    const Result<double> tick = world_tick_seconds(engine, worlds, options.threads);
    if (!tick) return tick.error().within(play_options.target);
    fields.emplace_back("world_tick_ns", detail::number_text(four_figures(*tick * 1e9)));
    fields.emplace_back("worlds", detail::number_text(worlds));
  }
  const std::string text = detail::join(fields.size(), as_json ? ", " : "\n", [&](std::size_t i) {
    return (as_json ? detail::json_string(fields[i].first) : fields[i].first) + ": " +
           fields[i].second;
  });
  return print(as_json ? "{" + text + "}\n" : text + "\n");
}

}  // namespace neuralengine::tools
