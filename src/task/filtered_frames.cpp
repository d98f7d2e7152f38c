#include "neuralengine/filtered_frames.hpp"

#include <cmath>

#include "neuralengine/eval/picture_split.hpp"
#include "task/filtering_renderer.hpp"

namespace neuralengine {

Result<FrameFilter> FrameFilter::settled(const Cartridge& game) const {
  constexpr int most = detail::FilteringRenderer::most_samples;
  if (game.picture() == nullptr) return detail::no_picture();
  if (Status status = check_image_size(width, height); !status) return status.error();
  if (samples < 0 || samples > most)
    return make_error(ErrorCode::bad_value, "a pixel has 1 to ", most, " samples a side, not ",
                      samples);
  FrameFilter filter = *this;
  if (samples == 0) {
    const auto [across, down] = game.picture()->spec().logical_size;
    const double pixels =
        std::max(across, down) / std::max(1.0 * across / width, 1.0 * down / height);
    filter.samples = static_cast<int>(std::clamp<double>(std::ceil(160 / pixels - 1e-9), 1, most));
  }
  const Status status =
      check_image_size(std::int64_t{width} * filter.samples, std::int64_t{height} * filter.samples);
  return status ? Result(filter) : status.error().within("with its samples");
}

class FilteredFrames::Work {
 public:
  Work(const Cartridge& game, const FrameFilter& filter, const WorldsOptions& options)
      : game_(game), bytes_(filter.bytes()) {
    for (const std::uint32_t input :
         detail::derived<detail::PictureSplit>(*game.picture())->inputs_read) {
      if (game.bindings()[input].source == Binding::Source::state)
        keys_.push_back(game.bindings()[input].state);
    }
    // A state with few values, such as a mode or a score, has many worlds alike in it, so it leads.
    std::ranges::sort(keys_, {}, [&](std::uint32_t key) {
      const Input& state = game.states()[key];
      return std::pair(state.step > 0 ? (double{state.max} - state.min) / state.step : detail::huge,
                       key);
    });
    const int threads = std::clamp(options.threads, 1, limits::threads);
    for (int i = 0; i < threads; ++i)
      workers_.push_back(
          {{game, filter, options.kernel}, std::vector<float>(game.bindings().size()), {}});
    if (threads > 1) crew_.emplace(threads, [this](int job, int worker) { draw(job, worker); });
  }

  Status render(const Worlds& worlds, std::span<std::uint8_t> frames,
                std::span<const std::uint8_t> mask) {
    if (worlds.cartridge().states().size() != game_.states().size())
      return Error{"the worlds are of another game", ErrorCode::mismatch};
    if (frames.size() != worlds.size() * bytes_ || (!mask.empty() && mask.size() != worlds.size()))
      return make_error(ErrorCode::bad_call,
                        "there must be a frame, and any entry of a mask, for each of ",
                        worlds.size(), " worlds");
    worlds_ = &worlds;
    frames_ = frames;
    put_in_order(mask);
    jobs_ = crew_ ? std::clamp<std::size_t>(order_.size(), 1, 4 * workers_.size()) : 1;
    jobs_ > 1 ? crew_.value().run(static_cast<int>(jobs_)) : draw(0, 0);
    Status status;
    for (Worker& worker : workers_) {
      if (!worker.status) status = std::exchange(worker.status, {});
    }
    return status;
  }

 private:
  struct Worker {
    detail::FilteringRenderer renderer;
    std::vector<float> view;
    Status status;
  };

  void put_in_order(std::span<const std::uint8_t> mask) {
    order_.clear();
    for (std::size_t world = 0; world < worlds_->size(); ++world) {
      if (mask.empty() || mask[world] != 0) order_.push_back(world);
    }
    // A copy, as bits: those have an order even if a value is NaN, or another thread is writing it.
    const std::size_t width = keys_.size();
    sort_keys_.resize(worlds_->size() * width);
    for (std::size_t i = 0; i < width; ++i) {
      const std::span<const float> column = worlds_->state({keys_[i]});
      for (const std::size_t world : order_)
        sort_keys_[world * width + i] = std::bit_cast<std::uint32_t>(column[world]);
    }
    std::ranges::sort(order_, std::ranges::lexicographical_compare, [&](std::size_t world) {
      return std::span(sort_keys_).subspan(world * width, width);
    });
  }

  void draw(int job, int index) {
    Worker& worker = workers_[static_cast<std::size_t>(index)];
    const auto share = static_cast<std::size_t>(job);
    for (std::size_t i = order_.size() * share / jobs_; i < order_.size() * (share + 1) / jobs_;
         ++i) {
      const std::size_t world = order_[i];
      game_.fill_view(
          worker.view, [&](std::uint32_t state) { return worlds_->state({state})[world]; }, false,
          false);
      const Status status =
          worker.renderer.render(worker.view, frames_.subspan(world * bytes_, bytes_));
      if (!status) worker.status = status.within(strings::concat("world ", world));
    }
  }

  Cartridge game_;
  std::size_t bytes_;                // of a frame
  std::vector<std::uint32_t> keys_;  // the states that the picture reads
  std::vector<Worker> workers_;

  // The work in hand.
  const Worlds* worlds_ = nullptr;
  std::span<std::uint8_t> frames_;
  std::vector<std::uint32_t> sort_keys_;
  std::vector<std::size_t> order_;
  std::size_t jobs_ = 1;

  std::optional<detail::Crew> crew_;  // Last, so that its threads stop first.
};

Result<FilteredFrames> FilteredFrames::make(const Cartridge& game, const FrameFilter& filter,
                                            const WorldsOptions& options) {
  const Result<FrameFilter> settled = filter.settled(game);
  if (!settled) return settled.error();
  return FilteredFrames(std::make_unique<Work>(game, *settled, options));
}

FilteredFrames::FilteredFrames(std::unique_ptr<Work> work) : work_(std::move(work)) {}
FilteredFrames::FilteredFrames(FilteredFrames&& other) noexcept = default;
FilteredFrames& FilteredFrames::operator=(FilteredFrames&& other) noexcept = default;
FilteredFrames::~FilteredFrames() = default;

Status FilteredFrames::render(const Worlds& worlds, std::span<std::uint8_t> frames,
                              std::span<const std::uint8_t> mask) {
  return work_->render(worlds, frames, mask);
}

}  // namespace neuralengine
