// `neuralengine prove`: asks Z3 about one tick. Anything but a proof is a failure.
#include "commands.hpp"

#ifdef NEURALENGINE_HAS_PROVE
#include <future>

#include "neuralengine/json_text.hpp"
#include "neuralengine/prove.hpp"
#endif

namespace neuralengine::tools {

#ifdef NEURALENGINE_HAS_PROVE

namespace {

std::string counterexample_text(const Cartridge& cartridge, const Proof& proof) {
  const auto line = [](std::string_view prefix, const std::string& name, float value) {
    return detail::concat("  ", prefix, printable(name), " = ", value, "\n");
  };
  std::string text = detail::concat("counterexample, replayed in the engine: ", proof.reason, "\n");
  for (std::size_t i = 0; i < proof.inputs.size(); ++i)
    text += line("", cartridge.rules().inputs()[i].name, proof.inputs[i]);
  for (std::size_t i = 0; i < proof.outputs.size(); ++i)
    text += line("next.", cartridge.rules().output_names()[i], proof.outputs[i]);
  return text;
}

}  // namespace

Status prove(const Cartridge& cartridge, const std::string& target, const ProveOptions& options) {
  auto attempt = std::async(std::launch::async, neuralengine::prove, cartridge,
                            ProofOptions{options.always, static_cast<double>(options.seconds)});
  if (attempt.wait_for(std::chrono::seconds(options.seconds) + std::chrono::seconds(1)) ==
      std::future_status::timeout) {
    // Z3 does not always heed its limit, and cannot be stopped.
    std::printf("unknown: Z3 did not answer in %d s\n", options.seconds);
    std::fflush(stdout);
    std::fprintf(stderr, "neuralengine: %s: not proved: unknown\n", target.c_str());
    std::_Exit(1);
  }
  const Result<Proof> proof = attempt.get();
  if (!proof) return proof.error().within("--always");
  if (proof->verdict == Proof::Verdict::proved) {
    return print(detail::concat(
        "proved: ", options.always.empty() ? "every next state is as declared" : options.always,
        "\n"));
  }
  // For a property that is how verifiers answer. But a state that rounds out of range stops the
  // game.
  if (proof->verdict == Proof::Verdict::proved_unrounded && !options.always.empty()) {
    return print(detail::concat(
        "proved in exact arithmetic, though the engine may round: ", options.always, "\n"));
  }
  const bool is_refuted = proof->verdict == Proof::Verdict::refuted;
  const Status printed = print(is_refuted ? counterexample_text(cartridge, *proof)
                                          : detail::concat("unknown: ", proof->reason, "\n"));
  return printed ? detail::fail(target, is_refuted ? ": not proved: there is a counterexample"
                                                   : ": not proved: unknown")
                 : printed;
}

#else

Status prove(const Cartridge&, const std::string&, const ProveOptions&) {
  return missing_part("proofs", "Z3 (libz3-dev)");
}

#endif

}  // namespace neuralengine::tools
