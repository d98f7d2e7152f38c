// Frames as PNG files.
#pragma once

#include <filesystem>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

/// For write_file: any PNG, told by its signature.
inline constexpr FileKind png_file = {
    "a PNG", [](std::string_view head) { return head.starts_with("\x89PNG"); }};

/// Always 8-bit RGB, whatever the image's format. Several threads may call it at once.
Result<Bytes> encode_png(const ImageView& image);

/// It replaces only a PNG, and a failure leaves that whole.
[[nodiscard]] Status save_png(const ImageView& image, const std::filesystem::path& path);

}  // namespace neuralengine
