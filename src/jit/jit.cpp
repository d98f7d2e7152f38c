#include "neuralengine/jit.hpp"

#include "jit/assembler.hpp"

namespace neuralengine {
namespace {

using jit::InstructionSet;

/// For derived(), which keeps one of each kind beside the weights.
template <class Code, InstructionSet Set>
struct Compiled {
  explicit Compiled(const Network& rules) {
    constexpr bool is_sweep = std::is_same_v<Code, detail::SweepCode>;
    const std::optional<jit::Listing> listing = jit::list_operations(rules, is_sweep);
    if (!listing) return;
    if constexpr (is_sweep) {
      code = jit::assemble_sweep(*listing, Set);
    } else {
      code = jit::assemble_tick(*listing, Set);
    }
  }

  static std::shared_ptr<const Code> of(const Network& rules) {
    return detail::derived<Compiled>(rules)->code;
  }

  std::shared_ptr<const Code> code;
};

template <InstructionSet Set>
void add_if_available(const char* name, std::vector<RulesCompiler>& compilers) {
  if (jit::is_available(Set))
    compilers.push_back(
        {name, Compiled<detail::TickCode, Set>::of, Compiled<detail::SweepCode, Set>::of});
}

}  // namespace

std::vector<RulesCompiler> available_compilers() {
  std::vector<RulesCompiler> compilers;
  add_if_available<InstructionSet::avx512>("AVX-512", compilers);
  add_if_available<InstructionSet::avx2>("AVX2", compilers);
  return compilers;
}

RulesCompiler jit_compiler() {
  const std::vector<RulesCompiler> compilers = available_compilers();
  return compilers.empty() ? RulesCompiler() : compilers.front();
}

}  // namespace neuralengine
