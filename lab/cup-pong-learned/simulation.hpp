// Cup Pong at 20 steps a second, with a choice of what moves it.
#pragma once

#include <neuralengine/neuralengine.hpp>

#include "arc.hpp"

namespace learned_pong {

enum class Mode : std::uint8_t {
  engine,   ///< ordinary code
  learned,  ///< the GRU alone
  hybrid,   ///< the GRU, and ordinary code for the flight
  arc,      ///< the GRU, and the learned arc for the flight
  exact,    ///< the compiled cartridge
};
inline const std::vector<std::string> mode_names = {"engine", "learned", "hybrid", "arc", "exact"};

struct WorldModel {
  Dynamics dynamics{Rng(0)};
  Arc arc{Rng(0)};
};

class Simulation {
 public:
  /// The model must outlive it.
  Simulation(Mode mode, const WorldModel& model, const neuralengine::Cartridge& exact);

  void start(const State& state);
  void step(const Action& action);

  /// What it remembers besides the state: the steps of the flight so far, and the GRU's units.
  static constexpr std::size_t memory_size = 1 + Dynamics::units;
  void remember(std::span<float> memory) const;
  /// From a memory of all 0, it is start().
  void resume(const State& state, std::span<const float> memory);

  [[nodiscard]] const State& state() const { return state_; }

 private:
  void step_learned(const Action& action);

  Mode mode_;
  const WorldModel* model_;
  std::optional<neuralengine::Engine> exact_;
  State state_;
  Tensor hidden_;
  int flight_steps_ = 0;
};

/// The cartridge's states, in its units and not rounded.
std::array<double, 19> cartridge_values(const State& state);
State from_cartridge(std::span<const double> values);

/// A value is rounded to the nearest that the cartridge allows.
void write_state(neuralengine::Engine& engine, const State& state);
State read_state(const neuralengine::Playable& game);

}  // namespace learned_pong
