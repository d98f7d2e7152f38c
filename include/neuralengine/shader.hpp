// A picture as a GLSL ES 3.00 shader, for a host's own OpenGL or WebGL2 code. See docs/shipping.md.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

/// The sources of a picture's shaders, and the data that they read. It makes no OpenGL call itself.
class PictureShader {
 public:
  /// Past this many weights a pixel, drivers take minutes to compile, and `make` refuses.
  static constexpr std::size_t most_weights = 50'000;
  /// The width in texels of `u_values`, when it is a texture.
  static constexpr int texture_width = 256;

  /// One triangle over the viewport: draw 3 vertices, with no attributes.
  static constexpr std::string_view vertex_source =
      "#version 300 es\n"
      "void main() {\n"
      "  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, "
      "1.0);\n"
      "}\n";

  /// It also refuses a picture whose float32_fit is unknown.
  static Result<PictureShader> make(const Network& picture);

  /// The fragment shader. Set its `u_values` from uniforms(), its `u_samples` from samples(), and
  /// its `u_origin` to the viewport's lower left corner.
  [[nodiscard]] const std::string& fragment_source() const { return source_; }

  /// Whether `u_values` is an RGBA32F texture, since the guaranteed uniform vectors are too few.
  [[nodiscard]] bool uses_texture() const;
  /// How many vec4 `u_values` holds: whole rows, if it is a texture.
  [[nodiscard]] int vector_count() const { return static_cast<int>(values_.size() / 4); }

  /// The contents of `u_values` for Engine::view(), or nothing if that has the wrong length or a
  /// value that the picture does not declare. Valid until the next call. It allocates nothing.
  std::span<const float> uniforms(std::span<const float> inputs);

  /// The contents of `u_samples` for a viewport: an R32F texture, two rows high and as wide as the
  /// viewport's longer side.
  [[nodiscard]] Result<std::vector<float>> samples(int width, int height) const;

 private:
  PictureShader(Network picture, Network per_frame);

  Network picture_;
  Cell per_frame_;
  std::vector<float> values_;
  std::string source_;
};

}  // namespace neuralengine
