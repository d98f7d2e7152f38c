// Draws a scene program with the perspective camera, and takes each pixel's depth from its boxes.
// These calls throw an Error if they fail.
#pragma once

#include <span>

#include "neuralengine/authoring/scene_program.hpp"
#include "shot.hpp"
#include "world.hpp"

namespace neuralengine::lucid {

/// A view from the front right that takes in all of a scene.
SceneSource source_of(const Scene& scene, const std::string& light);

Scene scene_of(const SceneSource& source);

/// The camera of a source's home view, in the scene's own axes.
Camera scene_camera(const SceneSource& source);

/// Moves the eye and turns it, as near to that as a scene's camera can be.
void aim(SceneSource& source, const Vector3f& eye, float heading);

/// What a ray meets first.
struct Hit {
  float distance;       // in lengths of the ray
  const SceneBox* box;  // null for the ground
};
std::optional<Hit> first_hit(std::span<const SceneBox> boxes, const Vector3f& from,
                             const Vector3f& ray);

/// How far from a pixel of the home view a box may show, with its shadow.
float furthest_pixel(const SceneSource& source, const SceneBox& box, const Vector2f& from);

/// Both are twice as wide as the home view, and twice as high.
Image picture_of(const SceneSource& source);
Shot shot_of(const SceneSource& source);

}  // namespace neuralengine::lucid
