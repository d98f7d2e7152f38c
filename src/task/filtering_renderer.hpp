// Draws one large frame after another into the same memory, and shrinks the rows that changed.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <vector>

#include "neuralengine/filtered_frames.hpp"

namespace neuralengine::detail {

class FilteringRenderer {
 public:
  static constexpr int most_samples = 16;  // so that their sum fits 16 bits

  FilteringRenderer(const Cartridge& game, const FrameFilter& filter, const Kernel& kernel)
      : filter_(filter),
        is_plain_(filter.samples == 1 && !filter.grey),
        renderer_(game, {.kernel = kernel}),
        large_(filter.width * filter.samples, filter.height * filter.samples,
               is_plain_ ? PixelFormat::rgb : PixelFormat::rgba),
        shrunk_from_(is_plain_ ? 0 : large_.bytes().size()),
        small_(is_plain_ ? 0 : filter.bytes()),
        sums_(static_cast<std::size_t>(large_.view().row_bytes())) {}

  Status render(std::span<const float> inputs, std::span<std::uint8_t> frame) {
    if (Status status = renderer_.redraw(inputs, large_); !status) return status;
    const auto rows = static_cast<std::size_t>(filter_.height);
    const std::size_t band = shrunk_from_.size() / rows;
    for (std::size_t row = 0; row < rows && !is_plain_; ++row) {
      const std::uint8_t* const drawn = &large_.bytes()[row * band];
      if (std::memcmp(drawn, &shrunk_from_[row * band], band) == 0) continue;
      std::memcpy(&shrunk_from_[row * band], drawn, band);
      shrink(drawn, &small_[row * (small_.size() / rows)]);
    }
    std::ranges::copy(is_plain_ ? large_.bytes() : small_, frame.begin());
    return {};
  }

 private:
  static constexpr std::size_t rgba = 4;

  void shrink(const std::uint8_t* band, std::uint8_t* small) {
    const auto samples = static_cast<std::uint32_t>(filter_.samples);
    const std::uint32_t area = samples * samples;
    // Multiplying by this divides any 16-bit number by the area, exactly.
    const std::uint64_t reciprocal = (std::uint64_t{1} << 32U) / area + 1;
    const std::size_t length = sums_.size();
    const bool is_grey = filter_.grey;
    std::uint16_t* const sums = sums_.data();
    std::copy_n(band, length, sums);
    for (std::size_t line = 1; line < samples; ++line) {
      for (std::size_t i = 0; i < length; ++i) sums[i] += band[line * length + i];
    }
    for (std::size_t first = 0; first < length; first += samples * rgba) {
      std::uint64_t all = 0;  // four sums at once, none of which carries into the next
      for (std::size_t i = 0; i < samples; ++i) {
        std::uint64_t pixel = 0;
        std::memcpy(&pixel, sums + first + i * rgba, sizeof(pixel));
        all += pixel;
      }
      const auto totals = std::bit_cast<std::array<std::uint16_t, rgba>>(all);
      const auto mean = [&](std::size_t channel) {
        return (totals[channel] + area / 2) * reciprocal >> 32U;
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

  FrameFilter filter_;
  bool is_plain_;  // The large frame is the result.
  Renderer renderer_;
  Image large_;
  Bytes shrunk_from_;  // what each row of the small frame was made from
  Bytes small_;
  std::vector<std::uint16_t> sums_;
};

}  // namespace neuralengine::detail
