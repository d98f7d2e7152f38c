// Compiles the motion of box bodies among box solids into the rules. A body moves along x, then z,
// then y, and each move is swept: it stops at the first face in its way, however thin the solid.
// Lengths are in any unit, and times in ticks.
#pragma once

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "neuralengine/authoring/builder.hpp"
#include "neuralengine/authoring/level.hpp"
#include "neuralengine/authoring/space.hpp"

namespace neuralengine {

/// How every body moves. Each value is a multiple of `step`, and none is negative.
struct PhysicsOptions {
  Constant gravity = 2;          ///< The upward speed that is lost each tick.
  Constant jump_speed = 26;      ///< The upward speed that a jump gives.
  Constant terminal_speed = 24;  ///< The fastest fall.
  Constant walk_speed = 3;       ///< How far a full stride goes along each of x and z.
  Constant step = 1;             ///< The lattice of positions and speeds.
  Constant climb = 0;            ///< The highest stair that a grounded body walks up.
};

/// A body's size and where it can be, each as x, y and z in multiples of the physics' step.
struct BodyOptions {
  std::array<Constant, 3> half_size = {1, 1, 1};  ///< From its centre to its faces; above 0.
  std::array<Constant, 3> start = {};             ///< Its centre in a new game, within the bounds.
  /// The least that its centre can be. The bounds act as walls, a floor and a ceiling.
  std::array<Constant, 3> min = {};
  std::array<Constant, 3> max = {};  ///< The greatest that its centre can be.
  /// Room in its vertical speed beyond a jump's, for springs and the like.
  Constant fastest_rise = 0;
};

/// A box that walks, jumps and falls. The rules may assign its state too, as for a teleport.
struct Body {
  State x, y, z;     ///< Its centre.
  State vy;          ///< Its upward speed, in lengths a tick.
  Flag grounded;     ///< Whether its latest move ended on a floor.
  Point3 half_size;  ///< From its centre to its faces.
  Box bounds;        ///< What its centre stays within.

  /// Its position at this point in the rules.
  [[nodiscard]] Point3 centre() const { return {x, y, z}; }
  /// The middle of its underside, as for a shadow.
  [[nodiscard]] Point3 feet() const { return {x, y - half_size.y, z}; }
  /// The space that it fills: to draw, to test with `overlaps`, or as a solid for another.
  [[nodiscard]] Box box() const { return Box::around(centre(), half_size); }
};

/// A step along the ground, in the world's axes.
struct Stride {
  Signal x, z;  ///< Lengths for one tick, in multiples of the physics' step.
};

/// Where a straight line first meets a solid.
struct RayHit {
  Bit blocked;   ///< Whether it meets one before its end.
  Signal share;  ///< How much of its length is free, rounded down to 1024ths: 1 if not blocked.
  Point3 point;  ///< So far along it, rounded toward its start to the physics' step.
};

/// Whether the straight line between two points passes through the box. One that only touches
/// it is taken to lie a little higher, or else a little toward +x, or else toward +z.
Bit crosses(const Point3& from, const Point3& to, const Box& box,
            const Where& where = Where::current());

/// Moves bodies among solids. A move sees the solids added before it, at about 22 neurons each. One
/// added inside a `when` block is there only where the block applies.
class NeuralPhysics3D {
 public:
  /// Adds to the rules of `game`, which must outlive it.
  explicit NeuralPhysics3D(ReLUBuilder& game, const PhysicsOptions& options = {},
                           Where where = Where::current());

  /// Declares the state NAME_x, NAME_y, NAME_z, NAME_vy and NAME_grounded.
  Body body(const std::string& name, const BodyOptions& options, Where where = Where::current());

  /// It may be placed by signals, but it pushes nothing: for that, use moving_solid. A body that is
  /// already inside it passes out freely.
  void solid(const Box& box, Where where = Where::current());
  /// Went from `before` to `now` in this tick. It pushes bodies, and carries those standing on it,
  /// but never into a solid that stands still.
  void moving_solid(const Box& before, const Box& now, Where where = Where::current());
  /// Its floors, walls and ceilings. A move looks up only the cells around the body, so its cost
  /// goes with the level's side, and not with its area.
  void level(const Level& level, Where where = Where::current());

  /// The stride that goes `right` and `forward` (each -1..1) on the screen of a camera at `turn`.
  [[nodiscard]] Stride stride(const Operand& right, const Operand& forward,
                              const Operand& turn = 0) const;
  /// The stride that goes `right` and `forward` (each -1..1) for a Perspective with that heading
  /// and that `turn`. Each goes the walking speed, and the sum is rounded to the step.
  [[nodiscard]] Stride stride_along(const Operand& right, const Operand& forward,
                                    const Operand& heading, double turn = 1024) const;

  /// Whether the straight line between two points passes through no solid that has been added.
  /// It costs from 8 neurons a box, and several times that if the points are in fine steps.
  [[nodiscard]] Bit can_see(const Point3& from, const Point3& to,
                            Where where = Where::current()) const;
  /// Follows that line, as a shot does, at about three times the cost.
  [[nodiscard]] RayHit cast(const Point3& from, const Point3& to,
                            Where where = Where::current()) const;

  /// One tick: the stride, sliding along walls; then a jump, if grounded, or gravity.
  void move(const Body& body, const Stride& stride, const Condition& jump,
            Where where = Where::current());

  /// Internal: a solid, as a move sees it.
  struct Obstacle {
    Box before;   ///< Where it was as the tick began.
    Box now;      ///< Where it is as the tick ends.
    Bit present;  ///< Whether the `when` blocks around it apply.
  };

 private:
  void add(const Box& before, const Box& now);
  void note_addition();
  [[nodiscard]] std::vector<Obstacle> all_boxes() const;

  ReLUBuilder& game_;
  PhysicsOptions options_;
  std::vector<Obstacle> all_;
  std::vector<Obstacle> moving_;
  std::vector<std::pair<Level, Bit>> levels_;
};

/// What the player asks of a body, and of the camera that shows it, in this tick.
struct WalkControls {
  Signal right;    ///< -1..1, across the screen.
  Signal forward;  ///< -1..1, up the screen.
  Bit jump;        ///< Whether the jump button is held.
  Signal turn;     ///< -1..1 quarter turns of the camera, in the tick of a press.
};

/// Declares the buttons up, down, left and right (the arrows, or WASD), jump (Space), turn_left (Q)
/// and turn_right (E).
WalkControls walk_controls(ReLUBuilder& game, Where where = Where::current());

/// What the player asks of a body that the camera looks out from, in this tick.
struct FirstPersonControls {
  Signal right;    ///< -1..1, a step to the side.
  Signal forward;  ///< -1..1.
  Signal turn;     ///< To add to the heading: 1024ths of a turn, in steps of 1/2.
  Signal tilt;     ///< To add to the pitch, likewise.
};

/// Declares the buttons up and down (W and S, or those arrows), and left and right (A and D); the
/// numbers turn (the other arrows) and tilt (PageUp and PageDown), which the right stick works too;
/// and the numbers look_x and look_y, which follow a captured mouse or a dragged finger.
FirstPersonControls first_person_controls(ReLUBuilder& game, Where where = Where::current());

}  // namespace neuralengine
