#include "ground.hpp"

#include <algorithm>
#include <cmath>

namespace neuralengine::studio {
namespace {

constexpr double clearance = 2;       // wide enough for the player to pass
constexpr double floor_height = 0.5;  // What is no higher is a floor, and may be built on.

std::vector<SceneBox> obstacles(const Draft& draft, const Names& apart_from) {
  std::vector<SceneBox> objects = objects_of(draft.boxes());
  std::erase_if(objects, [&](const SceneBox& object) {
    return object.max[1] <= floor_height || std::ranges::count(apart_from, object.name) > 0;
  });
  return objects;
}

/// Whether `box`, moved over the ground, stays in reach and `margin` away from the obstacles.
bool is_clear(const SceneBox& box, double dx, double dz, double margin,
              const std::vector<SceneBox>& others) {
  const auto in_reach = [&](std::size_t axis, double by) {
    return box.min[axis] + by >= -Scene::reach && box.max[axis] + by <= Scene::reach;
  };
  return in_reach(0, dx) && in_reach(2, dz) &&
         std::ranges::none_of(others, [&](const SceneBox& other) {
           const auto meets = [&](std::size_t axis, double by, double near) {
             return box.min[axis] + by < other.max[axis] + near &&
                    box.max[axis] + by > other.min[axis] - near;
           };
           return meets(0, dx, margin) && meets(1, 0, 0) && meets(2, dz, margin);
         });
}

}  // namespace

void make_room(Draft& draft, const Names& objects, const Names& unsettled) {
  Names moving = objects;
  std::erase_if(moving, [&](const std::string& name) { return !draft.bounds(name); });
  if (moving.empty()) return;
  SceneBox box = *draft.bounds(moving[0]);
  for (const std::string& name : moving) box.enclose(*draft.bounds(name));
  Names ignored = unsettled;
  ignored.insert(ignored.end(), moving.begin(), moving.end());
  const std::vector<SceneBox> others = obstacles(draft, ignored);
  if (is_clear(box, 0, 0, 0, others)) return;

  // Square rings of places, each wider than the last, and each from the middles of its sides.
  const int step = static_cast<int>(std::max(clearance, std::min(box.size(0), box.size(2)) / 2));
  for (int ring = step; ring <= 2 * Scene::reach; ring += step) {
    for (int along = 0; along <= ring; along += step) {
      for (const int aside : {along, -along}) {
        for (const auto& [dx, dz] :
             {std::pair{ring, aside}, {-ring, aside}, {aside, ring}, {aside, -ring}}) {
          if (!is_clear(box, dx, dz, clearance, others)) continue;
          for (const std::string& name : moving) draft.call("move", name, dx, 0.0, dz);
          return;
        }
      }
    }
  }
  throw make_error(ErrorCode::over_limit, "there is no free ground for ",
                   strings::quote(moving[0]));
}

void step_aside(Draft& draft, const std::string& name, std::size_t axis) {
  const SceneBox box = *draft.bounds(name);
  const std::vector<SceneBox> others = obstacles(draft, {name});
  for (int far = 0; far <= 2 * Scene::reach; ++far) {
    for (const int by : {far, -far}) {
      const int dx = axis == 0 ? by : 0;
      if (!is_clear(box, dx, by - dx, 0, others)) continue;
      if (by != 0) draft.call("move", name, dx, 0.0, by - dx);
      return;
    }
  }
  throw make_error("there is no room there for ", strings::quote(name));
}

std::string_view free_side(const Draft& draft, const std::string& name, const std::string& target,
                           double gap) {
  SceneBox box = *draft.bounds(name);
  const SceneBox beside = *draft.bounds(target);
  box.max[1] = beside.min[1] + box.size(1);
  box.min[1] = beside.min[1];
  const std::vector<SceneBox> others = obstacles(draft, {object_of(name), object_of(target)});
  const double dx = beside.middle(0) - box.middle(0);
  const double dz = beside.middle(2) - box.middle(2);
  const double across = (beside.size(0) + box.size(0)) / 2 + gap;
  const double deep = (beside.size(2) + box.size(2)) / 2 + gap;
  if (is_clear(box, dx + across, dz, 0, others)) return "right";
  if (is_clear(box, dx - across, dz, 0, others)) return "left";
  if (is_clear(box, dx, dz + deep, 0, others)) return "front";
  if (is_clear(box, dx, dz - deep, 0, others)) return "behind";
  throw make_error("there is no room on any side of ", strings::quote(target));
}

}  // namespace neuralengine::studio
