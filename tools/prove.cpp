// `neuralengine prove`: asks Z3 about one tick. Anything but a proof is a failure.
#include "commands.hpp"

#ifdef NEURALENGINE_HAS_PROVE
#include <future>

#include "neuralengine/prove.hpp"
#endif

namespace neuralengine::tools {

namespace {

struct ProveCommand {
  std::string target;
  std::string always;
  int seconds = 60;

  Status operator()(const Cartridge& cartridge) const;
};

#ifdef NEURALENGINE_HAS_PROVE

std::string counterexample_text(const Cartridge& cartridge, const Proof& proof) {
  const auto line = [](std::string_view prefix, const std::string& name, float value) {
    return strings::concat("  ", prefix, printable(name), " = ", value, "\n");
  };
  std::string text =
      strings::concat("counterexample, replayed in the engine: ", proof.reason, "\n");
  for (std::size_t i = 0; i < proof.inputs.size(); ++i)
    text += line("", cartridge.rules().inputs()[i].name, proof.inputs[i]);
  for (std::size_t i = 0; i < proof.outputs.size(); ++i)
    text += line("next.", cartridge.rules().output_names()[i], proof.outputs[i]);
  return text;
}

Status ProveCommand::operator()(const Cartridge& cartridge) const {
  auto attempt = std::async(std::launch::async, neuralengine::prove, cartridge,
                            ProofOptions{always, static_cast<double>(seconds)});
  if (attempt.wait_for(std::chrono::seconds(seconds) + std::chrono::seconds(1)) ==
      std::future_status::timeout) {
    // Z3 does not always heed its limit, and cannot be stopped.
    std::printf("unknown: Z3 did not answer in %d s\n", seconds);
    std::fflush(stdout);
    std::fprintf(stderr, "neuralengine: %s: not proved: unknown\n", target.c_str());
    std::_Exit(1);
  }
  const Result<Proof> proof = attempt.get();
  if (!proof) return proof.error().within("--always");
  if (proof->verdict == Proof::Verdict::proved) {
    return host::print(strings::concat(
        "proved: ", always.empty() ? "every next state is as declared" : always, "\n"));
  }
  // For a property that is how verifiers answer. But a state that rounds out of range stops the
  // game.
  if (proof->verdict == Proof::Verdict::proved_unrounded && !always.empty()) {
    return host::print(
        strings::concat("proved in exact arithmetic, though the engine may round: ", always, "\n"));
  }
  const bool is_refuted = proof->verdict == Proof::Verdict::refuted;
  const Status printed =
      host::print(is_refuted ? counterexample_text(cartridge, *proof)
                             : strings::concat("unknown: ", proof->reason, "\n"));
  return printed ? make_error(target, is_refuted ? ": not proved: there is a counterexample"
                                                 : ": not proved: unknown")
                 : printed;
}

#else

Status ProveCommand::operator()(const Cartridge& /*cartridge*/) const {
  return host::missing_part("proofs", "Z3 (libz3-dev)");
}

#endif

}  // namespace

void add_prove(CLI::App& app) {
  const auto job = std::make_shared<ProveCommand>();
  CLI::App& command = add_on_target(
      app, "prove", "Prove that the state stays as declared, or any property of a tick",
      job->target);
  command.add_option("--always", job->always, "Such as 'alive && !reset -> next.score >= score'")
      ->type_name("EXPR")
      ->check(
          [](const std::string& given) { return given.empty() ? "the property is empty" : ""; });
  host::add_count(command, "--seconds", job->seconds, 1, INT32_MAX, "The time limit; default: 60");
  host::on_run(command, [job] { return with_target({.target = job->target}, {}, *job); });
}

}  // namespace neuralengine::tools
