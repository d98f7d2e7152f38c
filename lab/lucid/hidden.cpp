// Guesses at what the picture does not show.
#include <array>

#include "layers.hpp"

namespace neuralengine::lucid {
namespace {

constexpr std::array<std::array<int, 2>, 4> sides = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
// Colours are blended over these differences of parallax: behind an edge, and outside the picture.
constexpr float same_surface = 3 * edge_parallax;
constexpr float similar_depth = 8 * edge_parallax;

/// A piece of some surface. A parallax of 0 means that there is none.
struct Patch {
  Vector3f color = Vector3f::Zero();
  float parallax = 0;
};

/// The furthest surface among the patches of a cell, with the mean of its colours.
template <class PatchAt>
Patch furthest_in(const Cell& cell, float tolerance, const PatchAt& patch_at) {
  Patch furthest;
  cell.for_each([&](int x, int y) {
    const float parallax = patch_at(x, y).parallax;
    if (parallax > 0 && (furthest.parallax == 0 || parallax < furthest.parallax))
      furthest.parallax = parallax;
  });
  float count = 0;
  cell.for_each([&](int x, int y) {
    const Patch& patch = patch_at(x, y);
    if (patch.parallax > 0 && patch.parallax <= furthest.parallax + tolerance)
      furthest.color += (patch.color - furthest.color) / ++count;
  });
  return furthest;
}

/// Spreads the far side of each edge under the near side, as far as moving could uncover it.
Grid<Patch> behind_edges(const Relief& relief) {
  const Grid<float>& parallax = relief.parallax;
  Grid<Patch> behind(parallax.width, parallax.height, {});
  std::vector<std::array<int, 2>> front;
  parallax.for_each([&](int x, int y) {
    float furthest = parallax(x, y) - 2 * edge_parallax;
    for (const auto& [dx, dy] : sides) {
      if (parallax.clamped(x + dx, y + dy) >= furthest) continue;
      furthest = parallax(x + dx, y + dy);
      // The pixel at the edge may have some of the near side's colour.
      const int step =
          std::abs(parallax.clamped(x + 2 * dx, y + 2 * dy) - furthest) < edge_parallax ? 2 : 1;
      behind(x, y) = {relief.color.clamped(x + step * dx, y + step * dy), furthest};
    }
    if (behind(x, y).parallax > 0) front.push_back({x, y});
  });
  for (int distance = 1; !front.empty(); ++distance) {
    std::vector<std::array<int, 2>> next;
    for (const auto& [from_x, from_y] : front) {
      const float carried = behind(from_x, from_y).parallax;
      for (const auto& [dx, dy] : sides) {
        const int x = from_x + dx;
        const int y = from_y + dy;
        // Steps along the axes overstate a diagonal's length by a half.
        if (!behind.holds(x, y) || behind(x, y).parallax > 0 ||
            parallax(x, y) - carried < edge_parallax + static_cast<float>(distance) / 1.5F - 4 ||
            parallax(x, y) - carried < edge_parallax)
          continue;
        Patch patch = {Vector3f::Zero(), carried};
        float count = 0;
        Cell{x, y, x + 1, y + 1}
            .grown(2, 2)
            .within(behind.width, behind.height)
            .for_each([&](int column, int row) {
              const Patch& other = behind(column, row);
              if (other.parallax > 0 && std::abs(other.parallax - carried) < same_surface) {
                patch.color += other.color;
                ++count;
              }
            });
        behind(x, y) = {patch.color / count, carried};
        next.push_back({x, y});
      }
    }
    front = std::move(next);
  }
  return behind;
}

/// Covers an area with squares of the least side that gives at most `count` Gaussians, trying
/// `side` first. `patch_of` gives what a square shows.
template <class PatchOf>
void add_squares(std::vector<Gaussian>& layers, const Relief& relief, const Cell& area, int side,
                 std::size_t count, const PatchOf& patch_of) {
  for (const std::size_t before = layers.size();; side += 1 + side / 8) {
    for (int top = area.top; top < area.bottom; top += side) {
      for (int left = area.left; left < area.right; left += side) {
        const Cell square = {left, top, left + side, top + side};
        if (const Patch patch = patch_of(square); patch.parallax > 0)
          layers.push_back(relief.cover(square, patch.parallax, Vector2f::Zero(), patch.color));
      }
    }
    if (layers.size() - before <= count) return;
    layers.resize(before);
  }
}

/// A little further away, by so much parallax.
Patch set_back(Patch patch, float pixels) {
  patch.parallax = std::max(patch.parallax - pixels, patch.parallax * 0.9F);
  return patch;
}

/// A square's Gaussian spills over the surface that it carries on, and must stay behind that even
/// where it slopes away.
Patch tucked_under(Patch patch, const Cell& square, const Grid<float>& parallax) {
  const int spill = square.width() * 5 / 4;
  const float same_down_to = patch.parallax - edge_parallax - static_cast<float>(spill);
  if (patch.parallax == 0) return patch;
  square.grown(spill, spill).within(parallax.width, parallax.height).for_each([&](int x, int y) {
    if (parallax(x, y) > same_down_to) patch.parallax = std::min(patch.parallax, parallax(x, y));
  });
  return set_back(patch, 1);
}

int side_for(double area, std::size_t count, int least) {
  return std::max(least, static_cast<int>(std::ceil(std::sqrt(area / static_cast<double>(count)))));
}

}  // namespace

std::vector<Gaussian> hidden_layers(const Relief& relief, std::size_t count) {
  const Cell picture = {0, 0, relief.color.width, relief.color.height};
  const int longest = std::max(picture.width(), picture.height());
  const auto shown = [&](int x, int y) { return Patch{relief.color(x, y), relief.parallax(x, y)}; };
  const auto inside = [&](const Cell& cell) { return cell.within(picture.right, picture.bottom); };
  std::vector<Gaussian> layers;

  const Cell backdrop = picture.grown(longest * 2 / 3, longest * 2 / 3);
  const Patch furthest = set_back({{}, std::ranges::min(relief.parallax.values)}, 4);
  add_squares(layers, relief, backdrop, side_for(backdrop.area(), count / 10, 1 + longest / 20),
              count / 10, [&](const Cell& square) {
                return Patch{furthest_in(inside(square), similar_depth, shown).color,
                             furthest.parallax};
              });

  const Cell skirt = picture.grown(longest / 4, longest / 4);
  const std::size_t in_skirt = count / 5;
  add_squares(
      layers, relief, skirt, side_for(skirt.area() - picture.area(), in_skirt, 2 + longest / 80),
      in_skirt, [&](const Cell& square) {
        const int outside = std::max({-square.left, -square.top, square.right - picture.right,
                                      square.bottom - picture.bottom});
        if (outside < 0) return Patch();
        return tucked_under(
            furthest_in(inside(square.grown(outside / 3, outside / 3)), similar_depth, shown),
            square, relief.parallax);
      });

  const Grid<Patch> behind = behind_edges(relief);
  const auto area =
      std::ranges::count_if(behind.values, [](const Patch& patch) { return patch.parallax > 0; });
  const std::size_t left = count - layers.size();
  add_squares(layers, relief, picture,
              side_for(static_cast<double>(area), left, std::max(2, longest / 250)), left,
              [&](const Cell& square) {
                return tucked_under(furthest_in(inside(square), same_surface, behind), square,
                                    relief.parallax);
              });
  return layers;
}

}  // namespace neuralengine::lucid
