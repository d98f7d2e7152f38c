// Matrices in NumPy's .npy files.
#pragma once

#include <filesystem>

#include "neuralengine/learning/matrix.hpp"
#include "neuralengine/model/file.hpp"

namespace neuralengine::learning {

/// Recognises a .npy file by its first bytes.
inline constexpr FileKind npy_file = {
    "a .npy file", [](std::string_view head) { return head.starts_with("\x93NUMPY"); }};

/// From float16, float32, float64, uint8, uint16, int32 or int64. The last axis gives the columns,
/// and the others together the rows; an array with one axis is a column.
Result<Matrix> load_npy(const std::filesystem::path& path);

/// What a .npy file holds.
struct NpyArray {
  Matrix matrix;                   ///< The values, as load_npy gives them.
  std::vector<std::size_t> shape;  ///< The length of each axis.
};

/// Reads a .npy file's bytes.
Result<NpyArray> decode_npy(ByteView bytes);

/// As float32. It replaces only a .npy file, and a failure leaves that whole.
[[nodiscard]] Status save_npy(const Matrix& matrix, const std::filesystem::path& path);

}  // namespace neuralengine::learning
