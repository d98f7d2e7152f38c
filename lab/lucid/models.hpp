// Makes and changes worlds with the director, the image model and the depth model.
#pragma once

#include "worker.hpp"

namespace neuralengine::lucid {

/// Each model is a name on the hub or a folder. An empty one is the Python package's default.
struct ModelOptions {
  std::string python = "python3";
  std::string director;
  std::string painter;
  std::string depth;
  int seed = 0;  // of the first picture; each later one has the next
};

/// Of a picture whose camera is not known: 60 degrees across its longer side.
inline float usual_focal(int width, int height) {
  return 0.866F * static_cast<float>(std::max(width, height));
}

class Models {
 public:
  explicit Models(ModelOptions options) : options_(std::move(options)), worker_(options_.python) {}

  /// Sets the order's prompt, and its change unless that `is_settled`.
  void direct(const World& world, Order& order, bool is_settled, const Watch& watch);

  Grid<float> depth_of(Image& picture, const Watch& watch);

  World make(const World& world, const Order& order, const Watch& watch);

 private:
  std::string written(Image& picture, std::string_view name);
  Image painted(nlohmann::json job, const Camera& camera, const Watch& watch);

  ModelOptions options_;
  Worker worker_;
};

/// A model's depths have a scale and an offset of their own, as inverses. This gives them those
/// that agree best with the known ones, which are 0 where they are not to count.
void align_depth(Grid<float>& depth, const Grid<float>& known);

}  // namespace neuralengine::lucid
