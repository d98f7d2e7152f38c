// The fingerprint of a game's rules: how two hosts tell that they have the same. See
// docs/formats.md.
#pragma once

#include <bit>
#include <cstdint>

#include "neuralengine/model/bytes.hpp"
#include "neuralengine/model/network.hpp"

namespace neuralengine::detail {

inline void add_number(Hasher& hasher, double number) {
  const std::uint64_t bits = number == 0 ? 0 : std::bit_cast<std::uint64_t>(number);
  for (unsigned shift = 0; shift < 64; shift += 8)
    hasher.add(static_cast<std::uint8_t>(bits >> shift));
}

/// Covers the weights and the inputs' ranges.
inline Hasher hash_numbers(const Network& network) {
  Hasher hasher;
  const auto add = [&hasher](double number) { add_number(hasher, number); };
  const auto add_count = [&add](auto count) { add(static_cast<double>(count)); };
  const NetworkSpec& spec = network.spec();
  add(0);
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
  return hasher;
}

/// Covers all that decides how a game plays: also the initial values, and the names of the ports.
struct RulesFingerprint {
  explicit RulesFingerprint(const Network& rules) {
    Hasher hasher = hash_numbers(rules);
    const auto add_name = [&hasher](std::string_view name) {
      add_number(hasher, static_cast<double>(name.size()));
      for (const std::uint8_t byte : as_bytes(name)) hasher.add(byte);
    };
    for (const Input& input : rules.inputs()) {
      add_name(input.name);
      add_number(hasher, input.initial);
    }
    for (const std::string& name : rules.output_names()) add_name(name);
    value = hasher.value();
  }

  std::uint64_t value;
};

}  // namespace neuralengine::detail
