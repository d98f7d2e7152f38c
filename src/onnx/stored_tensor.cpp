#include "stored_tensor.hpp"

#include <algorithm>
#include <charconv>
#include <fstream>

namespace neuralengine::detail {
namespace {

using Stored = onnx::TensorProto;

std::string external_bytes(const Stored& stored, const std::filesystem::path& directory,
                           std::size_t size) {
  std::filesystem::path location;
  std::streamoff offset = 0;
  for (const onnx::StringStringEntryProto& entry : stored.external_data()) {
    const std::string& value = entry.value();
    if (entry.key() == "location") location = std::filesystem::path(value).lexically_normal();
    if (entry.key() == "offset") std::from_chars(value.data(), value.data() + value.size(), offset);
  }
  if (location.empty() || location.has_root_path() || *location.begin() == "..") {
    throw fail("its data is in ", quote(location.string()), ", which is not beside the model");
  }
  std::ifstream file(directory / location, std::ios::binary);
  if (!file) throw file_error(directory / location, "read", errno);
  std::string bytes(size, '\0');
  if (!file.seekg(offset).read(bytes.data(), std::ssize(bytes)))
    throw fail((directory / location).string(), " is cut short");
  return bytes;
}

/// From the typed field, the raw bytes or another file: whichever the tensor uses.
template <class Number, class Field>
std::vector<double> numbers_of(const Stored& stored, const Field& field, std::size_t count,
                               const std::filesystem::path& directory) {
  const bool is_external = stored.data_location() == Stored::EXTERNAL;
  if (!is_external && !stored.has_raw_data()) return {field.begin(), field.end()};
  const std::string bytes =
      is_external ? external_bytes(stored, directory, count * sizeof(Number)) : stored.raw_data();
  std::vector<Number> numbers(bytes.size() / sizeof(Number));
  std::copy_n(bytes.data(), numbers.size() * sizeof(Number),
              reinterpret_cast<char*>(numbers.data()));
  return {numbers.begin(), numbers.end()};
}

}  // namespace

std::string type_name(std::int64_t data_type) {
  const bool known = data_type >= 0 && data_type <= Stored::DataType_MAX;
  return known ? Stored::DataType_Name(static_cast<Stored::DataType>(data_type))
               : concat("type ", data_type);
}

Tensor read_tensor(const Stored& stored, const std::filesystem::path& directory) {
  Tensor tensor = {{stored.dims().begin(), stored.dims().end()}, {}, {}};
  const std::size_t count = element_count(tensor.shape);
  switch (stored.data_type()) {
    case Stored::FLOAT:
      tensor.biases = numbers_of<float>(stored, stored.float_data(), count, directory);
      break;
    case Stored::DOUBLE:
      tensor.biases = numbers_of<double>(stored, stored.double_data(), count, directory);
      break;
    case Stored::INT32:
      tensor.biases = numbers_of<std::int32_t>(stored, stored.int32_data(), count, directory);
      break;
    case Stored::INT64:
      tensor.biases = numbers_of<std::int64_t>(stored, stored.int64_data(), count, directory);
      break;
    default:
      throw fail("it holds ", type_name(stored.data_type()), "; save the model in float32");
  }
  if (tensor.biases.size() != count)
    throw fail("it has ", tensor.biases.size(), " numbers for the shape ",
               shape_text(tensor.shape));
  if (!std::ranges::all_of(tensor.biases, [](double value) { return is_finite(value); }))
    throw Error{"it holds a number that is not finite"};
  return tensor;
}

}  // namespace neuralengine::detail
