// Solids that move, or come and go. Each is compared in depth with the nearest surface so far.
// That takes products at every pixel, but the renderer keeps them only within the solid's outline.
#include <ranges>

#include "perspective/coat.hpp"

namespace neuralengine::detail {
namespace {

Depth nearer_of(const Signal& takes_other, const Depth& other, const Depth& depth) {
  const auto choose = [&](const Signal& yes, const Signal& no) {
    return bounded(select(plain_bit(takes_other), yes, no));
  };
  Depth chosen = {
      choose(other.height, depth.height), depth.facing, choose(other.rank, depth.rank), {}};
  for (std::size_t i = 0; i < chosen.square_heights.size(); ++i)
    chosen.square_heights[i] = choose(other.square_heights[i], depth.square_heights[i]);
  Digits others = other.facing;
  for (const auto& [place, digit] : others) chosen.facing.try_emplace(place);
  for (auto& [place, digit] : chosen.facing) digit = choose(others[place], digit);
  return chosen;
}

Box box_around(const Solid& solid) {
  const auto& [x, y, z] = solid.extent;
  return {solid.anchor + Point3{x.min, y.min, z.min}, solid.anchor + Point3{x.max, y.max, z.max}};
}

/// Any ray that meets a box leaves it by one of its faces.
Signal meets_box(Lens& lens, const Box& box) {
  const auto inward = [&](std::size_t axis, int sign) {
    return Boundary{axis_normal(axis, -sign), parts_of(sign > 0 ? -box.max : box.min)[axis]};
  };
  std::vector<Signal> exits;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (const int sign : {-1, 1}) {
      std::vector<Signal> tests = {lens.height(inward(axis, sign)) > 0};
      for (const std::size_t other : {(axis + 1) % 3, (axis + 2) % 3}) {
        for (const int end : {-1, 1})
          tests.push_back(1 - lens.passes_within(inward(axis, sign), inward(other, end)));
      }
      exits.push_back(all_of(tests));
    }
  }
  return one_of(exits);
}

/// The faces of a solid by which rays enter it.
std::vector<Coat> coats_of(Lens& lens, const Solid& solid, int rank) {
  const auto plane = [&](std::size_t face) {
    return Boundary{solid.shape->faces[face].normal, solid.offsets[face]};
  };
  std::vector<Coat> coats;
  for (std::size_t face = 0; face < solid.offsets.size(); ++face) {
    std::vector<Signal> tests = {solid.visible && lens.height(plane(face)) > 0};
    if (tests[0].range().max == 0) continue;
    for (const auto& [a, b] : solid.shape->edges) {
      if (a == face || b == face)
        tests.push_back(lens.passes_within(plane(face), plane(a + b - face)));
    }
    const auto& [x, y, z] = solid.extent;
    coats.push_back({all_of(tests),
                     plane(face),
                     &solid.material_of(plane(face).normal),
                     &solid,
                     rank,
                     {{{x}, {y}, {z}}}});
  }
  return coats;
}

}  // namespace

// A box that is wholly to one side of the surface's plane needs no products. That changes no pixel,
// but where two faces meet, it spares the renderer most of its work.
Signal Depth::is_beyond(const Lens& lens, const Box& around, const Signal& other_height,
                        const Digits& other_facing, const Signal& if_level) const {
  std::vector<Signal> in_front;
  std::vector<Signal> behind;
  for (std::size_t i = 0; i < square_heights.size(); ++i) {
    const Signal eye = parts_of(lens.eye())[i / 2];
    const Signal low = parts_of(around.min)[i / 2];
    const Signal high = parts_of(around.max)[i / 2];
    const Signal nearest = relu(i % 2 == 0 ? low - eye : eye - high);
    const Signal furthest = relu(i % 2 == 0 ? high - eye : eye - low);
    const Signal& own = square_heights[i];
    const bool wins_ties = if_level.range().min == 1;
    in_front.push_back(wins_ties ? all_of({own > 0, own >= furthest}) : own > furthest);
    behind.push_back(all_of({own > 0, own < nearest}));
  }
  const Signal surely_nearer = one_of(in_front);
  const Wide lead = value_of(other_facing).times(height) - value_of(facing).times(other_height);
  const Signal in_doubt = combine({{1}, {surely_nearer, -1}, {one_of(behind), -1}});
  return known(surely_nearer + all_of({in_doubt, lead.above_zero_or(if_level)}), {0, 1});
}

Depth depth_of(Lens& lens, std::span<const Coat> coats) {
  std::vector<Scaled> heights;
  std::map<double, std::vector<Scaled>> digits;
  std::map<double, Range> digit_ranges;
  Range height_range;
  std::array<Signal, 6> square_heights;
  for (const auto& [normal, slant] : slants_of(lens, coats)) {
    heights.push_back({slant.height});
    if (const std::size_t axis = main_axis(normal); HalfSpace{normal}.is_square())
      square_heights[2 * axis + (normal[axis] > 0 ? 1 : 0)] = slant.height;
    height_range = hull(height_range, slant.height.range());
    for (const auto& [place, digit] : lens.along(opposite(normal))) {
      digits[place].push_back({gate(slant.shows, digit)});
      digit_ranges[place] = hull(digit_ranges[place], digit.range());
    }
  }
  std::vector<Scaled> ranks;
  Range rank_range;
  for (const Coat& coat : coats) {
    ranks.push_back({coat.shows, 1.0 * (coat.rank - coats[0].rank)});
    rank_range = hull(rank_range, Range{1, 1} * ranks.back().factor);
  }
  heights.push_back({1 - covered_by(coats)});
  Depth depth = {long_total(heights, hull(height_range, {1, 1})),
                 {},
                 long_total(ranks, rank_range) + (coats.empty() ? 0 : coats[0].rank),
                 square_heights};
  for (const auto& [place, parts] : digits)
    depth.facing[place] = long_total(parts, digit_ranges[place]);
  return depth;
}

std::vector<Coat> moving_coats(const Stage& stage, Lens& lens, const FixedView& fixed,
                               Depth& depth) {
  std::vector<std::pair<Signal, std::vector<Coat>>> contenders;
  int rank = -1;
  for (const Solid& solid : stage.solids) {
    if (is_fixed(stage, solid)) continue;
    rank += 2;
    stage.on_behalf_of(solid.origin, [&] {
      std::vector<Coat> coats = coats_of(lens, solid, rank);
      const Depth own = depth_of(lens, coats);
      const Signal is_nearer =
          depth.is_beyond(lens, box_around(solid), own.height, own.facing, depth.rank < rank);
      const Signal wins =
          all_of({covered_by(coats), is_nearer, fixed.may_reach(box_around(solid))});
      depth = nearer_of(wins, own, depth);
      contenders.emplace_back(wins, std::move(coats));
    });
  }
  std::vector<Coat> shown;
  Signal open = 1;
  for (const auto& [wins, coats] : std::views::reverse(contenders)) {
    for (const Coat& coat : coats)
      shown.emplace_back(coat).shows = all_of({coat.shows, wins, open});
    open = neuron(open - wins);
  }
  return shown;
}

// The surface's point, less the feet, is each of these over the facing.
Signal in_shadow(const Stage& stage, Lens& lens, const Shadow& shadow, const Depth& depth) {
  const Wide facing = value_of(depth.facing);
  const auto apart = [&](std::size_t axis, const Signal& from) {
    return value_of(lens.along(axis_normal(axis))).times(depth.height) -
           facing.times(from - parts_of(lens.eye())[axis]);
  };
  const Signal floor = shared(stage.floor_under(shadow.feet));
  const Wide x = apart(0, shadow.feet.x);
  const Wide z = apart(2, shadow.feet.z);
  const Wide reach = facing.times(shadow.radius);
  std::vector<Signal> tests = {shadow.visible, apart(1, floor).at_least_zero(),
                               (-apart(1, shadow.feet.y)).at_least_zero()};
  // The other tests imply these, but the renderer cannot see that through the depth.
  const Point3 margin = {shadow.radius + 0.0625, 0.0625, shadow.radius + 0.0625};
  tests.push_back(meets_box(
      lens, {Point3{shadow.feet.x, floor, shadow.feet.z} - margin, shadow.feet + margin}));
  // An octagon.
  for (const Wide& out : {x, z, (x + z) * (11.0 / 16), (x - z) * (11.0 / 16)})
    tests.insert(tests.end(), {(reach - out).at_least_zero(), (reach + out).at_least_zero()});
  return all_of(tests);
}

}  // namespace neuralengine::detail
