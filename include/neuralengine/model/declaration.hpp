// What a game shows to a host, whatever runs its rules: its state, its controls and its readouts.
// A GameDeclaration is immutable and valid by construction; copies share their contents.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "neuralengine/model/manifest.hpp"
#include "neuralengine/model/network.hpp"

namespace neuralengine {

/// A position in a game's state, controls or readouts: look a name up once, use it every tick.
template <class Tag>
struct Handle {
  std::uint32_t index = 0;  ///< Into the game's list, from 0.
};
using StateHandle = Handle<struct StateTag>;      ///< Of a state.
using ControlHandle = Handle<struct ControlTag>;  ///< Of a control.
using ReadoutHandle = Handle<struct ReadoutTag>;  ///< Of a readout.

/// A number that a tick reports, and that the game does not remember.
struct Readout {
  std::string name;       ///< Unique among the readouts.
  bool is_event = false;  ///< It is 0 unless something happened in that tick, such as a crash.
};

/// The values of a game, before they are checked.
struct GamePorts {
  std::vector<Input> states = {};          ///< What the game remembers and shows.
  std::vector<Input> controls = {};        ///< What a tick is given.
  std::vector<std::string> readouts = {};  ///< The names of what a tick reports.
  /// What rules in ordinary code remember and do not show, such as a recurrent network's hidden
  /// units. Saves hold it by name: what one lacks starts afresh, and what a game lacks is skipped.
  std::vector<Input> memory = {};
};

/// A game's manifest and values, with a look-up by name and by role.
class GameDeclaration {
 public:
  /// For a game whose rules are not a cartridge's. See CustomGame.
  static Result<GameDeclaration> make(Manifest manifest, GamePorts ports) {
    std::vector<Input> inputs = ports.states;
    for (const std::vector<Input>* more : {&ports.controls, &ports.memory})
      inputs.insert(inputs.end(), more->begin(), more->end());
    Status status = detail::check_inputs(inputs);
    std::unordered_set<std::string_view> taken;
    for (std::size_t i = 0; status && i < ports.readouts.size(); ++i)
      status = detail::check_new_name(ports.readouts[i], taken).within("a readout");
    if (!status) return status.error();
    manifest.proved = false;
    return of_checked_ports(std::move(manifest), std::move(ports));
  }

  /// Its `controls` has one entry for each control, in order, and none has an unstated role.
  [[nodiscard]] const Manifest& manifest() const { return data_->manifest; }

  /// What the game remembers and shows, in the order of Playable::state().
  [[nodiscard]] std::span<const Input> states() const { return stored().first(data_->states); }
  /// All that a save holds: the states, and then any memory.
  [[nodiscard]] std::span<const Input> stored() const { return data_->stored; }
  /// What a tick is given, in order.
  [[nodiscard]] std::span<const Input> controls() const { return data_->controls; }
  /// What a tick reports, in order.
  [[nodiscard]] std::span<const Readout> readouts() const { return data_->readouts; }
  /// The highest player that a control belongs to; at least 1.
  [[nodiscard]] int player_count() const { return data_->players; }

  /// The state of that name. The error lists those that there are.
  Result<StateHandle> find_state(std::string_view name) const {
    return find<StateHandle>("state", name, data_->state_index, states());
  }
  /// The control of that name. The error lists those that there are.
  Result<ControlHandle> find_control(std::string_view name) const {
    return find<ControlHandle>("control", name, data_->control_index, controls());
  }
  /// The readout of that name. The error lists those that there are.
  Result<ReadoutHandle> find_readout(std::string_view name) const {
    return find<ReadoutHandle>("readout", name, data_->readout_index, readouts());
  }
  /// The place in stored() of a value of the memory, if there is one of that name.
  [[nodiscard]] std::optional<StateHandle> find_memory(std::string_view name) const {
    const auto found = data_->memory_index.find(name);
    return found == data_->memory_index.end() ? std::nullopt
                                              : std::optional(StateHandle{found->second});
  }
  /// The first control that has the role, if there is one.
  [[nodiscard]] std::optional<ControlHandle> find_role(ControlRole role) const {
    const auto found = std::ranges::find(manifest().controls, role, &ControlInfo::role);
    if (found == manifest().controls.end()) return std::nullopt;
    return ControlHandle{static_cast<std::uint32_t>(found - manifest().controls.begin())};
  }

  /// Whether find_state would succeed. It allocates nothing.
  [[nodiscard]] bool has_state(std::string_view name) const {
    return data_->state_index.contains(name);
  }
  /// Whether find_control would succeed. It allocates nothing.
  [[nodiscard]] bool has_control(std::string_view name) const {
    return data_->control_index.contains(name);
  }

  /// A value for each control: 1, or the nearest to it, for those with the role, and otherwise
  /// rest.
  [[nodiscard]] std::vector<float> controls_holding(ControlRole role) const {
    std::vector<float> values;
    values.reserve(controls().size());
    for (const Input& control : controls()) {
      const bool is_held = manifest().controls[values.size()].role == role;
      values.push_back(is_held ? control.nearest(1) : control.initial);
    }
    return values;
  }

 private:
  friend class Cartridge;

  using Index = std::unordered_map<std::string_view, std::uint32_t>;

  struct Data {
    Data(Manifest about, GamePorts ports)
        : manifest(std::move(about)),
          states(ports.states.size()),
          stored(std::move(ports.states)),
          controls(std::move(ports.controls)) {
      stored.insert(stored.end(), ports.memory.begin(), ports.memory.end());
      for (std::string& name : ports.readouts) readouts.push_back({std::move(name)});
      for (std::uint32_t i = 0; i < stored.size(); ++i)
        (i < states ? state_index : memory_index)[stored[i].name] = i;
      for (std::uint32_t i = 0; i < controls.size(); ++i) control_index[controls[i].name] = i;
      for (std::uint32_t i = 0; i < readouts.size(); ++i) readout_index[readouts[i].name] = i;
    }

    [[nodiscard]] Status check_text() const {
      if (manifest.id.empty()) return Error{"a cartridge needs an id"};
      bool valid = strings::is_utf8(manifest.id) && strings::is_utf8(manifest.title);
      for (const ControlInfo& control : manifest.controls) {
        valid = valid && strings::is_utf8(control.label);
        for (const std::string& key : control.keys) valid = valid && strings::is_utf8(key);
      }
      if (!valid) return Error{"the id, title, labels and keys must be UTF-8"};
      if (manifest.chunks.size() > limits::chunks)
        return make_error(ErrorCode::over_limit, "over the limit of ", limits::chunks, " chunks");
      for (const CartridgeChunk& chunk : manifest.chunks) {
        if (std::ranges::find(detail::chunk_tags, chunk.tag) != detail::chunk_tags.end())
          return make_error("the tag ", strings::quote(chunk.tag), " is the format's own");
      }
      return {};
    }

    Status complete_controls() {
      std::vector<ControlInfo> ordered(controls.size());
      for (ControlInfo& info : manifest.controls) {
        const auto found = control_index.find(info.name);
        if (found == control_index.end()) return unknown_name("control", info.name, controls);
        ordered[found->second] = std::move(info);
      }
      for (std::size_t i = 0; i < controls.size(); ++i) {
        ordered[i].name = controls[i].name;
        if (ordered[i].label.empty()) ordered[i].label = controls[i].name;
      }
      manifest.controls = std::move(ordered);
      return {};
    }

    Status settle_roles() {
      const ControlInfo* reset = nullptr;
      std::array<const ControlInfo*, limits::players + 1> pilots = {};
      for (const ControlInfo& control : manifest.controls) {
        if (control.player < 1 || control.player > limits::players) {
          return make_error(strings::quote(control.name), " is for player ", control.player,
                            ", but players are 1 to ", limits::players);
        }
        players = detail::larger(players, control.player);
        if (control.role != ControlRole::reset && control.role != ControlRole::pilot) continue;
        const bool resets = control.role == ControlRole::reset;
        const ControlInfo*& holder =
            resets ? reset : pilots[static_cast<std::size_t>(control.player)];
        if (holder != nullptr) {
          return make_error(strings::quote(holder->name), " and ", strings::quote(control.name),
                            resets ? " are both the reset" : " are both one player's pilot");
        }
        holder = &control;
      }
      for (ControlInfo& control : manifest.controls) {
        if (control.role != ControlRole::unstated) continue;
        control.role = ControlRole::action;
        if (control.name == "reset" && reset == nullptr) control.role = ControlRole::reset;
        if (control.name == "autopilot" &&
            pilots[static_cast<std::size_t>(control.player)] == nullptr)
          control.role = ControlRole::pilot;
      }
      return {};
    }

    Status mark_events() {
      for (const std::string& name : std::exchange(manifest.events, {})) {
        const auto found = readout_index.find(name);
        if (found == readout_index.end())
          return unknown_name("readout", name, readouts).within("the events");
        readouts[found->second].is_event = true;
      }
      for (const Readout& readout : readouts) {
        if (readout.is_event) manifest.events.push_back(readout.name);
      }
      return {};
    }

    [[nodiscard]] Status check_sound(const SoundInfo& sound) const {
      if (!readout_index.contains(sound.event))
        return unknown_name("readout", sound.event, readouts);
      for (const SoundField& field : sound_fields) {
        const auto& [constant, readout] = sound.*field.value;
        if (!readout.empty() && !readout_index.contains(readout))
          return unknown_name("readout", readout, readouts).within(field.name);
        if (readout.empty() && !Input{"", field.least, field.most}.allows(constant))
          return make_error("its ", field.name, " is ", constant, ", outside ", field.least, "..",
                            field.most);
      }
      return {};
    }

    [[nodiscard]] Status check_sounds_and_saved() const {
      if (manifest.sounds.size() > limits::sounds)
        return make_error(ErrorCode::over_limit, "over the limit of ", limits::sounds, " sounds");
      for (const SoundInfo& sound : manifest.sounds) {
        if (const Status status = check_sound(sound); !status)
          return status.within(strings::concat("the sound ", strings::quote(sound.event)));
      }
      for (const std::string& name : manifest.saved) {
        if (!state_index.contains(name))
          return unknown_name("state", name, std::span(stored).first(states))
              .within("the saved state");
      }
      return {};
    }

    Manifest manifest;
    std::size_t states;
    std::vector<Input> stored;
    std::vector<Input> controls;
    std::vector<Readout> readouts;
    int players = 1;
    Index state_index;
    Index memory_index;
    Index control_index;
    Index readout_index;
  };

  explicit GameDeclaration(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  static Result<GameDeclaration> of_checked_ports(Manifest manifest, GamePorts ports) {
    auto data = std::make_shared<Data>(std::move(manifest), std::move(ports));
    Status status = data->check_text();
    if (status) status = data->complete_controls();
    if (status) status = data->settle_roles();
    if (status) status = data->mark_events();
    if (status) status = data->check_sounds_and_saved();
    if (!status) return status.error();
    return GameDeclaration(std::move(data));
  }

  template <class Found, class Named>
  static Result<Found> find(std::string_view kind, std::string_view name, const Index& index,
                            const Named& known) {
    const auto found = index.find(name);
    if (found == index.end()) return unknown_name(kind, name, known);
    return Found{found->second};
  }

  std::shared_ptr<const Data> data_;
};

}  // namespace neuralengine
