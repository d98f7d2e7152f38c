#include "stored_tensor.hpp"

#include <charconv>
#include <cstring>
#include <fstream>

#include "obstacle.hpp"

namespace neuralengine::detail::importing {

using Stored = onnx::TensorProto;

std::string TensorReader::external_bytes(const Stored& stored, std::size_t size) {
  std::filesystem::path location;
  std::uintmax_t offset = 0;
  for (const onnx::StringStringEntryProto& entry : stored.external_data()) {
    const std::string& value = entry.value();
    if (entry.key() == "location") location = std::filesystem::path(value).lexically_normal();
    if (entry.key() == "offset" &&
        std::from_chars(value.data(), value.data() + value.size(), offset).ec != std::errc())
      throw make_error("its data is at ", quote(value), ", which is not an offset");
  }
  if (location.empty() || location.has_root_path() || *location.begin() == "..") {
    throw make_error("its data is in ", quote(location.string()),
                     ", which is not beside the model");
  }
  const std::filesystem::path path = directory_ / location;
  std::error_code problem;
  const std::uintmax_t length = std::filesystem::file_size(path, problem);
  if (problem) throw file_error(path, "read", problem.value());
  if (offset > length || size > length - offset) throw make_error(path.string(), " is cut short");
  if (files_read_.insert(location).second)
    algebra_.budget().allow_for_file(std::min<std::uintmax_t>(length, limits::file_bytes));
  std::ifstream file(path, std::ios::binary);
  std::string bytes(size, '\0');
  if (!file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes)))
    throw file_error(path, "read", errno);
  return bytes;
}

/// From the typed field, the raw bytes or another file: whichever the tensor uses.
template <class Number, class Field>
Tensor TensorReader::read_numbers(const Stored& stored, const Field& field) {
  const Shape shape(stored.dims().begin(), stored.dims().end());
  const std::size_t count = element_count(shape);
  const bool is_external = stored.data_location() == Stored::EXTERNAL;
  const bool is_raw = is_external || stored.has_raw_data();
  const std::string external = is_external ? external_bytes(stored, count * sizeof(Number)) : "";
  const std::string& bytes = is_external ? external : stored.raw_data();
  const std::size_t found = is_raw ? bytes.size() / sizeof(Number) : field.size();
  if (found != count)
    throw make_error("it has ", found, " numbers for the shape ", shape_text(shape));
  return algebra_.tabulate(shape, static_cast<Type>(stored.data_type()), [&](std::size_t i) {
    if (!is_raw) return Affine{static_cast<double>(field[static_cast<int>(i)])};
    Number number = 0;
    std::memcpy(&number, bytes.data() + i * sizeof(Number), sizeof(Number));
    return Affine{static_cast<double>(number)};
  });
}

Tensor TensorReader::read(const Stored& stored) {
  switch (stored.data_type()) {
    case Stored::FLOAT:
      return read_numbers<float>(stored, stored.float_data());
    case Stored::DOUBLE:
      return read_numbers<double>(stored, stored.double_data());
    case Stored::BOOL:
    case Stored::UINT8:
      return read_numbers<std::uint8_t>(stored, stored.int32_data());
    case Stored::INT8:
      return read_numbers<std::int8_t>(stored, stored.int32_data());
    case Stored::INT16:
      return read_numbers<std::int16_t>(stored, stored.int32_data());
    case Stored::INT32:
      return read_numbers<std::int32_t>(stored, stored.int32_data());
    case Stored::INT64:
      return read_numbers<std::int64_t>(stored, stored.int64_data());
    case Stored::STRING: {
      // A classifier's labels, which only its ending reads.
      Tensor labels =
          algebra_.filled({stored.dims().begin(), stored.dims().end()}, Stored::STRING, 0);
      labels.obstacle = std::make_shared<Obstacle>(
          Obstacle{make_error("tensor ", quote(stored.name()), ": it holds text, not numbers")});
      return labels;
    }
    default:
      throw make_error("it holds ", type_name(stored.data_type()), "; save the model in float32");
  }
}

}  // namespace neuralengine::detail::importing
