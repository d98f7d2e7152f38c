// The start of a new game in which some state is given. State that a reset keeps, such as a level,
// decides the rest as it does in a reset. Which state that is shows in the weights.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "neuralengine/eval/cell.hpp"
#include "neuralengine/model/cartridge.hpp"

namespace neuralengine {

struct GivenState {
  StateHandle state;
  float value = 0;
};

class NewGame {
 public:
  explicit NewGame(const Cartridge& cartridge) : cartridge_(cartridge), rules_(cartridge.rules()) {
    for (const Input& state : cartridge.states()) initial_.push_back(state.initial);
    for (const Input& control : cartridge.controls()) {
      resting_.push_back(control.initial);
      resetting_.push_back(control.name == "reset" ? control.nearest(1) : control.initial);
    }
    usual_ = after(resetting_, initial_);
  }

  /// Every state, in the cartridge's order. The handles must come from this cartridge.
  Result<std::vector<float>> start(std::span<const GivenState> given) {
    std::vector<float> start = initial_;
    for (const auto [state, value] : given) {
      if (Status fits = cartridge_.states()[state.index].check(value); !fits) return fits.error();
      start[state.index] = value;
    }
    if (!cartridge_.has_control("reset")) return start;
    // Only what a reset keeps decides the rest; a score that is given is no earlier game's.
    const std::vector<float> kept = after(resetting_, start);
    for (const auto [state, value] : given) {
      if (kept[state.index] != value) start[state.index] = initial_[state.index];
    }
    const std::vector<float> reset = after(resetting_, start);
    // In a network from elsewhere, a control of that name may do nothing to a game that plays on.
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
  std::vector<float> initial_;
  std::vector<float> resting_;    // the controls
  std::vector<float> resetting_;  // the same, with reset held
  std::vector<float> usual_;      // what a reset makes of the initial state
};

}  // namespace neuralengine
