#include "questions/recording.hpp"

#include "questions/evaluation.hpp"

namespace neuralengine::detail {

Result<std::vector<float>> starting_state(const Cartridge& game, std::span<const float> given) {
  if (!given.empty() && given.size() != game.states().size())
    return make_error(ErrorCode::bad_call, "the game has ", game.states().size(),
                      " states, and the start has ", given.size());
  std::vector<float> start;
  for (const Input& state : game.states()) {
    start.push_back(given.empty() ? state.initial : given[start.size()]);
    if (const Status status = state.check(start.back()); !status) return status.error();
  }
  return start;
}

bool Recording::meets(const Expression& condition) const {
  float value = 0;
  Evaluator evaluator(1, [&](std::size_t place) { return std::span(&(value = at(place)), 1); });
  return evaluator.truths(condition)[0] != 0;
}

Recording record_play(const Cartridge& game, std::span<const float> start, const Ticks& ticks) {
  Engine engine(game);
  for (std::uint32_t i = 0; i < start.size(); ++i) engine.set_state(StateHandle{i}, start[i]);
  Recording found = {{}, engine.start_recording(larger<std::size_t>(ticks.size(), 1)), {}, {}};
  const auto begin_tick = [&](std::span<const float> controls) {
    found.inputs.assign(engine.state().begin(), engine.state().end());
    found.inputs.insert(found.inputs.end(), controls.begin(), controls.end());
  };
  begin_tick(game.controls_holding(ControlRole::unstated));
  for (std::size_t i = 0; i < ticks.size() && found.status; ++i) {
    begin_tick(ticks[i]);
    found.status = engine.step(ticks[i]);
  }
  if (Result<Replay> replay = engine.stop_recording()) found.replay = *std::move(replay);
  found.outputs.assign(engine.state().begin(), engine.state().end());
  found.outputs.insert(found.outputs.end(), engine.readouts().begin(), engine.readouts().end());
  if (found.status) return found;
  // The engine keeps nothing of a tick that it refuses.
  found.replay.append(std::span(found.inputs).subspan(start.size()));
  Cell cell(game.rules());
  const std::span<const float> outputs = cell.run(found.inputs);
  found.outputs.assign(outputs.begin(), outputs.end());
  return found;
}

}  // namespace neuralengine::detail
