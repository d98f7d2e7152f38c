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
  Signal turn =
      0;  ///< Quarter turns: from (+x, +z), (+x, -z), (-x, -z), (-x, +z), and round again.
  Point3 target = {};
  Constant zoom = 2;  ///< A power of two.
  std::optional<Point> screen =
      {};  ///< If not given, (240, 264) on a 480 x 640 canvas, or in proportion.
};

/// The half space normal . p <= offset.
struct Plane {
  std::array<int, 3> normal = {};
  Constant offset = 0;
};

class NeuralScene3D {
 public:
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
