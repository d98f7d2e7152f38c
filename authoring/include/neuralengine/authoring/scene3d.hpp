// Compiles convex solids, seen by an orthographic camera, into the picture. Each pixel shows the
// nearest surface on its ray, exactly; where surfaces coincide, the solid added later shows.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "neuralengine/authoring/painter.hpp"
#include "neuralengine/authoring/space.hpp"

namespace neuralengine {
namespace detail {
struct Stage;
}

/// At turn 0 it looks from +x, +y, +z, and a point appears at
/// screen + zoom * (x - z, (x + z) / 2 - y), measured from the target.
struct Camera {
  /// Quarter turns: from (+x, +z), (+x, -z), (-x, -z), (-x, +z), and round again.
  Signal turn = 0;
  Point3 target = {};  ///< The point of the world that appears at `screen`.
  Constant zoom = 2;   ///< A power of two.
  /// Where the target appears. If not given, (240, 264) on a 480 x 640 canvas, or in proportion.
  std::optional<Point> screen = {};
};

/// The half space normal . p <= offset.
struct Plane {
  std::array<int, 3> normal = {};  ///< Points out of the solid; each part is in -64..64.
  Constant offset = 0;             ///< A multiple of 1/256.
};

/// Gathers solids, and paints them with exact occlusion. One added inside a `when` block shows only
/// where the block applies. A scene that is never drawn is refused.
class NeuralScene3D {
 public:
  /// Starts an empty scene. The Painter must outlive it.
  explicit NeuralScene3D(Painter& paint, const Camera& camera = {}, Where where = Where::current());
  NeuralScene3D(const NeuralScene3D&) = delete;
  NeuralScene3D& operator=(const NeuralScene3D&) = delete;
  ~NeuralScene3D();

  // A solid added inside a `when` block shows only where the block applies.

  /// A box with no volume does not show.
  void box(const Box& box, const Color& color, Where where = Where::current());
  /// All that lies within every plane, scaled about the origin and moved to `position`.
  void convex(const std::vector<Plane>& planes, const Point3& position, const Color& color,
              const Operand& scale = 1, Where where = Where::current());
  /// Darkens a disc of what lies below `feet`, down to the highest box directly beneath them.
  void shadow(const Point3& feet, const Operand& radius);

  /// Paints the solids over what the Painter has so far. Call it once, last.
  void draw(Where where = Where::current());

 private:
  std::unique_ptr<detail::Stage> stage_;
};

}  // namespace neuralengine
