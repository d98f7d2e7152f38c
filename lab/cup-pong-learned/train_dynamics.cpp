// Teacher forcing, and then scheduled sampling: the model is fed its own snapped predictions more
// and more. The engine labels those, since a recorded step does not follow from them.
#include <algorithm>
#include <cmath>

#include "ballistics.hpp"
#include "training.hpp"

namespace learned_pong {
namespace {

using namespace neuralengine::learning;

constexpr int batch_games = 48;
constexpr int burn_in = 4;

/// What a batch of steps should have predicted, and how much each part counts.
struct Targets {
  void add(const State& before, const Action& action, const State& after, const Events& happened) {
    const bool changes = before.phase != after.phase || happened[rim_bounce];
    const float weight = changes ? 3 : 1;
    // Out of flight the ball is parked, whatever the model says.
    const float motion = after.phase == Phase::flight ? 2 * weight : 0;
    const float timer = after.phase == Phase::result ? weight : 0;
    std::array<float, 11> values = continuous_of(before, after);
    // The snap holds a dial at its stop, so there the head may push on as it does elsewhere.
    const auto push_on = [&](float& value, Button less, Button more, bool at_least, bool at_most) {
      const int push =
          before.phase == Phase::aim && !action[release] ? action[more] - action[less] : 0;
      if ((push < 0 && at_least) || (push > 0 && at_most)) value = static_cast<float>(push);
    };
    push_on(values[6], aim_left, aim_right, after.aim == -1, after.aim == 1);
    push_on(values[7], power_down, power_up, after.power == 0, after.power == 1);
    continuous.add_row(values);
    continuous_weights.add_row(std::array{motion, motion, motion, motion, motion, motion, weight,
                                          weight, 0.1F, weight, timer});
    cups.add_row(std::vector<float>(after.cups.begin(), after.cups.end()));
    cup_weights.add_row(std::array{happened[cup_sunk] || happened[miss] ? 10.0F : 0.3F});
    phases.push_back(static_cast<int>(after.phase));
    events.add_row(std::vector<float>(happened.begin(), happened.end()));
  }

  [[nodiscard]] Tensor loss(const Prediction& predicted) const {
    constexpr float delta = 0.03F;
    return huber(predicted.continuous, continuous, delta, continuous_weights) * (1 / delta) +
           binary_cross_entropy(predicted.cups, cups, cup_weights) +
           2 * softmax_cross_entropy(predicted.phase, one_hot(phases, 4)) +
           binary_cross_entropy(predicted.events, events);
  }

  Matrix continuous, continuous_weights, cups, cup_weights, events;
  std::vector<int> phases;
};

/// A quarter of them are made to hold a sinking, which is rare.
std::span<const Step> draw_window(const Games& games, int steps, Rng& rng) {
  const bool wants_sinking = rng.chance(0.25);
  for (int tries = 0; tries < 1000; ++tries) {
    const Game& game = rng.one_of(games);
    if (std::ssize(game) <= steps) continue;
    const auto window =
        std::span(game).subspan(rng.below(static_cast<int>(game.size()) - steps), steps + 1);
    if (!wants_sinking || tries > 50 || window.back().state.score > window.front().state.score)
      return window;
  }
  throw Refusal("too few of the games have over ", steps, " steps");
}

/// `forcing` is the chance, at each step after the burn-in, of being fed the recorded state.
Tensor window_loss(const Dynamics& model, const Games& games, int steps, float forcing, Rng& rng) {
  std::vector<std::span<const Step>> windows(batch_games);
  for (auto& window : windows) window = draw_window(games, steps, rng);
  Tensor hidden = model.gru.start(batch_games);
  Tensor total = 0;
  std::vector<State> states(batch_games);
  std::vector<Action> actions(batch_games);
  for (int step = 0; step < steps; ++step) {
    Targets targets;
    for (int i = 0; i < batch_games; ++i) {
      const Step& recorded = windows[i][step];
      actions[i] = recorded.action;
      if (step < burn_in || rng.chance(forcing)) {
        targets.add(states[i] = recorded.state, actions[i], windows[i][step + 1].state,
                    recorded.events);
      } else {
        State after = states[i];
        const Events events = step_engine(after, actions[i]);
        targets.add(states[i], actions[i], after, events);
      }
    }
    const Prediction predicted = model(states, actions, hidden);
    total = total + targets.loss(predicted);
    for (int i = 0; i < batch_games; ++i) states[i] = snap(states[i], predicted, i);
  }
  return total * (1 / static_cast<float>(steps));
}

/// One step ahead, through whole games.
struct Marks {
  Marks(const Dynamics& model, const Games& games) {
    for (const Game& game : games) {
      Tensor hidden = model.gru.start(1);
      for (std::size_t i = 0; i + 1 < game.size(); ++i) {
        const State& before = game[i].state;
        if (before.phase == Phase::aim) try_each_button(model, before, hidden);
        const Prediction predicted = model({&before, 1}, {&game[i].action, 1}, hidden);
        const State after = snap(before, predicted, 0);
        const auto [raw_aim, raw_power] = dials_of(before, predicted, 0);
        const State& wanted = game[i + 1].state;
        ++steps;
        aim += std::abs(raw_aim - wanted.aim);
        power += std::abs(raw_power - wanted.power);
        phases += after.phase == wanted.phase ? 1 : 0;
        unchanged_phases += before.phase == wanted.phase ? 1 : 0;
        unchanged_aim += std::abs(before.aim - wanted.aim);
      }
    }
  }

  void try_each_button(const Dynamics& model, const State& before, const Tensor& hidden) {
    std::array<Action, 5> actions = {};
    for (std::size_t i = 0; i < actions.size(); ++i) actions[i][i] = true;
    Tensor copies = pick_rows(hidden, std::array<int, 5>{});
    const Prediction predicted = model(std::vector(5, before), actions, copies);
    for (int button = 0; button < 5; ++button) {
      State wanted = before;
      step_engine(wanted, actions[button]);
      const auto dial = [&](const State& state) {
        return button == release     ? (state.phase == Phase::flight ? 1.0F : 0.0F)
               : button <= aim_right ? state.aim
                                     : state.power;
      };
      const float change = dial(wanted) - dial(before);
      if (std::abs(change) < 0.005F) continue;  // It is at its stop.
      ++presses;
      answers += change * (dial(snap(before, predicted, button)) - dial(before)) > 0 ? 1 : 0;
    }
  }

  double steps = 0, aim = 0, power = 0, phases = 0, presses = 0, answers = 0;
  double unchanged_aim = 0, unchanged_phases = 0;
};

/// Running free on the games' buttons.
double legal_share(const Dynamics& model, const Games& games) {
  double steps = 0;
  double legal = 0;
  for (const Game& game : games) {
    Tensor hidden = model.gru.start(1);
    State state;
    for (const Step& step : game) {
      const State before =
          std::exchange(state, snap(state, model({&state, 1}, {&step.action, 1}, hidden), 0));
      ++steps;
      legal += may_follow(before, state) ? 1 : 0;
    }
  }
  return 100 * legal / steps;
}

}  // namespace

Dynamics train_dynamics(lab::Experiment& experiment, const Games& games) {
  const Games held_out = held_out_games(std::max(2, experiment.share_of(60)));
  const Dynamics model(Rng(experiment.rng().next()));
  const auto measure = [&] {
    Rng fixed(713);
    return window_loss(model, held_out, 64, 1, fixed).number();
  };
  Adam forced(model.parameters(), {.rate = 0.003F, .clip = 1, .beta2 = 0.99F});
  experiment.train(forced,
                   {.steps = 10'000,
                    .final_rate_share = 0.1F,
                    .held_out = measure,
                    .name = "Dynamics: teacher forcing"},
                   [&](auto& step) { return window_loss(model, games, 12, 1, step.rng); });
  Adam sampled(model.parameters(), {.rate = 0.0004F, .clip = 1, .beta2 = 0.99F});
  experiment.train(sampled,
                   {.steps = 2000, .held_out = measure, .name = "Dynamics: scheduled sampling"},
                   [&](auto& step) {
                     // Some windows are long, or the hidden state would stray in a game that goes
                     // on.
                     const int steps = step.index % 4 == 0 ? 96 : burn_in + 24;
                     return window_loss(model, games, steps, 1 - 0.6F * step.share_done, step.rng);
                   });
  keep(experiment, "dynamics", model.parameters());

  const Marks marks(model, held_out);
  experiment.report(
      {"dynamics: parameters", static_cast<double>(count_parameters(model.parameters())), 408'860});
  experiment.report({"  held-out steps", marks.steps});
  experiment.report(
      {"  aim error, before small changes are dropped", marks.aim / marks.steps, 0.0004});
  experiment.report({"  power error", marks.power / marks.steps, 0.00015});
  experiment.report(
      {.what = "  phases right, %", .value = 100 * marks.phases / marks.steps, .at_least = 99.75});
  experiment.report({.what = "  buttons answered in the right direction, %",
                     .value = 100 * marks.answers / marks.presses,
                     .at_least = 100});
  experiment.report({.what = "  legal steps when it runs free, %",
                     .value = legal_share(model, held_out),
                     .at_least = 100});
  experiment.report({"  baseline, nothing changes: aim error", marks.unchanged_aim / marks.steps});
  experiment.report({"    phases right, %", 100 * marks.unchanged_phases / marks.steps});
  return model;
}

}  // namespace learned_pong
