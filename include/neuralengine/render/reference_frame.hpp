// A frame by definition: the reference evaluator at every pixel. Slow, and for checking against.
#pragma once

#include <span>
#include <vector>

#include "neuralengine/eval/cell.hpp"
#include "neuralengine/render/image.hpp"
#include "neuralengine/render/sampling.hpp"

namespace neuralengine {
namespace detail {

inline Status check_frame(const Network* picture, std::span<const float> inputs,
                          const ImageView& image) {
  if (picture == nullptr || picture->kind() != NetworkKind::picture) {
    return no_picture();
  }
  const std::span<const Input> declared = picture->inputs();
  if (inputs.size() != declared.size()) {
    return make_error(ErrorCode::bad_call, "the picture has ", declared.size(), " inputs, not ",
                      inputs.size());
  }
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (!is_finite(inputs[i])) return declared[i].check(inputs[i]);
  }
  return image.check();
}

}  // namespace detail

/// `inputs` has a value for each of the picture's inputs; those of x and y are ignored.
inline Status render_reference(const Network& picture, std::span<const float> inputs,
                               const ImageView& image) {
  if (Status status = detail::check_frame(&picture, inputs, image); !status) return status;
  std::vector<float> xs(static_cast<std::size_t>(image.width));
  std::vector<float> ys(static_cast<std::size_t>(image.height));
  sample_coordinates(picture, xs, ys);
  const auto [x, y] = picture.spec().coordinate_inputs;
  const bool reversed = image.format == PixelFormat::bgra;
  std::vector<float> point(inputs.begin(), inputs.end());
  Cell cell(picture);
  for (int row = 0; row < image.height; ++row) {
    for (int column = 0; column < image.width; ++column) {
      point[x] = xs[static_cast<std::size_t>(column)];
      point[y] = ys[static_cast<std::size_t>(row)];
      const std::span<const float> colour = cell.run(point);
      std::uint8_t* pixel = image.at(column, row);
      for (std::size_t i = 0; i < 3; ++i) pixel[i] = to_byte(colour[reversed ? 2 - i : i]);
      if (image.format != PixelFormat::rgb) pixel[3] = 255;
    }
  }
  return {};
}

}  // namespace neuralengine
