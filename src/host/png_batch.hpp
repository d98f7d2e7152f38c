// Encodes frames as PNGs, as many at once as there are threads.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "io/packed_rgb.hpp"
#include "neuralengine/eval/crew.hpp"
#include "neuralengine/png.hpp"

namespace neuralengine::host {

class PngBatch {
 public:
  explicit PngBatch(int threads)
      : threads_(static_cast<std::size_t>(detail::clamped(threads, 1, limits::threads))) {}
  PngBatch(const PngBatch&) = delete;
  PngBatch& operator=(const PngBatch&) = delete;

  /// Returns the PNGs, in order, of all the frames that were waiting; or none, if there is room for
  /// more. The image is not needed afterwards.
  std::vector<Result<Bytes>> add(const ImageView& image) {
    constexpr std::size_t most_bytes = std::size_t{256} << 20U;  // Encoding takes as much again.
    const auto frame_bytes = static_cast<std::size_t>(image.row_bytes() * image.height);
    const bool is_last = waiting_.size() + 1 >= detail::smaller(threads_, most_bytes / frame_bytes);
    waiting_.push_back(is_last ? image : copy_of(image));
    return is_last ? finish() : std::vector<Result<Bytes>>();
  }

  /// Those that are still waiting.
  std::vector<Result<Bytes>> finish() {
    encoded_.assign(waiting_.size(), Bytes());
    if (!crew_) {
      crew_.emplace(static_cast<int>(threads_), [this](int job, int /*worker*/) {
        const auto index = static_cast<std::size_t>(job);
        encoded_[index] = encode_png(waiting_[index]);
      });
    }
    crew_->run(static_cast<int>(waiting_.size()));
    waiting_.clear();
    return std::move(encoded_);
  }

 private:
  ImageView copy_of(const ImageView& image) {
    if (copies_.size() == waiting_.size()) copies_.emplace_back();
    Bytes& copy = copies_[waiting_.size()];
    detail::pack_rgb(image, copy);
    return {.pixels = copy.data(),
            .width = image.width,
            .height = image.height,
            .format = PixelFormat::rgb};
  }

  std::size_t threads_;
  std::vector<Bytes> copies_;
  std::vector<ImageView> waiting_;
  std::vector<Result<Bytes>> encoded_;
  std::optional<detail::Crew> crew_;  // Last, so that its threads stop first.
};

}  // namespace neuralengine::host
