// The decoder's teacher is the exact cartridge's picture, drawn large and averaged down.
#include <algorithm>
#include <neuralengine/kernels.hpp>

#include "ballistics.hpp"
#include "training.hpp"

namespace learned_pong {
namespace {

using namespace neuralengine;
using namespace neuralengine::learning;

constexpr Extent extent = Decoder::extent;

class Camera {
 public:
  explicit Camera(const Cartridge& exact)
      : engine_(exact), renderer_(exact, {.kernel = best_kernel()}) {}

  Matrix operator()(std::span<const State> states) {
    Matrix frames(static_cast<int>(states.size()) * extent.pixels(), 3);
    for (int i = 0; i < std::ssize(states); ++i) {
      write_state(engine_, states[i]);
      lab::must(renderer_.render(engine_.view(), large_));
      const std::uint8_t* level = large_.bytes().data();
      for (int y = 0; y < large_.height(); ++y) {
        for (int x = 0; x < large_.width(); ++x, level += 4) {
          for (int c = 0; c < 3; ++c)
            frames(i * extent.pixels() + y / zoom * extent.width + x / zoom, c) +=
                static_cast<float>(level[c]) * (1.0F / (255 * zoom * zoom));
        }
      }
    }
    return frames;
  }

 private:
  static constexpr int zoom = 3;
  Engine engine_;
  Renderer renderer_;
  Image large_ = {zoom * extent.width, zoom* extent.height};
};

std::vector<State> draw_states(const Games& games, int count, Rng& rng) {
  std::vector<State> states(count);
  for (State& state : states) state = rng.one_of(rng.one_of(games)).state;
  return states;
}

/// Games seldom reach a high count of throws, the edges of the aim, or their end.
void vary(State& state, Rng& rng) {
  if (rng.chance(0.5)) state.throws = rng.between(0, most_throws);
  if (rng.chance(0.25))
    std::tie(state.aim, state.power) = std::pair{rng.uniform(-1, 1), rng.uniform()};
  if (rng.chance(0.1) && state.phase == Phase::result) state.phase = Phase::over;
}

/// What each pixel mostly is, with no cups.
Matrix median_frame(Camera& camera, std::vector<State> states) {
  for (State& state : states) state.cups = {};
  const Matrix frames = camera(states);
  Matrix median(extent.pixels(), 3);
  std::vector<float> values(states.size());
  for (std::size_t i = 0; i < median.size(); ++i) {
    for (std::size_t frame = 0; frame < values.size(); ++frame)
      values[frame] = frames.values()[frame * median.size() + i];
    std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
    median.values()[i] = values[values.size() / 2];
  }
  return median;
}

Tensor fit_reticle() {
  Tensors fits;
  for (int step = 0; step <= Decoder::power_steps; ++step) {
    Dataset shots;
    for (int turn = -20; turn <= 20; ++turn) {
      const float aim = static_cast<float>(turn) / 20;
      shots.add(Decoder::reticle_terms(aim),
                landing_of(aim, static_cast<float>(step) / Decoder::power_steps));
    }
    fits.push_back(least_squares(shots, {.bias = false}).weights);
  }
  return join_rows(fits);
}

/// 1 where a pixel is the backdrop's, and more elsewhere.
Matrix foreground_weights(const Matrix& frames, const Matrix& backdrop) {
  Matrix weights(frames.rows(), 1, 1);
  for (int i = 0; i < frames.rows(); ++i) {
    for (int c = 0; c < 3; ++c) {
      if (std::abs(frames(i, c) - backdrop(i % extent.pixels(), c)) > 0.02F) weights(i, 0) = 4;
    }
  }
  return weights;
}

}  // namespace

void train_decoder(lab::Experiment& experiment, const Games& games, const Cartridge& exact) {
  Camera camera(exact);
  Rng fixed(713);
  const std::vector<State> held_out =
      draw_states(held_out_games(60), std::max(4, experiment.share_of(256)), fixed);
  Decoder decoder(Rng(experiment.rng().next()));
  decoder.reticle = fit_reticle();
  decoder.backdrop = median_frame(camera, draw_states(games, 31, experiment.rng()));
  const auto mean_error = [&](std::span<const State> states, const auto& paint) {
    double total = 0;
    for (const State& state : states)
      total += l1(paint(std::span(&state, 1)), camera({&state, 1})).number();
    return static_cast<float>(total / static_cast<double>(states.size()));
  };

  Adam adam(decoder.parameters(), {.rate = 0.002F, .clip = 1, .beta2 = 0.99F});
  experiment.train(adam,
                   {.steps = 40'000,
                    .held_out =
                        [&] {
                          return mean_error(
                              std::span(held_out).first(std::min<std::size_t>(32, held_out.size())),
                              decoder);
                        },
                    .name = "Decoder: its loss, and held-out L1"},
                   [&](auto& step) {
                     std::vector<State> states = draw_states(games, 2, step.rng);
                     for (State& state : states) vary(state, step.rng);
                     const Matrix frames = camera(states);
                     const Matrix weights = foreground_weights(frames, decoder.backdrop.value());
                     // Under L1 alone it settles for the backdrop wherever a thing is seldom there,
                     // as the HUD's digits are.
                     const Tensor painted = decoder(states);
                     return step.share_done * step.share_done * l1(painted, frames, weights) +
                            10 * mse(painted, frames, weights);
                   });
  keep(experiment, "decoder", decoder.state());

  experiment.report({"decoder: parameters, with its backdrop",
                     static_cast<double>(count_parameters(decoder.state())), 262'000});
  experiment.report({"  held-out L1", mean_error(held_out, decoder), 0.00046});
  experiment.report({"  baseline, the backdrop alone",
                     mean_error(held_out, [&](auto) { return decoder.backdrop; })});
  for (const Phase phase : {Phase::aim, Phase::flight, Phase::result}) {
    const auto shown = std::ranges::find(held_out, phase, &State::phase);
    if (shown == held_out.end()) continue;
    experiment.figure().picture("A held-out frame",
                                lab::image_of(camera({shown, 1}), extent.width));
    experiment.figure().picture("The decoder's",
                                lab::image_of(decoder({shown, 1}).value(), extent.width));
  }
}

}  // namespace learned_pong
