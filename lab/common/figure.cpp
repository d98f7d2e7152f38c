#include "figure.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "canvas.hpp"

namespace lab {
namespace {

using neuralengine::Image;
using neuralengine::PixelFormat;

constexpr int panel_width = 480;
constexpr int panel_height = 360;
constexpr int title_height = 30;
constexpr std::uint32_t ink = 0x22252E;
constexpr std::uint32_t faint_ink = 0x6B7080;
constexpr std::uint32_t grid = 0xE2E4EA;
constexpr std::array<std::uint32_t, 6> pens = {0x0072B2, 0xE69F00, 0x009E73,
                                               0xD55E00, 0xCC79A7, 0x56B4E9};

int width_of(const std::string& text) {
  return static_cast<int>(text.size()) * Canvas::letter_width;
}

struct Axis {
  bool is_log = false;
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  double step = 1;

  [[nodiscard]] bool can_show(double value) const {
    return std::isfinite(value) && (!is_log || value > 0);
  }
  [[nodiscard]] double warp(double value) const { return is_log ? std::log10(value) : value; }
  [[nodiscard]] double share(double value) const { return (warp(value) - low) / (high - low); }

  void cover(double value) {
    low = std::min(low, warp(value));
    high = std::max(high, warp(value));
  }

  /// Widens it to whole steps of 1, 2 or 5 times a power of ten.
  void round_out(int most_steps) {
    if (low > high) low = high = 0;
    if (low == high) high = low + 1;
    const double rough = (high - low) / most_steps;
    step = is_log ? 1 : std::pow(10, std::floor(std::log10(rough)));
    for (int i = 0; step < rough; ++i) step *= i % 3 == 1 ? 2.5 : 2;
    low = std::floor(low / step) * step;
    high = std::ceil(high / step) * step;
  }

  [[nodiscard]] int steps() const { return static_cast<int>(std::lround((high - low) / step)); }

  [[nodiscard]] std::string label(int tick) const {
    const double at = std::round(low / step + tick) * step + 0.0;
    std::array<char, 32> text{};
    return {text.data(),
            std::to_chars(text.data(), text.data() + text.size(), is_log ? std::pow(10, at) : at,
                          std::chars_format::general, 6)
                .ptr};
  }
};

/// Returns the first free row.
int draw_legend(const Canvas& canvas, const std::vector<Series>& all) {
  int x = 8;
  int y = title_height;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (x > 8 && x + 20 + width_of(all[i].name) > panel_width) {
      x = 8;
      y += Canvas::letter_height;
    }
    canvas.rect(x, y + 3, 14, 8, pens[i % pens.size()]);
    canvas.text(x + 20, y, all[i].name, faint_ink);
    x += 36 + width_of(all[i].name);
  }
  return y + Canvas::letter_height;
}

void draw_plot(const Canvas& canvas, const Plot& plot) {
  Axis across;
  Axis up = {.is_log = plot.log_y};
  const auto shows = [&](const auto& point) {
    return across.can_show(point[0]) && up.can_show(point[1]);
  };
  for (const Series& series : plot.series) {
    for (const auto& point : series.points) {
      if (!shows(point)) continue;
      across.cover(point[0]);
      up.cover(point[1]);
    }
  }
  across.round_out(4);
  up.round_out(6);
  const int left = 92;
  const int top = draw_legend(canvas, plot.series) + 12;
  const int width = panel_width - 40 - left;
  const int height = panel_height - 52 - top;
  for (int i = 0; i <= up.steps(); ++i) {
    const int y = top + height - i * height / up.steps();
    canvas.rect(left, y, width, 1, grid);
    canvas.text(left - 6 - width_of(up.label(i)), y - 7, up.label(i), faint_ink);
  }
  for (int i = 0; i <= across.steps(); ++i) {
    const int x = left + i * width / across.steps();
    canvas.rect(x, top, 1, height, grid);
    canvas.text(x - width_of(across.label(i)) / 2, top + height + 10, across.label(i), faint_ink);
  }
  canvas.text(left + (width - width_of(plot.x_name)) / 2, top + height + 30, plot.x_name,
              faint_ink);

  for (std::size_t i = 0; i < plot.series.size(); ++i) {
    const Series& series = plot.series[i];
    std::optional<std::array<double, 2>> before;
    for (const auto& point : series.points) {
      if (!shows(point)) continue;
      const std::array at = {left + width * across.share(point[0]),
                             top + height * (1 - up.share(point[1]))};
      canvas.line(series.dots ? at : before.value_or(at), at, series.dots ? 6 : 2,
                  pens[i % pens.size()]);
      before = at;
    }
  }
}

void draw_picture(const Canvas& canvas, Image image) {
  double zoom = std::min(1.0 * Figure::picture_width / image.width(),
                         1.0 * Figure::picture_height / image.height());
  if (zoom > 1) zoom = std::floor(zoom);  // Even pixels matter more than size.
  const auto width = static_cast<int>(image.width() * zoom);
  const auto height = static_cast<int>(image.height() * zoom);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const std::uint8_t* pixel =
          image.view().at(x * image.width() / width, y * image.height() / height);
      canvas.blend(8 + x, title_height + y, pixel[0] * 0x10000U + pixel[1] * 0x100U + pixel[2]);
    }
  }
}

}  // namespace

void Figure::plot(Plot plot) { panels_.emplace_back(std::move(plot)); }

void Figure::curve(const std::string& title, const neuralengine::learning::Curve& curve) {
  std::vector<Series> series = {{"training"}, {"held out"}};
  for (const auto& [step, loss, held_out] : curve) {
    series[0].points.push_back({1.0 * step, loss});
    if (held_out != 0) series[1].points.push_back({1.0 * step, held_out});
  }
  if (series[1].points.empty()) series.pop_back();
  const auto [least, most] =
      std::ranges::minmax(curve, {}, &neuralengine::learning::CurvePoint::loss);
  plot({title, "steps", series, most.loss > 3 * least.loss});
}

void Figure::picture(const std::string& title, Image image) {
  panels_.emplace_back(Picture{title, std::move(image)});
}

Image Figure::draw() const {
  const int count = std::max(static_cast<int>(panels_.size()), 1);
  const int columns = count == 4 ? 2 : std::min(count, 3);
  Image sheet(columns * panel_width, (count + columns - 1) / columns * panel_height,
              PixelFormat::rgb);
  Canvas(sheet).rect(0, 0, sheet.width(), sheet.height(), 0xFFFFFF);
  for (int i = 0; i < std::ssize(panels_); ++i) {
    const Canvas canvas({sheet.view().at(i % columns * panel_width, i / columns * panel_height),
                         panel_width, panel_height, sheet.view().row_step(), PixelFormat::rgb});
    canvas.text(8, 8, std::visit([](const auto& panel) { return panel.title; }, panels_[i]), ink);
    if (const auto* plot = std::get_if<Plot>(&panels_[i])) draw_plot(canvas, *plot);
    if (const auto* picture = std::get_if<Picture>(&panels_[i]))
      draw_picture(canvas, picture->image);
  }
  return sheet;
}

Image image_of(const neuralengine::learning::Matrix& colors, int width) {
  Image image(width, colors.rows() / width, PixelFormat::rgb);
  std::ranges::transform(colors.values(), image.view().at(0, 0),
                         [](float value) { return neuralengine::to_byte(255 * value); });
  return image;
}

}  // namespace lab
