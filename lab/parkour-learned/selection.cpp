#include "selection.hpp"

#include "recording.hpp"
#include "rollouts.hpp"

namespace learned_parkour {
namespace {

double faults_of(const Layers& layers, int episodes) {
  const neuralengine::learning::Predictor model(dense_of(layers));
  const Physics physics = trained_physics(model);
  const auto maps_of = [](Shape shape) {
    return Maps{first_practice_map, Maps::published({Types::by_voxel, shape}).make};
  };
  double worst = 0;
  for (const Shape shape : all_shapes) {
    const Drift drift = measure_rollouts(physics, maps_of(shape), episodes);
    // Each is 5 at its target.
    worst = std::max({worst, 100 - drift.agreement, 5 * drift.tunnelling});
  }
  const Drift held = measure_rollouts(physics, maps_of(Shape::mixed), episodes, human_patience);
  const double creep = measure_creep(physics, maps_of(Shape::square));
  return worst + (held.embedded + held.tunnelling + creep) / 2 + held.position_error;
}

}  // namespace

void Selection::consider(const Layers& layers) {
  const double faults = faults_of(layers, episodes_);
  if (!best_.empty() && faults >= fewest_faults_) return;
  fewest_faults_ = faults;
  best_ = layers;
}

}  // namespace learned_parkour
