// A world: a field, the view that it was made from, and how far one may move from there.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "camera.hpp"

namespace neuralengine::lucid {

/// Where one stands and looks, within a world's bounds. All 0 is the home view.
struct Pose {
  float right = 0;  // from -1 to 1, like all but `ahead`
  float down = 0;
  float ahead = 0;  // from 0 to 1
  float turn = 0;
  float tilt = 0;

  bool operator==(const Pose&) const = default;
};

/// Fails for a pose that is out of bounds.
Status check_pose(const Pose& pose);

/// The scene program that a world shows, and how it was drawn. In a scene y is up.
struct SceneSource {
  std::string program;
  std::string light = "day";
  Vector3f eye = Vector3f::Zero();
  float heading = 0;   // in radians, to the right of -z
  float pitch = 0;     // in radians, upward
  float horizon = 64;  // the distance at which all has faded into the sky
};

/// Any other value, such as 0 or NaN, is a depth that is not known.
inline bool is_known(float depth) { return depth >= 1e-9F && depth <= 1e9F; }

/// How far things are from the home view.
struct Distances {
  float nearest = 1;  // of all but the nearest 2% of the picture
  float middle = 1;   // of half of it

  /// From depths that are each an equal part of the picture.
  static Distances of(std::vector<float> depths);

  /// How far the eye may move to the side.
  [[nodiscard]] float reach() const { return std::min(0.25F * nearest, 0.08F * middle); }
};

struct World {
  std::shared_ptr<const Field> field = std::make_shared<Field>();
  Camera home = {};  // It looks along +z.
  Distances distances = {};
  std::string description = {};  // in words, for the models
  std::optional<SceneSource> source = {};

  [[nodiscard]] bool is_empty() const { return field->size() == 0; }

  /// The view from a pose. The home view just covers an image of that size.
  [[nodiscard]] Camera camera(const Pose& pose, int width, int height) const;
};

/// A world that the window and the page offer by name.
struct NamedWorld {
  std::string name;
  World world;
};

/// Gives a world these distances, and a nearest drawn depth to suit.
void set_distances(World& world, const Distances& distances);

/// For a field from elsewhere: puts the home view where it sees the field, and measures the
/// distances from there. That is the origin, if nearly all of the field lies ahead of it.
void find_home(World& world);

/// Fails for a size or a focal length that no camera has.
Status check_lens(std::int64_t width, std::int64_t height, double focal);

}  // namespace neuralengine::lucid
