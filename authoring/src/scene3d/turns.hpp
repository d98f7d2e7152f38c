// The camera's quarter turns. In the camera's frame it always looks from +x, +y, +z.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "circuits/logic.hpp"

namespace neuralengine::detail {

inline constexpr std::size_t view_count = 4;

/// From the world's (x, z) to the camera's. Turning by 4 - turn goes back.
template <class T>
std::array<T, 2> turned(const T& x, const T& z, std::size_t turn) {
  if (turn % 2 == 0) return turn % 4 == 0 ? std::array<T, 2>{x, z} : std::array<T, 2>{-x, -z};
  return turn % 4 == 1 ? std::array<T, 2>{-z, x} : std::array<T, 2>{z, -x};
}

/// Which view a turn signal chooses.
class Views {
 public:
  explicit Views(const Signal& turn) {
    const Signal view = mod(floor(turn), view_count);
    for (std::size_t i = 0; i < view_count; ++i) {
      const Bit chosen = view == i;
      if (chosen.range().max == 1) possible_.push_back(i);
      chosen_.push_back(chosen);
    }
  }

  [[nodiscard]] const std::vector<std::size_t>& possible() const { return possible_; }

  [[nodiscard]] Bit is_among(const std::vector<std::size_t>& views) const {
    if (views.size() == possible_.size()) return true;
    return plain_bit(choose(possible_, [&](std::size_t view) {
      return Signal(std::ranges::find(views, view) != views.end());
    }));
  }

  /// value_in(view), if the chosen view is one of `views`. Between constants it takes no neuron.
  template <class ValueIn>
  [[nodiscard]] Signal choose(const std::vector<std::size_t>& views,
                              const ValueIn& value_in) const {
    const Signal first = value_in(views[0]);
    std::vector<Scaled> parts = {{first}};
    Range range = first.range();
    for (std::size_t i = 1; i < views.size(); ++i) {
      const Signal value = value_in(views[i]);
      parts.push_back({gate(chosen_[views[i]], value - first)});
      range = hull(range, value.range());
    }
    return known(combine(parts), range);
  }

 private:
  std::vector<Bit> chosen_;
  std::vector<std::size_t> possible_;
};

}  // namespace neuralengine::detail
