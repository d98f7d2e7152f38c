// The map, worked out from the seed on every tick.
//
// A free random walk doubles back, and puts platforms over the start, the goal or the way between.
// This walk takes the same steps, but goes along one side of the grid and then along the next,
// zigzagging. It never climbs or falls twice running, and turns the corner on the level, so
// platforms that touch are at most one step apart.
#include <vector>

#include "parkour.hpp"

namespace parkour {
namespace {

constexpr std::size_t steps = 8;
constexpr std::size_t leg = steps / 2;

Box slab(const Point3& middle, const Signal& size) {
  const Signal back = floor_div(size, 2);
  const Point3 corner = middle - Point3{back, 0, back};
  return {corner, corner + Point3{size, 1, size}};
}

}  // namespace

Map map_of(const Signal& seed) {
  const Signal first = scramble(scramble(scramble(seed)));
  const Signal second = scramble(first);
  const std::vector<Signal> sizes = digits(first, steps, 3);
  const std::vector<Signal> rises = digits(second, steps, 3);
  // Which stride of each leg is long; the width of each zigzag; and which side comes first.
  const std::vector<Signal> choices = digits(scramble(second), 7, 4);

  Point3 at = {2, 2, 2};
  Map map = {.platforms = {slab(at, 4)}, .goal = {}};
  Signal rise = 0;
  for (std::size_t i = 0; i < steps; ++i) {
    // The first and last strides are long, which keeps the start and the goal clear.
    const Bit is_long = i == 0 || i == steps - 1 || choices[i / leg] == i % leg;
    const Signal along = 2 + is_long;
    const Signal aside = (i % 2 == 0 ? 1 : -1) * (2 + (choices[2 + i / 2] >= 2));
    const Signal wish = rises[i] - 1;
    rise = i == leg - 1 || i == leg ? 0 : select(wish == rise, 0, maximum(wish, 1 - at.y));
    at = at + (i < leg ? Point3{along, rise, aside} : Point3{-aside, rise, along});
    const Bit mirrored = choices[6] >= 2;
    const Point3 middle = {select(mirrored, at.z, at.x), at.y, select(mirrored, at.x, at.z)};
    map.platforms[i + 1] = slab(middle, 3 + sizes[i]);
    map.goal = slab(middle, 1);
  }
  return map;
}

}  // namespace parkour
