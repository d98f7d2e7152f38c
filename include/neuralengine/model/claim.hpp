// How a file ties the builder's claim to the weights that it was made for. See docs/formats.md.
#pragma once

#include <bit>
#include <cstdint>

#include "neuralengine/model/bytes.hpp"
#include "neuralengine/model/network.hpp"

namespace neuralengine::detail {

/// Covers the claim, and every number that it rests on. Names and initial values are free to
/// change.
inline std::uint64_t fingerprint_of(const Network& network, Claim claim) {
  Hasher hasher;
  const auto add = [&hasher](double number) {
    const std::uint64_t bits = number == 0 ? 0 : std::bit_cast<std::uint64_t>(number);
    for (unsigned shift = 0; shift < 64; shift += 8)
      hasher.add(static_cast<std::uint8_t>(bits >> shift));
  };
  const auto add_count = [&add](auto count) { add(static_cast<double>(count)); };
  const NetworkSpec& spec = network.spec();
  add_count(static_cast<int>(claim));
  add_count(static_cast<int>(spec.kind));
  add_count(spec.kind == NetworkKind::rules ? count_states(spec) : 0);
  add_count(spec.inputs.size());
  for (const Input& input : spec.inputs) {
    for (const double number : {double{input.min}, double{input.max}, input.step}) add(number);
  }
  for (const Sums* sums : {&spec.neurons, &spec.outputs}) {
    add_count(sums->size());
    for (std::size_t i = 0; i < sums->size(); ++i) {
      add((*sums)[i].bias);
      add_count((*sums)[i].weights.size());
      for (const auto [source, coefficient] : (*sums)[i].weights) {
        add(source);
        add(coefficient);
      }
    }
  }
  return hasher.value();
}

/// With the claim that a file makes for it, if the fingerprint beside that claim is its own.
inline Network with_stored_claim(const Network& network, Claim claim, std::uint64_t fingerprint) {
  return fingerprint == fingerprint_of(network, claim) ? with_claim(network, claim) : network;
}

}  // namespace neuralengine::detail
