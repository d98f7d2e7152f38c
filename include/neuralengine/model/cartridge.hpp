// A game as weights: its rules, its picture, and what a host needs to present it.
// A Cartridge is immutable and valid by construction; one serves many engines on many threads.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "neuralengine/model/declaration.hpp"
#include "neuralengine/model/fingerprint.hpp"

namespace neuralengine {

/// Where one of the picture's inputs comes from.
struct Binding {
  /// The kinds of input that a picture has.
  enum class Source : std::uint8_t {
    coordinate,  ///< The pixel's x or y.
    state,       ///< The state of the same name.
    debug,       ///< The host's switch for outlines.
    paused       ///< 1 while the game is paused.
  };
  Source source = Source::coordinate;  ///< Which kind this input is.
  std::uint32_t state = 0;             ///< For a state, its index.
};

/// A game whose rules, and any picture, are networks. It is cheap to copy.
class Cartridge : public GameDeclaration {
 public:
  /// Checks that the manifest and the picture name only what the rules have.
  static Result<Cartridge> make(Manifest manifest, Network rules,
                                std::optional<Network> picture = std::nullopt) {
    if (rules.kind() != NetworkKind::rules) {
      return Error{"the rules must be a sparse-relu-rnn-v1 network"};
    }
    const Result<GameDeclaration> game =
        of_checked_ports(std::move(manifest), ports_of(rules.spec()));
    if (!game) return game.error();
    Result<std::vector<Binding>> bindings =
        picture ? bind(*picture, *game) : std::vector<Binding>();
    if (!bindings) return bindings.error();
    return Cartridge(*game, {std::move(rules), std::move(picture), *std::move(bindings)});
  }

  /// The network from the state and the controls to the next state and the readouts.
  [[nodiscard]] const Network& rules() const { return weights_->rules; }
  /// The network from a pixel and the state to a colour; null if the cartridge has none.
  [[nodiscard]] const Network* picture() const {
    const std::optional<Network>& picture = weights_->picture;
    return picture ? &*picture : nullptr;
  }
  /// The same, as `make` takes it: for a cartridge with this picture and other rules.
  [[nodiscard]] const std::optional<Network>& optional_picture() const { return weights_->picture; }
  /// One for each of the picture's inputs.
  [[nodiscard]] std::span<const Binding> bindings() const { return weights_->bindings; }

  /// Cartridges with the same fingerprint play alike, whatever their pictures, labels and keys.
  /// It tells mistakes apart, and is no defence against forgery.
  [[nodiscard]] std::uint64_t rules_fingerprint() const {
    return detail::derived<detail::RulesFingerprint>(rules())->value;
  }

  /// Fills `view`, which has a place for each binding, with the picture's inputs.
  /// `state_at(index)` gives each state that the picture reads.
  template <class StateAt>
  void fill_view(std::span<float> view, const StateAt& state_at, bool debug, bool paused) const {
    for (std::size_t i = 0; i < view.size(); ++i) {
      const auto [source, state] = bindings()[i];
      const bool is_on = (source == Binding::Source::debug && debug) ||
                         (source == Binding::Source::paused && paused);
      view[i] = source == Binding::Source::state ? state_at(state) : is_on ? 1.0F : 0.0F;
    }
  }

 private:
  struct Weights {
    Network rules;
    std::optional<Network> picture;
    std::vector<Binding> bindings;
  };

  Cartridge(const GameDeclaration& game, Weights weights)
      : GameDeclaration(game), weights_(std::make_shared<const Weights>(std::move(weights))) {}

  static GamePorts ports_of(const NetworkSpec& rules) {
    const auto states = static_cast<std::ptrdiff_t>(detail::count_states(rules));
    return {{rules.inputs.begin(), rules.inputs.begin() + states},
            {rules.inputs.begin() + states, rules.inputs.end()},
            {rules.output_names.begin() + states, rules.output_names.end()}};
  }

  static Result<std::vector<Binding>> bind(const Network& picture, const GameDeclaration& game) {
    if (picture.kind() != NetworkKind::picture) {
      return Error{"the picture must be a sparse-relu-field-v1 network"};
    }
    const NetworkSpec& spec = picture.spec();
    std::vector<Binding> bindings(spec.inputs.size());
    for (std::size_t i = 0; i < bindings.size(); ++i) {
      if (i == spec.coordinate_inputs[0] || i == spec.coordinate_inputs[1]) continue;
      const std::string& name = spec.inputs[i].name;
      if (game.has_state(name)) {
        bindings[i] = {Binding::Source::state, game.find_state(name)->index};
      } else if (name == "debug" || name == "paused") {
        bindings[i] = {name == "debug" ? Binding::Source::debug : Binding::Source::paused, 0};
      } else {
        return game.find_state(name).error().within("the picture's inputs");
      }
    }
    return bindings;
  }

  std::shared_ptr<const Weights> weights_;
};

}  // namespace neuralengine
