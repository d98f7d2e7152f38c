// Each frame stores only what changed: exactly if that has at most 255 colours, else quantised.
#include "neuralengine/gif.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "io/packed_rgb.hpp"

namespace neuralengine {
namespace {

using Pixels = std::vector<std::uint32_t>;  // 0xRRGGBB

constexpr int most_colors = 255;             // Index 0 is for pixels that keep their colour.
constexpr std::uint64_t shortest_delay = 2;  // in hundredths of a second
constexpr std::uint64_t longest_delay = 65'535;

Pixels pixels_of(const ImageView& image) {
  const Bytes rgb = detail::packed_rgb(image);
  Pixels pixels(rgb.size() / 3);
  for (std::size_t i = 0; i < pixels.size(); ++i)
    pixels[i] =
        std::uint32_t{rgb[3 * i]} << 16U | std::uint32_t{rgb[3 * i + 1]} << 8U | rgb[3 * i + 2];
  return pixels;
}

GifColorType color_of(std::uint32_t pixel) {
  return {static_cast<GifByteType>(pixel >> 16U), static_cast<GifByteType>(pixel >> 8U),
          static_cast<GifByteType>(pixel)};
}

struct Indexed {
  std::array<GifColorType, most_colors + 1> palette{};
  int colors = 0;
  Bytes indices;  // from 0; they are stored from 1
};

bool index_exactly(const Pixels& pixels, Indexed& indexed) {
  std::unordered_map<std::uint32_t, std::uint8_t> known;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const auto [entry, fresh] = known.try_emplace(pixels[i], indexed.colors);
    if (fresh && indexed.colors == most_colors) return false;
    if (fresh) indexed.palette[static_cast<std::size_t>(++indexed.colors)] = color_of(pixels[i]);
    indexed.indices[i] = entry->second;
  }
  return true;
}

std::uint8_t nearest_index(const Indexed& indexed, GifColorType color) {
  const auto distance = [color](GifColorType other) {
    const std::array<int, 3> off = {other.Red - color.Red, other.Green - color.Green,
                                    other.Blue - color.Blue};
    return off[0] * off[0] + off[1] * off[1] + off[2] * off[2];
  };
  const auto colors =
      std::span(indexed.palette).subspan(1, static_cast<std::size_t>(indexed.colors));
  return static_cast<std::uint8_t>(std::ranges::min_element(colors, {}, distance) - colors.begin());
}

int channel_of(std::uint32_t pixel, std::size_t channel) {
  return static_cast<int>(pixel >> (16 - 8 * channel) & 0xFFU);
}

/// Pixels that will share one entry of the palette. There is at least one.
class Cluster {
 public:
  explicit Cluster(std::span<std::uint32_t> pixels) : pixels_(pixels) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
      std::int64_t sum = 0;
      for (const std::uint32_t pixel : pixels) sum += channel_of(pixel, channel);
      const int mean = static_cast<int>((sum + std::ssize(pixels) / 2) / std::ssize(pixels));
      mean_ = mean_ << 8U | static_cast<std::uint32_t>(mean);
      std::int64_t error = 0;
      for (const std::uint32_t pixel : pixels) {
        const int off = channel_of(pixel, channel) - mean;
        error += off * off;
      }
      if (error <= error_) continue;
      error_ = error;
      widest_ = channel;
      cut_ = static_cast<int>(sum / std::ssize(pixels));
    }
  }

  [[nodiscard]] GifColorType mean() const { return color_of(mean_); }

  /// The squared error in the widest channel: 0 only if the pixels are all alike.
  [[nodiscard]] std::int64_t error() const { return error_; }

  /// Splits at the mean of the widest channel, and returns the upper part. It needs some error.
  Cluster split() {
    const auto is_low = [this](std::uint32_t pixel) { return channel_of(pixel, widest_) <= cut_; };
    const auto middle = std::ranges::partition(pixels_, is_low).begin();
    const Cluster upper({middle, pixels_.end()});
    *this = Cluster({pixels_.begin(), middle});
    return upper;
  }

 private:
  std::span<std::uint32_t> pixels_;
  std::uint32_t mean_ = 0;
  std::int64_t error_ = 0;
  std::size_t widest_ = 0;
  int cut_ = 0;
};

/// For more colours than the palette holds. Since 5.2, giflib has no public quantiser.
void quantise(const Pixels& pixels, Indexed& indexed) {
  Pixels reordered = pixels;
  std::vector clusters = {Cluster(reordered)};
  while (clusters.size() < most_colors)
    clusters.push_back(std::ranges::max_element(clusters, {}, &Cluster::error)->split());
  std::ranges::transform(clusters, indexed.palette.begin() + 1, &Cluster::mean);
  indexed.colors = most_colors;

  std::unordered_map<std::uint32_t, std::uint8_t> known;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const auto [entry, fresh] = known.try_emplace(pixels[i], 0);
    if (fresh) entry->second = nearest_index(indexed, color_of(pixels[i]));
    indexed.indices[i] = entry->second;
  }
}

}  // namespace

class GifEncoder::Stream {
 public:
  Stream(int width, int height) : width_(width), height_(height) {
    const auto append = [](GifFileType* gif, const GifByteType* data, int size) {
      Bytes& bytes = *static_cast<Bytes*>(gif->UserData);
      bytes.insert(bytes.end(), data, data + size);
      return size;
    };
    gif_.reset(EGifOpen(&bytes_, append, nullptr));
    if (!gif_) throw std::bad_alloc();
    EGifSetGifVersion(gif_.get(), true);
    EGifPutScreenDesc(gif_.get(), width, height, 8, 0, nullptr);
    constexpr std::array<std::uint8_t, 3> for_ever = {1, 0, 0};
    EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif_.get(), 11, "NETSCAPE2.0");
    EGifPutExtensionBlock(gif_.get(), for_ever.size(), for_ever.data());
    EGifPutExtensionTrailer(gif_.get());
  }

  Status add(const ImageView& image, std::uint64_t tick) {
    if (image.width != width_ || image.height != height_)
      return Error{"a GIF's frames are all of one size", ErrorCode::bad_call};
    if (waiting_.empty()) first_tick_ = latest_tick_ = tick;
    if (tick < latest_tick_)
      return Error{"a GIF's frames must be in order of time", ErrorCode::bad_call};
    latest_tick_ = tick;
    Pixels pixels = pixels_of(image);
    if (pixels == waiting_) return {};
    Status status;
    if (time_at(tick) >= written_time_ + shortest_delay) status = write_until(time_at(tick));
    waiting_ = std::move(pixels);
    return status;
  }

  Result<Bytes> finish() {
    const Status status =
        write_until(std::max(time_at(latest_tick_ + 1), written_time_ + shortest_delay));
    if (!status) return status.error();
    gif_.reset();
    return std::move(bytes_);
  }

 private:
  struct Box {
    int left, top, right, bottom;  // inclusive
  };

  // From the start and not from the frame before, so that rounding does not add up.
  [[nodiscard]] std::uint64_t time_at(std::uint64_t tick) const {
    return ((tick - first_tick_) * 100 + Clock::ticks_per_second / 2) / Clock::ticks_per_second;
  }

  Status write_until(std::uint64_t time) {
    while (written_time_ < time) {
      const std::uint64_t left = time - written_time_;
      const std::uint64_t delay = left > longest_delay ? longest_delay / 2 : left;
      if (!write_frame(static_cast<int>(delay)))
        return Error{"not enough memory to encode the GIF", ErrorCode::out_of_memory};
      if (bytes_.size() > limits::file_bytes) return detail::too_large(bytes_.size());
      written_time_ += delay;
      shown_ = waiting_;
    }
    return {};
  }

  [[nodiscard]] bool differs(std::size_t at) const {
    return shown_.empty() || shown_[at] != waiting_[at];
  }

  bool write_frame(int delay) {
    Box box = {width_, height_, 0, 0};
    Pixels changed;
    for (std::size_t at = 0; at < waiting_.size(); ++at) {
      if (!differs(at)) continue;
      const int column = static_cast<int>(at) % width_;
      const int row = static_cast<int>(at) / width_;
      box = {std::min(box.left, column), std::min(box.top, row), std::max(box.right, column), row};
      changed.push_back(waiting_[at]);
    }
    if (changed.empty()) box = {0, 0, 0, 0};
    Indexed indexed = {.indices = Bytes(changed.size())};
    if (!index_exactly(changed, indexed)) quantise(changed, indexed);

    const GraphicsControlBlock control = {DISPOSE_DO_NOT, false, delay, 0};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data());
    const int bits = GifBitSize(indexed.colors + 1);
    const ColorMapObject palette = {1 << bits, bits, false, indexed.palette.data()};
    const int width = box.right - box.left + 1;
    if (EGifPutImageDesc(gif_.get(), box.left, box.top, width, box.bottom - box.top + 1, false,
                         &palette) != GIF_OK)
      return false;
    Bytes line(static_cast<std::size_t>(width));
    auto index = indexed.indices.begin();
    for (int row = box.top; row <= box.bottom; ++row) {
      auto at = static_cast<std::size_t>(row * width_) + static_cast<std::size_t>(box.left);
      for (std::uint8_t& stored : line) stored = differs(at++) ? *index++ + 1 : 0;
      if (EGifPutLine(gif_.get(), line.data(), width) != GIF_OK) return false;
    }
    return true;
  }

  struct Close {
    void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
  };

  int width_;
  int height_;
  Bytes bytes_;
  std::unique_ptr<GifFileType, Close> gif_;
  Pixels shown_;
  Pixels waiting_;  // It is written when the next frame says how long it lasts.
  std::uint64_t first_tick_ = 0;
  std::uint64_t latest_tick_ = 0;
  std::uint64_t written_time_ = 0;
};

GifEncoder::GifEncoder() = default;
GifEncoder::GifEncoder(GifEncoder&&) noexcept = default;
GifEncoder& GifEncoder::operator=(GifEncoder&&) noexcept = default;
GifEncoder::~GifEncoder() = default;

Status GifEncoder::add(const ImageView& image, std::uint64_t tick) {
  if (Status status = image.check(); !status) return status;
  if (!stream_) stream_ = std::make_unique<Stream>(image.width, image.height);
  return stream_->add(image, tick);
}

Result<Bytes> GifEncoder::finish() {
  if (!stream_) return Error{"a GIF needs a frame", ErrorCode::bad_call};
  return std::exchange(stream_, nullptr)->finish();
}

}  // namespace neuralengine
