#include "keys.hpp"

#include <algorithm>

namespace neuralengine::player {

bool Keys::is_used(std::string_view key) const {
  return std::ranges::any_of(uses_, [&](const ControlUse& use) {
    return std::ranges::find(use.keys, key, &ControlKey::name) != use.keys.end();
  });
}

// With one player, any gamepad will do.
bool Keys::is_for(std::size_t control, int pad) const {
  const GameDeclaration& declared = game_->declaration();
  return pad == 0 || declared.player_count() == 1 ||
         pad == declared.manifest().controls[control].player;
}

const ControlKey* Keys::find(std::size_t control, std::string_view key, int pad) const {
  if (!is_for(control, pad)) return nullptr;
  const auto found = std::ranges::find(uses_[control].keys, key, &ControlKey::name);
  return found == uses_[control].keys.end() ? nullptr : &*found;
}

void Keys::press(std::string_view key, int pad) {
  for (std::uint32_t i = 0; i < uses_.size(); ++i) {
    const ControlKey* const found = find(i, key, pad);
    if (found == nullptr) continue;
    const ControlHandle control = {i};
    if (uses_[i].toggles) {
      game_->hold(control, 1 - game_->held(control));
    } else {
      down_.push_back({control, *found});
      game_->hold(control, found->value);
      game_->pulse(control, found->value);  // It counts even if it is let go before the tick.
    }
  }
}

// A control stays held while another of its keys is down. One that no key here is known to hold
// is let go too: the press may have come before a reload.
void Keys::release(std::string_view key, int pad) {
  std::erase_if(down_, [&](const Press& press) {
    return press.key.name == key && find(press.control.index, key, pad) != nullptr;
  });
  for (std::uint32_t i = 0; i < uses_.size(); ++i) {
    if (!uses_[i].toggles && find(i, key, pad) != nullptr) game_->release(ControlHandle{i});
  }
  for (const Press& press : down_) game_->hold(press.control, press.key.value);
}

void Keys::point(std::array<double, 2> shares) {
  for (std::uint32_t i = 0; i < uses_.size(); ++i) {
    if (!uses_[i].pointer_axis) continue;
    const Input& control = game_->declaration().controls()[i];
    const double share = shares[static_cast<std::size_t>(*uses_[i].pointer_axis)];
    game_->hold(ControlHandle{i},
                control.nearest(control.min + share * (double{control.max} - control.min)));
  }
}

void Keys::move(std::array<int, 2> pixels) {
  for (std::uint32_t i = 0; i < uses_.size(); ++i) {
    if (!uses_[i].motion_axis) continue;
    const Input& control = game_->declaration().controls()[i];
    moved_[i] =
        std::clamp<double>(moved_[i] + pixels[static_cast<std::size_t>(*uses_[i].motion_axis)],
                           control.min - control.initial, control.max - control.initial);
    game_->pulse(ControlHandle{i}, control.nearest(control.initial + moved_[i]));
  }
}

void Keys::after_ticks() {
  for (std::size_t i = 0; i < moved_.size(); ++i) {
    const Input& control = game_->declaration().controls()[i];
    moved_[i] -= control.nearest(control.initial + moved_[i]) - control.initial;
  }
}

bool Keys::follows_motion() const {
  return std::ranges::any_of(uses_,
                             [](const ControlUse& use) { return use.motion_axis.has_value(); });
}

void Keys::tilt(int axis, double tilt, int pad) {
  for (std::uint32_t i = 0; i < uses_.size(); ++i) {
    // A stick that trembles at rest must not undo a key.
    const auto holds_it = [i](const Press& press) { return press.control.index == i; };
    if (uses_[i].stick_axis == axis && is_for(i, pad) && std::ranges::none_of(down_, holds_it))
      game_->hold(ControlHandle{i}, value_at_tilt(game_->declaration().controls()[i], tilt));
  }
}

bool Keys::follows_stick(int axis, int pad) const {
  for (std::size_t i = 0; i < uses_.size(); ++i) {
    if (uses_[i].stick_axis == axis && is_for(i, pad)) return true;
  }
  return false;
}

}  // namespace neuralengine::player
