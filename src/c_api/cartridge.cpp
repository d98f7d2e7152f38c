// Loads a cartridge, and describes it.
#include "c_api/objects.hpp"

using namespace neuralengine;
using namespace neuralengine::c_api;

static_assert(sizeof(ne_weight) == sizeof(Weight) &&
              offsetof(ne_weight, coefficient) == offsetof(Weight, coefficient));

namespace {

const Input& declared_in(const Cartridge& game, uint32_t list, uint32_t index) {
  return (list == NE_STATES ? game.states() : game.controls())[index];
}

template <class Tag>
Status give_index(const Result<Handle<Tag>>& found, uint32_t* index) {
  if (found) *index = found->index;
  return found.status();
}

}  // namespace

ne_status ne_cartridge_load(const void* bytes, size_t size, ne_cartridge** cartridge) {
  return guarded({cleared(cartridge), array(bytes, size)}, [&] {
    const Result<Cartridge> loaded = load_cartridge(bytes_at(bytes, size));
    return loaded ? publish(cartridge, *loaded) : loaded.error();
  });
}

ne_status ne_cartridge_free(ne_cartridge* cartridge) { return free_handle(cartridge); }

ne_status ne_cartridge_describe(const ne_cartridge* cartridge, ne_cartridge_info* info) {
  return call(cartridge, {info}, [&](const CartridgeObject& self) {
    const Cartridge& game = self.game;
    const auto count = [](std::size_t size) { return static_cast<uint32_t>(size); };
    const Network* picture = game.picture();
    const auto [width, height] =
        picture != nullptr ? picture->spec().logical_size : std::array{0.0F, 0.0F};
    *info = {.rules_fingerprint = game.rules_fingerprint(),
             .revision = game.manifest().revision,
             .counts = {count(game.states().size()), count(game.controls().size()),
                        count(game.readouts().size())},
             .players = static_cast<uint32_t>(game.player_count()),
             .rule_neurons = count(game.rules().neurons().size()),
             .picture_neurons = picture != nullptr ? count(picture->neurons().size()) : 0,
             .proved = check_cartridge(game).is_proved() ? 1U : 0U,
             .has_outlines = count(
                 std::ranges::count(game.bindings(), Binding::Source::debug, &Binding::source)),
             .width = width,
             .height = height,
             .save_size = count(detail::save_size_of(game)),
             .id = game.manifest().id.c_str(),
             .title = game.manifest().title.c_str()};
    return Status();
  });
}

ne_status ne_cartridge_features(const ne_cartridge* cartridge, ne_features* features) {
  return call(cartridge, {features}, [&](const CartridgeObject& self) {
    const Manifest& manifest = self.game.manifest();
    *features = {.sounds = static_cast<uint32_t>(manifest.sounds.size()),
                 .saved_states = static_cast<uint32_t>(manifest.saved.size()),
                 .pixel_art = manifest.pixel_art ? 1U : 0U};
    return Status();
  });
}

ne_status ne_cartridge_value(const ne_cartridge* cartridge, uint32_t list, uint32_t index,
                             ne_value_info* info) {
  return call(cartridge, {info}, [&](const CartridgeObject& self) -> Status {
    const Cartridge& game = self.game;
    if (Status status = check_index(game, list, index); !status) return status;
    if (list == NE_READOUTS) {
      const auto& [name, is_event] = game.readouts()[index];
      *info = {0, -FLT_MAX,     FLT_MAX,     0, NE_NO_ROLE, 0, is_event ? 1U : 0U,
               0, name.c_str(), name.c_str()};
      return {};
    }
    const auto& [name, min, max, step, initial] = declared_in(game, list, index);
    *info = {step, min, max, initial, NE_NO_ROLE, 0, 0, 0, name.c_str(), name.c_str()};
    if (list == NE_STATES) return {};
    const ControlInfo& control = game.manifest().controls[index];
    info->role = static_cast<uint32_t>(control.role);
    info->player = static_cast<uint32_t>(control.player);
    info->key_count = static_cast<uint32_t>(control.keys.size());
    info->label = control.label.c_str();
    return {};
  });
}

ne_status ne_cartridge_find(const ne_cartridge* cartridge, uint32_t list, const char* name,
                            uint32_t* index) {
  return call(cartridge, {name, index}, [&](const CartridgeObject& self) {
    if (list == NE_STATES) return give_index(self.game.find_state(name), index);
    if (list == NE_CONTROLS) return give_index(self.game.find_control(name), index);
    if (list == NE_READOUTS) return give_index(self.game.find_readout(name), index);
    return length_of(self.game, list).status();
  });
}

ne_status ne_cartridge_key(const ne_cartridge* cartridge, uint32_t control, uint32_t index,
                           const char** key) {
  return call(cartridge, {static_cast<const void*>(key)}, [&](const CartridgeObject& self) {
    if (Status status = check_index(self.game, NE_CONTROLS, control); !status) return status;
    const std::vector<std::string>& keys = self.game.manifest().controls[control].keys;
    Status status = check_index("key", index, keys.size());
    if (status) *key = keys[index].c_str();
    return status;
  });
}

ne_status ne_cartridge_nearest(const ne_cartridge* cartridge, uint32_t list, uint32_t index,
                               double value, float* nearest) {
  return call(cartridge, {nearest}, [&](const CartridgeObject& self) -> Status {
    if (list == NE_READOUTS) return bad_call("a readout declares no values");
    if (Status status = check_index(self.game, list, index); !status) return status;
    if (!detail::is_finite(value)) return Error{"the value is not finite", ErrorCode::bad_value};
    *nearest = declared_in(self.game, list, index).nearest(value);
    return {};
  });
}

ne_status ne_cartridge_neuron(const ne_cartridge* cartridge, uint32_t index, ne_neuron_info* info) {
  return call(cartridge, {info}, [&](const CartridgeObject& self) -> Status {
    const NetworkSpec& rules = self.game.rules().spec();
    if (Status status = check_index("neuron", index, rules.neurons.size()); !status) return status;
    const auto [bias, weights] = rules.neurons[index];
    *info = {bias, static_cast<uint32_t>(weights.size()),
             reinterpret_cast<const ne_weight*>(weights.data()),
             rules.neuron_parts.empty() ? "" : rules.part_names[rules.neuron_parts[index]].c_str()};
    return {};
  });
}
