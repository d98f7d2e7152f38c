// Puts new objects where the user pointed. It throws an Error if it fails.
#pragma once

#include <functional>

#include "camera.hpp"
#include "studio/draft.hpp"

namespace neuralengine::lucid {

/// Whether a box may be where it is.
using Fits = std::function<bool(const SceneBox&)>;

/// Stands these objects of the scene together at a place, or as near to it as there is room. With
/// `fits`, they shrink until each of their boxes does, if a quarter of their size is small enough.
void stand_at(Scene& scene, const studio::Names& objects, const Vector3f& place, const Fits& fits);

}  // namespace neuralengine::lucid
