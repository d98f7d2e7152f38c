#include "placing.hpp"

#include "request.hpp"
#include "studio/ground.hpp"

namespace neuralengine::lucid {
namespace {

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

void stand_at(Scene& scene, const studio::Names& objects, const Vector3f& place, const Fits& fits) {
  const auto is_in_order = [&](const SceneBox& box) {
    return !fits || std::ranges::count(objects, studio::object_of(box.name)) == 0 || fits(box);
  };
  for (const double factor : {1.0, 0.75, 0.5, 0.375, 0.25}) {
    const studio::Draft draft = stood(scene, objects, place, factor);
    if (std::ranges::all_of(draft.boxes(), is_in_order)) return must(scene.apply(draft.program()));
  }
  must(scene.apply(stood(scene, objects, place, 1).program()));
}

}  // namespace neuralengine::lucid
