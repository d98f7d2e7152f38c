// What draws a frame: the CPU or the GPU.
#include <cmath>

#include "commands.hpp"
#include "neuralengine/kernels.hpp"

#ifdef NEURALENGINE_HAS_GL
#include "neuralengine/eval/float32.hpp"
#include "neuralengine/gl_renderer.hpp"
#endif

namespace neuralengine::tools {

Result<Image> make_frame(const Cartridge& cartridge, const FrameOptions& options,
                         PixelFormat format) {
  if (cartridge.picture() == nullptr) return Error{"it has no picture"};
  const auto [width, height] = cartridge.picture()->spec().logical_size;
  const Size size = options.size.value_or(Size{static_cast<std::int64_t>(std::ceil(width)),
                                               static_cast<std::int64_t>(std::ceil(height))});
  if (const Status status = check_image_size(size.width, size.height); !status)
    return status.error();
  return Image(static_cast<int>(size.width), static_cast<int>(size.height), format);
}

Result<Backend> make_backend(const Cartridge& cartridge, const FrameOptions& options) {
  if (options.backend == "cpu") {
    const Kernel kernel = best_kernel();
    auto renderer = std::make_shared<Renderer>(
        cartridge, RendererOptions{.kernel = kernel, .threads = options.threads});
    return Backend{kernel.name, std::bind_front(&Renderer::render, renderer)};
  }
#ifdef NEURALENGINE_HAS_GL
  Result<GlRenderer> made = GlRenderer::make(picture_as_played(cartridge));
  if (!made) return made.error();
  auto renderer = std::make_shared<GlRenderer>(*std::move(made));
  return Backend{renderer->device(), std::bind_front(&GlRenderer::render, renderer)};
#else
  return missing_part("--backend gl", "EGL and OpenGL ES (libegl-dev, libgles-dev)");
#endif
}

}  // namespace neuralengine::tools
