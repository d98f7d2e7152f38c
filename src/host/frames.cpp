// What draws a frame, the CPU or the GPU, and what it draws into.
#include "neuralengine/host/frames.hpp"

#include <cmath>

#include "neuralengine/host/output.hpp"
#include "neuralengine/kernels.hpp"

#ifdef NEURALENGINE_HAS_GL
#include "neuralengine/eval/float32.hpp"
#include "neuralengine/gl_renderer.hpp"
#endif

namespace neuralengine::host {
namespace {

#ifdef NEURALENGINE_HAS_GL

class GpuSource : public PictureSource {
 public:
  GpuSource(const Cartridge& cartridge, GlRenderer gpu)
      : PictureSource(cartridge), gpu_(std::move(gpu)) {}

 private:
  Status render(std::span<const float> inputs, const ImageView& image,
                bool /*is_redraw*/) override {
    return gpu_.render(inputs, image);
  }

  GlRenderer gpu_;
};

Result<Backend> gpu_backend(const Cartridge& cartridge) {
  Result<GlRenderer> gpu = GlRenderer::make(picture_as_played(cartridge));
  if (!gpu) return gpu.error();
  return Backend{gpu->device(), std::make_shared<GpuSource>(cartridge, *std::move(gpu))};
}

#else

Result<Backend> gpu_backend(const Cartridge& /*cartridge*/) {
  return missing_part("--backend gl", "EGL and OpenGL ES (libegl-dev, libgles-dev)");
}

#endif

}  // namespace

Result<Image> make_frame(const FrameSource& frames, const FrameOptions& options,
                         PixelFormat format) {
  const auto [width, height] = frames.logical_size();
  if (width == 0) return detail::no_picture();
  const Size size = options.size.value_or(Size{static_cast<std::int64_t>(std::ceil(width)),
                                               static_cast<std::int64_t>(std::ceil(height))});
  if (const Status status = check_image_size(size.width, size.height); !status)
    return status.error();
  return Image(static_cast<int>(size.width), static_cast<int>(size.height), format);
}

Result<Backend> make_backend(const Cartridge& cartridge, const FrameOptions& options) {
  if (cartridge.picture() == nullptr) return detail::no_picture();
  if (options.backend == "gl") return gpu_backend(cartridge);
  if (options.backend != "cpu")
    return make_error(ErrorCode::bad_call, "the back end is cpu or gl, not ",
                      strings::quote(options.backend));
  const RendererOptions cpu = {.kernel = best_kernel(), .threads = options.threads};
  return Backend{cpu.kernel.name, std::make_shared<PictureSource>(cartridge, cpu)};
}

}  // namespace neuralengine::host
