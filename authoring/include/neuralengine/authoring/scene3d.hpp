// Compiles convex solids, seen by an orthographic or a perspective camera, into the picture. Each
// pixel shows the nearest surface on its ray, exactly; where surfaces coincide, the solid added
// later shows.
#pragma once

#include <array>
#include <concepts>
#include <memory>
#include <optional>
#include <vector>

#include "neuralengine/authoring/level.hpp"
#include "neuralengine/authoring/material.hpp"
#include "neuralengine/authoring/painter.hpp"
#include "neuralengine/authoring/space.hpp"

namespace neuralengine {
namespace detail {
struct Stage;
}

/// An orthographic camera. At turn 0 it looks from +x, +y, +z, and a point appears at
/// screen + zoom * (x - z, (x + z) / 2 - y), measured from the target.
struct Camera {
  /// Quarter turns: from (+x, +z), (+x, -z), (-x, -z), (-x, +z), and round again.
  Signal turn = 0;
  Point3 target = {};  ///< The point of the world that appears at `screen`.
  Constant zoom = 2;   ///< A power of two.
  /// Where the target appears. If not given, (240, 264) on a 480 x 640 canvas, or in proportion.
  std::optional<Point> screen = {};
};

/// A camera that sees as an eye does. See docs/first-person.md.
struct Perspective {
  Point3 eye = {};              ///< Where it is.
  Signal heading = 0;           ///< At 0 it looks along -z, and after a quarter turn along +x.
  Signal pitch = 0;             ///< How far it looks up; below 0, down.
  Constant field_of_view = 80;  ///< Across the canvas's width, in degrees: from 20 to 140.
  Constant turn = 1024;         ///< A whole turn, in the units of the heading and the pitch.
};

/// The half space normal . p <= offset.
struct Plane {
  std::array<int, 3> normal = {};  ///< Points out of the solid; each part is in -64..64.
  Constant offset = 0;             ///< A multiple of 1/256.
};

/// How a sprite stands in a scene.
struct UprightStyle {
  Constant pixel = 1.0 / 32;  ///< The side of one of its pixels in the world: a multiple of 1/1024.
  Bit flip_x = false;         ///< Mirrors it left to right.
  bool glows = false;         ///< Fog does not dim it.
};

/// Gathers solids, and paints them with exact occlusion. What is added inside a `when` block shows
/// only where the block applies. A scene that is never drawn is refused.
class NeuralScene3D {
 public:
  /// Starts an empty scene, under an orthographic camera. The Painter must outlive it.
  explicit NeuralScene3D(Painter& paint, const Camera& camera = {}, Where where = Where::current());
  /// The same under a perspective camera. Name the type, as in Perspective{.eye = eye}.
  template <std::same_as<Perspective> Eye>
  NeuralScene3D(Painter& paint, const Eye& camera, Where where = Where::current())
      : NeuralScene3D(where, paint, camera) {}
  NeuralScene3D(const NeuralScene3D&) = delete;
  NeuralScene3D& operator=(const NeuralScene3D&) = delete;
  ~NeuralScene3D();

  /// A box with no volume does not show.
  void box(const Box& box, const Material& material, Where where = Where::current());
  /// All that lies within every plane, scaled about the origin and moved to `position`.
  void convex(const std::vector<Plane>& planes, const Point3& position, const Material& material,
              const Operand& scale = 1, Where where = Where::current());
  /// The floors, walls and ceilings of a level, as boxes.
  void level(const Level& level, Where where = Where::current());
  /// Darkens a disc of what lies below `feet`, down to the highest box directly beneath them.
  void shadow(const Point3& feet, const Operand& radius);

  /// Stands a frame of a sheet upright, facing against the heading, with the middle of its bottom
  /// edge at `feet`. Nothing shows if there is no such frame. It needs a perspective camera.
  void sprite(const Point3& feet, const SpriteSheet& sheet, const Operand& frame = 0,
              const UprightStyle& style = {});
  /// The same, from rows of characters.
  void sprite(const Point3& feet, const std::vector<Sprite>& frames, const Palette& palette,
              const Operand& frame = 0, const UprightStyle& style = {});
  /// Each sixteenth of the distance, measured along the way that the camera looks, replaces a
  /// sixteenth of a thing's colour with this one. It needs a perspective camera.
  void fog(double distance, const Color& color = 0x000000, Where where = Where::current());
  /// Fills all that no solid covers, in bands that rise from the horizon. It needs a perspective
  /// camera.
  void sky(const Color& horizon, const Color& zenith, Where where = Where::current());

  /// Paints the solids over what the Painter has so far. Call it once, last.
  void draw(Where where = Where::current());

 private:
  NeuralScene3D(const Where& where, Painter& paint, const Perspective& camera);

  std::unique_ptr<detail::Stage> stage_;
};

}  // namespace neuralengine
