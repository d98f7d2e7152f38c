// Draws a picture network into the host's buffer, with the bytes of the reference evaluator.
// It allocates only when constructed, and starts no thread unless asked to.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "neuralengine/eval/crew.hpp"
#include "neuralengine/model/cartridge.hpp"
#include "neuralengine/render/folding.hpp"
#include "neuralengine/render/header_kernel.hpp"
#include "neuralengine/render/reference_frame.hpp"
#include "neuralengine/render/tiler.hpp"

namespace neuralengine {

/// How a Renderer does its work. No option changes the pixels.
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
    if (picture.kind() == NetworkKind::picture)
      self_ = std::make_unique<Workspace>(picture, options);
  }

  /// For a cartridge with no picture, every render fails.
  explicit Renderer(const Cartridge& cartridge, const RendererOptions& options = {})
      : Renderer(cartridge.picture() != nullptr ? *cartridge.picture() : cartridge.rules(),
                 options) {}

  /// Fills the whole image. `inputs` is Engine::view(): a value for each of the picture's inputs,
  /// of which those for x and y are ignored.
  Status render(std::span<const float> inputs, const ImageView& image) {
    const Result<int> jobs = begin_frame(inputs, image);
    if (!jobs) return jobs.error();
    if (self_->crew && *jobs > 1) {
      self_->crew->run(*jobs);
    } else {
      for (int job = 0; job < *jobs; ++job) self_->run_job(job, 0);
    }
    return {};
  }

  /// Whether these inputs differ from the latest frame's in anything that the picture reads.
  [[nodiscard]] bool changed(std::span<const float> inputs) const {
    if (!self_ || self_->jobs == 0 || inputs.size() != self_->latest.size()) return true;
    return std::ranges::any_of(self_->folded.inputs_read(), [&](std::uint32_t input) {
      return inputs[input] != self_->latest[input];
    });
  }

  /// For a host's job system: returns how many jobs make up the frame.
  Result<int> begin_frame(std::span<const float> inputs, const ImageView& image) {
    const Status status = detail::check_frame(self_ ? &self_->picture : nullptr, inputs, image);
    if (!status) return status.error();
    return self_->begin(inputs, image);
  }

  /// Jobs may run in any order, and at once if their workers (from 0) differ.
  Status run_job(int job, int worker) {
    if (!self_ || job < 0 || job >= self_->jobs)
      return make_error(ErrorCode::bad_call, "there is no job ", job);
    if (worker < 0 || worker >= std::ssize(self_->tilers)) {
      return make_error(ErrorCode::bad_call, "there is no worker ", worker,
                        ": raise RendererOptions::host_workers");
    }
    self_->run_job(job, worker);
    return {};
  }

 private:
  // On the heap, so that the threads' pointer to it survives a move of the Renderer.
  struct Workspace {
    Workspace(const Network& network, const RendererOptions& options)
        : picture(network),
          folded(network),
          root(folded.row_count()),
          latest(network.inputs().size()),
          xs(limits::image_side + detail::sample_padding),
          ys(xs.size()) {
      frame = {.image = {}, .xs = xs.data(), .ys = ys.data(), .kernel = options.kernel};
      const int threads = detail::clamped(options.threads, 1, most_jobs);
      const int workers = detail::clamped(options.host_workers, threads, limits::threads);
      for (int i = 0; i < workers; ++i)
        tilers.emplace_back(folded.row_count(), folded.term_count());
      if (threads > 1) crew.emplace(threads, [this](int job, int worker) { run_job(job, worker); });
    }

    int begin(std::span<const float> inputs, const ImageView& image) {
      if (image.width != frame.image.width || image.height != frame.image.height) {
        sample_coordinates(picture, std::span(xs).first(static_cast<std::size_t>(image.width)),
                           std::span(ys).first(static_cast<std::size_t>(image.height)));
      }
      frame.image = image;
      std::ranges::copy(inputs, latest.begin());
      const bool on_lattice = std::ranges::all_of(folded.inputs_read(), [&](std::uint32_t input) {
        return picture.inputs()[input].allows(inputs[input]);
      });
      program = folded.fold(inputs, on_lattice, image.format == PixelFormat::bgra);
      if (program.fits_float && image.width * image.height <= 4 * frame.kernel.leaf_pixels) {
        return jobs = 1;
      }
      root.cut(frame, program, whole_image(), tilers[0].planes());
      if (tilers.size() > 1) order = root.children_by_cost();
      return jobs = most_jobs;
    }

    void run_job(int job, int worker) {
      detail::Tiler& tiler = tilers[static_cast<std::size_t>(worker)];
      const auto child =
          tilers.size() > 1 ? order[static_cast<std::size_t>(job)] : static_cast<unsigned>(job);
      if (jobs == 1) {
        detail::TileWriter(frame, tiler.planes()).shade(program, whole_image());
      } else if (root.exists(child)) {
        tiler.draw_child(frame, root, child);
      }
    }

    [[nodiscard]] detail::TileRect whole_image() const {
      return {0, 0, frame.image.width, frame.image.height};
    }

    static constexpr int most_jobs = detail::tile_children;

    Network picture;
    detail::FoldedPicture folded;
    detail::Split root;
    std::vector<float> latest;
    std::vector<float> xs;
    std::vector<float> ys;
    detail::Frame frame;
    detail::Program program;
    int jobs = 0;
    std::array<unsigned, most_jobs> order{};
    std::vector<detail::Tiler> tilers;
    std::optional<detail::Crew> crew;  // Last, so that its threads stop first.
  };

  std::unique_ptr<Workspace> self_;
};

}  // namespace neuralengine
