#include "garden.hpp"

#include <algorithm>
#include <cmath>

#include "common/canvas.hpp"

namespace garden {
namespace {

using namespace neuralengine;
using namespace neuralengine::memlp;

constexpr float sea_level = 0.12F;

/// In 0..1, and the same for the same arguments.
float hashed(std::uint64_t seed, int layer, int x, int y) {
  return learning::Rng(seed, (std::uint64_t{1} << 40U) * layer + (std::uint64_t{1} << 20U) * y + x)
      .uniform();
}

/// Two octaves of smooth noise, stretched to reach 0 and 1.
float landscape(std::uint64_t seed, int layer, float x, float y, float size) {
  const auto octave = [&](int index, float cell) {
    const auto eased = [](float share) { return share * share * (3 - 2 * share); };
    const auto left = static_cast<int>(x / cell);
    const auto top = static_cast<int>(y / cell);
    const auto row = [&](int at) {
      return std::lerp(hashed(seed, index, left, at), hashed(seed, index, left + 1, at),
                       eased(x / cell - left));
    };
    return std::lerp(row(top), row(top + 1), eased(y / cell - top));
  };
  return std::clamp(
      1.25F * octave(2 * layer, size) + 0.35F * octave(2 * layer + 1, size / 3) - 0.3F, 0.0F, 1.0F);
}

/// How much lighter a pixel is than its biome's colour.
float grain_of(Texture texture, std::uint64_t seed, int x, int y) {
  const auto speck = [&](int across, int down) {
    return hashed(seed, 20, x / across, y / down) - 0.5F;
  };
  switch (texture) {
    case Texture::stone:
      return 0.2F * speck(3, 3);
    case Texture::wood:
      return 0.2F * speck(1, 6);
    case Texture::leaves:
      return speck(2, 2) > 0.2F ? 0.12F : -0.06F;
    case Texture::water:
      return 0.08F * std::sin(1.6F * y + 2 * std::sin(0.5F * x) + 2 * speck(6, 6));
    case Texture::lava:
      return std::abs(std::sin(0.4F * x + 2 * std::sin(0.3F * y))) < 0.25F ? -0.18F : 0.03F;
    case Texture::speckle:
      break;
  }
  return speck(1, 1) > 0.38F ? -0.25F : 0;
}

void draw_plant(const lab::Canvas& canvas, Plant plant, double x, double y, float noise) {
  if (plant == Plant::flower) {
    canvas.line({x, y}, {x, y + 6}, 1.5, 0x17501F);
    canvas.line({x, y}, {x, y}, 7, static_cast<int>(1000 * noise) % 2 == 0 ? 0xFF5D8F : 0xFFFFFF);
    canvas.line({x, y}, {x, y}, 2.5, 0xFFC400);
  } else if (plant == Plant::fern) {
    for (const auto& [thickness, color] : {std::pair{3.5, 0x0B3B18U}, {1.5, 0xA6FF5CU}}) {
      for (const double lean : {-5.0, 0.0, 5.0})
        canvas.line({x, y + 5}, {x + lean, y - 5 + 0.6 * std::abs(lean)}, thickness, color);
    }
  } else if (plant == Plant::stick) {
    canvas.line({x - 4, y + 2}, {x + 4, y - 2}, 1.5, 0x5B3A1E);
    canvas.line({x, y}, {x + 1, y - 4}, 1, 0x5B3A1E);
  } else {
    canvas.line({x - 1, y + 1}, {x + 1, y + 1}, 7, 0x3E434D);
    canvas.line({x - 1, y}, {x + 1, y}, 5, 0xC4C9D2);
  }
}

}  // namespace

Garden::Garden(std::uint64_t seed) : seed_(seed) {
  for (int i = 0; i < columns * rows; ++i) {
    const auto [row, column] = std::div(i, columns);
    const Features features = features_at(3.0F * column + 1, 3.0F * row + 1);
    cells_.push_back({features, features.height < sea_level});
  }
}

Features Garden::features_at(float x, float y) const {
  const auto height = [&](float across) { return landscape(seed_, 0, across, y, 30); };
  return {.height = height(x),
          .slope = std::min(5 * std::abs(height(x + 1) - height(x)), 0.5F),
          .temperature = landscape(seed_, 1, x, y, 44),
          .humidity = landscape(seed_, 2, x, y, 36),
          .water_distance = std::max(height(x) - sea_level, 0.0F),
          .plant_density = landscape(seed_, 3, x, y, 12),
          .light = landscape(seed_, 4, x, y, 18),
          .noise = hashed(seed_, 21, static_cast<int>(x), static_cast<int>(y))};
}

void Garden::grow(const Model& model) {
  for (int i = 0; Patch & cell : cells_) {
    const bool has_room =
        !cell.is_water && hashed(seed_, 22, i++, 0) < 0.35F + 0.5F * cell.features.plant_density;
    if (!cell.is_tended)
      cell.plant = has_room ? choose_plant(plant_chances(model, cell.features), cell.features.noise)
                            : std::nullopt;
  }
}

std::array<int, 4> Garden::count_plants() const {
  std::array<int, 4> counts = {};
  for (const Patch& cell : cells_) {
    if (cell.plant && !cell.is_tended) ++counts[static_cast<std::size_t>(*cell.plant)];
  }
  return counts;
}

Image Garden::draw_ground(const Model& model) const {
  // By Biome.
  constexpr std::array<std::uint32_t, 9> colors = {0x3572B8, 0x5FB3C9, 0x93BF62, 0x4F9650, 0x2F6B43,
                                                   0x5F7348, 0x7FA79B, 0xE2C883, 0xA9A7B0};
  Image image(columns * cell_pixels, rows * cell_pixels, PixelFormat::rgb);
  const lab::Canvas canvas(image);
  for (int block = 0; block < 9 * columns * rows; ++block) {
    const auto [row, column] = std::div(block, 3 * columns);
    const Features features = features_at(column, row);
    const std::uint32_t color = colors[static_cast<std::size_t>(predict_biome(model, features))];
    const Texture texture = predict_texture(model, features);
    for (int i = 0; i < block_pixels * block_pixels; ++i) {
      const int x = column * block_pixels + i % block_pixels;
      const int y = row * block_pixels + i / block_pixels;
      const float grain = grain_of(texture, seed_, x, y) + 0.25F * (features.height - 0.5F);
      canvas.blend(x, y, color);
      if (features.height < sea_level) canvas.blend(x, y, colors[0], 0.6);
      canvas.blend(x, y, grain > 0 ? 0xFFFFFF : 0, std::abs(grain));
    }
  }
  return image;
}

void Garden::draw_plants(const ImageView& ground) const {
  const lab::Canvas canvas(ground);
  for (int i = 0; i < columns * rows; ++i) {
    const auto [row, column] = std::div(i, columns);
    const double x = (column + 0.3 + 0.4 * hashed(seed_, 23, column, row)) * cell_pixels;
    const double y = (row + 0.3 + 0.4 * hashed(seed_, 24, column, row)) * cell_pixels;
    if (cells_[i].is_tended) canvas.line({x, y + 1}, {x, y + 1}, 16, 0x6B4526);
    if (cells_[i].plant) draw_plant(canvas, *cells_[i].plant, x, y, cells_[i].features.noise);
  }
}

}  // namespace garden
