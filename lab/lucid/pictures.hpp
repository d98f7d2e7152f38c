// Reads users' pictures.
#pragma once

#include "grid.hpp"
#include "neuralengine/render/image.hpp"

namespace neuralengine::lucid {

inline constexpr std::size_t most_picture_pixels = 64'000'000;

/// A PNG or a JPEG, as RGB, and turned upright as a viewer shows it.
Result<Image> decode_picture(ByteView file);

/// The values of a PNG that is 16-bit grey.
Result<Grid<float>> decode_grey_png(ByteView file);

/// Exif's number, from 1 to 8, for how a JPEG is to be turned and mirrored. 1 leaves it as it is.
int orientation_of(ByteView jpeg);

}  // namespace neuralengine::lucid
