// All that uses xtensor, which is slow to compile: a dataset's statistics, and .npy files.
#include <bit>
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
#include <xtl/xhalf_float.hpp>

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
  [[nodiscard]] Result<NpyArray> read() const {
    double count = 1;
    for (const std::size_t length : shape) count *= static_cast<double>(length);
    if (count == 0) return Error{"the array is empty"};
    if (count * sizeof(Number) != static_cast<double>(data.size()))
      return make_error("it is cut short or damaged: its shape has ", count,
                        " values, but it holds ", data.size(), " bytes");
    std::vector<float> numbers(data.size() / sizeof(Number));
    const bool is_big_endian = type.starts_with('>');
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      std::array<std::uint8_t, sizeof(Number)> bytes{};
      std::ranges::copy(data.subspan(i * bytes.size(), bytes.size()), bytes.begin());
      if (is_big_endian) std::ranges::reverse(bytes);
      numbers[i] = static_cast<float>(std::bit_cast<Number>(bytes));
    }
    const int columns = shape.size() < 2 ? 1 : static_cast<int>(shape.back());
    Matrix matrix(static_cast<int>(numbers.size()) / columns, columns);
    const auto array = xt::adapt<xt::layout_type::dynamic>(
        numbers, shape, by_columns ? xt::layout_type::column_major : xt::layout_type::row_major);
    std::copy_n(array.begin(), numbers.size(), matrix.values().begin());
    return NpyArray{std::move(matrix), shape};
  }

  std::string type;
  bool by_columns = false;
  std::vector<std::size_t> shape;
  ByteView data;
};

}  // namespace

Result<NpyArray> decode_npy(ByteView bytes) try {
  if (!as_text(bytes).starts_with("\x93NUMPY")) return Error{"not a .npy file"};
  const NpyFile file(bytes);
  const auto is = [&](std::string_view number) {
    return file.type.size() == 3 && file.type.ends_with(number);
  };
  if (is("f2")) return file.read<xtl::half_float>();
  if (is("f4")) return file.read<float>();
  if (is("f8")) return file.read<double>();
  if (is("u1")) return file.read<std::uint8_t>();
  if (is("u2")) return file.read<std::uint16_t>();
  if (is("i4")) return file.read<std::int32_t>();
  if (is("i8")) return file.read<std::int64_t>();
  return make_error("its type ", strings::quote(file.type),
                    " cannot be read; convert the array with astype(\"float32\")");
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

Result<Matrix> load_npy(const std::filesystem::path& path) {
  Result<NpyArray> array = decode_file(path, decode_npy);
  if (!array) return array.error();
  return std::move(array->matrix);
}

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
