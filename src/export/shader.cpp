#include "neuralengine/shader.hpp"

#include <algorithm>

#include "export/source_text.hpp"
#include "neuralengine/eval/float32.hpp"
#include "neuralengine/eval/picture_split.hpp"
#include "neuralengine/templates.hpp"

namespace neuralengine {
namespace {

using strings::concat;

// Of the 224 vectors that OpenGL ES 3 guarantees, some drivers spend a few on their own needs.
constexpr int most_uniform_vectors = 208;

constexpr std::string_view shader_outline = R"(#version 300 es
// A picture network, written by Neural Engine. Draw it with dithering and blending off.
precision highp float;
precision highp int;
precision highp sampler2D;

uniform sampler2D u_samples;  // R32F: x for each column in row 0, and y for each row in row 1
uniform ivec2 u_origin;       // the lower left corner of the viewport
{{values}}
out vec4 color;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy) - u_origin;
  float x = texelFetch(u_samples, ivec2(pixel.x, 0), 0).r;
  float y = texelFetch(u_samples, ivec2(pixel.y, 1), 0).r;
  float s;
{{body}}  // The quarter gives the same byte whether the driver rounds or truncates.
  color = vec4((floor(clamp(vec3(r, g, b), 0.0, 255.0) + 0.5) + 0.25) / 255.0, 1.0);
}
)";

std::string body_of(const Network& per_pixel, bool uses_texture) {
  const std::size_t inputs = per_pixel.inputs().size();
  const auto name_of = [&](std::uint32_t value) -> std::string {
    if (value < 2) return value == 0 ? "x" : "y";
    if (value >= inputs) return concat("n", value - inputs);
    constexpr int width = PictureShader::texture_width;
    const std::uint32_t vector = (value - 2) / 4;
    const std::string_view part = std::string_view("xyzw").substr((value - 2) % 4, 1);
    return uses_texture ? concat("texelFetch(u_values, ivec2(", vector % width, ", ",
                                 vector / width, "), 0).", part)
                        : concat("u_values[", vector, "].", part);
  };
  std::string body;
  for (std::size_t i = 0; i < per_pixel.neurons().size(); ++i) {
    body += concat("  ", detail::sum_statements(per_pixel.neurons()[i], name_of), " float n", i,
                   " = max(s, 0.0);\n");
  }
  for (std::size_t i = 0; i < detail::channels; ++i) {
    body += concat("  ", detail::sum_statements(per_pixel.outputs()[i], name_of), " float ",
                   per_pixel.output_names()[i], " = s;\n");
  }
  return body;
}

}  // namespace

PictureShader::PictureShader(Network picture, Network per_frame)
    : picture_(std::move(picture)), per_frame_(std::move(per_frame)) {
  const std::size_t count = std::max<std::size_t>(per_frame_.network().outputs().size(), 1);
  const std::size_t unit = count > std::size_t{4} * most_uniform_vectors ? 4 * texture_width : 4;
  values_.resize((count + unit - 1) / unit * unit);
}

Result<PictureShader> PictureShader::make(const Network& picture) {
  if (picture.kind() != NetworkKind::picture) return detail::no_picture();
  const auto split = detail::derived<detail::PictureSplit>(picture);
  if (const std::size_t weights = split->per_pixel.weight_count(); weights > most_weights) {
    return make_error(ErrorCode::over_limit, "its picture has ", weights,
                      " weights a pixel, over the limit of ", most_weights,
                      " for a shader; the CPU draws it");
  }
  if (float32_fit(picture) == Float32Fit::unknown) {
    return Error{
        "nothing shows that its picture's sums fit float32, which is all that a shader has; the "
        "CPU draws it",
        ErrorCode::unsupported};
  }
  PictureShader shader(picture, split->per_frame);
  const std::string values =
      shader.uses_texture() ? concat("uniform sampler2D u_values;   // RGBA32F, ", texture_width,
                                     " x ", shader.vector_count() / texture_width)
                            : concat("uniform vec4 u_values[", shader.vector_count(),
                                     "];  // computed from the state, once a frame");
  shader.source_ = strings::fill_template(
      shader_outline,
      {{"values", values},
       {"body", body_of(detail::in_order_of_use(split->per_pixel), shader.uses_texture())}});
  return shader;
}

bool PictureShader::uses_texture() const { return vector_count() > most_uniform_vectors; }

std::span<const float> PictureShader::uniforms(std::span<const float> inputs) {
  if (inputs.size() != picture_.inputs().size()) return {};
  const auto [x, y] = picture_.spec().coordinate_inputs;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (i != x && i != y && !picture_.inputs()[i].allows(inputs[i])) return {};
  }
  std::ranges::copy(per_frame_.run(inputs), values_.begin());
  return values_;
}

Result<std::vector<float>> PictureShader::samples(int width, int height) const {
  if (const Status status = check_image_size(width, height); !status) return status.error();
  const auto side = static_cast<std::size_t>(std::max(width, height));
  std::vector<float> samples(2 * side);
  const std::span<float> ys = std::span(samples).subspan(side, static_cast<std::size_t>(height));
  sample_coordinates(picture_, std::span(samples).first(static_cast<std::size_t>(width)), ys);
  std::ranges::reverse(ys);  // OpenGL counts rows from the bottom.
  return samples;
}

}  // namespace neuralengine
