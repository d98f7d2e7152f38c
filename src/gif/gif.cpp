// Each frame stores only what changed: exactly if that has at most 255 colours, else quantised.
#include "neuralengine/gif.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "gif/indexed_colours.hpp"
#include "io/packed_rgb.hpp"

namespace neuralengine {
namespace {

constexpr std::uint64_t shortest_delay = 2;  // in hundredths of a second
constexpr std::uint64_t longest_delay = 65'535;

/// The pixels that differ from the frame before.
struct Changes {
  std::vector<gif::Run> runs;
  std::vector<std::array<int, 2>> starts;  // of each run: its column and its row
  int left = 0;                            // of the box around them all
  int right = 1;

  /// Both are packed RGB. `before` is empty for the first frame.
  Changes(const Bytes& before, const Bytes& now, int width) {
    const std::size_t row_bytes = std::size_t{3} * static_cast<std::size_t>(width);
    for (std::size_t at = 0; at < now.size(); at += row_bytes)
      add_row(before.empty() ? nullptr : &before[at], &now[at], width,
              static_cast<int>(at / row_bytes));
  }

 private:
  static std::uint32_t colour_at(const std::uint8_t* row, std::ptrdiff_t column) {
    return std::uint32_t{row[3 * column]} << 16U | std::uint32_t{row[3 * column + 1]} << 8U |
           row[3 * column + 2];
  }

  void add_row(const std::uint8_t* before, const std::uint8_t* now, int width, int row) {
    constexpr std::ptrdiff_t stretch = 16;  // pixels, which are mostly all as they were
    for (std::ptrdiff_t first = 0; first < width; first += stretch) {
      if (before != nullptr && first + stretch <= width &&
          std::memcmp(before + 3 * first, now + 3 * first, 3 * stretch) == 0)
        continue;
      for (auto column = static_cast<int>(first);
           column < std::min<std::ptrdiff_t>(first + stretch, width); ++column) {
        const std::uint32_t colour = colour_at(now, column);
        if (before == nullptr || colour != colour_at(before, column))
          add_pixel(colour, column, row);
      }
    }
  }

  void add_pixel(std::uint32_t colour, int column, int row) {
    left = runs.empty() ? column : std::min(left, column);
    right = std::max(right, column + 1);
    if (!runs.empty() && runs.back().colour == colour &&
        starts.back() == std::array{column - static_cast<int>(runs.back().length), row}) {
      ++runs.back().length;
    } else {
      runs.push_back({colour, 1});
      starts.push_back({column, row});
    }
  }
};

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
    detail::pack_rgb(image, incoming_);
    if (incoming_ == waiting_) return {};
    Status status;
    if (time_at(tick) >= written_time_ + shortest_delay) status = write_until(time_at(tick));
    std::swap(waiting_, incoming_);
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

  bool write_frame(int delay) {
    const Changes changes(shown_, waiting_, width_);
    gif::Indexed indexed = gif::index_colours(changes.runs);
    const GraphicsControlBlock control = {DISPOSE_DO_NOT, false, delay, 0};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data());
    const int bits = GifBitSize(indexed.colours + 1);
    const ColorMapObject palette = {1 << bits, bits, false, indexed.palette.data()};
    const int width = changes.right - changes.left;
    const int top = changes.runs.empty() ? 0 : changes.starts.front()[1];
    const int bottom = changes.runs.empty() ? 0 : changes.starts.back()[1];
    if (EGifPutImageDesc(gif_.get(), changes.left, top, width, bottom - top + 1, false, &palette) !=
        GIF_OK)
      return false;
    Bytes line(static_cast<std::size_t>(width));
    std::size_t run = 0;
    for (int row = top; row <= bottom; ++row) {
      std::ranges::fill(line, 0);
      for (; run < changes.runs.size() && changes.starts[run][1] == row; ++run) {
        std::fill_n(line.begin() + (changes.starts[run][0] - changes.left),
                    changes.runs[run].length, indexed.indices[run]);
      }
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
  Bytes shown_;  // packed RGB, as the next two are
  Bytes incoming_;
  Bytes waiting_;  // It is written when the next frame says how long it lasts.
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
