// `neuralengine solve`: searches for play that reaches a goal. Anything but such play is a failure.
#include "neuralengine/solve.hpp"

#include "commands.hpp"

namespace neuralengine::tools {
namespace {

struct SolveCommand {
  host::PlayOptions start;
  SolveOptions options;
  std::string record;
  int within = -1;
  int seconds = 60;
  int mebibytes = 1'024;

  Status operator()(const Cartridge& cartridge) const {
    if (Status status = host::check_output(record, replay_file); !status) return status;
    Result<std::vector<float>> state = starting_state(cartridge, start);
    if (!state) return state.error();
    SolveOptions all = options;
    all.start = *std::move(state);
    if (within >= 0) all.within = within;
    all.seconds = seconds;
    all.bytes = static_cast<std::uint64_t>(mebibytes) << 20U;
    all.worlds.compiler = host::best_compiler();
    all.on_progress = [next_report = 1.0](const SolveProgress& progress) mutable {
      if (progress.seconds < next_report) return true;
      next_report = progress.seconds + 1 + progress.seconds / 10;
      std::fprintf(stderr, "%.0f s: %ju positions in %ju MiB; all play of up to %ju ticks tried\n",
                   progress.seconds, std::uintmax_t{progress.positions},
                   std::uintmax_t{progress.bytes >> 20U}, std::uintmax_t{progress.ticks});
      return true;
    };
    const Result<Solution> solution = solve(cartridge, all);
    if (!solution) return solution.error().in_file(start.target);
    const std::string_view verdict =
        solution_verdict_names[static_cast<std::size_t>(solution->verdict)];
    if (Status status = host::print(strings::concat(verdict, ": ", solution->summary, "\n"));
        !status)
      return status;
    if (!solution->is_solved()) return make_error(start.target, ": not solved: ", verdict);
    return write_replay(solution->replay, record);
  }
};

}  // namespace

void add_solve(CLI::App& app) {
  const auto job = std::make_shared<SolveCommand>();
  CLI::App& command =
      add_on_target(app, "solve", "Find play that reaches a goal", job->start.target);
  add_expression(command, "--goal", job->options.goal,
                 "Of the state and readouts, such as 'score >= 3'")
      ->required();
  add_expression(command, "--while", job->options.keeping, "What must hold after every tick");
  host::add_start_options(command, job->start);
  host::add_count(command, "--within", job->within, 0, INT32_MAX,
                  "The most ticks that the play may take");
  host::add_path(command, "--record", job->record, "Write the play as a recording");
  command
      .add_option("--ignore", job->options.ignore, "States that do not make two positions differ")
      ->type_name("A,B*")
      ->delimiter(',')
      ->allow_extra_args(false);
  command
      .add_option("--controls", job->options.controls,
                  "The controls to use; default: the players' actions")
      ->type_name("A,B*")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_flag("--every-tick", job->options.every_tick,
                   "Count ticks, and not the moves of the game's task");
  command.add_flag("--shortest", job->options.shortest,
                   "Give up sooner than find play that may not be the shortest");
  host::add_count(command, "--seconds", job->seconds, 1, INT32_MAX, "The time limit; default: 60");
  host::add_count(command, "--memory", job->mebibytes, 1, 1 << 20,
                  "The most MiB for its positions; default: 1024");
  host::on_run(command, [job] {
    return with_target(job->start, {{job->record, "the recording", true}}, *job);
  });
}

}  // namespace neuralengine::tools
