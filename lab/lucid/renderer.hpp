// The fast renderer: it projects the Gaussians, sorts them, lists those of each tile of the image,
// and draws the tiles. It is within 2 levels of draw_reference, whatever the number of threads.
#pragma once

#include <memory>

#include "camera.hpp"
#include "kernels.hpp"

namespace neuralengine::lucid {

class FieldRenderer {
 public:
  FieldRenderer(std::shared_ptr<const Field> field, int threads);

  /// The image has the camera's size. It fails if the tiles' lists would take over 1 GiB.
  Status draw(const Camera& camera, const ImageView& image);

 private:
  void sort(const Camera& camera);
  void project_part(std::size_t part, const Camera& camera, const Lens& lens);
  Status list_by_tile(std::size_t columns, std::size_t tiles);

  std::shared_ptr<const Field> field_;
  std::size_t threads_;
  std::vector<Bundle> bundles_;
  std::vector<Splat> splats_;
  std::vector<Span> spans_;
  std::vector<std::uint64_t> order_;  // a rank in the upper half, and an index in the lower
  std::vector<std::uint64_t> spare_;
  std::vector<Span> spans_in_order_;
  std::vector<std::uint32_t> lists_;  // of all the tiles, end to end
  std::vector<std::size_t> list_starts_;
};

}  // namespace neuralengine::lucid
