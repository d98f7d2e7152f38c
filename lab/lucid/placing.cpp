#include "placing.hpp"

#include "request.hpp"
#include "studio/ground.hpp"

namespace neuralengine::lucid {
namespace {

constexpr std::array shrinkings = {1.0, 0.75, 0.5, 0.375, 0.25};

studio::Draft stood(const Scene& scene, const studio::Names& objects, const Vector3f& place,
                    double factor) {
  studio::Draft draft(scene, "");
  SceneBox all = *draft.bounds(objects[0]);
  for (const std::string& name : objects) all.enclose(*draft.bounds(name));
  const auto foot_of = [](const SceneBox& box) {
    return Eigen::Array3d(box.middle(0), box.min[1], box.middle(2));
  };
  for (const std::string& name : objects) {
    const Eigen::Array3d foot = foot_of(*draft.bounds(name));
    const Eigen::Array3d wanted = place.cast<double>().array() + factor * (foot - foot_of(all));
    const Eigen::Array3d step = (4 * (wanted - foot)).round() / 4;
    if (factor != 1) draft.call("scale", name, factor);
    draft.call("move", name, step.x(), step.y(), step.z());
  }
  studio::make_room(draft, objects);
  return draft;
}

}  // namespace

void stand_on(const Lot& lot, Scene& scene, const studio::Names& objects, bool may_shrink) {
  const auto is_in_order = [&](const SceneBox& box) {
    return std::ranges::count(objects, studio::object_of(box.name)) == 0 || lot.fits(box);
  };
  std::string program;
  for (const double factor : std::span(shrinkings).first(may_shrink ? shrinkings.size() : 1)) {
    for (const Vector3f& place : lot.places) {
      const studio::Draft draft = stood(scene, objects, place, factor);
      program = draft.program();
      if (std::ranges::all_of(draft.boxes(), is_in_order)) return must(scene.apply(program));
    }
  }
  must(scene.apply(program));
}

}  // namespace neuralengine::lucid
