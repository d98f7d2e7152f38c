// Small random edits of a network's weights, declarations and certificate.
#pragma once

#include <optional>
#include <vector>

#include "neuralengine/check/hint_writer.hpp"
#include "neuralengine/neuralengine.hpp"
#include "support/dice.hpp"

namespace neuralengine::testing {

inline double nudged(double value, Dice& dice) {
  const auto scale = dice.one_of<double>({1, 1, 1, -1, 2, 0.5, 3, 4096, 65'537, 1.0 / 1024});
  return value * scale + (scale == 1 ? dice.one_of<double>({-1, 1, -2, 2, 0.5, 1e6}) : 0);
}

inline void mutate_weights(NetworkSpec& spec, Dice& dice) {
  const std::size_t chosen = dice.below(spec.neurons.size() + spec.outputs.size());
  std::size_t row = 0;
  for (Sums* sums : {&spec.neurons, &spec.outputs}) {
    const Sums old = std::exchange(*sums, {});
    for (std::size_t i = 0; i < old.size(); ++i, ++row) {
      float bias = old[i].bias;
      std::vector<Weight> weights(old[i].weights.begin(), old[i].weights.end());
      const std::size_t place = row == chosen ? dice.below(weights.size() + 1) : SIZE_MAX;
      if (place == weights.size()) bias = static_cast<float>(nudged(bias, dice));
      if (place < weights.size() && dice.below(4) == 0)
        weights[place].source = static_cast<std::uint32_t>(dice.below(weights[place].source + 1));
      else if (place < weights.size())
        weights[place].coefficient = static_cast<float>(nudged(weights[place].coefficient, dice));
      sums->add(bias, weights);
    }
  }
}

inline void mutate_declaration(NetworkSpec& spec, Dice& dice) {
  Input& input = spec.inputs[dice.below(spec.inputs.size())];
  const auto shift = static_cast<float>(dice.one_of<double>({-2, -1, 1, 2, 0.5}));
  const std::size_t field = dice.below(3);
  if (field == 0) input.min += shift;
  if (field == 1) input.max += shift;
  if (field == 2) input.step *= dice.one_of<double>({0.5, 2, 3, 0.75});
}

/// Either its bytes, or one of its hints in a way that can still be read.
inline void mutate_certificate(NetworkSpec& spec, Dice& dice) {
  if (spec.certificate.empty()) return;
  const Result<Network> network = Network::make(spec);
  if (!network || dice.below(4) == 0) {
    spec.certificate[dice.below(spec.certificate.size())] ^= 1U << dice.below(8);
    return;
  }
  std::vector<detail::Hint> hints;
  detail::HintReader reader(*network);
  for (detail::Hint hint; reader.next(hint);) hints.push_back(hint);
  if (hints.empty()) return;
  detail::Hint& hint = hints[dice.below(hints.size())];
  const detail::Quantity any = {static_cast<detail::Quantity::Kind>(dice.below(3)),
                                static_cast<std::uint32_t>(dice.below(network->value_count()))};
  const std::size_t field = dice.below(6);
  if (field == 0) hint.target = any;
  if (field == 1) hint.subject = any;
  if (field == 2) hint.threshold = nudged(hint.threshold, dice);
  if (field == 3) hint.terms.push_back({any, nudged(1, dice)});
  if (field == 4 && !hint.terms.empty()) hint.terms[0].factor = nudged(hint.terms[0].factor, dice);
  if (field == 5 && hint.kind != detail::Hint::Kind::define)
    hints.erase(hints.begin() + (&hint - hints.data()));
  spec.certificate = detail::encode_hints(hints, spec.inputs.size());
}

/// With one to three edits; nothing if they leave no valid network.
inline std::optional<Network> mutant_of(const Network& network, Dice& dice) {
  NetworkSpec spec = network.spec();
  for (int edits = dice.between(1, 3); edits > 0; --edits)
    dice.one_of<void (*)(NetworkSpec&, Dice&)>(
        {mutate_weights, mutate_declaration, mutate_certificate})(spec, dice);
  const Result<Network> mutant = Network::make(std::move(spec));
  return mutant ? std::optional(*mutant) : std::nullopt;
}

}  // namespace neuralengine::testing
