// check, solve and prove.
#include "common.hpp"
#include "neuralengine/prove.hpp"
#include "neuralengine/solve.hpp"

namespace neuralengine::python {
namespace {

using Settings = std::vector<std::pair<std::string, float>>;

std::vector<float> start_with(const Cartridge& game, const Settings& settings) {
  std::vector<GivenState> given;
  for (const auto& [name, value] : settings)
    given.push_back({value_of(game.find_state(name)), value});
  return value_of(NewGame(game).start(given));
}

void bind_replay(nb::module_& module) {
  nb::class_<Replay>(module, "Replay")
      .def(
          "save",
          [](const Replay& replay, const std::filesystem::path& path) {
            raise_if(save_replay(replay, path));
          },
          "path"_a)
      .def(
          "start",
          [](const Replay& replay, const Cartridge& game) {
            Engine engine(game);
            raise_if(engine.restore(replay.start));
            return std::vector(engine.state().begin(), engine.state().end());
          },
          "game"_a)
      .def_ro("stretch_ticks", &Replay::stretch_ticks)
      .def_ro("stretch_controls", &Replay::stretch_controls);
}

void bind_check(nb::module_& module) {
  nb::class_<NetworkCheck>(module, "NetworkCheck")
      .def_ro("is_exact", &NetworkCheck::is_exact)
      .def_ro("is_closed", &NetworkCheck::is_closed)
      .def_ro("stops_at_head", &NetworkCheck::stops_at_head)
      .def_ro("exact_neurons", &NetworkCheck::exact_neurons)
      .def_ro("failure", &NetworkCheck::failure)
      .def_prop_ro("passes", &NetworkCheck::passes);
  module.def(
      "check",
      [](const Cartridge& game) {
        const CartridgeCheck check = check_cartridge(game);
        return std::pair(check.rules, check.picture);
      },
      "game"_a, Unlocked());
}

void bind_solve(nb::module_& module) {
  module.def(
      "solve",
      [](const Cartridge& game, const std::string& goal, const std::string& keeping,
         const Settings& start, std::optional<std::uint32_t> within,
         const std::vector<std::string>& ignore, const std::vector<std::string>& controls,
         bool every_tick, bool shortest, double seconds, std::uint64_t bytes,
         const std::function<void(std::uint64_t, std::uint64_t, std::uint64_t, double)>& report) {
        double next_report = 0;
        const auto on_progress = [&](const SolveProgress& progress) {
          constexpr double seconds_between_reports = 0.1;
          if (progress.seconds < next_report) return true;
          next_report = progress.seconds + seconds_between_reports;
          report(progress.positions, progress.ticks, progress.bytes,
                 progress.seconds);  // Ctrl-C is raised in here.
          return true;
        };
        const Solution found = value_of(
            solve(game, {goal, keeping, start_with(game, start), within, ignore, controls,
                         every_tick, shortest, seconds, bytes, worlds_options(1), on_progress}));
        return std::tuple(
            std::string(solution_verdict_names[static_cast<std::size_t>(found.verdict)]),
            found.summary, found.is_solved() ? std::optional(found.replay) : std::nullopt,
            found.moves, found.positions);
      },
      "game"_a, "goal"_a, "keeping"_a, "start"_a, "within"_a.none(), "ignore"_a, "controls"_a,
      "every_tick"_a, "shortest"_a, "seconds"_a, "bytes"_a, "report"_a, Unlocked());
}

Proof proved([[maybe_unused]] const Cartridge& game, [[maybe_unused]] const ProofOptions& options) {
#ifdef NEURALENGINE_HAS_PROVE
  return value_of(prove(game, options));
#else
  throw Error{"this package was built without Z3; install libz3-dev, and then the package again",
              ErrorCode::unsupported};
#endif
}

void bind_prove(nb::module_& module) {
  module.def(
      "prove",
      [](const Cartridge& game, const std::string& property, double seconds, bool reachable,
         std::optional<std::uint32_t> within, const Settings& start,
         const std::vector<std::string>& lemmas, std::uint32_t depth) {
        const Proof proof =
            proved(game, {property, seconds, reachable, within,
                          start.empty() ? std::vector<float>() : start_with(game, start), lemmas,
                          depth, false, worlds_options(1)});
        return std::tuple(std::string(proof_verdict_names[static_cast<std::size_t>(proof.verdict)]),
                          proof.reason, proof.replay, proof.inputs, proof.outputs);
      },
      "game"_a, "property"_a, "seconds"_a, "reachable"_a, "within"_a.none(), "start"_a, "lemmas"_a,
      "depth"_a, Unlocked());
}

}  // namespace

void bind_questions(nb::module_& module) {
  bind_replay(module);
  bind_check(module);
  bind_solve(module);
  bind_prove(module);
}

}  // namespace neuralengine::python
