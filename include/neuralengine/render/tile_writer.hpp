// Puts a finished tile into the host's image, by the cheapest means that its program allows.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "neuralengine/render/image.hpp"
#include "neuralengine/render/kernel.hpp"
#include "neuralengine/render/sampling.hpp"

namespace neuralengine::detail {

struct TileRect {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
};

/// What every tile of a frame shares.
struct Frame {
  ImageView image;
  const float* xs = nullptr;  // a sample for each column, then padding
  const float* ys = nullptr;
  Kernel kernel{};
};

inline std::uint32_t pixel_of(double first, double second, double third) {
  return pack_pixel(to_byte(first), to_byte(second), to_byte(third));
}

class TileWriter {
 public:
  TileWriter(const Frame& frame, void* scratch) : frame_(frame), scratch_(scratch) {}

  void fill(const TileRect& tile, std::uint32_t pixel) const {
    if (!packed()) return frame_.kernel.fill(block_of(tile), pixel);
    std::uint8_t* const first = frame_.image.at(tile.left, tile.top);
    for (std::ptrdiff_t i = 0; i < tile.width; ++i) std::memcpy(first + 3 * i, &pixel, 3);
    repeat_first_row(tile);
  }

  /// A program that ignores one coordinate is evaluated along the other alone.
  void shade(const Program& program, const TileRect& tile) const {
    if (!program.reads_y) {
      shade_each_pixel(program, {tile.left, tile.top, tile.width, 1});
      repeat_first_row(tile);
    } else if (!program.reads_x) {
      shade_each_row(program, tile);
    } else {
      shade_each_pixel(program, tile);
    }
  }

 private:
  static constexpr int staged_pixels = 1024;
  using Staging = std::array<std::uint32_t, staged_pixels>;

  [[nodiscard]] bool packed() const { return frame_.image.format == PixelFormat::rgb; }

  [[nodiscard]] PixelBlock block_of(const TileRect& tile) const {
    return {frame_.image.at(tile.left, tile.top), frame_.image.row_step(), tile.width, tile.height};
  }

  static PixelBlock block_of(Staging& staging, int width, int height) {
    return {reinterpret_cast<std::uint8_t*>(staging.data()), std::ptrdiff_t{4} * width, width,
            height};
  }

  void repeat_first_row(const TileRect& tile) const {
    const PixelBlock block = block_of(tile);
    const auto bytes = static_cast<std::size_t>(tile.width) * (packed() ? 3 : 4);
    for (int row = 1; row < tile.height; ++row) {
      std::memcpy(block.first + row * block.stride, block.first, bytes);
    }
  }

  void shade_into(const Program& program, const TileRect& tile, const PixelBlock& block) const {
    frame_.kernel.shade(
        {program, frame_.xs + tile.left, frame_.ys + tile.top, Layout::grid, block, scratch_});
  }

  // Rows so short would leave much of each vector idle, so they are laid end to end.
  void shade_as_points(const Program& program, const TileRect& tile) const {
    std::array<float, staged_pixels + sample_padding> xs;
    std::array<float, staged_pixels + sample_padding> ys;
    std::size_t count = 0;
    for (int row = tile.top; row < tile.top + tile.height; ++row) {
      for (int column = tile.left; column < tile.left + tile.width; ++column, ++count) {
        xs[count] = frame_.xs[column];
        ys[count] = frame_.ys[row];
      }
    }
    std::fill_n(&xs[count], sample_padding, 0.0F);
    std::fill_n(&ys[count], sample_padding, 0.0F);
    Staging staging;
    frame_.kernel.shade({program, xs.data(), ys.data(), Layout::points,
                         block_of(staging, tile.width * tile.height, 1), scratch_});
    copy_into(tile, staging.data());
  }

  void shade_each_pixel(const Program& program, const TileRect& tile) const {
    if (tile.width % sample_padding != 0 && tile.height > 1 &&
        tile.width * tile.height <= staged_pixels) {
      return shade_as_points(program, tile);
    }
    if (!packed()) return shade_into(program, tile, block_of(tile));
    Staging staging;
    for (int left = 0; left < tile.width; left += staged_pixels) {
      const int width = smaller(staged_pixels, tile.width - left);
      for (int top = 0; top < tile.height; top += staged_pixels / width) {
        const TileRect piece = {tile.left + left, tile.top + top, width,
                                smaller(staged_pixels / width, tile.height - top)};
        shade_into(program, piece, block_of(staging, piece.width, piece.height));
        copy_into(piece, staging.data());
      }
    }
  }

  void copy_into(const TileRect& piece, const std::uint32_t* pixels) const {
    for (int row = 0; row < piece.height; ++row) {
      std::uint8_t* const line = frame_.image.at(piece.left, piece.top + row);
      if (packed()) {
        for (std::ptrdiff_t i = 0; i < piece.width; ++i) std::memcpy(line + 3 * i, pixels + i, 3);
      } else {
        std::memcpy(line, pixels, 4 * static_cast<std::size_t>(piece.width));
      }
      pixels += piece.width;
    }
  }

  void shade_each_row(const Program& program, const TileRect& tile) const {
    Staging colours;
    for (int top = tile.top; top < tile.top + tile.height; top += staged_pixels) {
      const int rows = smaller(staged_pixels, tile.top + tile.height - top);
      frame_.kernel.shade({program, frame_.ys + top, frame_.xs + tile.left, Layout::transposed,
                           block_of(colours, rows, 1), scratch_});
      const std::uint32_t* const colour = colours.data();
      for (int first = 0, last = 0; first < rows; first = last) {
        while (last < rows && colour[last] == colour[first]) ++last;
        fill({tile.left, top + first, tile.width, last - first}, colour[first]);
      }
    }
  }

  const Frame& frame_;
  void* scratch_;
};

}  // namespace neuralengine::detail
