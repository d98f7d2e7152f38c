// Draws a picture network into the host's buffer, with the bytes of the reference evaluator.
// It allocates only when constructed, and starts no thread unless asked to.
#pragma once

#include <memory>
#include <span>

#include "neuralengine/model/cartridge.hpp"
#include "neuralengine/render/frame_jobs.hpp"
#include "neuralengine/render/header_kernel.hpp"
#include "neuralengine/render/reference_frame.hpp"

namespace neuralengine {

/// How a Renderer does its work. No option changes the pixels of a proved picture.
struct RendererOptions {
  Kernel kernel = header_kernel();  ///< Or best_kernel(), from <neuralengine/kernels.hpp>.
  int threads = 1;                  ///< How many draw in render(), counting the caller.
  int host_workers = 1;             ///< How many of the host's threads may call run_job() at once.
};

/// Draws one picture on the CPU, at any size. It is for one thread at a time, but for run_job().
class Renderer {
 public:
  /// For a network that is not a picture, every render fails.
  explicit Renderer(const Network& picture, const RendererOptions& options = {}) {
    if (picture.kind() != NetworkKind::picture) return;
    const int threads = detail::clamped(options.threads, 1, limits::threads);
    const int workers = detail::clamped(options.host_workers, threads, limits::threads);
    jobs_ = std::make_unique<detail::FrameJobs>(picture, options.kernel, threads, workers);
  }

  /// For a cartridge with no picture, every render fails.
  explicit Renderer(const Cartridge& cartridge, const RendererOptions& options = {})
      : Renderer(cartridge.picture() != nullptr ? *cartridge.picture() : cartridge.rules(),
                 options) {}

  /// Fills the whole image. `inputs` is Engine::view(): a value for each of the picture's inputs,
  /// of which those for x and y are ignored.
  Status render(std::span<const float> inputs, const ImageView& image) {
    return finish(begin_frame(inputs, image));
  }

  /// Gives the pixels of render(). But if this renderer's latest frame was a redraw too, into the
  /// same memory with the same shape, it takes the image to be untouched since, and writes only the
  /// tiles that change. After writing there yourself, or allocating it again, call render().
  Status redraw(std::span<const float> inputs, const ImageView& image) {
    return finish(begin_redraw(inputs, image));
  }

  /// Whether these inputs differ from the latest frame's in anything that the picture reads.
  [[nodiscard]] bool changed(std::span<const float> inputs) const {
    return !jobs_ || jobs_->differs_from_latest(inputs);
  }

  ///@{
  /// render() and redraw() for a host's job system: each returns how many jobs make up the frame.
  Result<int> begin_frame(std::span<const float> inputs, const ImageView& image) {
    return begin(inputs, image, false);
  }
  Result<int> begin_redraw(std::span<const float> inputs, const ImageView& image) {
    return begin(inputs, image, true);
  }
  ///@}

  /// Jobs may run in any order, and at once if their workers (from 0) differ.
  Status run_job(int job, int worker) {
    if (!jobs_ || job < 0 || job >= jobs_->count())
      return make_error(ErrorCode::bad_call, "there is no job ", job);
    if (worker < 0 || worker >= jobs_->workers()) {
      return make_error(ErrorCode::bad_call, "there is no worker ", worker,
                        ": raise RendererOptions::host_workers");
    }
    jobs_->run(job, worker);
    return {};
  }

 private:
  Result<int> begin(std::span<const float> inputs, const ImageView& image, bool is_redraw) {
    const Status status = detail::check_frame(jobs_ ? &jobs_->picture : nullptr, inputs, image);
    if (!status) return status.error();
    jobs_->begin(inputs, image, is_redraw);
    return jobs_->count();
  }

  Status finish(const Result<int>& begun) {
    if (begun) jobs_->run_all();
    return begun.status();
  }

  // On the heap, so that the threads' pointer to it survives a move of the Renderer.
  std::unique_ptr<detail::FrameJobs> jobs_;
};

}  // namespace neuralengine
