// Drawing, storing and lifting fields. tests/python/test_lucid.py holds them to other people's
// code.
#include <hwy/targets.h>

#include "lab/lucid_samples.hpp"
#include "lucid/files.hpp"
#include "lucid/ply.hpp"
#include "lucid/reference.hpp"
#include "lucid/region.hpp"
#include "lucid/renderer.hpp"
#include "lucid/world_file.hpp"
#include "support/checks.hpp"
#include "support/reseal.hpp"

namespace neuralengine::lucid {
namespace {

Image drawn(const World& world, const Camera& camera, int threads = 1,
            PixelFormat format = PixelFormat::rgb) {
  Image image(camera.width, camera.height, format);
  CHECK_OK(FieldRenderer(world.field, threads).draw(camera, image));
  return image;
}

Bytes replaced(const Bytes& file, std::string_view old, std::string_view with) {
  std::string text(as_text(file));
  text.replace(text.find(old), old.size(), with);
  return {text.begin(), text.end()};
}

TEST_CASE("with each instruction set, the fast renderer is within 2 levels of the reference") {
  for (int seed = 0; seed < testing::sample_size(4, 60); ++seed) {
    const World world = random_world(seed, 3'001, seed % 4);
    const Camera camera = world.camera({0.6F, -0.4F, 0.3F, seed % 2 == 0 ? 0.9F : 0, -0.5F},
                                       97 + 13 * seed, 75 + seed);
    const Image reference = draw_reference(*world.field, camera);
    CHECK(share_differing(reference, Image(camera.width, camera.height, PixelFormat::rgb), 20) >
          0.5);
    for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
      hwy::SetSupportedTargetsForTest(left);
      CAPTURE(left);
      CHECK(share_differing(drawn(world, camera), reference, 2) == 0);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST_CASE("threads and pixel formats change nothing, and an empty field is black") {
  const World world = random_world(9, 9'000, 1);
  const Image rgb = drawn(world, world.home);
  CHECK(drawn(world, world.home, 3).bytes() == rgb.bytes());
  const Bytes bgra = drawn(world, world.home, 2, PixelFormat::bgra).bytes();
  Bytes wanted;
  for (std::size_t at = 0; at < rgb.bytes().size(); at += 3)
    wanted.insert(wanted.end(), {rgb.bytes()[at + 2], rgb.bytes()[at + 1], rgb.bytes()[at], 255});
  CHECK(bgra == wanted);
  CHECK(drawn(World(), {3, 2, 3}).bytes() == Bytes(18));
}

TEST_CASE("a world looks the same from either file, and is rounded only once") {
  for (const int degree : {0, 3}) {
    World world = random_world(1, 2'000, degree);
    world.description = "fog & <frost>";
    world.source = {"box(a, 0, 1, 0, 2, 2, 2, red)", "mist", {1, 2, 3}, 0.5F, -0.25F, 80};
    const Camera camera = world.camera({1, 0, 1}, 160, 120);
    const World from_ply = *decode_ply(*encode_ply(world));
    CHECK(share_differing(drawn(from_ply, camera), drawn(world, camera), 1) < 0.001);
    CHECK(from_ply.home.focal == world.home.focal);
    CHECK(from_ply.distances.reach() == world.distances.reach());

    const Bytes file = *encode_world(world);
    const World read = *decode_world(file);
    CHECK(share_differing(drawn(read, camera), drawn(world, camera), 2) < 0.001);
    CHECK(read.description == world.description);
    CHECK(read.source->program == world.source->program);
    CHECK(*encode_world(read) == file);
  }
}

TEST_CASE("every rotation of a large world is saved again as it was") {
  const Bytes file = *encode_world(random_world(4, 100'000, 0));
  const bool is_same = *encode_world(*decode_world(file)) == file;
  CHECK(is_same);
}

TEST_CASE("a file of version 1 opens") {
  const World world = (*open_world(LUCID_DATA "/version_1/square.lucid")).world;
  CHECK(world.description == "a red square");
  CHECK(share_differing(drawn(world, world.home), square_before_wall().picture, 60) < 0.05);
}

TEST_CASE("a file that is cut, damaged, newer or too large is refused") {
  const World world = random_world(2, 3, 1);
  const Bytes file = *encode_world(world);
  const Bytes ply = *encode_ply(world);
  for (std::size_t at = 0; at < file.size(); ++at) {
    CHECK(!decode_world(ByteView(file).first(at)));
    Bytes damaged = file;
    damaged[at] ^= 16U;
    CHECK(!decode_world(damaged));
  }
  for (std::size_t at = 3; at < ply.size(); ++at)
    CHECK_FAILS(decode_ply(ByteView(ply).first(at)), "cut short");
  Bytes changed = file;
  changed[4] = 2;
  CHECK(decode_world(changed).error().code == ErrorCode::newer_version);
  changed = file;
  changed[51] = 0xFF;  // the count's highest byte
  CHECK_FAILS(decode_world(testing::resealed(changed)), "over the limit of 4000000");

  CHECK_FAILS(decode_ply(replaced(ply, "vertex 3", "vertex 4000001")), "over the limit of 4000000");
  CHECK_FAILS(decode_ply(replaced(ply, "vertex 3", "vertex 2")), "more than its header says");
  CHECK_FAILS(decode_ply(replaced(ply, "vertex 3", "vertex -3")), "line 3: \"-3\" is not a count");
  CHECK_FAILS(decode_ply(replaced(ply, "f_dc_0", "red")),
              "no f_dc_0, so they are not 3D Gaussians");
  CHECK_FAILS(decode_ply(replaced(ply, "float x", "uint packed_position")), "compressed");
  CHECK_FAILS(decode_ply(replaced(ply, "f_rest_8", "other")), "8 f_rest properties");
  changed = ply;
  std::fill(changed.end() - 4, changed.end(), 0xFF);
  CHECK_FAILS(decode_ply(changed), "the rotation of Gaussian 2 is not a number");
}

TEST_CASE(
    "a lifted world has more Gaussians where there is detail, no sheet, and no hole from any "
    "pose") {
  Shot shot = square_before_wall();
  Cell{100, 10, 130, 30}.for_each([&](int x, int y) { shot.depth(x, y) = x % 2 == 0 ? NAN : 0; });
  for (int y = 40; y < 80; ++y) shot.depth(100, y) = 3;  // as a sensor blurs an edge
  const World world = *lift(shot, {.gaussians = 6'000});
  CHECK(world.field->size() <= 6'000);
  CHECK(share_differing(drawn(world, world.home), shot.picture, 40) < 0.02);
  std::array<int, 2> in_side = {};
  for (const Gaussian& gaussian : world.field->gaussians) {
    const float depth = gaussian.position.z();
    CHECK((std::abs(depth - 2) < 0.01F || depth > 5.99F));
    CHECK(gaussian.axes().row(2).norm() < 0.1F * depth);
    const float x = world.home.pixel_of(gaussian.position).x();
    if (depth < 6.01F && std::abs(x - 80) > 40) ++in_side[x < 80 ? 0 : 1];
  }
  CHECK(in_side[0] > 4 * in_side[1]);
  for (unsigned corner = 0; corner < 32; corner += testing::sample_size(3, 1)) {
    const auto side = [&](unsigned bit) { return (corner >> bit & 1U) != 0 ? 1.0F : -1; };
    const Camera camera =
        world.camera({side(0), side(1), (side(2) + 1) / 2, side(3), side(4)}, 80, 60);
    CHECK(std::ranges::max(share_pixels(*world.field, camera, [](auto...) {}).values) < 0.02F);
  }
  // What the square hid is the wall's blue.
  const Camera aside = world.camera({1}, 160, 120);
  const Eigen::Vector2i uncovered = aside.pixel_of(world.home.point_at({96, 60}, 6)).cast<int>();
  CHECK(drawn(world, aside).view().at(uncovered.x(), uncovered.y())[2] > 240);
}

TEST_CASE("Gaussians lie in a sloping surface") {
  const Vector3f normal = Vector3f(0.3F, 0.8F, 0.5F).normalized();
  const Camera camera = {160, 120, 140};
  Shot shot = square_before_wall();
  shot.depth.for_each([&](int x, int y) {
    shot.depth(x, y) =
        2 / normal.dot(camera.point_at(Eigen::Vector2i(x, y).cast<float>().array() + 0.5F, 1));
  });
  const World world = *lift(shot);
  int inside = 0;
  int lying = 0;
  for (const Gaussian& gaussian : world.field->gaussians) {
    if (((camera.pixel_of(gaussian.position) - Vector2f(90, 80)).array().abs() > 30).any())
      continue;
    if (normal.dot(gaussian.position) > 2.5F) continue;  // the backdrop
    ++inside;
    const bool is_in_plane = std::abs(normal.dot(gaussian.position) - 2) < 0.002F;
    lying +=
        is_in_plane && std::abs(normal.dot(gaussian.rotation * Vector3f::UnitZ())) > 0.99F ? 1 : 0;
  }
  CHECK(inside > 100);
  CHECK(lying > 0.9 * inside);
}

TEST_CASE("lifting refuses what cannot be lifted, and takes a single pixel") {
  Shot shot = square_before_wall();
  shot.depth = {120, 160, 1};
  CHECK_FAILS(lift(shot), "the picture is 160x120, but the depth is 120x160");
  shot.depth = {160, 120, -1};
  CHECK_FAILS(lift(shot), "no depth is known");
  shot.focal = 0.035F;
  CHECK_FAILS(lift(shot), "the focal length is in pixels");
  CHECK_OK(lift({Image(1, 1, PixelFormat::rgb), {1, 1, 5}, 1}));
}

TEST_CASE("a local edit changes no pixel outside its region, and leaves no hole in it") {
  const World before = *decode_world(*encode_world(*lift(square_before_wall())));
  const Pose pose = {0.8F, 0.2F, 0.5F};
  const Vector2f marked = before.camera(pose, 320, 200).pixel_of(before.home.point_at({95, 60}, 2));
  const Region region = *region_of(before, pose, {320, 200, marked, 60});
  CHECK((region.centre - Vector2f(95, 60)).norm() < 1);
  const World after =
      *decode_world(*encode_world(*patched(before, region, square_before_wall(255))));
  Image old = draw_reference(*before.field, before.home);
  Image now = draw_reference(*after.field, after.home);
  const Grid<float> unlit = share_pixels(*after.field, after.home, [](auto...) {});
  int wrong = 0;
  unlit.for_each([&](int x, int y) {
    const float from_centre =
        (Eigen::Vector2i(x, y).cast<float>() + Vector2f(0.5F, 0.5F) - region.centre).norm();
    if (from_centre > region.radius)
      wrong += std::memcmp(old.view().at(x, y), now.view().at(x, y), 3) != 0 ? 1 : 0;
    wrong += unlit(x, y) > 0.02F ? 1 : 0;
  });
  CHECK(wrong == 0);
  CHECK(now.view().at(92, 60)[1] > 240);
  CHECK(now.view().at(62, 60)[1] < 10);
  CHECK_FAILS(region_of(before, {}, {160, 120, {161, 5}, 30}), "outside the view");
  CHECK_FAILS(region_of(before, {}, {160, 120, {80, 60}, 2}), "too small");
}

}  // namespace
}  // namespace neuralengine::lucid
