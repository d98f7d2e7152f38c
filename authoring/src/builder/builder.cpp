// ReLUBuilder: notes the author's line, and hands over to the Game.
#include "builder/game.hpp"

namespace neuralengine {

using detail::Site;

namespace {

template <std::size_t Axes>
StateOptions along(const VectorOptions<Axes>& all, std::size_t axis) {
  return {all.min[axis], all.max[axis], all.step, all.initial[axis], all.kept, all.saved};
}

template <class Plain>
void watch_axes(detail::Game& game, const std::string& name,
                const detail::VectorOperand<Plain>& vector) {
  const Site site(vector.where);
  std::string suffix = "_x";
  for (const Signal& part : detail::parts_of(vector.value)) {
    game.add_watch(name, suffix, part);
    ++suffix.back();
  }
}

}  // namespace

ReLUBuilder::ReLUBuilder(const GameOptions& options)
    : game_(std::make_shared<detail::Game>(options)) {}

State ReLUBuilder::state(const std::string& name, const StateOptions& options, Where where) {
  const Site site(where);
  return {game_, game_->add_state(name, options)};
}

Flag ReLUBuilder::flag(const std::string& name, const FlagOptions& options, Where where) {
  const Site site(where);
  return {game_, game_->add_state(name, {.min = 0,
                                         .max = 1,
                                         .initial = options.initial ? 1 : 0,
                                         .kept = options.kept,
                                         .saved = options.saved})};
}

StateVec2 ReLUBuilder::vec2(const std::string& name, const VectorOptions<2>& options, Where where) {
  return {state(name + "_x", along(options, 0), where),
          state(name + "_y", along(options, 1), where)};
}

StateVec3 ReLUBuilder::vec3(const std::string& name, const VectorOptions<3>& options, Where where) {
  return {state(name + "_x", along(options, 0), where),
          state(name + "_y", along(options, 1), where),
          state(name + "_z", along(options, 2), where)};
}

StateArray ReLUBuilder::array(const std::string& name, int size, const StateOptions& options,
                              Where where) {
  if (size < 1 || static_cast<std::size_t>(size) > limits::ports) {
    detail::refuse(strings::concat("the array ", strings::quote(name), " has ", size, " cells."),
                   strings::concat("Give it 1 to ", limits::ports, "."), where);
  }
  const double initial =
      options.initial.value_or(detail::clamped<double>(0, options.min, options.max));
  return array(name, std::vector<double>(static_cast<std::size_t>(size), initial), options, where);
}

StateArray ReLUBuilder::array(const std::string& name, const Table& initial,
                              const StateOptions& options, Where where) {
  std::vector<State> cells;
  StateOptions cell = options;
  for (const double value : initial.values) {
    cell.initial = value;
    cells.push_back(state(strings::concat(name, cells.size()), cell, where));
  }
  return {game_, std::move(cells)};
}

Random ReLUBuilder::random(const std::string& name, const RandomOptions& options, Where where) {
  return Random(
      state(name, {.min = 0, .max = 65'535, .initial = options.seed, .kept = options.kept}, where));
}

State ReLUBuilder::local(const Operand& initial) {
  const Site site(initial.where);
  return {game_, game_->add_local(initial)};
}

Flag ReLUBuilder::local_flag(const Condition& initial) {
  const Site site(initial.where);
  return {game_, game_->add_local(initial)};
}

Bit ReLUBuilder::button(const std::string& name, const ButtonOptions& options, Where where) {
  return detail::plain_bit(number(name,
                                  {.min = 0,
                                   .max = 1,
                                   .label = options.label,
                                   .keys = options.keys,
                                   .role = options.role,
                                   .player = options.player},
                                  where));
}

Signal ReLUBuilder::number(const std::string& name, const NumberOptions& options, Where where) {
  const Site site(where);
  return game_->add_control(name, options);
}

Bit ReLUBuilder::pressed(const Condition& button) {
  const Site site(button.where);
  return game_->pressed(button);
}

void ReLUBuilder::readout(const std::string& name, const Operand& value) {
  const Site site(value.where);
  game_->add_report(name, detail::gate(game_->applies(), value), false);
}

void ReLUBuilder::event(const std::string& name, const Condition& happened, Where where) {
  const Site site(where);
  game_->add_report(name, game_->applies() && happened, true);
}

void ReLUBuilder::sound(const std::string& name, const SoundOptions& options,
                        const Condition& happened, Where where) {
  const Site site(where);
  game_->add_sound(name, options, game_->applies() && happened);
}

void ReLUBuilder::tune(const std::string& name, const Table& notes, const TuneOptions& options,
                       const Condition& playing, Where where) {
  const Site site(where);
  game_->add_tune(name, notes.values, options, game_->applies() && playing);
}

void ReLUBuilder::watch(const std::string& name, const Operand& value) {
  const Site site(value.where);
  game_->add_watch(name, "", value);
}

void ReLUBuilder::watch(const std::string& name, const detail::Operand2& value) {
  watch_axes(*game_, name, value);
}
void ReLUBuilder::watch(const std::string& name, const detail::Operand3& value) {
  watch_axes(*game_, name, value);
}

When ReLUBuilder::when(const Condition& condition, const Block& block) {
  auto branches = std::make_shared<detail::Branches>(
      detail::Branches{game_, condition, condition.where, {}, {}, 0});
  game_->run_when(*branches, block);
  return When(std::move(branches));
}

void When::otherwise(const Block& block) && { branches_->game->run_otherwise(*branches_, block); }

void ReLUBuilder::scope(const std::string& name, const Block& block) {
  game_->run_scope(name, block);
}

void ReLUBuilder::reset_button(const ButtonOptions& options, Where where) {
  const Site site(where);
  game_->place_reset(options);
}

void ReLUBuilder::reset_when(const Condition& condition) {
  const Site site(condition.where);
  game_->add_restart(condition);
}

void ReLUBuilder::freeze_when(const Condition& condition, const FreezeOptions& options) {
  const Site site(condition.where);
  game_->add_freeze(condition, options);
}

void ReLUBuilder::on_reset(const Block& block, Where where) { game_->run_on_reset(block, where); }

Cartridge ReLUBuilder::build(Where where) const {
  const Site site(where);
  return detail::gathering_mistakes([this] { return game_->build(); });
}

}  // namespace neuralengine
