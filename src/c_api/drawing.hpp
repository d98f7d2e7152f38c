// What renderers and worlds share: the kernel, the count of threads, and the caller's image.
#pragma once

#include "c_api/boundary.hpp"

#ifdef NEURALENGINE_HAS_KERNELS
#include "neuralengine/kernels.hpp"
#endif

namespace neuralengine::c_api {

inline Kernel fastest_kernel() {
#ifdef NEURALENGINE_HAS_KERNELS
  return best_kernel();
#else
  return header_kernel();
#endif
}

inline Status check_threads(std::uint32_t threads) {
  if (threads >= 1 && threads <= limits::threads) return {};
  return bad_call("there can be 1 to ", limits::threads, " threads, not ", threads);
}

/// The image's first frame, if its buffer holds one.
inline Result<ImageView> view_of(const ne_image& image) {
  if (image.format > NE_RGB) return bad_call("there is no pixel format ", image.format);
  ImageView view = {image.pixels, image.width, image.height, image.stride,
                    static_cast<PixelFormat>(image.format)};
  if (const Status status = view.check(); !status) return status.error();
  const std::int64_t last_row = std::abs(std::int64_t{view.row_step()}) * (view.height - 1);
  const auto needed = static_cast<std::uint64_t>(last_row + view.row_bytes());
  if (needed > image.size)
    return bad_call("the image takes ", needed, " bytes, and its buffer has ", image.size);
  if (view.stride < 0) view.pixels = static_cast<std::uint8_t*>(image.pixels) + last_row;
  return view;
}

}  // namespace neuralengine::c_api
