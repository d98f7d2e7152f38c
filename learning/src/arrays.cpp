// All that uses xtensor, which is slow to compile: a dataset's statistics, and .npy files.
#include <climits>
#include <sstream>

// The newer layout first, since an older copy may be among the system's headers too.
#if __has_include(<xtensor/io/xnpy.hpp>)
#include <xtensor/core/xmath.hpp>
#include <xtensor/io/xnpy.hpp>
#else
#include <xtensor/xmath.hpp>
#include <xtensor/xnpy.hpp>
#endif

#include "neuralengine/learning/dataset.hpp"
#include "neuralengine/learning/npy.hpp"
#include "neuralengine/model/file.hpp"

namespace neuralengine::learning {
namespace {

auto as_array(const Matrix& matrix) {
  const std::array<std::size_t, 2> shape = {static_cast<std::size_t>(matrix.rows()),
                                            static_cast<std::size_t>(matrix.columns())};
  return xt::adapt(matrix.values().data(), matrix.size(), xt::no_ownership(), shape);
}

/// xtensor's own reader believes a header, and leaves what a short file lacks unwritten.
struct NpyFile {
  explicit NpyFile(ByteView file) {
    std::istringstream stream{
        std::string(as_text(file.first(std::min<std::size_t>(file.size(), 65'546))))};
    stream.exceptions(std::ios::failbit);
    unsigned char major = 0;
    unsigned char minor = 0;
    xt::detail::read_magic(stream, &major, &minor);
    if (major != 1) throw std::runtime_error("only version 1 is read");
    const std::string header = xt::detail::read_header_1_0(stream);
    if (header.size() < 3) throw std::runtime_error("its header is empty");
    xt::detail::parse_header(header, type, &by_columns, shape);
    data = file.subspan(static_cast<std::size_t>(stream.tellg()));
  }

  template <class Number>
  [[nodiscard]] Result<Matrix> read() const {
    double count = 1;
    for (const std::size_t length : shape) count *= static_cast<double>(length);
    if (count == 0) return Error{"the array is empty"};
    if (count * sizeof(Number) != static_cast<double>(data.size()))
      return make_error("its shape has ", count, " values, but it holds ", data.size(), " bytes");
    std::vector<Number> numbers(data.size() / sizeof(Number));
    std::memcpy(numbers.data(), data.data(), data.size());
    const int columns = shape.size() < 2 ? 1 : static_cast<int>(shape.back());
    Matrix matrix(static_cast<int>(numbers.size()) / columns, columns);
    const auto array = xt::adapt<xt::layout_type::dynamic>(
        numbers, shape, by_columns ? xt::layout_type::column_major : xt::layout_type::row_major);
    std::copy(array.begin(), array.end(), matrix.values().begin());
    return matrix;
  }

  std::string type;
  bool by_columns = false;
  std::vector<std::size_t> shape;
  ByteView data;
};

}  // namespace

Result<Matrix> decode_npy(ByteView bytes) try {
  if (!as_text(bytes).starts_with("\x93NUMPY")) return Error{"not a .npy file"};
  const NpyFile file(bytes);
  if (file.type == "<f4") return file.read<float>();
  if (file.type == "<f8") return file.read<double>();
  if (file.type == "|u1") return file.read<std::uint8_t>();
  if (file.type == "<u2") return file.read<std::uint16_t>();
  if (file.type == "<i4") return file.read<std::int32_t>();
  if (file.type == "<i8") return file.read<std::int64_t>();
  return make_error("its type ", strings::quote(file.type),
                    " is not little-endian float32, float64, uint8, uint16, int32 or int64");
} catch (const std::ios::failure&) {
  return Error{"not a .npy file: it ends within the header"};
} catch (const std::exception& error) {
  return make_error("not a .npy file that can be read: ", error.what());
}

Scaling Scaling::of(const Matrix& samples) {
  if (samples.size() == 0) throw Refusal("there are no samples to take a scaling from");
  samples.require_finite("the samples");
  const auto all = as_array(samples);
  const xt::xtensor<double, 1> means = xt::mean<double>(all, {0});
  const xt::xtensor<double, 1> spreads = xt::sqrt(xt::mean<double>(xt::square(all - means), {0}));
  Scaling scaling(samples.columns());
  for (std::size_t i = 0; i < means.size(); ++i) {
    scaling.mean.edit()[i] = static_cast<float>(means[i]);
    const bool changes = spreads[i] > 1e-7 * std::abs(means[i]) + 1e-30;
    scaling.deviation.edit()[i] = changes ? static_cast<float>(spreads[i]) : 1;
  }
  return scaling;
}

Result<Matrix> load_npy(const std::filesystem::path& path) { return decode_file(path, decode_npy); }

Status save_npy(const Matrix& matrix, const std::filesystem::path& path) {
  const std::string file = xt::dump_npy(as_array(matrix));
  if (file.size() <= matrix.values().size_bytes())
    return Error{"not enough memory to write the array", ErrorCode::out_of_memory}.in_file(
        path.string());
  if (file.size() > limits::file_bytes)
    return detail::too_large(file.size()).in_file(path.string());
  return write_file(path, as_bytes(file), npy_file);
}

}  // namespace neuralengine::learning
