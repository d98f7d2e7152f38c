#include "canvas.hpp"

#include <algorithm>
#include <cmath>
#include <neuralengine/authoring.hpp>

namespace lab {
namespace {

constexpr int letters = '~' - ' ' + 1;

/// The Painter's font, in one line, white on black.
neuralengine::Image draw_font() {
  std::string all;
  for (char letter = ' '; letter <= '~'; ++letter) all += letter;
  neuralengine::Image image(letters * Canvas::letter_width, Canvas::letter_height);
  neuralengine::ReLUBuilder game;
  neuralengine::Painter(game, {.width = image.width(), .height = image.height()}).text({0, 0}, all);
  neuralengine::Engine engine(game.build());
  neuralengine::Renderer(engine.cartridge()).render(engine.view(), image);
  return image;
}

}  // namespace

void Canvas::blend(int x, int y, std::uint32_t color, double opacity) const {
  if (x < 0 || y < 0 || x >= image_.width || y >= image_.height || opacity <= 0) return;
  std::uint8_t* const pixel = image_.at(x, y);
  for (unsigned i = 0; i < 3; ++i) {
    const double level = (color >> (16 - 8 * i)) & 0xFFU;
    pixel[i] = neuralengine::to_byte(std::lerp(pixel[i], level, std::min(opacity, 1.0)));
  }
}

void Canvas::rect(int x, int y, int width, int height, std::uint32_t color) const {
  for (int i = 0; i < width * height; ++i) blend(x + i % width, y + i / width, color);
}

void Canvas::line(std::array<double, 2> from, std::array<double, 2> to, double thickness,
                  std::uint32_t color) const {
  const auto span = [&](std::size_t axis, int length) {
    const auto pixel = [&](double at) {
      return static_cast<int>(std::clamp<double>(at, 0, length));
    };
    return std::array{pixel(std::min(from[axis], to[axis]) - thickness),
                      pixel(std::max(from[axis], to[axis]) + thickness + 1)};
  };
  const auto [left, right] = span(0, image_.width);
  const auto [top, bottom] = span(1, image_.height);
  const double dx = to[0] - from[0];
  const double dy = to[1] - from[1];
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      const double along = std::clamp(
          ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy + 1e-9), 0.0, 1.0);
      const double away = std::hypot(x - from[0] - along * dx, y - from[1] - along * dy);
      blend(x, y, color, thickness / 2 + 0.5 - away);
    }
  }
}

void Canvas::text(int x, int y, std::string_view text, std::uint32_t color) const {
  static neuralengine::Image font = draw_font();
  for (const char letter : text) {
    const int first = std::clamp(letter - ' ', 0, letters - 1) * letter_width;
    for (int i = 0; i < letter_width * letter_height; ++i) {
      const auto [row, column] = std::div(i, letter_width);
      blend(x + column, y + row, color, *font.view().at(first + column, row) / 255.0);
    }
    x += letter_width;
  }
}

}  // namespace lab
