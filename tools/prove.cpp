// `neuralengine prove`: asks Z3, or writes the question for another verifier and replays its
// answer. Anything but a proof is a failure.
#include <future>

#include "commands.hpp"
#include "neuralengine/onnx.hpp"
#include "neuralengine/output_folder.hpp"
#include "neuralengine/prove.hpp"
#include "neuralengine/vnnlib.hpp"

namespace neuralengine::tools {
namespace {

using strings::concat;

constexpr FileKind vnnlib_file = {"a property that Neural Engine wrote", [](std::string_view head) {
                                    return head.starts_with("; Neural Engine");
                                  }};

std::string last_tick_text(const Cartridge& cartridge, const Proof& proof) {
  const auto line = [](std::string_view prefix, const std::string& name, float value) {
    return concat("  ", prefix, printable(name), " = ", value, "\n");
  };
  const bool has_tick = proof.replay && proof.replay->ticks() > 0;
  std::string text;
  for (std::size_t i = 0; i < proof.inputs.size() && (has_tick || i < cartridge.states().size());
       ++i)
    text += line("", cartridge.rules().inputs()[i].name, proof.inputs[i]);
  for (std::size_t i = 0; i < proof.outputs.size() && has_tick; ++i)
    text += line("next.", cartridge.rules().output_names()[i], proof.outputs[i]);
  return text;
}

struct ProveCommand {
  host::PlayOptions start;
  ProofOptions options;
  int within = -1;
  int depth = 4;
  int seconds = 60;
  std::string record;
  std::string vnnlib;
  std::string witness;

  Status operator()(const Cartridge& cartridge) const {
    if (!vnnlib.empty()) return write_problem(cartridge);
    if (Status status = host::check_output(record, replay_file); !status) return status;
    if (witness.empty()) return report(cartridge, ask_z3(cartridge));
    return report(cartridge, decode_file(witness, [&](ByteView text) {
                    return replay_witness(cartridge, options.property, as_text(text));
                  }));
  }

  [[nodiscard]] Status write_problem(const Cartridge& cartridge) const {
    const Result<VerifierProblem> problem = to_verifier_problem(cartridge, options.property);
    if (!problem) return problem.error().in_file(start.target);
#ifdef NEURALENGINE_HAS_ONNX
    const Result<Bytes> model = to_onnx(problem->model, {.chain = true, .may_round = true});
    if (!model) return model.error().in_file(start.target);
    return write_output(vnnlib, [&] {
      const Result<OutputFolder> folder = OutputFolder::open(vnnlib, "a verifier's problem");
      return folder ? folder->write({{"model.onnx", *model, exported_model_file},
                                     {"property.vnnlib", as_bytes(problem->vnnlib), vnnlib_file}})
                    : folder.error();
    });
#else
    return missing_onnx();
#endif
  }

  [[nodiscard]] Result<Proof> ask_z3([[maybe_unused]] const Cartridge& cartridge) const {
#ifdef NEURALENGINE_HAS_PROVE
    ProofOptions all = options;
    if (within >= 0) all.within = within;
    all.depth = static_cast<std::uint32_t>(depth);
    all.seconds = seconds;
    all.worlds.compiler = host::best_compiler();
    if (!start.set.empty() || !start.load.empty()) {
      Result<std::vector<float>> state = starting_state(cartridge, start);
      if (!state) return state.error();
      all.start = *std::move(state);
    }
    auto attempt = std::async(std::launch::async, neuralengine::prove, cartridge, all);
    constexpr std::int64_t seconds_between_reports = 10;
    for (std::int64_t waited = 0;
         attempt.wait_for(std::chrono::seconds(1)) == std::future_status::timeout;) {
      if (++waited % seconds_between_reports == 0)
        std::fprintf(stderr, "%jd of at most %d s\n", std::intmax_t{waited}, seconds);
      if (waited <= seconds) continue;
      // Z3 does not always heed its limit, and cannot be stopped.
      std::printf("unknown: Z3 did not answer in %d s\n", seconds);
      std::fflush(stdout);
      std::fprintf(stderr, "neuralengine: %s: not proved: unknown\n", start.target.c_str());
      std::_Exit(1);
    }
    const Result<Proof> proof = attempt.get();
    return proof ? proof : proof.error().in_file(start.target);
#else
    return host::missing_part("proofs", "Z3 (libz3-dev)");
#endif
  }

  [[nodiscard]] Status report(const Cartridge& cartridge, const Result<Proof>& proof) const {
    if (!proof) return proof.error();
    const std::string claim =
        options.property.empty() ? "every next state is as declared" : options.property;
    const std::string scope =
        within >= 0         ? concat("\n  in all play of up to ", within, " ticks from the start")
        : options.reachable ? "\n  in all play from the start"
                            : "";
    if (proof->verdict == Proof::Verdict::proved)
      return host::print(
          concat("proved: ", claim, scope, scope.empty() ? "" : ", " + proof->reason, "\n"));
    // For a property that is how verifiers answer. But a state that rounds out of range stops the
    // game.
    if (proof->verdict == Proof::Verdict::proved_unrounded && !options.property.empty())
      return host::print(
          concat("proved in exact arithmetic, though the engine may round: ", claim, scope, "\n"));
    const bool is_refuted = proof->verdict == Proof::Verdict::refuted;
    Status status =
        host::print(concat(is_refuted ? "counterexample, replayed in the engine: " : "unknown: ",
                           printable(proof->reason), "\n", last_tick_text(cartridge, *proof)));
    if (status && proof->replay) status = write_replay(*proof->replay, record);
    return status
               ? make_error(start.target,
                            ": not proved: ", is_refuted ? "there is a counterexample" : "unknown")
               : status;
  }
};

}  // namespace

void add_prove(CLI::App& app) {
  const auto job = std::make_shared<ProveCommand>();
  CLI::App& command = add_on_target(
      app, "prove",
      "Prove that the state stays as declared, or a property of a tick or of all play",
      job->start.target);
  CLI::Option* const always = add_expression(command, "--always", job->options.property,
                                             "Such as 'alive && !reset -> next.score >= score'");
  CLI::Option* const reachable =
      command
          .add_flag("--reachable", job->options.reachable,
                    "In all play from the start, and not from every state")
          ->needs(always);
  CLI::Option* const within = host::add_count(command, "--within", job->within, 0, INT32_MAX,
                                              "In so many ticks of play from the start")
                                  ->needs(always);
  host::add_start_options(command, job->start);
  command
      .add_option("--lemma", job->options.lemmas,
                  "Another property of all play, to prove and lean on; repeatable")
      ->type_name("EXPR")
      ->allow_extra_args(false);
  host::add_count(command, "--depth", job->depth, 0, 1'000,
                  "The most ticks that an induction looks back; default: 4");
  host::add_path(command, "--record", job->record, "Write any counterexample as a recording");
  host::add_count(command, "--seconds", job->seconds, 1, INT32_MAX, "The time limit; default: 60");
  command.add_flag("--z3-alone", job->options.z3_alone,
                   "Give Z3 nothing that `check` or a search has shown");
  CLI::Option* const vnnlib =
      host::add_path(command, "--vnnlib", job->vnnlib,
                     "Write model.onnx and property.vnnlib for another verifier")
          ->type_name("DIR")
          ->excludes("--record");
  CLI::Option* const witness =
      host::add_path(command, "--witness", job->witness, "Replay that verifier's counterexample")
          ->excludes(vnnlib);
  for (CLI::Option* const outside : {vnnlib, witness})
    outside->needs(always)->excludes(reachable, within)->excludes("--set", "--load", "--lemma");
  host::on_run(command, [job] {
    const bool has_start =
        !job->start.set.empty() || !job->start.load.empty() || !job->options.lemmas.empty();
    if (has_start && !job->options.reachable && job->within < 0)
      throw CLI::ValidationError("--set, --load and --lemma need --reachable or --within");
    return with_target(job->start,
                       {{job->record, "the recording", true}, {job->witness, "the witness"}}, *job);
  });
}

}  // namespace neuralengine::tools
