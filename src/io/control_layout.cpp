#include "neuralengine/control_layout.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace neuralengine {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;

constexpr std::array<Pair, 4> arrows_and_letters = {
    {{"up", "w"}, {"down", "s"}, {"left", "a"}, {"right", "d"}}};

class Layout {
 public:
  explicit Layout(const GameDeclaration& game)
      : controls_(game.controls()), about_(game.manifest().controls), uses_(controls_.size()) {
    for (std::size_t i = 0; i < uses_.size(); ++i) declare(i, about_[i].keys);
    for (std::size_t i = 0; i < uses_.size(); ++i) give_spare_keys(i);
    for (std::size_t i = 0; i < uses_.size(); ++i) {
      const bool is_personal =
          about_[i].role == ControlRole::action || about_[i].role == ControlRole::pilot;
      if (is_personal && game.player_count() > 1)
        uses_[i].label = strings::concat("P", about_[i].player, " ");
      uses_[i].label += about_[i].label;
      uses_[i].hint = hint_of(uses_[i]);
    }
    give_directions();
    give_actions();
  }

  std::vector<ControlUse> uses() && { return std::move(uses_); }

 private:
  /// A number's keys take turns at its least and its greatest; one alone gives the greatest.
  void declare(std::size_t index, std::span<const std::string> written) {
    const Input& control = controls_[index];
    ControlUse& use = uses_[index];
    use.toggles = control.is_button() && about_[index].role == ControlRole::pilot;
    std::vector<std::string> names;
    for (const std::string& key : written) {
      std::string name = key_name(key);
      if (const std::optional<int> axis = axis_named(name)) {
        if (control.is_bounded() && !control.is_button()) follow(use, *axis);
      } else if (is_key(name)) {
        names.push_back(std::move(name));
      }
    }
    const float least = control.nearest(control.is_bounded() ? control.min : -1);
    const float most = control.nearest(control.is_bounded() ? control.max : 1);
    for (std::size_t i = 0; i < names.size(); ++i) {
      const bool lowers = !control.is_button() && names.size() > 1 && i % 2 == 0;
      take(index, names[i]);
      use.keys.push_back({names[i], lowers ? least : most});
    }
  }

  static void follow(ControlUse& use, int axis) {
    if (axis < 2) use.pointer_axis = axis;
    if (axis == 2 || axis == 3) use.motion_axis = axis - 2;
    if (axis >= 4) use.stick_axis = axis - 4;
  }

  void give_spare_keys(std::size_t index) {
    const Input& control = controls_[index];
    if (!uses_[index].keys.empty() || uses_[index].pointer_axis || uses_[index].motion_axis) return;
    if (!control.is_button()) {
      if (about_[index].role == ControlRole::setting)
        return;  // A key would set it only while held.
      for (const auto& [less, more] : {std::pair{"left", "right"}, {"down", "up"}}) {
        if (taken_.contains(less) || taken_.contains(more)) continue;
        return declare(index, std::array<std::string, 2>{less, more});
      }
      return;
    }
    if (is_direction(control.name) && give(index, control.name)) return;
    if (about_[index].role == ControlRole::reset && give(index, "r")) return;
    if (about_[index].role == ControlRole::pilot && give(index, "n")) return;
    for (const char* spare :
         {"space", "z", "x", "c", "v", "1", "2", "3", "4", "5", "6", "7", "8", "9"}) {
      if (give(index, spare)) return;
    }
  }

  void give_directions() {
    for (const auto& [arrow, letter] : arrows_and_letters) {
      // "A" is left only beside "D", and "S" is down only beside "W".
      const bool lettered = taken_.contains(letter == "a" || letter == "d" ? "d" : "w");
      share(arrow, strings::concat("pad ", arrow));
      if (lettered) share(letter, strings::concat("pad ", arrow));
    }
  }

  void give_actions() {
    share("space", "pad a");
    for (std::size_t i = 0; i < uses_.size(); ++i) {
      const auto on_pad = [](const ControlKey& key) { return key.name.starts_with("pad "); };
      if (!controls_[i].is_button() || std::ranges::any_of(uses_[i].keys, on_pad)) continue;
      if (about_[i].role == ControlRole::reset) {
        give(i, "pad back");
      } else if (uses_[i].toggles) {
        give(i, "pad y");
      } else {
        give(i, "pad a") || give(i, "pad b") || give(i, "pad x") || give(i, "pad l") ||
            give(i, "pad r");
      }
    }
    share("pad a", "mouse");
  }

  /// Whether the key was free. The players share the keyboard, and each has a gamepad.
  bool take(std::size_t index, const std::string& name) {
    return taken_
        .insert(name.starts_with("pad ") ? strings::concat(name, about_[index].player) : name)
        .second;
  }

  bool give(std::size_t index, const std::string& name, float value = 1) {
    if (!take(index, name)) return false;
    uses_[index].keys.push_back({name, value});
    return true;
  }

  /// Makes `alias`, if it is free, do what the key `name` does.
  void share(std::string_view name, const std::string& alias) {
    for (std::size_t i = 0; i < uses_.size(); ++i) {
      const auto key = std::ranges::find(uses_[i].keys, name, &ControlKey::name);
      if (key != uses_[i].keys.end() && !uses_[i].toggles) give(i, alias, key->value);
    }
  }

  static bool is_direction(std::string_view name) {
    return std::ranges::find(arrows_and_letters, name, &Pair::first) != arrows_and_letters.end();
  }

  static std::string hint_of(const ControlUse& use) {
    std::string hint = use.pointer_axis || use.motion_axis ? "Pointer" : "";
    const auto add = [&hint](std::string_view name) {
      hint.append(hint.empty() ? "" : ", ").append(name);
    };
    for (ControlKey key : use.keys) {
      const auto named = std::ranges::find(named_keys, key.name, key_name);
      if (key.name[0] >= 'a' && key.name[0] <= 'z') key.name[0] += 'A' - 'a';
      add(named != named_keys.end() ? *named : key.name);
    }
    if (use.stick_axis) add(named_axes[4 + static_cast<std::size_t>(*use.stick_axis)]);
    return hint;
  }

  std::span<const Input> controls_;
  std::span<const ControlInfo> about_;
  std::vector<ControlUse> uses_;
  std::set<std::string> taken_;
};

}  // namespace

std::vector<ControlUse> control_layout(const GameDeclaration& game) { return Layout(game).uses(); }

float value_at_tilt(const Input& control, double tilt) {
  constexpr double dead_zone = 0.15;  // A stick at rest is seldom at 0, and seldom reaches 1.
  const double share = std::clamp((std::abs(tilt) - dead_zone) / (0.95 - dead_zone), 0.0, 1.0);
  const double end = tilt < 0 ? control.min : control.max;
  return control.nearest(control.initial + share * (end - control.initial));
}

}  // namespace neuralengine
