// Layers for images. A batch of them is one tensor with a column for each channel, and a row for
// each pixel: image after image, each row by row.
#pragma once

#include <cstdint>

#include "neuralengine/learning/layers.hpp"

namespace neuralengine::learning {

/// The size of each image of a batch.
struct Extent {
  int width = 0;   ///< Pixels in a row.
  int height = 0;  ///< Rows in an image.

  /// How many of a tensor's rows one image takes.
  [[nodiscard]] int pixels() const { return width * height; }
};

/// What a convolution reads beyond an image's edges.
enum class Padding : std::uint8_t {
  zeros,  ///< 0 in every channel.
  wrap    ///< The pixels of the opposite edge, as on a torus.
};

/// The square of pixels that a convolution reads for each of its results.
struct Window {
  /// In pixels; it must be odd.
  int side = 3;
  int stride = 1;  ///< It divides the width and the height, and so shrinks the result.
  Padding padding = Padding::zeros;  ///< For where the square overhangs the image.
};

/// For each pixel of a convolution's result, all that it reads: by row, column, then channel.
Matrix patches(const Matrix& images, Extent extent, const Window& window);

/// One dense layer, applied to the window about each pixel.
struct Convolution {
  /// With random weights.
  Convolution(int in_channels, int out_channels, const Window& given_window, Rng& rng);
  /// With these weights: a row for each output channel, and columns in the order of patches().
  Convolution(Dense given_filter, const Window& given_window);

  /// The result's extent is `extent` divided by the stride. Refuses a batch that does not fit.
  Tensor operator()(const Tensor& images, Extent extent) const;
  /// The filter's weights, then its bias.
  [[nodiscard]] Tensors parameters() const { return filter.parameters(); }

  Dense filter;   ///< Of a patch.
  Window window;  ///< Its side must suit the filter.
};

/// Feature-wise linear modulation: x (1 + scale) + shift, with a scale and a shift for each channel
/// worked out from a condition. It starts as the identity.
struct Film {
  /// For conditions of `condition_width` columns, and images of `channels`.
  Film(int condition_width, int channels);

  /// The condition has a row for each image.
  Tensor operator()(const Tensor& images, const Tensor& condition) const;
  /// The weights of the dials, then their bias.
  [[nodiscard]] Tensors parameters() const { return dials.parameters(); }

  Dense dials;  ///< The scales, then the shifts.
};

/// `factor` times as wide and high. Each pixel's channels are shared out, row by row, among the
/// pixels that replace it.
Tensor spread_channels(const Tensor& images, Extent extent, int factor);

}  // namespace neuralengine::learning
