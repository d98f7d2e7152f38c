// Marks on an image, in ordinary code. Whatever falls outside it is left out.
#pragma once

#include <array>
#include <cstdint>
#include <neuralengine/neuralengine.hpp>
#include <string_view>

namespace lab {

class Canvas {
 public:
  /// Of a character of text, in pixels.
  static constexpr int letter_width = 12;
  static constexpr int letter_height = 18;

  explicit Canvas(const neuralengine::ImageView& image) : image_(image) {}

  /// Colours are 0xRRGGBB.
  void blend(int x, int y, std::uint32_t color, double opacity = 1) const;
  void rect(int x, int y, int width, int height, std::uint32_t color) const;
  /// With round ends, so that one of no length is a dot.
  void line(std::array<double, 2> from, std::array<double, 2> to, double thickness,
            std::uint32_t color) const;
  void text(int x, int y, std::string_view text, std::uint32_t color) const;

 private:
  neuralengine::ImageView image_;
};

}  // namespace lab
