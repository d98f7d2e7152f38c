// What a scene has been given, apart from how either camera draws it.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "builder/game.hpp"
#include "painter/inked.hpp"
#include "scene3d/planes.hpp"
#include "scene3d/polytope.hpp"

namespace neuralengine::detail {

/// The axis that a face is most nearly square to: y before x before z.
inline std::size_t main_axis(const Normal& normal) {
  const int upright = larger(std::abs(normal[0]), std::abs(normal[2]));
  return std::abs(normal[1]) >= upright ? 1 : std::abs(normal[0]) == upright ? 0 : 2;
}

/// The author's call that added something.
struct Origin {
  std::string scope;
  Where where;
};

struct Solid {
  std::shared_ptr<const Polytope> shape;
  std::vector<Signal> offsets;  // in the world, one for each face
  Point3 anchor;                // Its pattern starts here: at the origin, unless it moves.
  std::array<Range, 3> extent;  // from the anchor
  Range heights;
  std::vector<Material> materials;  // one; or those of its underside, its sides and its top
  Bit visible;
  Origin origin;

  [[nodiscard]] const Material& material_of(const Normal& normal) const {
    if (materials.size() == 1) return materials[0];
    return materials[main_axis(normal) != 1 ? 1 : normal[1] > 0 ? 2 : 0];
  }
};

struct Shadow {
  Point3 feet;
  Signal radius;
  Bit visible;
};

struct Upright {
  Point3 feet;
  InkedFrames art;  // Its frames are of one size.
  double pixel;
  bool glows;
  Bit visible;
  Origin origin;
};

struct Fog {
  double distance;
  Color color;
};

struct Stage {
  Painter& paint;
  Game& game;
  std::variant<Camera, Perspective> camera;
  Point pixel;
  Bit applies;  // the blocks around the whole scene
  Origin origin;
  std::vector<Solid> solids = {};
  std::vector<std::pair<Box, Bit>> boxes = {};
  std::vector<Shadow> shadows = {};
  std::vector<Upright> sprites = {};
  std::optional<Fog> fog = {};
  std::optional<std::array<Color, 2>> sky = {};  // at the horizon, and overhead
  Range heights = {1, 0};
  bool drawn = false;

  /// Does work for which that call answers, in mistakes and in costs.
  template <class Work>
  auto on_behalf_of(const Origin& call, const Work& work) const {
    const EarlierSite site(call.where);
    std::string outer = std::exchange(game.graph()->scope, call.scope);
    const Finally restore([&] { game.graph()->scope = std::move(outer); });
    return work();
  }

  /// The top of the highest box directly beneath a point.
  [[nodiscard]] Signal floor_under(const Point3& feet) const;
};

inline constexpr double shadow_opacity = 0.375;

/// So many sixteenths of a colour.
Color dimmed(const Color& color, int sixteenths);
/// `share`, from 0 to 1, of the way from one colour to the other.
Color mixed(const Color& from, const Color& to, const Signal& share);
/// In sixteenths, under a light from (5, 8, 2).
int brightness(const Normal& normal);

void draw_orthographic(const Stage& stage, const Camera& camera);
void draw_perspective(const Stage& stage, const Perspective& camera);

}  // namespace neuralengine::detail
