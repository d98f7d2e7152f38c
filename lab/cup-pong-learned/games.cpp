#include "games.hpp"

#include <algorithm>

#include "ballistics.hpp"
#include "thrower.hpp"

namespace learned_pong {
namespace {

using namespace neuralengine;

constexpr int row_width = 1 + 21 + 5 + 7;

Games play_games(int count, learning::Rng rng) {
  Games games(count);
  for (Game& game : games) {
    const float skill = rng.uniform();
    Thrower thrower(rng.next(), skill);
    State state;
    for (int steps_over = 0; steps_over < 12; steps_over += state.phase == Phase::over ? 1 : 0) {
      Step& step = game.emplace_back(Step{state, thrower.act(state)});
      step.events = step_engine(state, step.action);
    }
    game.push_back({state});
  }
  return games;
}

}  // namespace

Games record_games(int count, std::uint64_t seed) { return play_games(count, {seed, 0}); }
Games held_out_games(int count) { return play_games(count, {713, 1}); }

learning::Matrix rows_of(const Games& games) {
  learning::Matrix rows;
  for (std::size_t i = 0; i < games.size(); ++i) {
    for (const auto& [state, action, events] : games[i]) {
      std::array<float, row_width> row = {static_cast<float>(i)};
      std::ranges::copy(
          events, std::ranges::copy(action, std::ranges::copy(values_of(state), &row[1]).out).out);
      rows.add_row(row);
    }
  }
  return rows;
}

Result<Games> games_of(const learning::Matrix& rows) {
  if (rows.columns() != row_width)
    return make_error("it has ", rows.columns(), " columns, not ", row_width);
  if (!rows.is_finite()) return Error{"it has a value that is not finite"};
  Games games;
  for (int i = 0; i < rows.rows(); ++i) {
    if (i == 0 || rows(i, 0) != rows(i - 1, 0)) games.emplace_back();
    Step step = {state_of(rows.row(i).subspan(1))};
    std::ranges::copy(rows.row(i).subspan(22, 5), step.action.begin());
    std::ranges::copy(rows.row(i).last(7), step.events.begin());
    if (!games.back().empty()) {
      const State& before = games.back().back().state;
      if (!may_follow(before, step.state))
        return make_error("row ", i, " cannot follow the row before");
      const bool lands = before.phase == Phase::flight && step.state.phase == Phase::result;
      step.state.sunk = lands ? step.state.score > before.score : before.sunk;
    }
    if (!is_legal(step.state)) return make_error("row ", i, " is not a legal state");
    games.back().push_back(step);
  }
  const auto is_whole = [](const Game& game) {
    return game.size() > 100 && game.back().state.throws > game.front().state.throws + 1;
  };
  if (10 * std::ranges::count_if(games, is_whole) < std::ssize(games))
    return Error{"too few of its games have over 100 steps and a whole throw"};
  return games;
}

}  // namespace learned_pong
