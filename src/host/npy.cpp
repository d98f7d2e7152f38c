#include "host/npy.hpp"

#include <sstream>

#include "neuralengine/host/output.hpp"

#ifdef NEURALENGINE_HAS_XTENSOR
#if __has_include(<xtensor/io/xnpy.hpp>)
#include <xtensor/io/xnpy.hpp>
#else
#include <xtensor/xnpy.hpp>
#endif
#endif

namespace neuralengine::host {
namespace {

template <class Number>
Status dump([[maybe_unused]] const ShardArray& array, [[maybe_unused]] std::string& file) {
#ifdef NEURALENGINE_HAS_XTENSOR
  constexpr std::size_t header_room = 256;
  const std::span values(reinterpret_cast<const Number*>(array.bytes.data()),
                         array.bytes.size() / sizeof(Number));
  file.clear();
  file.reserve(header_room + values.size_bytes());
  // xt::dump_npy has a stream of its own, whose growth takes longer than the play.
  std::ostringstream stream(std::move(file));
  xt::detail::dump_npy_stream(
      stream, xt::adapt(values.data(), values.size(), xt::no_ownership(), array.shape));
  file = std::move(stream).str();
  if (file.size() <= values.size_bytes())
    return Error{"not enough memory to write the array", ErrorCode::out_of_memory};
  return {};
#else
  return missing_part(".npy files", "xtensor (libxtensor-dev)");
#endif
}

}  // namespace

Status to_npy(const ShardArray& array, std::string& file) {
  switch (array.type) {
    case NumberType::float32:
      return dump<float>(array, file);
    case NumberType::int32:
      return dump<std::int32_t>(array, file);
    case NumberType::boolean:
      return dump<bool>(array, file);
    default:
      return dump<std::uint8_t>(array, file);
  }
}

}  // namespace neuralengine::host
