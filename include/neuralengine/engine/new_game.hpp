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
    for (const Input& control : cartridge.controls())
      resetting_.push_back(control.name == "reset" ? control.nearest(1) : control.initial);
    usual_ = after_reset(initial_);
  }

  /// Every state, in the cartridge's order. The handles must come from this cartridge.
  Result<std::vector<float>> start(std::span<const GivenState> given) {
    std::vector<float> start = initial_;
    for (const auto [state, value] : given) {
      if (Status fits = cartridge_.states()[state.index].check(value); !fits) return fits.error();
      start[state.index] = value;
    }
    if (!cartridge_.has_control("reset")) return start;
    const std::vector<float> reset = after_reset(start);
    // A network from elsewhere may mean something else by the name; a true reset comes to rest.
    if (reset == usual_ || after_reset(reset) != reset) return start;
    for (std::size_t i = 0; i < start.size(); ++i) {
      if (reset[i] != usual_[i] && cartridge_.states()[i].allows(reset[i])) start[i] = reset[i];
    }
    for (const auto [state, value] : given) start[state.index] = value;
    return start;
  }

 private:
  std::vector<float> after_reset(std::span<const float> state) {
    const std::span<const float> next = rules_.run(state, resetting_).first(state.size());
    return {next.begin(), next.end()};
  }

  Cartridge cartridge_;
  Cell rules_;
  std::vector<float> initial_;
  std::vector<float> resetting_;  // the controls
  std::vector<float> usual_;      // what a reset makes of the initial state
};

}  // namespace neuralengine
