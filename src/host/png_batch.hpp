// Encodes frames as PNGs, as many at once as there are threads.
#pragma once

#include <memory>
#include <new>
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
    encoded_.assign(waiting_.size(),
                    Error{"not enough memory to encode the PNG", ErrorCode::out_of_memory});
    if (!crew_)
      crew_.emplace(static_cast<int>(threads_), [this](int job, int /*worker*/) { encode(job); });
    crew_->run(static_cast<int>(waiting_.size()));
    waiting_.clear();
    return std::move(encoded_);
  }

 private:
  ImageView copy_of(const ImageView& image) {
    if (copies_.size() == waiting_.size())
      copies_.emplace_back(image.width, image.height, PixelFormat::rgb);
    const ImageView copy = copies_[waiting_.size()];
    for (int row = 0; row < image.height; ++row) detail::pack_row(image, row, copy.at(0, row));
    return copy;
  }

  void encode(int job) {
    const auto index = static_cast<std::size_t>(job);
    try {
      encoded_[index] = encode_png(waiting_[index]);
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): its error is there already
    }
  }

  std::size_t threads_;
  std::vector<Image> copies_;  // All frames are of one size.
  std::vector<ImageView> waiting_;
  std::vector<Result<Bytes>> encoded_;
  std::optional<detail::Crew> crew_;  // Last, so that its threads stop first.
};

}  // namespace neuralengine::host
