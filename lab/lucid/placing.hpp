// Puts new objects where the user pointed. It throws an Error if it fails.
#pragma once

#include <functional>

#include "camera.hpp"
#include "studio/draft.hpp"

namespace neuralengine::lucid {

/// Where new objects may go.
struct Lot {
  std::vector<Vector3f> places;  // the best first; at least one
  std::function<bool(const SceneBox&)> fits = [](const SceneBox&) { return true; };
};

/// Stands these objects of the scene together at the first place where each of their boxes fits, or
/// as near to it as there is room. Failing that, if they may, they shrink, to a quarter at most.
void stand_on(const Lot& lot, Scene& scene, const studio::Names& objects, bool may_shrink);

}  // namespace neuralengine::lucid
