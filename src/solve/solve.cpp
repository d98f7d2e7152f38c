#include "neuralengine/solve.hpp"

#include "io/pattern.hpp"
#include "neuralengine/stopwatch.hpp"
#include "solve/question.hpp"

namespace neuralengine {
namespace detail {
namespace {

/// For each of these inputs, whether one of the patterns fits it.
Result<std::vector<bool>> picked(std::span<const Input> inputs,
                                 std::span<const std::string> patterns, std::string_view kind) {
  std::vector<bool> found(inputs.size());
  for (const std::string& written : patterns) {
    const NamePattern pattern(written);
    bool is_used = pattern.empty();
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (pattern.fits(inputs[i].name)) found[i] = is_used = true;
    }
    if (!is_used) return unknown_name(kind, written, inputs);
  }
  return found;
}

class Solver {
 public:
  Solver(const Cartridge& game, const SolveOptions& options) : game_(game), options_(options) {}

  Result<Solution> run() {
    if (const Status status = read_options(); !status) return status.error();
    if (const Recording none = record_play(game_, question_.start, {}); none.meets(question_.goal))
      return Solution{Verdict::shortest, "the start meets the goal already", none.replay};
    const std::optional<Moves> tasks =
        options_.every_tick || !options_.controls.empty() ? std::nullopt : moves_of_the_task(game_);
    if (tasks) {
      // Buttons that are held together, or for part of a move, may do what no move does.
      Result<Solution> solution = try_with(*tasks);
      if (!solution || finding_.verdict != Verdict::none) return solution;
    }
    Result<Solution> solution = try_with(moves_of_a_tick(game_, in_use_));
    if (solution && tasks && solution->verdict == Verdict::gave_up)
      solution->summary += "; the task's own moves cannot reach the goal";
    return solution;
  }

 private:
  using Verdict = Solution::Verdict;

  Status read_options() {
    const Vocabulary names = Vocabulary::after_a_tick(game_);
    const Result<Expression> goal = parse_expression(options_.goal, names).within("the goal");
    const Result<Expression> keeping =
        options_.keeping.empty()
            ? Question().keeping
            : parse_expression(options_.keeping, names).within("the condition to keep");
    const Result<std::vector<float>> start = starting_state(game_, options_.start);
    const Result<std::vector<bool>> ignored = picked(game_.states(), options_.ignore, "state");
    const Result<std::vector<bool>> chosen = picked(game_.controls(), options_.controls, "control");
    for (const Status* status : {&goal.status(), &keeping.status(), &start.status(),
                                 &ignored.status(), &chosen.status()}) {
      if (!*status) return *status;
    }
    question_ = {*goal, *keeping, *start, *ignored, options_.within.value_or(UINT32_MAX)};
    const std::vector<bool> matters = question_.inputs_that_matter(game_);
    for (std::size_t i = 0; i < chosen->size(); ++i) {
      const bool is_allowed = options_.controls.empty()
                                  ? game_.manifest().controls[i].role == ControlRole::action
                                  : (*chosen)[i];
      in_use_.push_back(is_allowed && matters[start->size() + i]);
    }
    for (std::size_t i = 0; i < ignored->size(); ++i)
      ignores_what_matters_ |= (*ignored)[i] && matters[i];
    return {};
  }

  Result<Solution> try_with(const Moves& moves) {
    SolveOptions limits = options_;
    limits.seconds -= watch_.seconds();
    Result<Finding> finding = search_for(game_, question_, moves, limits);
    if (!finding) {
      return make_error(ErrorCode::rules,
                        "some play takes the rules out of their declarations: ", finding.message());
    }
    finding_ = *std::move(finding);
    Solution solution = {.verdict = finding_.verdict, .positions = finding_.positions};
    if (!moves.is_complete && moves.ticks == 1)
      solution.verdict = solution.is_solved() ? Verdict::found : Verdict::gave_up;
    if (solution.is_solved()) {
      Recording recording = record_play(game_, question_.start, finding_.play);
      if (!recording.status) return recording.status.error().within("the play that was found");
      solution.replay = std::move(recording.replay);
      solution.moves = (finding_.play.size() + moves.ticks - 1) / moves.ticks;
    }
    solution.summary = solution.is_solved() ? length_text(solution, moves) : failure_text(solution);
    if (ignores_what_matters_ &&
        (solution.verdict == Verdict::shortest || solution.verdict == Verdict::none))
      solution.summary += ", if the ignored states make no difference";
    return solution;
  }

  static std::string counted(std::uint64_t count, const char* noun) {
    return concat(count, " ", noun, count == 1 ? "" : "s");
  }

  [[nodiscard]] static std::string length_text(const Solution& solution, const Moves& moves) {
    const std::string ticks = counted(solution.replay.ticks(), "tick");
    return concat(moves.ticks == 1
                      ? ticks
                      : concat(counted(solution.moves, "move"), " of the game's task, in ", ticks),
                  solution.verdict == Verdict::found ? "; shorter play may exist"
                  : moves.ticks == 1                 ? "; no play is shorter"
                                                     : "; no play takes fewer moves");
  }

  [[nodiscard]] std::string failure_text(const Solution& solution) const {
    const std::string positions = counted(solution.positions, "position");
    if (solution.verdict == Verdict::none) {
      return concat("no play reaches the goal",
                    options_.within ? " within " + counted(*options_.within, "tick") : "", "; all ",
                    positions, " were tried");
    }
    if (finding_.verdict == Verdict::none)
      return "the controls have too many values to try them all, and those that were tried do not "
             "reach the goal";
    return concat(finding_.ran_out_of_memory && options_.shortest ? "its memory" : "its time",
                  " ran out after ", positions, "; it found no play of up to ",
                  counted(finding_.tried_ticks, "tick"), ", and no longer one");
  }

  const Stopwatch watch_;
  const Cartridge& game_;
  const SolveOptions& options_;
  Question question_;
  std::vector<bool> in_use_;  // for each control
  bool ignores_what_matters_ = false;
  Finding finding_;  // the latest
};

}  // namespace
}  // namespace detail

Result<Solution> solve(const Cartridge& cartridge, const SolveOptions& options) {
  return detail::Solver(cartridge, options).run();
}

}  // namespace neuralengine
