// What lies behind Renderer: turns a frame into jobs, and runs them.
#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "neuralengine/eval/crew.hpp"
#include "neuralengine/render/folding.hpp"
#include "neuralengine/render/sampling.hpp"
#include "neuralengine/render/tiler.hpp"

namespace neuralengine::detail {

/// The distinct samples along one side of an image.
struct SampledAxis {
  /// Takes the first `pixels` of `samples`, one for each pixel, and drops the repeats.
  Axis keep_distinct(int pixels) {
    int count = 0;
    for (int pixel = 0; pixel < pixels; ++pixel) {
      if (count > 0 && samples[pixel] == samples[count - 1]) continue;
      samples[count] = samples[pixel];
      starts[count++] = pixel;
    }
    starts[count] = pixels;
    std::fill_n(&samples[count], sample_padding, samples[0]);
    return {samples.data(), starts.data(), count};
  }

  Scratch<float> samples{limits::image_side + sample_padding};
  Scratch<std::int32_t> starts{limits::image_side + 1};
};

class FrameJobs {
 public:
  FrameJobs(const Network& network, const Kernel& kernel, int threads, int workers)
      : picture(network), folded_(network), latest_(network.inputs().size()) {
    frame_.loops = kernel.loops;
    for (int i = 0; i < workers; ++i)
      tilers_.emplace_back(frame_, folded_.rows().most_rows(), folded_.rows().most_terms());
    if (folded_.rows().is_long())
      settler_.emplace(folded_.rows().most_rows(), folded_.rows().most_terms());
    if (threads > 1) crew_.emplace(threads, [this](int job, int worker) { run(job, worker); });
  }

  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] int workers() const { return static_cast<int>(tilers_.size()); }

  [[nodiscard]] bool differs_from_latest(std::span<const float> inputs) const {
    return !is_finished() || inputs.size() != latest_.size() ||
           std::ranges::any_of(folded_.rows().split->inputs_read, [&](std::uint32_t input) {
             return inputs[input] != latest_[input];
           });
  }

  /// A redraw keeps records. It trusts those of a finished redraw just before it, in that image.
  void begin(std::span<const float> inputs, const ImageView& image, bool is_redraw) {
    const ImageView before = std::exchange(frame_.image, image);
    if (image.width != before.width || image.height != before.height) sample();
    const auto place = [](const ImageView& view) {
      return std::tuple(view.pixels, view.width, view.height, view.row_step(), view.format);
    };
    const bool is_trusted =
        memory_.records != nullptr && is_finished() && place(image) == place(before);
    for (int job = 0; job < count_; ++job) has_run_[job].store(false, std::memory_order_relaxed);
    memory_ = {is_redraw ? records_.data() : nullptr, 0, is_trusted ? records_[0] : TileRecord()};
    std::ranges::copy(inputs, latest_.begin());
    const PictureRows& rows = folded_.rows();
    const bool as_declared = std::ranges::all_of(rows.split->inputs_read, [&](std::uint32_t input) {
      return picture.inputs()[input].allows(inputs[input]);
    });
    frame_.float_limits = as_declared ? rows.float_limits.data() : nullptr;
    tilers_[0].clear();
    fold(as_declared);
    in_float_ ? begin(float_root_) : begin(double_root_);
  }

  void run(int job, int worker) {
    Tiler& tiler = tilers_[static_cast<std::size_t>(worker)];
    const Job& work = jobs_[static_cast<std::size_t>(job)];
    in_float_ ? run(float_root_, work, tiler) : run(double_root_, work, tiler);
    has_run_[job].store(true, std::memory_order_relaxed);
  }

  void run_all() {
    if (crew_ && count_ > 1) return crew_->run(count_);
    for (int job = 0; job < count_; ++job) run(job, 0);
  }

  const Network picture;

 private:
  static constexpr std::size_t most_jobs = std::size_t{tile_children} * tile_children;

  enum class Work : std::uint8_t { none, shade, children };

  template <class Real>
  struct Root {
    Task<Real> task;
    Split<Real> split;
  };

  /// A share of one of the root's children.
  struct Job {
    unsigned child;
    Share share;
    double cost;
  };

  /// A host may give up a frame before it has run all of its jobs.
  [[nodiscard]] bool is_finished() const {
    return count_ > 0 && std::all_of(has_run_.begin(), has_run_.begin() + count_, std::identity());
  }

  void sample() {
    const int width = frame_.image.width;
    const int height = frame_.image.height;
    sample_coordinates(picture, {columns_.samples.data(), static_cast<std::size_t>(width)},
                       {lines_.samples.data(), static_cast<std::size_t>(height)});
    image_ = {columns_.keep_distinct(width), lines_.keep_distinct(height)};
  }

  /// Makes the frame's program, in one of the two roots.
  void fold(bool as_declared) {
    const FoldedPicture::Setting setting = {
        image_.x.samples[0], image_.y.samples[0], image_.x.length(),
        image_.y.length(),   as_declared,         frame_.image.format == PixelFormat::bgra};
    in_float_ = as_declared && folded_.rows().fits_float && !settler_;
    if (in_float_) {
      float_root_.task = {image_, folded_.fold<float>(latest_, setting)};
      return;
    }
    double_root_.task = {image_, folded_.fold<double>(latest_, setting)};
    if (!settler_ || !as_declared) return;
    Program<double>& program = double_root_.task.program;
    program = settler_->settle(program, setting.width, setting.height);
    float_root_.task = {image_, tilers_[0].in_float(double_root_.task)};
    in_float_ = static_cast<bool>(float_root_.task.program);
  }

  template <class Real>
  void begin(Root<Real>& root) {
    count_ = 1;
    work_ = Work::none;
    if (Tiler::is_drawn(memory_, {}, image_, root.task.program)) return;
    work_ = tilers_[0].prepare(root.task) ? Work::children : Work::shade;
    if (work_ == Work::shade) return;
    root.split = tilers_[0].split(root.task);
    if (memory_.records != nullptr) records_[0].was_split = true;
    for (unsigned child = 0; child < tile_children; ++child) {
      jobs_[child] = {child, {}, 0};
      memories_[child] = memory_.of_child(child);
    }
    count_ = tile_children;
    for (Tiler& tiler : tilers_) tiler.match_room(tilers_[0]);
    if (workers() > 1) balance(root.split);
  }

  /// Cuts the dear children into shares, and puts the dearest first, so that workers end together.
  /// Each share repeats its child's split, so there are no more than the workers call for.
  template <class Real>
  void balance(const Split<Real>& split) {
    double total = 0;
    for (Job& job : std::span(jobs_).first(tile_children)) {
      const Tile tile = split.tile_of(job.child);
      job.cost = tile.pixels() + 6 * std::sqrt(tile.samples()) * split.bounds.row_count(job.child);
      total += job.cost;
    }
    const double fair = total / (2 * workers());
    for (Job& job : std::span(jobs_).first(tile_children)) {
      job.share.step =
          clamped(static_cast<unsigned>(std::ceil(job.cost / fair)), 1U, tile_children);
      job.cost /= job.share.step;
      for (unsigned first = 1; first < job.share.step; ++first)
        jobs_[static_cast<std::size_t>(count_++)] = {job.child, {first, job.share.step}, job.cost};
    }
    std::ranges::sort(std::span(jobs_).first(static_cast<std::size_t>(count_)), std::greater(),
                      &Job::cost);
  }

  template <class Real>
  void run(const Root<Real>& root, const Job& job, Tiler& tiler) const {
    if (work_ == Work::shade) tiler.shade(root.task);
    if (work_ == Work::children)
      tiler.draw_child(root.split, job.child, memories_[job.child], job.share);
  }

  FoldedPicture folded_;
  std::optional<Settler> settler_;
  std::vector<float> latest_;  // inputs
  Frame frame_;
  SampledAxis columns_;
  SampledAxis lines_;
  Tile image_;
  bool in_float_ = false;  // which of the two roots is the frame's
  Root<float> float_root_;
  Root<double> double_root_;
  Scratch<TileRecord> records_{recorded_tiles};
  Memory memory_;  // of the root
  std::array<Memory, tile_children> memories_;
  Work work_ = Work::none;
  std::array<Job, most_jobs> jobs_{};
  std::array<std::atomic<bool>, most_jobs> has_run_{};
  int count_ = 0;
  std::vector<Tiler> tilers_;
  std::optional<Crew> crew_;  // Last, so that its threads stop first.
};

}  // namespace neuralengine::detail
