// A move is clipped by its overshoot: how far it would go past the nearest face in its way. Each
// solid raises the overshoot by one neuron, which the witnesses of "not in the way" switch off.
#include "neuralengine/authoring/physics3d.hpp"

#include <algorithm>
#include <cmath>

#include "builder/game.hpp"
#include "circuits/wide.hpp"
#include "scene3d/boxes.hpp"
#include "scene3d/level_columns.hpp"
#include "scene3d/turns.hpp"

namespace neuralengine {
namespace {

using detail::Site;
using Obstacle = NeuralPhysics3D::Obstacle;
using Axis = Signal Point3::*;

/// In the order of moving.
constexpr std::array<Axis, 3> axes = {&Point3::x, &Point3::z, &Point3::y};

struct Clipped {
  Signal distance;
  Bit stopped_rising;  // It ends touching a face on its greater side.
  Bit stopped_falling;
};

/// One body's move along one axis.
class Sweep {
 public:
  /// It passes over all that is no more than `clearance` above its feet.
  Sweep(const Body& body, std::size_t axis, double step, const Signal& clearance = 0)
      : box_{body.box().min + Point3{0, clearance, 0}, body.box().max},
        centre_(body.centre()),
        axis_(axis),
        step_(step) {}

  /// Where moving solids stop or push the body.
  [[nodiscard]] Clipped push(const Signal& distance, const std::vector<Obstacle>& moving) const {
    return clip(distance, {0, 0}, moving, true);
  }

  /// How much of that is possible: here nothing pushes, so no solid is entered for another's sake.
  [[nodiscard]] Clipped limit(const Signal& distance, const std::vector<Obstacle>& all,
                              const Box& bounds) const {
    const Axis axis = axes[axis_];
    const Signal end = centre_.*axis + distance;
    return clip(distance,
                {relu(end - bounds.max.*axis + step_), relu(bounds.min.*axis - end + step_)}, all,
                false);
  }

 private:
  // Overshoots count one step more, so that just touching a face is seen too.
  [[nodiscard]] Clipped clip(const Signal& distance, std::array<Signal, 2> overshoots,
                             const std::vector<Obstacle>& solids, bool pushing) const {
    const Axis axis = axes[axis_];
    auto& [ahead, behind] = overshoots;
    const auto retreat = [&](const Signal& shift) { return pushing ? shift : relu(shift); };
    for (const auto& [before, now, present] : solids) {
      const Bit level = present && overlaps_across(before, now);
      raise(ahead, level, before.min.*axis - box_.max.*axis,
            distance - retreat(now.min.*axis - before.min.*axis));
      raise(behind, level, box_.min.*axis - before.max.*axis,
            -distance - retreat(before.max.*axis - now.max.*axis));
    }
    return {distance - relu(ahead - step_) + relu(behind - step_), ahead > 0, behind > 0};
  }

  // A moving solid takes its axes in the same order as the body.
  [[nodiscard]] Bit overlaps_across(const Box& before, const Box& now) const {
    Bit overlapping = true;
    for (std::size_t i = 0; i < axes.size(); ++i) {
      if (i == axis_) continue;
      const Box& solid = i < axis_ ? now : before;
      overlapping = overlapping && box_.min.*axes[i] < solid.max.*axes[i] &&
                    box_.max.*axes[i] > solid.min.*axes[i];
    }
    return overlapping;
  }

  void raise(Signal& overshoot, const Bit& level, const Signal& gap, const Signal& closing) const {
    const double most = closing.range().max + step_;
    if (most <= 0) return;
    // Behind the body the gap is negative; relu(-gap) cancels it, and the witness then exceeds the
    // rest.
    const Bit in_the_way = level && gap >= 0;
    const Signal witness = detail::logic_of(in_the_way).miss;
    const bool fits = witness.form()->parts.size * most <= detail::float_exact_steps / 2 * step_;
    const Signal miss = fits ? witness : 1 - in_the_way;
    const Signal rise =
        detail::neuron(closing + step_ - (gap + relu(-gap)) - overshoot - most * miss, most);
    overshoot = detail::known(overshoot + rise, {0, detail::larger(most, overshoot.range().max)});
  }

  Box box_;
  Point3 centre_;
  std::size_t axis_;
  double step_;
};

/// How far the solid that the body stands on has moved.
Point3 ride_of(const Body& body, const std::vector<Obstacle>& moving) {
  const Box box = body.box();
  Point3 ride;
  for (const auto& [before, now, present] : moving) {
    const Bit riding = present && box.min.y == before.max.y && box.min.x < before.max.x &&
                       box.max.x > before.min.x && box.min.z < before.max.z &&
                       box.max.z > before.min.z;
    for (const Axis axis : axes) {
      // Sideways, only what both faces do is motion; the rest is a change of size.
      const Signal greater = now.max.*axis - before.max.*axis;
      const Signal lesser = now.min.*axis - before.min.*axis;
      const bool whole = axis == &Point3::y || detail::same(greater, lesser);
      ride.*axis =
          select(riding, whole ? greater : clamp(greater, minimum(lesser, 0), maximum(lesser, 0)),
                 ride.*axis);
    }
  }
  return ride;
}

double furthest_push(const std::vector<Obstacle>& moving, Axis axis) {
  double furthest = 0;
  for (const auto& [before, now, present] : moving) {
    furthest = std::max({furthest, (now.min.*axis - before.min.*axis).range().size(),
                         (now.max.*axis - before.max.*axis).range().size()});
  }
  return furthest;
}

/// How far the body must rise to stand on the highest solid that it has walked into.
Signal stair_under(const Body& body, const std::vector<Obstacle>& solids, const Signal& clearance) {
  const Box box = body.box();
  const double most = clearance.range().max;
  Signal highest = 0;
  for (const auto& [before, now, present] : solids) {
    const Signal rise = before.max.y - box.min.y;
    const Bit is_under = present && rise <= clearance && box.min.x < now.max.x &&
                         box.max.x > now.min.x && box.min.z < now.max.z && box.max.z > now.min.z;
    const Signal gain = minimum(rise, most) - highest - most * !is_under;
    highest = detail::known(highest + detail::neuron(gain, most), {0, most});
  }
  return detail::shared(highest);
}

void require_on_lattice(const std::string& what, const Signal& value, double step) {
  if (value.step() >= step) return;
  detail::refuse(strings::concat(what, " is ", detail::describe(value), ", not in steps of ",
                                 detail::step_text(step), "."),
                 "Round it, or give the physics a finer .step.");
}

Point3 point_of(const std::array<Constant, 3>& values) { return {values[0], values[1], values[2]}; }

}  // namespace

NeuralPhysics3D::NeuralPhysics3D(ReLUBuilder& game, const PhysicsOptions& options, Where where)
    : game_(game), options_(options) {
  const Site site(where);
  for (const auto& [name, value] : {std::pair{"gravity", options.gravity},
                                    {"jump_speed", options.jump_speed},
                                    {"terminal_speed", options.terminal_speed},
                                    {"walk_speed", options.walk_speed},
                                    {"climb", options.climb}}) {
    require_on_lattice(name, value, options.step);
    if (value < 0)
      detail::refuse(strings::concat(name, " is negative."), "Give it as a size, from 0.");
  }
}

Body NeuralPhysics3D::body(const std::string& name, const BodyOptions& options, Where where) {
  const Site site(where);
  for (const double half : options.half_size) {
    require_on_lattice("a half size", half, options_.step);
    if (half <= 0) detail::refuse("this body has no volume.", "Give it a .half_size above 0.");
  }
  if (options_.climb >= 2 * options.half_size[1]) {
    detail::refuse("this body is no taller than the stairs that it climbs.",
                   "Give it a greater .half_size, or the physics a lower .climb.");
  }
  // State needs room to vary, even along an axis on which the bounds allow no motion.
  const auto room = [&](double low, double high) {
    return low == high ? high + options_.step : high;
  };
  const auto fastest_rise = detail::larger<double>(options_.jump_speed, options.fastest_rise);
  const auto coordinate = [&](const char* suffix, std::size_t i) {
    if (options.start[i] < options.min[i] ||
        options.start[i] > room(options.min[i], options.max[i])) {
      detail::refuse(strings::concat(name, suffix, " starts at ", double{options.start[i]},
                                     ", outside its bounds of ",
                                     Range{options.min[i], options.max[i]}.text(), "."),
                     "Give the body a .min and a .max around its .start.");
    }
    return game_.state(name + suffix, {.min = options.min[i],
                                       .max = room(options.min[i], options.max[i]),
                                       .step = options_.step,
                                       .initial = options.start[i]});
  };
  return {coordinate("_x", 0),
          coordinate("_y", 1),
          coordinate("_z", 2),
          game_.state(name + "_vy", {.min = -options_.terminal_speed,
                                     .max = room(-options_.terminal_speed, fastest_rise),
                                     .step = options_.step}),
          game_.flag(name + "_grounded"),
          point_of(options.half_size),
          {point_of(options.min), point_of(options.max)}};
}

void NeuralPhysics3D::note_addition() {
  game_.internals()->omissions[this] = {"no body is moved after this solid is added.",
                                        "Add solids before the moves that should meet them.",
                                        Site::current()};
}

void NeuralPhysics3D::add(const Box& before, const Box& now) {
  note_addition();
  for (const Axis axis : axes) {
    for (const Point3* corner : {&before.min, &before.max, &now.min, &now.max}) {
      require_on_lattice("a face of this solid", corner->*axis, options_.step);
    }
  }
  detail::require_ordered_corners(now);
  all_.push_back({before, now, game_.internals()->applies()});
}

void NeuralPhysics3D::solid(const Box& box, Where where) {
  const Site site(where);
  add(box, box);
}

void NeuralPhysics3D::moving_solid(const Box& before, const Box& now, Where where) {
  const Site site(where);
  add(before, now);
  moving_.push_back(all_.back());
}

void NeuralPhysics3D::level(const Level& level, Where where) {
  const Site site(where);
  note_addition();
  require_on_lattice("a side of a cell", 1, options_.step);
  for (const auto& [character, cell] : level.key()) {
    for (const double height : {cell.floor, cell.ceiling.value_or(0)})
      require_on_lattice("a height of this level", height, options_.step);
  }
  levels_.emplace_back(level, game_.internals()->applies());
}

Stride NeuralPhysics3D::stride_along(const Operand& right, const Operand& forward,
                                     const Operand& heading, double turn) const {
  const Site site(right.where);
  const Vec2 unit = unit_at(heading, {turn, 1.0 / 1024});
  const detail::Wide cosine = detail::shared(unit.x);
  const detail::Wide sine = detail::shared(unit.y);
  const auto length = [&](const detail::Wide& share) {
    return (share * detail::rounded(options_.walk_speed, options_.step)).rounded(options_.step);
  };
  return {length(cosine.times(right) + sine.times(forward)),
          length(sine.times(right) - cosine.times(forward))};
}

Stride NeuralPhysics3D::stride(const Operand& right, const Operand& forward,
                               const Operand& turn) const {
  const Site site(right.where);
  const detail::Views views(turn);
  const Signal x = (right - forward) * options_.walk_speed;
  const Signal z = (-right - forward) * options_.walk_speed;
  const auto in_world = [&](std::size_t axis) {
    return views.choose(views.possible(), [&](std::size_t view) {
      return detail::turned(x, z, detail::view_count - view)[axis];
    });
  };
  return {in_world(0), in_world(1)};
}

void NeuralPhysics3D::move(const Body& body, const Stride& stride, const Condition& jump,
                           Where where) {
  const Site site(where);
  game_.internals()->omissions.erase(this);
  for (const Signal& part : {stride.x, stride.z})
    require_on_lattice("the stride", part, options_.step);
  const Point3 ride = ride_of(body, moving_);
  const Signal vy = select(jump && body.grounded, options_.jump_speed,
                           maximum(body.vy - options_.gravity, -options_.terminal_speed));
  const std::array<const State*, 3> coordinates = {&body.x, &body.z, &body.y};
  // A rising floor pushes the body up. A sinking one takes it along, unless it jumps.
  const std::array<Signal, 3> distances = {stride.x + ride.x, stride.z + ride.z,
                                           vy + select(vy <= 0, minimum(ride.y, 0), 0)};
  std::vector<Obstacle> solids = all_;
  for (const auto& [level, present] : levels_) {
    const auto reach = [&](std::size_t i) {
      return distances[i].range().size() + furthest_push(moving_, axes[i]);
    };
    for (const auto& [box, is_there] : detail::columns_near(level, body.box(), reach(0), reach(1)))
      solids.push_back({box, box, present && is_there});
  }
  const auto go = [&](std::size_t i, const Signal& clearance) {
    const Sweep sweep(body, i, options_.step, clearance);
    const Clipped pushed = sweep.push(detail::shared(distances[i]), moving_);
    const Clipped moved = sweep.limit(pushed.distance, solids, body.bounds);
    // The sweep keeps the body within its bounds only if it starts there, as after a teleport it
    // may not.
    *coordinates[i] = detail::shared(clamp(*coordinates[i] + moved.distance,
                                           body.bounds.min.*axes[i], body.bounds.max.*axes[i]));
    return Clipped{moved.distance, pushed.stopped_rising || moved.stopped_rising,
                   pushed.stopped_falling || moved.stopped_falling};
  };
  const Point3 start = body.centre();
  const Signal clearance = options_.climb * body.grounded;
  go(0, clearance);
  go(1, clearance);
  if (options_.climb > 0) {
    const Signal stair = stair_under(body, solids, clearance);
    const Bit fits =
        Sweep(body, 2, options_.step).limit(stair, solids, body.bounds).distance >= stair;
    const Point3 climbed = {body.x, body.y + stair, body.z};
    const Point3 end = clamp(select(fits, climbed, start), body.bounds.min, body.bounds.max);
    for (std::size_t i = 0; i < axes.size(); ++i) *coordinates[i] = detail::shared(end.*axes[i]);
  }
  const Clipped fall = go(2, 0);
  body.grounded = fall.stopped_falling;
  body.vy = select(body.grounded || (fall.stopped_rising && vy > 0), 0, vy);
}

}  // namespace neuralengine
