// Frames as PNG files.
#pragma once

#include <filesystem>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

/// Always 8-bit RGB, whatever the image's format.
Result<Bytes> encode_png(const ImageView& image);

/// A failure leaves any existing file whole.
[[nodiscard]] Status save_png(const ImageView& image, const std::filesystem::path& path);

}  // namespace neuralengine
