// The state-grounded decoder: it paints a frame from 16 channels of hints, which say where things
// are, under FiLM from the state.
#pragma once

#include "dynamics.hpp"

namespace learned_pong {

struct Decoder {
  static constexpr neuralengine::learning::Extent extent = {128, 96};

  explicit Decoder(Rng rng);

  /// The ball and its shadow; six cups; the reticle and the power bar; four phases; the backdrop.
  [[nodiscard]] Matrix hints(std::span<const State> states) const;
  /// Red, green and blue in 0..1, with a row for each pixel of each frame.
  Tensor operator()(std::span<const State> states) const;

  [[nodiscard]] Tensors parameters() const;
  /// With the two parts below, which are fitted apart.
  [[nodiscard]] Tensors state() const;

  /// The reticle's hint is fitted, so that it needs no ballistics: a polynomial of the aim, for
  /// each step of the power. Flights end on whole ticks, so a smooth fit over the power would blur
  /// it.
  static constexpr int power_steps = 200;
  static std::array<float, 4> reticle_terms(float aim) {
    return {1, aim, aim * aim, aim * aim * aim};
  }
  Tensor reticle;   ///< the terms' weights: a row for x on the table and one for y, for each step
  Tensor backdrop;  ///< the empty court

 private:
  using Dense = neuralengine::learning::Dense;
  using Convolution = neuralengine::learning::Convolution;
  using Film = neuralengine::learning::Film;

  Dense digest_, sketch_;
  Convolution to_half_, to_quarter_, to_eighth_, at_eighth_, at_quarter_;
  Dense from_eighth_, from_quarter_, at_half_, to_colors_;
  Film eighth_film_, quarter_film_, half_film_;
};

}  // namespace learned_pong
