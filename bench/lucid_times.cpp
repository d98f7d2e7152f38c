// lucid_times PICTURE DEPTH FOCAL: how long lifting and drawing take, and how they grow with ten
// times the Gaussians. The cases take turns, and each has its least time.
#include <cstdio>

#include "lucid/depth_file.hpp"
#include "lucid/lift.hpp"
#include "lucid/pictures.hpp"
#include "lucid/reference.hpp"
#include "lucid/renderer.hpp"
#include "lucid/request.hpp"
#include "neuralengine/model/file.hpp"
#include "neuralengine/stopwatch.hpp"

namespace {

using namespace neuralengine;
using namespace neuralengine::lucid;

constexpr int threads = 2;

/// The picture is repeated, so that there is more of it and no less detail.
Shot tiled(Shot& shot, double area) {
  const auto side = [&](int pixels) { return static_cast<int>(pixels * std::sqrt(area)); };
  const Grid<float> depth(side(shot.depth.width), side(shot.depth.height), 0);
  Shot large = {Image(depth.width, depth.height, PixelFormat::rgb), depth,
                shot.focal * static_cast<float>(std::sqrt(area))};
  depth.for_each([&](int x, int y) {
    const auto mirrored = [](int at, int size) {
      return at / size % 2 == 0 ? at % size : size - 1 - at % size;
    };
    const int column = mirrored(x, shot.depth.width);
    const int row = mirrored(y, shot.depth.height);
    large.depth(x, y) = shot.depth(column, row);
    std::memcpy(large.picture.view().at(x, y), shot.picture.view().at(column, row), 3);
  });
  return large;
}

template <class Work>
void keep_least(double& least, int rounds, const Work& work) {
  for (int round = 0; round < rounds; ++round) {
    const Stopwatch watch;
    work();
    least = std::min(least, 1'000 * watch.seconds());
  }
}

struct Case {
  Shot shot;
  std::size_t gaussians;
  World world = {};
  double lifting = 1e9;
  double drawing = 1e9;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  Shot shot = {*decode_file(argv[1], decode_picture), *decode_file(argv[2], decode_depth),
               std::stof(argv[3])};
  std::array cases = {Case{shot, 130'000}, Case{tiled(shot, 10), 1'300'000}};
  const Pose pose = {0.5F, 0.2F, 0.3F};
  Image image(1280, 720);
  double reference = 1e9;
  for (int round = 0; round < 4; ++round) {
    for (Case& one : cases) {
      keep_least(one.lifting, 1, [&] { one.world = *lift(one.shot, {one.gaussians}); });
      FieldRenderer renderer(one.world.field, threads);
      keep_least(one.drawing, 10,
                 [&] { must(renderer.draw(one.world.camera(pose, 1280, 720), image)); });
    }
    keep_least(reference, 1, [&] {
      draw_reference(*cases[0].world.field, cases[0].world.camera(pose, 1280, 720));
    });
  }
  for (const Case& one : cases)
    std::printf("%zu Gaussians: lifted in %.0f ms (%.1f times), drawn in %.1f ms (%.1f times)\n",
                one.world.field->size(), one.lifting, one.lifting / cases[0].lifting, one.drawing,
                one.drawing / cases[0].drawing);
  std::printf("The reference draws the first in %.0f ms: %.1f times as long\n", reference,
              reference / cases[0].drawing);
}
