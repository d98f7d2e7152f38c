// Draws a picture on the GPU, with no window: OpenGL ES 3 through EGL.
// It has a context of its own, and puts back whichever was current.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

/// A picture's compiled shader, with the context that runs it. It is for one thread at a time.
class GlRenderer {
 public:
  /// Compiles the shader, which can take seconds.
  static Result<GlRenderer> make(const Network& picture);

  ///@{
  /// Takes over the other's context. The other must not be used again.
  GlRenderer(GlRenderer&&) noexcept;
  GlRenderer& operator=(GlRenderer&&) noexcept;
  ///@}
  ~GlRenderer();

  /// As Renderer::render.
  Status render(std::span<const float> inputs, const ImageView& image);

  /// The driver's name for what draws.
  [[nodiscard]] const std::string& device() const;

 private:
  class Pipeline;
  explicit GlRenderer(std::unique_ptr<Pipeline> pipeline);

  std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace neuralengine
