#include "host/npy.hpp"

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
Result<std::string> dump([[maybe_unused]] std::span<const Number> values,
                         [[maybe_unused]] const std::vector<std::size_t>& shape) {
#ifdef NEURALENGINE_HAS_XTENSOR
  std::string file =
      xt::dump_npy(xt::adapt(values.data(), values.size(), xt::no_ownership(), shape));
  if (file.size() <= values.size_bytes())
    return Error{"not enough memory to write the array", ErrorCode::out_of_memory};
  return file;
#else
  return missing_part(".npy files", "xtensor (libxtensor-dev)");
#endif
}

}  // namespace

Result<std::string> to_npy(std::span<const float> values, const std::vector<std::size_t>& shape) {
  return dump(values, shape);
}
Result<std::string> to_npy(ByteView values, const std::vector<std::size_t>& shape) {
  return dump(values, shape);
}

}  // namespace neuralengine::host
