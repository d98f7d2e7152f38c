#include "neuralengine/gl_renderer.hpp"

#include <GLES3/gl3.h>

#include <algorithm>

#include "context.hpp"
#include "neuralengine/shader.hpp"

namespace neuralengine {
namespace {

// An image is drawn in tiles: every device allows this size, and no draw runs long enough to be
// taken for a hang.
constexpr int tile_side = 1024;

void attach(GLuint program, GLenum stage, std::string_view source) {
  const GLuint shader = glCreateShader(stage);
  const char* const text = source.data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
  const auto length = static_cast<GLint>(source.size());
  glShaderSource(shader, 1, &text, &length);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

void add_texture(GLenum unit, GLenum format, int width, int height) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glActiveTexture(unit);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void add_target() {
  GLuint color = 0;
  glGenRenderbuffers(1, &color);
  glBindRenderbuffer(GL_RENDERBUFFER, color);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, tile_side, tile_side);
  GLuint target = 0;
  glGenFramebuffers(1, &target);
  glBindFramebuffer(GL_FRAMEBUFFER, target);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
}

Status gl_status() {
  const GLenum error = glGetError();
  return error == GL_NO_ERROR
             ? Status()
             : make_error(ErrorCode::unsupported, "OpenGL failed with error ", error);
}

}  // namespace

class GlRenderer::Pipeline {
 public:
  Pipeline(Network picture, PictureShader shader)
      : picture_(std::move(picture)), shader_(std::move(shader)) {}

  Status open() {
    if (Status status = context_.open(); !status) return status;
    const detail::GlContext::Use use(context_);
    if (!use)
      return Error{"the OpenGL driver cannot draw without a window", ErrorCode::unsupported};
    device_ = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, PictureShader::vertex_source);
    attach(program, GL_FRAGMENT_SHADER, shader_.fragment_source());
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == 0) {
      std::array<char, 1024> log{};
      glGetProgramInfoLog(program, log.size(), nullptr, log.data());
      return make_error(ErrorCode::unsupported, device_, " refused the shader: ", log.data());
    }
    glUseProgram(program);
    glDisable(GL_DITHER);
    add_target();
    add_texture(GL_TEXTURE0, GL_R32F, tile_side, 2);
    values_ = glGetUniformLocation(program, "u_values");
    if (shader_.uses_texture()) {
      add_texture(GL_TEXTURE1, GL_RGBA32F, PictureShader::texture_width, value_rows());
      glUniform1i(values_, 1);
    }
    return gl_status();
  }

  Status render(std::span<const float> inputs, const ImageView& image) {
    if (Status status = detail::check_frame(&picture_, inputs, image); !status) return status;
    const detail::GlContext::Use use(context_);
    if (!use) return Error{"the OpenGL context is lost", ErrorCode::unsupported};
    const float* const values = shader_.uniforms(inputs).data();
    if (values == nullptr)
      return Error{"an input is not as the picture declares it; the CPU draws it",
                   ErrorCode::bad_value};
    if (shader_.uses_texture()) {
      glActiveTexture(GL_TEXTURE1);
      glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, PictureShader::texture_width, value_rows(), GL_RGBA,
                      GL_FLOAT, values);
    } else {
      glUniform4fv(values_, shader_.vector_count(), values);
    }
    xs_.resize(static_cast<std::size_t>(image.width));
    ys_.resize(static_cast<std::size_t>(image.height));
    sample_coordinates(picture_, xs_, ys_);
    for (int top = 0; top < image.height; top += tile_side) {
      for (int left = 0; left < image.width; left += tile_side) draw_tile(image, left, top);
    }
    return gl_status();
  }

  [[nodiscard]] const std::string& device() const { return device_; }

 private:
  [[nodiscard]] int value_rows() const {
    return shader_.vector_count() / PictureShader::texture_width;
  }

  void draw_tile(const ImageView& image, int left, int top) {
    const int width = std::min(tile_side, image.width - left);
    const int height = std::min(tile_side, image.height - top);
    glActiveTexture(GL_TEXTURE0);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, 1, GL_RED, GL_FLOAT, xs_.data() + left);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 1, height, 1, GL_RED, GL_FLOAT, ys_.data() + top);
    glViewport(0, 0, width, height);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, tile_.data());
    const std::uint8_t* read = tile_.data();
    for (int row = top; row < top + height; ++row) {
      for (int column = left; column < left + width; ++column, read += 4) {
        std::uint8_t* const pixel = image.at(column, row);
        std::copy_n(read, bytes_per_pixel(image.format), pixel);
        if (image.format == PixelFormat::bgra) std::swap(pixel[0], pixel[2]);
      }
    }
  }

  Network picture_;
  PictureShader shader_;
  detail::GlContext context_;
  std::string device_;
  GLint values_ = -1;
  std::vector<float> xs_;
  std::vector<float> ys_;
  Bytes tile_ = Bytes(std::size_t{4} * tile_side * tile_side);
};

Result<GlRenderer> GlRenderer::make(const Network& picture) {
  Result<PictureShader> shader = PictureShader::make(picture);
  if (!shader) return shader.error();
  auto pipeline = std::make_unique<Pipeline>(picture, *std::move(shader));
  if (const Status status = pipeline->open(); !status) return status.error();
  return GlRenderer(std::move(pipeline));
}

GlRenderer::GlRenderer(std::unique_ptr<Pipeline> pipeline) : pipeline_(std::move(pipeline)) {}
GlRenderer::GlRenderer(GlRenderer&&) noexcept = default;
GlRenderer& GlRenderer::operator=(GlRenderer&&) noexcept = default;
GlRenderer::~GlRenderer() = default;

Status GlRenderer::render(std::span<const float> inputs, const ImageView& image) {
  return pipeline_->render(inputs, image);
}

const std::string& GlRenderer::device() const { return pipeline_->device(); }

}  // namespace neuralengine
