#include "neuralengine/task.hpp"
#include "solve/question.hpp"

namespace neuralengine::detail {
namespace {

constexpr std::size_t most_moves = 1'024;

struct ControlValues {
  std::vector<float> values;  // besides the one at rest
  bool is_complete;
};

ControlValues values_of(const Input& control, double most) {
  const double steps =
      control.step > 0 && control.is_bounded() ? (control.max - control.min) / control.step : huge;
  const double low = control.min > -Input::unbounded ? control.min : control.initial - 1;
  const double high = control.max < Input::unbounded ? control.max : control.initial + 1;
  ControlValues found = {{}, steps <= most};
  const int count = static_cast<int>(std::ceil(smaller(steps, most)));
  for (int i = 0; i <= count; ++i) {
    const float value = control.nearest(found.is_complete ? control.nearest(low) + i * control.step
                                                          : low + (high - low) * i / count);
    if (value != control.initial && (found.values.empty() || value != found.values.back()))
      found.values.push_back(value);
  }
  return found;
}

/// Those in which at most `most_held` controls are not at rest, the plainest first. False if there
/// are too many.
bool add_mixtures(const Cartridge& game, const std::vector<bool>& in_use, double most_values,
                  std::size_t most_held, Moves& moves) {
  std::vector<std::pair<std::size_t, std::vector<float>>> mixtures = {
      {0, game.controls_holding(ControlRole::unstated)}};
  moves.is_complete = true;
  for (std::size_t control = 0; control < in_use.size() && mixtures.size() <= most_moves;
       ++control) {
    if (!in_use[control]) continue;
    const auto [values, is_complete] = values_of(game.controls()[control], most_values);
    moves.is_complete = moves.is_complete && is_complete;
    for (std::size_t i = 0, count = mixtures.size(); i < count && mixtures.size() <= most_moves;
         ++i) {
      moves.is_complete = moves.is_complete && mixtures[i].first < most_held;
      for (std::size_t k = 0; k < values.size() && mixtures[i].first < most_held; ++k) {
        auto& [held, mixture] = mixtures.emplace_back(mixtures[i]);
        ++held;
        mixture[control] = values[k];
      }
    }
  }
  const bool fits = mixtures.size() <= most_moves;
  moves.is_complete = moves.is_complete && fits;
  std::ranges::sort(mixtures);
  moves.first.clear();
  for (std::size_t i = 0; i < smaller(mixtures.size(), most_moves); ++i)
    moves.first.push_back(mixtures[i].second);
  return fits;
}

}  // namespace

Moves moves_of_a_tick(const Cartridge& game, const std::vector<bool>& in_use) {
  constexpr double sampled_steps = 8;
  Moves moves;
  for (const auto& [values, held] : {std::pair<double, std::size_t>{most_moves, SIZE_MAX},
                                     {sampled_steps, SIZE_MAX},
                                     {sampled_steps, 2},
                                     {sampled_steps, 1}}) {
    if (add_mixtures(game, in_use, values, held, moves)) break;
  }
  moves.later = moves.first;
  return moves;
}

std::optional<Moves> moves_of_the_task(const Cartridge& game) {
  if (!has_task(game)) return std::nullopt;
  const Result<GameTask> task = task_of(game);
  if (!task || task->ticks_per_step == 1) return std::nullopt;
  Moves moves = {.first = {}, .later = {}, .ticks = task->ticks_per_step};
  for (const TaskAction& action : task->actions) {
    moves.first.push_back(game.controls_holding(ControlRole::unstated));
    moves.later.push_back(moves.first.back());
    for (const HeldValue& held : action) {
      const std::uint32_t control = game.find_control(held.name)->index;
      moves.first.back()[control] = held.value;
      if (!held.is_tap) moves.later.back()[control] = held.value;
    }
  }
  return moves;
}

}  // namespace neuralengine::detail
