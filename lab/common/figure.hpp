// A sheet of plots and pictures, three across, for a PNG.
#pragma once

#include <array>
#include <neuralengine/learning/training.hpp>
#include <neuralengine/neuralengine.hpp>
#include <string>
#include <variant>
#include <vector>

namespace lab {

struct Series {
  std::string name;
  std::vector<std::array<double, 2>> points = {};
  bool dots = false;  // in place of a line
};

struct Plot {
  std::string title;
  std::string x_name;
  std::vector<Series> series;
  bool log_y = false;  // Points at or below 0 are then left out.
};

class Figure {
 public:
  /// A panel holds 39 characters of title. A picture is scaled to fit this.
  static constexpr int picture_width = 464;
  static constexpr int picture_height = 324;

  void plot(Plot plot);
  /// The loss as "training", and what was measured on held-out data.
  void curve(const std::string& title, const neuralengine::learning::Curve& curve);
  void picture(const std::string& title, neuralengine::Image image);

  [[nodiscard]] neuralengine::Image draw() const;

 private:
  struct Picture {
    std::string title;
    neuralengine::Image image;
  };

  std::vector<std::variant<Plot, Picture>> panels_;
};

/// From a row of red, green and blue in 0..1 for each pixel.
neuralengine::Image image_of(const neuralengine::learning::Matrix& colors, int width);

}  // namespace lab
