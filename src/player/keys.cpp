#include "keys.hpp"

#include <algorithm>

namespace neuralengine::player {

bool Keys::is_used(std::string_view key) const {
  return std::ranges::any_of(uses_, [&](const ControlUse& use) {
    return std::ranges::find(use.keys, key, &ControlKey::name) != use.keys.end();
  });
}

void Keys::press(std::string_view key) {
  for (std::uint32_t i = 0; i < uses_.size(); ++i) {
    const auto found = std::ranges::find(uses_[i].keys, key, &ControlKey::name);
    if (found == uses_[i].keys.end()) continue;
    const ControlHandle control = {i};
    if (uses_[i].toggles) {
      engine_->hold(control, 1 - engine_->held(control));
    } else {
      down_.push_back({control, *found});
      engine_->hold(control, found->value);
      engine_->pulse(control, found->value);  // It counts even if it is let go before the tick.
    }
  }
}

// A control stays held while another of its keys is down. One that no key here is known to hold
// is let go too: the press may have come before a reload.
void Keys::release(std::string_view key) {
  std::erase_if(down_, [&](const Press& press) { return press.key.name == key; });
  for (std::uint32_t i = 0; i < uses_.size(); ++i) {
    const std::vector<ControlKey>& keys = uses_[i].keys;
    if (!uses_[i].toggles && std::ranges::find(keys, key, &ControlKey::name) != keys.end())
      engine_->release(ControlHandle{i});
  }
  for (const Press& press : down_) engine_->hold(press.control, press.key.value);
}

void Keys::point(std::array<double, 2> shares) {
  for (std::uint32_t i = 0; i < uses_.size(); ++i) {
    if (!uses_[i].pointer_axis) continue;
    const Input& control = engine_->cartridge().controls()[i];
    const double share = shares[static_cast<std::size_t>(*uses_[i].pointer_axis)];
    engine_->hold(ControlHandle{i},
                  control.nearest(control.min + share * (double{control.max} - control.min)));
  }
}

}  // namespace neuralengine::player
