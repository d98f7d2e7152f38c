#include "straight_line.hpp"

#include <dlfcn.h>

#include <cstdlib>

#include "export/source_text.hpp"

namespace neuralengine::bench {
namespace {

using strings::concat;
using Place = std::function<std::string(std::size_t index)>;

/// In terms of the type `real`, the macro RELU and the constant `zero`.
std::string statements_of(const Network& rules, const Place& input, const Place& output) {
  const auto name_of = [](std::uint32_t value) { return concat("v", value); };
  // A lone number cannot be assigned to a vector.
  const auto sum_of = [&](Sum sum) {
    return sum.weights.empty() ? concat("s = zero + ", detail::float_literal(sum.bias), ";")
                               : detail::sum_statements(sum, name_of);
  };
  std::string source = "real s;\n";
  for (std::size_t i = 0; i < rules.value_count(); ++i) {
    source += i < rules.inputs().size()
                  ? concat("const real v", i, " = ", input(i), ";\n")
                  : concat(sum_of(rules.sum_of(i)), " const real v", i, " = RELU(s);\n");
  }
  for (std::size_t i = 0; i < rules.outputs().size(); ++i)
    source += concat(sum_of(rules.outputs()[i]), " ", output(i), " = s;\n");
  return source;
}

// Kept between runs, since a long function takes the compiler a while.
void* compiled_step(const std::string& source, const char* options) {
  const std::string stem =
      concat(NEURALENGINE_BENCH_DIRECTORY "/straight-", hash_bytes(as_bytes(source)));
  const std::string command = concat("'" NEURALENGINE_COMPILER "' -x c -O2 -shared -fPIC ", options,
                                     " -o '", stem, ".so' '", stem, ".c'");
  if (!std::filesystem::exists(stem + ".so") &&
      (!write_file(stem + ".c", as_bytes(source)) || std::system(command.c_str()) != 0))
    std::abort();
  void* const library = dlopen((stem + ".so").c_str(), RTLD_NOW);
  if (library == nullptr) std::abort();
  return dlsym(library, "step");
}

}  // namespace

StraightLine compile_straight_line(const Cartridge& game) {
  const std::size_t states = game.states().size();
  const auto input = [states](std::size_t i) {
    return i < states ? concat("state[", i, "]") : concat("controls[", i - states, "]");
  };
  const std::string source = concat(
      R"(
typedef float real;
static const real zero = 0;
#define RELU(s) (s > 0 ? s : 0)
void step(float *restrict state, const float *restrict controls) {
)",
      statements_of(game.rules(), input, [](std::size_t i) { return concat("state[", i, "]"); }),
      "}\n");
  return reinterpret_cast<StraightLine>(compiled_step(source, ""));
}

StraightLineSimd compile_straight_line_simd(const Cartridge& game) {
  const auto column = [](std::size_t i) {
    return concat("*(real *)(columns + ", i, " * stride + world)");
  };
  const auto output = [&](std::size_t i) {
    return column(i < game.states().size() ? i : i + game.controls().size());
  };
  const std::string source = concat(R"(
#include <stddef.h>
#if defined(__AVX512F__)
#include <immintrin.h>
typedef __m512 real;
#define RELU(s) _mm512_max_ps(s, zero)
#elif defined(__AVX__)
#include <immintrin.h>
typedef __m256 real;
#define RELU(s) _mm256_max_ps(s, zero)
#else
typedef float real __attribute__((vector_size(16)));
#define RELU(s) (real)((__typeof__(s > zero))s & (s > zero))
#endif
static const real zero = {0};
void step(float *columns, size_t stride, size_t worlds) {
for (size_t world = 0; world < worlds; world += sizeof(real) / sizeof(float)) {
)",
                                    statements_of(game.rules(), column, output), "}}\n");
  return reinterpret_cast<StraightLineSimd>(compiled_step(source, "-march=native"));
}

}  // namespace neuralengine::bench
