// The start of a new game in which some state is given. State that a reset keeps, such as a level,
// decides the rest as it does in a reset. Which state that is shows in the weights.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "neuralengine/engine/playable.hpp"
#include "neuralengine/eval/cell.hpp"
#include "neuralengine/model/cartridge.hpp"

namespace neuralengine {

/// Works out the state that a game starts in, such as at a later level, by running its reset.
class NewGame {
 public:
  /// Its calls to start() then share the work of finding what a reset usually gives.
  explicit NewGame(const Cartridge& cartridge)
      : cartridge_(cartridge),
        rules_(cartridge.rules()),
        resting_(cartridge.controls_holding(ControlRole::unstated)),
        resetting_(cartridge.controls_holding(ControlRole::reset)) {
    for (const Input& state : cartridge.states()) initial_.push_back(state.initial);
    usual_ = after(resetting_, initial_);
  }

  /// Every state, in the cartridge's order.
  Result<std::vector<float>> start(std::span<const GivenState> given) {
    std::vector<float> start = initial_;
    for (const auto [state, value] : given) {
      if (Status fits = detail::check_value(cartridge_.states(), state.index, value); !fits)
        return fits.error();
      start[state.index] = value;
    }
    if (!cartridge_.find_role(ControlRole::reset)) return start;
    // Only what a reset keeps decides the rest; a score that is given is no earlier game's.
    const std::vector<float> kept = after(resetting_, start);
    for (const auto [state, value] : given) {
      if (kept[state.index] != value) start[state.index] = initial_[state.index];
    }
    const std::vector<float> reset = after(resetting_, start);
    // In a network from elsewhere, a control with that role may do nothing to a game that plays on.
    if (reset != after(resting_, start) || reset == after(resetting_, reset)) {
      for (std::size_t i = 0; i < start.size(); ++i) {
        if (reset[i] != usual_[i] && cartridge_.states()[i].allows(reset[i])) start[i] = reset[i];
      }
    }
    for (const auto [state, value] : given) start[state.index] = value;
    return start;
  }

 private:
  std::vector<float> after(std::span<const float> controls, std::span<const float> state) {
    const std::span<const float> next = rules_.run(state, controls).first(state.size());
    return {next.begin(), next.end()};
  }

  Cartridge cartridge_;
  Cell rules_;
  std::vector<float> resting_;    // the controls
  std::vector<float> resetting_;  // the same, with reset held
  std::vector<float> initial_;
  std::vector<float> usual_;  // what a reset makes of the initial state
};

}  // namespace neuralengine
