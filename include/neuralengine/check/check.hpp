// Checks, from the weights and the declarations alone, that float32 never rounds in a network and
// that a game's state stays as declared. See docs/exactness.md.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "neuralengine/check/checker.hpp"
#include "neuralengine/model/cartridge.hpp"

namespace neuralengine {

/// The name of the part of a picture that is a trained colour head: its last neurons.
inline constexpr std::string_view color_head_part = "color head";

/// What the check of one network has shown.
struct NetworkCheck {
  bool is_exact = false;          ///< Float32 rounds in no neuron and in no output.
  bool is_closed = false;         ///< It is exact, and any next state is as declared.
  bool stops_at_head = false;     ///< It is a picture, and exact up to its colour head.
  std::size_t exact_neurons = 0;  ///< Float32 rounds in none of the first so many.
  std::string failure;            ///< The first row that fails and why; empty if it is closed.

  /// Whether all was shown that can be.
  [[nodiscard]] bool passes() const { return is_closed || stops_at_head; }
};

/// What the check of a whole game has shown.
struct CartridgeCheck {
  NetworkCheck rules;                   ///< Of the rules.
  std::optional<NetworkCheck> picture;  ///< Of any picture, for all that the game can give it.

  /// Whether all was shown that can be: a colour head is never exact.
  [[nodiscard]] bool passes() const { return rules.passes() && (!picture || picture->passes()); }
  /// Whether the state is closed, and float32 rounds nowhere at all.
  [[nodiscard]] bool is_proved() const {
    return rules.is_closed && (!picture || picture->is_exact);
  }
};

namespace detail {

/// As JSON numbers it.
inline std::string row_name(const Network& network, std::size_t row) {
  if (row >= network.value_count()) {
    const std::size_t output = row - network.value_count();
    return concat("outputs[", output, "] ", quote(network.output_names()[output]));
  }
  const std::size_t neuron = row - network.inputs().size();
  const std::string_view part = network.neuron_name(neuron);
  return concat("nodes[", neuron, "]", part.empty() ? "" : " in " + quote(part));
}

inline std::string why_inexact(const RowMeasure& row) {
  if (row.step == 0) return "it reads an input that has no step";
  if (row.step < finest_step) return "its parts are not all multiples of 1/65536";
  if (row.range.size > FLT_MAX) return "its parts may add up to more than float32 holds";
  return concat("its parts may add up to ", row.range.size / row.step, " steps of ", row.step,
                ", and float32 is exact only to ", float_exact_steps);
}

inline bool is_within(const Interval& found, const Input& declared) {
  if (found.low == found.high) return declared.allows(static_cast<float>(found.low));
  return found.low >= declared.min && found.high <= declared.max &&
         (declared.step == 0 || std::fmod(found.step, declared.step) == 0);
}

/// Whether the neurons from this one on, and at least the last, are a picture's colour head.
inline bool is_head_from(const Network& network, std::size_t neuron) {
  const std::size_t count = network.neurons().size();
  if (network.kind() != NetworkKind::picture || count == 0) return false;
  for (neuron = smaller(neuron, count - 1); neuron < count; ++neuron) {
    if (network.neuron_name(neuron) != color_head_part) return false;
  }
  return true;
}

struct CheckOf : NetworkCheck {
  explicit CheckOf(const Network& network) {
    Checker checker(network);
    const bool is_legible = checker.run();
    const std::size_t row = checker.passed();
    exact_neurons = smaller(row, network.value_count()) - network.inputs().size();
    is_exact = row == network.value_count() + network.outputs().size();
    stops_at_head = !is_exact && is_head_from(network, exact_neurons);
    if (!is_exact)
      failure = concat(row_name(network, row), ": ", why_inexact(checker.measure(row)));
    const std::size_t states =
        network.kind() == NetworkKind::rules ? count_states(network.spec()) : 0;
    for (std::size_t i = 0; i < states && failure.empty(); ++i) {
      const auto output = static_cast<std::uint32_t>(network.value_count() + i);
      const Interval next = checker.bounds({Quantity::Kind::sum, output});
      if (is_within(next, network.inputs()[i])) continue;
      failure = concat(row_name(network, output), ": it may be ", next.low, "..", next.high,
                       next.low < next.high ? concat(" in steps of ", next.step) : "",
                       ", but is declared ", network.inputs()[i].allowed_text());
    }
    is_closed = failure.empty();
    if (!is_closed && !is_legible) failure += " (its certificate does not fit these weights)";
  }
};

}  // namespace detail

/// It takes time linear in the weights and the certificate, once for a network and its copies. A
/// failure says that the network does not show itself exact and closed, not that it isn't.
inline NetworkCheck check_network(const Network& network) {
  return *detail::derived<detail::CheckOf>(network);
}

/// The cartridge's picture, declared for all that the game can give it. That is the picture itself,
/// unless somebody has widened a state in the rules alone. There must be a picture.
inline Network picture_as_played(const Cartridge& cartridge) {
  const Network& picture = *cartridge.picture();
  std::vector<Input> inputs = picture.spec().inputs;
  bool is_narrow = false;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Binding binding = cartridge.bindings()[i];
    if (binding.source == Binding::Source::coordinate) continue;
    const Input given = binding.source == Binding::Source::state ? cartridge.states()[binding.state]
                                                                 : Input{inputs[i].name, 0, 1, 1};
    const double step = given.step == 0 ? 0 : detail::step_of(given.step);
    if (given.min >= inputs[i].min && given.max <= inputs[i].max &&
        (inputs[i].step == 0 || step >= detail::step_of(inputs[i].step)))
      continue;
    inputs[i] = given;
    is_narrow = true;
  }
  if (!is_narrow) return picture;
  NetworkSpec spec = picture.spec();
  spec.inputs = std::move(inputs);
  return *Network::make(std::move(spec));
}

/// The same game in fewer bytes. It plays and draws alike, but a check may no longer pass, and
/// exports then use double or refuse.
inline Cartridge without_certificates(const Cartridge& cartridge) {
  const auto stripped = [](const Network& network) {
    NetworkSpec spec = network.spec();
    spec.certificate.clear();
    return detail::unchecked_network(std::move(spec));
  };
  std::optional<Network> picture;
  if (cartridge.picture() != nullptr) picture = stripped(*cartridge.picture());
  return *Cartridge::make(cartridge.manifest(), stripped(cartridge.rules()), std::move(picture));
}

/// Checks the rules and any picture.
inline CartridgeCheck check_cartridge(const Cartridge& cartridge) {
  CartridgeCheck found = {check_network(cartridge.rules()), std::nullopt};
  if (cartridge.picture() != nullptr) found.picture = check_network(picture_as_played(cartridge));
  return found;
}

}  // namespace neuralengine
