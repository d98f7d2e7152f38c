#include "simulation.hpp"

#include <algorithm>

#include "ballistics.hpp"
#include "common/nearest.hpp"

namespace learned_pong {
namespace {

// The cartridge's units.
constexpr double length_parts = 3600;
constexpr double speed_parts = length_parts / 60;
constexpr double aim_parts = 300;
constexpr double power_parts = 200;

}  // namespace

Simulation::Simulation(Mode mode, const WorldModel& model, const neuralengine::Cartridge& exact)
    : mode_(mode), model_(&model) {
  if (mode == Mode::exact) exact_.emplace(exact);
  start({});
}

void Simulation::start(const State& state) {
  state_ = state;
  hidden_ = model_->dynamics.gru.start(1);
  flight_steps_ =
      mode_ == Mode::arc && state.phase == Phase::flight ? model_->arc.step_of(state) : 0;
  if (exact_) write_state(*exact_, state);
}

void Simulation::remember(std::span<float> memory) const {
  memory[0] = static_cast<float>(flight_steps_);
  std::ranges::copy(hidden_.value().values(), memory.begin() + 1);
}

void Simulation::resume(const State& state, std::span<const float> memory) {
  start(state);
  if (memory[0] >= 1) flight_steps_ = static_cast<int>(std::min(memory[0], 1e6F));
  Matrix hidden(1, Dynamics::units);
  std::ranges::copy(memory.subspan(1), hidden.row(0).begin());
  hidden_ = hidden;
}

void Simulation::step(const Action& action) {
  if (mode_ == Mode::engine) {
    step_engine(state_, action);
  } else if (mode_ == Mode::exact) {
    std::array<float, 7> controls = {};
    std::ranges::copy(action, controls.begin());
    for (int i = 0; i < ticks_a_step; ++i) exact_->step(controls);
    state_ = read_state(*exact_);
  } else {
    step_learned(action);
  }
}

void Simulation::step_learned(const Action& action) {
  const State predicted = snap(state_, model_->dynamics({&state_, 1}, {&action, 1}, hidden_), 0);
  const bool was_flying = state_.phase == Phase::flight;
  if (mode_ == Mode::learned || !was_flying) state_ = predicted;
  flight_steps_ = was_flying ? flight_steps_ + 1 : 1;
  if (mode_ == Mode::learned || state_.phase != Phase::flight) return;
  if (mode_ == Mode::arc) return model_->arc.fly(state_, flight_steps_);
  // The release takes a step's first tick.
  if (!was_flying) launch(state_);
  Events events = {};
  for (int i = was_flying ? 0 : 1; i < ticks_a_step && state_.phase == Phase::flight; ++i)
    tick_engine(state_, {}, events);
}

std::array<double, 19> cartridge_values(const State& state) {
  std::array<double, 19> values = {};
  std::size_t next = 0;
  const auto put = [&](double value) { values[next++] = value; };
  for (const float length : state.ball) put(length * length_parts);
  for (const float speed : state.speed) put(speed * speed_parts);
  put(state.aim * aim_parts);
  put(state.power * power_parts);
  for (const int whole :
       {state.score, state.throws, static_cast<int>(state.phase), state.timer, state.sunk ? 1 : 0})
    put(whole);
  for (const bool cup : state.cups) put(cup ? 1 : 0);
  return values;
}

State from_cartridge(std::span<const double> values) {
  const auto in_units = [&](std::size_t i, double parts) {
    return static_cast<float>(values[i] / parts);
  };
  const auto whole = [&](std::size_t i) { return static_cast<int>(values[i]); };
  State state = {.aim = in_units(6, aim_parts),
                 .power = in_units(7, power_parts),
                 .score = whole(8),
                 .throws = whole(9),
                 .phase = static_cast<Phase>(whole(10)),
                 .timer = whole(11),
                 .sunk = whole(12) == 1};
  std::ranges::copy(values.last(6), state.cups.begin());
  // The cartridge leaves the ball where it fell, which this game parks.
  for (std::size_t axis = 0; axis < 3 && state.phase == Phase::flight; ++axis) {
    state.ball[axis] = in_units(axis, length_parts);
    state.speed[axis] = in_units(3 + axis, speed_parts);
  }
  return state;
}

void write_state(neuralengine::Engine& engine, const State& state) {
  lab::set_nearest(engine, cartridge_values(state));
}

State read_state(const neuralengine::Playable& game) {
  return from_cartridge(std::vector<double>(game.state().begin(), game.state().end()));
}

}  // namespace learned_pong
