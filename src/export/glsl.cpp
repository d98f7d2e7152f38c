// A cartridge's picture as a file of GLSL.
#include "neuralengine/eval/float32.hpp"
#include "neuralengine/export.hpp"
#include "neuralengine/shader.hpp"

namespace neuralengine {

Result<std::string> to_glsl(const Cartridge& cartridge) {
  if (cartridge.picture() == nullptr) return detail::no_picture();
  const Result<PictureShader> shader = PictureShader::make(picture_as_played(cartridge));
  return shader ? Result<std::string>(shader->fragment_source()) : shader.error();
}

}  // namespace neuralengine
