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
Status dump([[maybe_unused]] std::span<const Number> values,
            [[maybe_unused]] const std::vector<std::size_t>& shape,
            [[maybe_unused]] std::string& file) {
#ifdef NEURALENGINE_HAS_XTENSOR
  constexpr std::size_t header_room = 256;
  file.clear();
  file.reserve(header_room + values.size_bytes());
  // xt::dump_npy has a stream of its own, whose growth takes longer than the play.
  std::ostringstream stream(std::move(file));
  xt::detail::dump_npy_stream(stream,
                              xt::adapt(values.data(), values.size(), xt::no_ownership(), shape));
  file = std::move(stream).str();
  if (file.size() <= values.size_bytes())
    return Error{"not enough memory to write the array", ErrorCode::out_of_memory};
  return {};
#else
  return missing_part(".npy files", "xtensor (libxtensor-dev)");
#endif
}

}  // namespace

Status to_npy(std::span<const float> values, const std::vector<std::size_t>& shape,
              std::string& file) {
  return dump(values, shape, file);
}
Status to_npy(ByteView values, const std::vector<std::size_t>& shape, std::string& file) {
  return dump(values, shape, file);
}

}  // namespace neuralengine::host
