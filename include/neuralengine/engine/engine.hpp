// Runs one game from a cartridge. Playable has the controls, the clock, saves and replays.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "neuralengine/engine/new_game.hpp"
#include "neuralengine/engine/playable.hpp"
#include "neuralengine/eval/cell.hpp"
#include "neuralengine/eval/compiler.hpp"
#include "neuralengine/eval/ticker.hpp"
#include "neuralengine/model/cartridge.hpp"

namespace neuralengine {

/// How an Engine does its work. No option changes its results.
struct EngineOptions {
  RulesCompiler compiler = {};  ///< Such as jit_compiler(), from <neuralengine/jit.hpp>.
};

/// A running game whose rules are a cartridge's network.
class Engine : public Playable {
 public:
  /// At tick 0. The first engine of a cartridge lays its rules out, and later ones share that.
  explicit Engine(const Cartridge& cartridge, const EngineOptions& options = {})
      : Playable(cartridge),
        cartridge_(cartridge),
        options_(options),
        code_(options.compiler.tick != nullptr ? options.compiler.tick(cartridge.rules())
                                               : nullptr),
        code_scratch_(code_ ? code_->scratch_bytes / sizeof(float) : 0),
        rules_(cartridge.rules()),
        probe_(cartridge.rules()),
        view_(cartridge.bindings().size()) {
    const auto schedule = detail::derived<detail::Schedule>(cartridge.rules());
    for (const Input& state : cartridge.states()) {
      guards_.push_back(
          {state.min, state.max,
           schedule->is_exact &&
               detail::stays_on_lattice(schedule->output_intervals[guards_.size()], state)});
    }
  }

  /// The game that it runs.
  [[nodiscard]] const Cartridge& cartridge() const { return cartridge_; }

  /// Those that it was made with.
  [[nodiscard]] const EngineOptions& options() const { return options_; }
  /// Whether its ticks run as machine code.
  [[nodiscard]] bool is_compiled() const { return code_ != nullptr; }

  /// The picture's inputs, for a Renderer. Valid until the next call.
  std::span<const float> view() {
    cartridge_.fill_view(view_, [this](std::size_t i) { return state()[i]; }, debug(), paused());
    return view_;
  }

  /// What the rules were given in the latest tick: the state before it, then the controls.
  [[nodiscard]] std::span<const double> tick_inputs() const {
    if (code_) std::copy_n(code_scratch_.begin(), rules_.inputs().size(), rules_.inputs().begin());
    return rules_.inputs();
  }

  /// Every neuron of the rules, in the latest tick. A tick skips many, so they are found on asking.
  [[nodiscard]] std::span<const double> activations() const {
    if (std::exchange(probe_is_stale_, false)) probe_.run_doubles(tick_inputs());
    return probe_.activations();
  }

  /// As Playable::info(), with the counts of neurons.
  [[nodiscard]] EngineInfo info() const {
    EngineInfo info = Playable::info();
    info.rule_neurons = cartridge_.rules().neurons().size();
    if (const Network* picture = cartridge_.picture())
      info.picture_neurons = picture->neurons().size();
    return info;
  }

 private:
  /// What is left to check of a next state, after what the weights show.
  struct Guard {
    float least;
    float most;
    bool is_enough;  // It is finite, and on its lattice.
  };

  // The result is checked even for a proved cartridge, so that loading one need not check it.
  Status run_rules(std::span<float> state, std::span<const float> controls,
                   std::span<float> readouts) final {
    probe_is_stale_ = true;
    if (code_ && code_->run(state.data(), controls.data(), readouts.data(), code_scratch_.data()))
      return {};
    return run_loop(state, controls, readouts);
  }

  NEURALENGINE_NOINLINE Status run_loop(std::span<float> state, std::span<const float> controls,
                                        std::span<float> readouts) {
    double* input = rules_.inputs().data();
    for (const float value : state) *input++ = value;
    for (const float value : controls) *input++ = value;
    rules_.run();
    for (std::size_t i = 0; i < state.size(); ++i) {
      const auto value = static_cast<float>(rules_.output(i));
      const bool within = value >= guards_[i].least && value <= guards_[i].most;
      if (!within || !(guards_[i].is_enough || cartridge_.states()[i].allows(value))) {
        for (std::size_t k = 0; k < i; ++k) state[k] = static_cast<float>(tick_inputs()[k]);
        return refuse_tick(i, value);
      }
      state[i] = value;
    }
    for (std::size_t i = 0; i < readouts.size(); ++i)
      readouts[i] = static_cast<float>(rules_.output(state.size() + i));
    return {};
  }

  void complete_start(std::span<const GivenState> given, std::span<float> state) final {
    std::ranges::copy(*NewGame(cartridge_).start(given), state.begin());
  }

  Cartridge cartridge_;
  EngineOptions options_;
  std::shared_ptr<const detail::TickCode> code_;
  std::vector<float> code_scratch_;
  mutable detail::Ticker rules_;  // Its inputs are filled in from the code's on asking.
  std::vector<Guard> guards_;
  mutable Cell probe_;
  mutable bool probe_is_stale_ = false;
  std::vector<float> view_;
};

}  // namespace neuralengine
