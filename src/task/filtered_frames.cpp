#include "neuralengine/filtered_frames.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <vector>

namespace neuralengine {
namespace {

constexpr int most_samples = 16;  // so that their sum fits 16 bits
constexpr std::size_t rgba = 4;

/// `sums` has room for a row of the large frame.
void shrink(const std::uint8_t* large, const FrameFilter& filter, std::vector<std::uint16_t>& sums,
            std::uint8_t* small) {
  const auto samples = static_cast<std::uint32_t>(filter.samples);
  const std::uint32_t area = samples * samples;
  // Multiplying by this divides any 16-bit number by the area, exactly.
  const std::uint64_t reciprocal = (std::uint64_t{1} << 32U) / area + 1;
  const std::size_t length = sums.size();
  const bool is_grey = filter.grey;
  std::uint16_t* const row = sums.data();
  for (int y = 0; y < filter.height; ++y) {
    std::copy_n(large, length, row);
    large += length;
    for (std::uint32_t line = 1; line < samples; ++line, large += length) {
      for (std::size_t i = 0; i < length; ++i) row[i] += large[i];
    }
    for (std::size_t first = 0; first < length; first += samples * rgba) {
      std::uint64_t all = 0;  // four sums at once, none of which carries into the next
      for (std::size_t i = 0; i < samples; ++i) {
        std::uint64_t pixel = 0;
        std::memcpy(&pixel, row + first + i * rgba, sizeof(pixel));
        all += pixel;
      }
      const auto channels = std::bit_cast<std::array<std::uint16_t, rgba>>(all);
      const auto mean = [&](std::size_t channel) {
        return (channels[channel] + area / 2) * reciprocal >> 32U;
      };
      if (is_grey) {
        *small++ =
            static_cast<std::uint8_t>((77 * mean(0) + 150 * mean(1) + 29 * mean(2) + 128) >> 8U);
      } else {
        for (std::size_t channel = 0; channel < 3; ++channel)
          *small++ = static_cast<std::uint8_t>(mean(channel));
      }
    }
  }
}

}  // namespace

Result<FrameFilter> FrameFilter::settled(const Cartridge& game) const {
  if (game.picture() == nullptr) return detail::no_picture();
  if (Status status = check_image_size(width, height); !status) return status.error();
  if (samples < 0 || samples > most_samples)
    return make_error(ErrorCode::bad_value, "a pixel has 1 to ", most_samples,
                      " samples a side, not ", samples);
  FrameFilter filter = *this;
  if (samples == 0) {
    const auto [across, down] = game.picture()->spec().logical_size;
    const double pixels =
        std::max(across, down) / std::max(1.0 * across / width, 1.0 * down / height);
    filter.samples =
        static_cast<int>(std::clamp<double>(std::ceil(160 / pixels - 1e-9), 1, most_samples));
  }
  const Status status =
      check_image_size(std::int64_t{width} * filter.samples, std::int64_t{height} * filter.samples);
  return status ? Result(filter) : status.error().within("with its samples");
}

Status render_filtered(Worlds& worlds, const FrameFilter& given, std::span<std::uint8_t> frames,
                       std::span<const std::uint8_t> mask) {
  const Result<FrameFilter> filter = given.settled(worlds.cartridge());
  if (!filter) return filter.error();
  if (frames.size() != worlds.size() * filter->bytes() ||
      (!mask.empty() && mask.size() != worlds.size()))
    return make_error(ErrorCode::bad_call,
                      "there must be a frame, and any entry of a mask, for each of ", worlds.size(),
                      " worlds");
  if (filter->samples == 1 && !filter->grey && mask.empty())
    return worlds.render(frames, filter->width, filter->height);

  const int width = filter->width * filter->samples;
  const int height = filter->height * filter->samples;
  std::vector<std::uint16_t> sums(static_cast<std::size_t>(width) * rgba);
  const std::size_t large_bytes = sums.size() * static_cast<std::size_t>(height);
  // Enough at once for any threads to share, and few enough to stay in the cache.
  constexpr std::size_t batch_bytes = std::size_t{1} << 20U;
  const std::size_t batch =
      mask.empty() ? std::clamp<std::size_t>(batch_bytes / large_bytes, 1, worlds.size()) : 1;
  Bytes large(batch * large_bytes);
  for (std::size_t first = 0; first < worlds.size(); first += batch) {
    if (!mask.empty() && mask[first] == 0) continue;
    const std::size_t count = std::min(batch, worlds.size() - first);
    if (Status status = worlds.render(std::span(large).first(count * large_bytes), width, height,
                                      PixelFormat::rgba, first);
        !status)
      return status;
    for (std::size_t i = 0; i < count; ++i)
      shrink(&large[i * large_bytes], *filter, sums, &frames[(first + i) * filter->bytes()]);
  }
  return {};
}

}  // namespace neuralengine
