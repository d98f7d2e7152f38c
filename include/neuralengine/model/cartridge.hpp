// A game: its rules, its picture, and what a host needs to present it.
// A Cartridge is immutable and valid by construction; one serves many engines on many threads.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "neuralengine/model/network.hpp"

namespace neuralengine {

/// How a host presents a control.
struct ControlInfo {
  std::string name;
  std::string label;
  std::vector<std::string> keys;  ///< Such as "Space", "Up" and "W".
};

struct Manifest {
  std::string id;  ///< With the revision, ties saves and replays to the game.
  std::string title;
  std::uint32_t revision = 1;
  /// The builder's claim that float32 is exact. It stands only if each network makes it too.
  bool proved = false;
  std::vector<ControlInfo> controls;
};

/// A position in a cartridge's state, controls or readouts: look a name up once, use it every tick.
template <class Tag>
struct Handle {
  std::uint32_t index = 0;
};
using StateHandle = Handle<struct StateTag>;
using ControlHandle = Handle<struct ControlTag>;
using ReadoutHandle = Handle<struct ReadoutTag>;

struct Readout {
  std::string name;
};

/// Where one of the picture's inputs comes from.
struct Binding {
  enum class Source : std::uint8_t { coordinate, state, debug, paused };
  Source source = Source::coordinate;
  std::uint32_t state = 0;
};

class Cartridge {
 public:
  static Result<Cartridge> make(Manifest manifest, Network rules,
                                std::optional<Network> picture = std::nullopt) {
    if (rules.kind() != NetworkKind::rules) {
      return Error{"the rules must be a sparse-relu-rnn-v1 network"};
    }
    const auto is_claimed = [](const Network& network) {
      return network.claim() == Claim::exact || network.claim() == Claim::unverified;
    };
    manifest.proved = manifest.proved && is_claimed(rules) && (!picture || is_claimed(*picture));
    auto data = std::make_shared<Data>(std::move(manifest), std::move(rules), std::move(picture));
    Status status = data->check_text();
    if (status) status = data->complete_controls();
    if (status) status = data->bind_picture();
    if (!status) return status.error();
    return Cartridge(std::move(data));
  }

  /// Its `controls` has one entry for each control, in order.
  [[nodiscard]] const Manifest& manifest() const { return data_->manifest; }
  [[nodiscard]] const Network& rules() const { return data_->rules; }
  /// Null if the cartridge has none.
  [[nodiscard]] const Network* picture() const {
    const std::optional<Network>& picture = data_->picture;
    return picture ? &*picture : nullptr;
  }

  [[nodiscard]] std::span<const Input> states() const { return data_->states; }
  [[nodiscard]] std::span<const Input> controls() const { return data_->controls; }
  [[nodiscard]] std::span<const Readout> readouts() const { return data_->readouts; }
  /// One for each of the picture's inputs.
  [[nodiscard]] std::span<const Binding> bindings() const { return data_->bindings; }

  Result<StateHandle> find_state(std::string_view name) const {
    return find<StateHandle>("state", name, data_->state_index, states());
  }
  Result<ControlHandle> find_control(std::string_view name) const {
    return find<ControlHandle>("control", name, data_->control_index, controls());
  }
  Result<ReadoutHandle> find_readout(std::string_view name) const {
    return find<ReadoutHandle>("readout", name, data_->readout_index, readouts());
  }

  [[nodiscard]] bool has_state(std::string_view name) const {
    return data_->state_index.contains(name);
  }
  [[nodiscard]] bool has_control(std::string_view name) const {
    return data_->control_index.contains(name);
  }

 private:
  using Index = std::unordered_map<std::string_view, std::uint32_t>;

  struct Data {
    Data(Manifest about, Network rules_network, std::optional<Network> picture_network)
        : manifest(std::move(about)),
          rules(std::move(rules_network)),
          picture(std::move(picture_network)),
          states(rules.inputs().first(detail::count_states(rules.spec()))),
          controls(rules.inputs().subspan(states.size())) {
      for (std::uint32_t i = 0; i < states.size(); ++i) state_index[states[i].name] = i;
      for (std::uint32_t i = 0; i < controls.size(); ++i) control_index[controls[i].name] = i;
      for (const std::string& name : rules.output_names().subspan(states.size())) {
        readout_index[name] = static_cast<std::uint32_t>(readouts.size());
        readouts.push_back({name});
      }
    }

    [[nodiscard]] Status check_text() const {
      if (manifest.id.empty()) return Error{"a cartridge needs an id"};
      bool valid = detail::is_utf8(manifest.id) && detail::is_utf8(manifest.title);
      for (const ControlInfo& control : manifest.controls) {
        valid = valid && detail::is_utf8(control.label);
        for (const std::string& key : control.keys) valid = valid && detail::is_utf8(key);
      }
      return valid ? Status() : Error{"the id, title, labels and keys must be UTF-8"};
    }

    Status complete_controls() {
      std::vector<ControlInfo> ordered(controls.size());
      for (ControlInfo& info : manifest.controls) {
        const auto found = control_index.find(info.name);
        if (found == control_index.end())
          return detail::unknown_name("control", info.name, controls);
        ordered[found->second] = std::move(info);
      }
      for (std::size_t i = 0; i < controls.size(); ++i) {
        ordered[i].name = controls[i].name;
        if (ordered[i].label.empty()) ordered[i].label = controls[i].name;
      }
      manifest.controls = std::move(ordered);
      return {};
    }

    Status bind_picture() {
      if (!picture) return {};
      if (picture->kind() != NetworkKind::picture) {
        return Error{"the picture must be a sparse-relu-field-v1 network"};
      }
      const NetworkSpec& spec = picture->spec();
      bindings.resize(spec.inputs.size());
      for (std::size_t i = 0; i < bindings.size(); ++i) {
        if (i == spec.coordinate_inputs[0] || i == spec.coordinate_inputs[1]) continue;
        const std::string& name = spec.inputs[i].name;
        if (const auto state = state_index.find(name); state != state_index.end()) {
          bindings[i] = {Binding::Source::state, state->second};
        } else if (name == "debug" || name == "paused") {
          bindings[i] = {name == "debug" ? Binding::Source::debug : Binding::Source::paused, 0};
        } else {
          return detail::unknown_name("state", name, states).within("the picture's inputs");
        }
      }
      return {};
    }

    Manifest manifest;
    Network rules;
    std::optional<Network> picture;
    std::span<const Input> states;
    std::span<const Input> controls;
    std::vector<Readout> readouts;
    std::vector<Binding> bindings;
    Index state_index;
    Index control_index;
    Index readout_index;
  };

  explicit Cartridge(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  template <class Found, class Named>
  static Result<Found> find(std::string_view kind, std::string_view name, const Index& index,
                            const Named& known) {
    const auto found = index.find(name);
    if (found == index.end()) return detail::unknown_name(kind, name, known);
    return Found{found->second};
  }

  std::shared_ptr<const Data> data_;
};

}  // namespace neuralengine
