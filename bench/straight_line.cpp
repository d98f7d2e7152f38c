#include "straight_line.hpp"

#include <dlfcn.h>

#include <cstdlib>

#include "export/source_text.hpp"

namespace neuralengine::bench {

StraightLine compile_straight_line(const Cartridge& game) {
  using strings::concat;
  const Network& rules = game.rules();
  const auto name_of = [](std::uint32_t value) { return concat("v", value); };
  std::string source =
      "void step(float *restrict state, const float *restrict controls) {\nfloat s;\n";
  const std::size_t states = game.states().size();
  for (std::size_t i = 0; i < rules.value_count(); ++i) {
    if (i < rules.inputs().size()) {
      source += concat("const float v", i, " = ", i < states ? "state[" : "controls[",
                       i < states ? i : i - states, "];\n");
    } else {
      source += concat(detail::sum_statements(rules.neurons()[i - rules.inputs().size()], name_of),
                       " const float v", i, " = s > 0 ? s : 0;\n");
    }
  }
  for (std::size_t i = 0; i < rules.outputs().size(); ++i)
    source += concat(detail::sum_statements(rules.outputs()[i], name_of), " state[", i, "] = s;\n");
  source += "}\n";

  // Kept between runs, since a long function takes the compiler a while.
  const std::string stem =
      concat(NEURALENGINE_BENCH_DIRECTORY "/straight-", hash_bytes(as_bytes(source)));
  const std::string command = concat("'" NEURALENGINE_COMPILER "' -x c -O2 -shared -fPIC -o '",
                                     stem, ".so' '", stem, ".c'");
  if (!std::filesystem::exists(stem + ".so") &&
      (!write_file(stem + ".c", as_bytes(source)) || std::system(command.c_str()) != 0))
    std::abort();
  void* const library = dlopen((stem + ".so").c_str(), RTLD_NOW);
  if (library == nullptr) std::abort();
  return reinterpret_cast<StraightLine>(dlsym(library, "step"));
}

}  // namespace neuralengine::bench
