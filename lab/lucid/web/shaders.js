// The shaders, which follow the rules in camera.hpp. A Gaussian's texels are its position and opacity, its scale,
// its rotation, its colour, and then its harmonics.

const SHADER_START = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
const float least_alpha = 1.0 / 255.0;
`;

const SPLAT_VERTEX = `${SHADER_START}
layout(location = 0) in uint index;
uniform sampler2D field;
uniform int terms;
uniform vec2 size;
uniform float focal, nearest;
uniform vec3 eye;
uniform mat3 rotation;
flat out vec2 centre;
flat out vec3 shape;
flat out vec4 paint;

vec4 texel(int part) {
  int at = int(index) * (4 + terms) + part, width = textureSize(field, 0).x;
  return texelFetch(field, ivec2(at % width, at / width), 0);
}

vec3 color_toward(vec3 way) {
  vec3 color = texel(3).rgb;
  if (terms == 0) return color;
  float x = way.x, y = way.y, z = way.z, around = x * x - y * y, polar = 5.0 * z * z - 1.0;
  float weights[15] = float[](
    -0.48860251 * y, 0.48860251 * z, -0.48860251 * x,
    1.09254843 * x * y, -1.09254843 * y * z, 0.31539157 * (3.0 * z * z - 1.0), -1.09254843 * x * z, 0.54627422 * around,
    -0.59004359 * y * (around + 2.0 * x * x), 2.89061144 * x * y * z, -0.45704580 * y * polar, 0.37317633 * z * (polar - 2.0),
    -0.45704580 * x * polar, 1.44530572 * z * around, -0.59004359 * x * (around - 2.0 * y * y));
  for (int term = 0; term < terms; ++term) color += weights[term] * texel(4 + term).rgb;
  return color;
}

// The parts of the Gaussian's three axes along a direction.
vec3 axes_along(vec3 way, vec4 turn, vec3 scale) {
  return scale * (way + 2.0 * cross(turn.xyz, cross(turn.xyz, way) - turn.w * way));
}

void main() {
  vec4 first = texel(0);
  vec3 seen = rotation * (first.xyz - eye);
  gl_Position = vec4(2, 2, 2, 1);
  if (seen.z <= nearest || first.w < least_alpha) return;
  vec2 widest = 1.3 * size / 2.0 / focal, slope = clamp(seen.xy / seen.z, -widest, widest);
  vec4 turn = normalize(texel(2));
  vec3 scale = texel(1).xyz * (focal / seen.z);
  vec3 u = axes_along(vec3(1, 0, -slope.x) * rotation, turn, scale), v = axes_along(vec3(0, 1, -slope.y) * rotation, turn, scale);
  vec2 variance = vec2(dot(u, u), dot(v, v)) + 0.3;
  // As in kernels.cpp, so that thin ones keep their digits.
  float lean = dot(u, v) / variance.y;
  vec3 rest = u - lean * v;
  float across = inversesqrt(dot(rest, rest) + 0.3 * (1.0 + lean * lean));
  shape = vec3(across, -across * lean, inversesqrt(variance.y));
  centre = size / 2.0 + focal * seen.xy / seen.z;
  paint = vec4(max(color_toward(normalize(first.xyz - eye)), 0.0), first.w);
  vec2 extent = sqrt(2.0 * log(first.w / least_alpha) * variance);
  vec2 corner = centre + extent * (2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0);
  gl_Position = vec4(clamp(ceil(corner - 0.5) / size, 0.0, 1.0) * 2.0 - 1.0, 0, 1);
}`;

const SPLAT_FRAGMENT = `${SHADER_START}
flat in vec2 centre;
flat in vec3 shape;
flat in vec4 paint;
out vec4 color;
void main() {
  vec2 offset = gl_FragCoord.xy - centre, deviations = vec2(dot(shape.xy, offset), shape.z * offset.y);
  float alpha = min(paint.a * exp(-0.5 * dot(deviations, deviations)), 0.99);
  color = alpha < least_alpha ? vec4(0) : vec4(paint.rgb, 1) * alpha;
}`;

const COPY_VERTEX = `${SHADER_START}
void main() { gl_Position = vec4(2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0, 0, 1); }`;

const COPY_FRAGMENT = `${SHADER_START}
uniform sampler2D sums;
out vec4 color;
void main() { color = vec4(texelFetch(sums, ivec2(gl_FragCoord.x, float(textureSize(sums, 0).y) - gl_FragCoord.y), 0).rgb, 1); }`;
