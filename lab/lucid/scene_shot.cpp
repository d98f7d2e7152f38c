#include "scene_shot.hpp"

#include <numbers>

#include "lights.hpp"
#include "neuralengine/authoring/scene3d.hpp"
#include "neuralengine/kernels.hpp"
#include "request.hpp"

namespace neuralengine::lucid {
namespace {

constexpr Canvas scene_canvas = {.width = 640, .height = 360, .step = 0.25};
constexpr int field_of_view = 60;  // in degrees, across
constexpr int shot_width = 2560;
constexpr int shot_height = 1440;
constexpr float angle_step = 2 * std::numbers::pi_v<float> / 1024;
constexpr float furthest_eye = 4 * Scene::reach;
constexpr double flat_height = 0.25;  // A box that is no higher is part of the ground.

Vector3f corner_of(const std::array<double, 3>& place) {
  return Eigen::Vector3d::Map(place.data()).cast<float>();
}

std::array<Vector3f, 8> corners_of(const SceneBox& box) {
  const Eigen::AlignedBox3f own(corner_of(box.min), corner_of(box.max));
  std::array<Vector3f, 8> corners;
  for (std::size_t i = 0; i < corners.size(); ++i)
    corners[i] = own.corner(static_cast<Eigen::AlignedBox3f::CornerType>(i));
  return corners;
}

double eighths(double length) { return std::round(length * 8) / 8; }

std::uint32_t tinted(std::uint32_t color, std::uint32_t tint) {
  std::uint32_t product = 0;
  for (const unsigned shift : {0U, 8U, 16U})
    product |= (color >> shift & 0xFFU) * (tint >> shift & 0xFFU) / 255 << shift;
  return product;
}

bool is_yellow(std::uint32_t color) {
  return (color >> 16U) > 0xD0 && (color >> 8U & 0xFFU) > 0xA0 && (color & 0xFFU) < 0x70;
}

/// The ground comes first, and reaches past the horizon.
std::vector<SceneBox> solids_of(const SceneSource& source) {
  const double x = std::round(source.eye.x());
  const double z = std::round(source.eye.z());
  const double reach = std::ceil(1.5 * source.horizon);
  std::vector<SceneBox> solids = {{"", {x - reach, -1, z - reach}, {x + reach, 0, z + reach}}};
  const Scene scene = scene_of(source);
  solids.insert(solids.end(), scene.boxes().begin(), scene.boxes().end());
  return solids;
}

Box solid_box(const SceneBox& box) {
  return {{box.min[0], box.min[1], box.min[2]}, {box.max[0], box.max[1], box.max[2]}};
}

/// A thin slab on the ground, where a sun that is high on the right would cast it.
SceneBox shadow_of(const SceneBox& box) {
  const double low = std::max(box.min[1], 0.0);
  const double high = box.max[1] > flat_height ? box.max[1] : 0;
  return {"",
          {eighths(box.min[0] - high / 4), 0, eighths(box.min[2] + low / 8)},
          {eighths(box.max[0] - low / 4), high > 0 ? 1.0 / 64 : 0, eighths(box.max[2] + high / 8)}};
}

template <class AddSolids>
Image drawn_by_network(const SceneSource& source, const AddSolids& add_solids) try {
  ReLUBuilder game({.id = "lucid"});
  Painter paint(game, scene_canvas);
  const auto steps = [](float angle) { return std::round(double{angle} / angle_step); };
  NeuralScene3D scene(
      paint, Perspective{{double{source.eye.x()}, double{source.eye.y()}, double{source.eye.z()}},
                         steps(source.heading),
                         steps(source.pitch),
                         field_of_view});
  add_solids(scene);
  scene.draw();
  Engine engine(game.build());
  Image image(shot_width, shot_height, PixelFormat::rgb);
  must(Renderer(engine.cartridge(), {.kernel = best_kernel()}).render(engine.view(), image));
  return image;
} catch (const AuthorError& error) {
  throw make_error("the scene cannot be drawn: ", error.what());
}

/// How far along a ray it enters a box's three slabs, and leaves the first of them.
std::array<float, 2> passage(const SceneBox& box, const Vector3f& from, const Vector3f& ray) {
  const Eigen::Array3f way = (ray.array().abs() < 1e-9F).select(1e-9F, ray.array());
  const Eigen::Array3f low = (corner_of(box.min) - from).array() / way;
  const Eigen::Array3f high = (corner_of(box.max) - from).array() / way;
  return {low.min(high).maxCoeff(), low.max(high).minCoeff()};
}

}  // namespace

Scene scene_of(const SceneSource& source) {
  Scene scene;
  must(scene.apply(source.program).within("the world's scene"));
  return scene;
}

Camera scene_camera(const SceneSource& source) {
  constexpr int width = shot_width / 2;
  return {width, shot_height / 2,
          static_cast<float>(width / (2 * std::tan(field_of_view * std::numbers::pi / 360))),
          source.eye, facing(source.heading, source.pitch) * Vector3f(1, -1, -1).asDiagonal()};
}

void aim(SceneSource& source, const Vector3f& eye, float heading) {
  if (!(eye.array().abs() <= furthest_eye).all())
    throw Error{"the world ends here", ErrorCode::over_limit};
  source.eye = (eye * 16).array().round().max(Eigen::Array3f(-HUGE_VALF, 16, -HUGE_VALF)) / 16;
  source.heading = std::round(heading / angle_step) * angle_step;
}

SceneSource source_of(const Scene& scene, const std::string& light) {
  SceneSource source = {.program = scene.to_program(),
                        .light = light,
                        .heading = -64 * angle_step,
                        .pitch = -34 * angle_step};
  // A road or a sea need not fit, unless there is nothing else.
  const auto stands_up = [](const SceneBox& box) { return box.max[1] > flat_height; };
  const bool is_all_flat = std::ranges::none_of(scene.boxes(), stands_up);
  std::vector<Vector3f> corners;
  Eigen::AlignedBox3f all;
  for (const SceneBox& box : scene.boxes()) {
    if (!is_all_flat && !stands_up(box)) continue;
    std::ranges::copy(corners_of(box), std::back_inserter(corners));
    all.extend(corner_of(box.min)).extend(corner_of(box.max));
  }
  Camera camera = scene_camera(source);
  const auto is_in_view = [&](const Vector3f& corner) {
    const Eigen::Array2f from_middle = (camera.pixel_of(corner) - camera.middle()).array().abs();
    return camera.to_camera(corner).z() > 1 &&
           (from_middle < 0.88F * camera.middle().array()).all();
  };
  const Vector3f middle = all.isEmpty() ? Vector3f::Zero() : Vector3f(all.center());
  float distance = 24;
  for (;; distance *= 1.03F) {
    camera.eye = middle - distance * camera.rotation.row(2).transpose();
    if (std::ranges::all_of(corners, is_in_view)) break;
  }
  aim(source, camera.eye, source.heading);
  source.horizon = std::round(8 * distance);
  return source;
}

std::optional<Hit> first_hit(std::span<const SceneBox> boxes, const Vector3f& from,
                             const Vector3f& ray) {
  std::optional<Hit> first;
  if (ray.y() < 0) first = {-from.y() / ray.y(), nullptr};
  for (const SceneBox& box : boxes) {
    const auto [enters, leaves] = passage(box, from, ray);
    if (enters > 0 && enters <= leaves && (!first || enters < first->distance))
      first = {enters, &box};
  }
  return first;
}

float furthest_pixel(const SceneSource& source, const SceneBox& box, const Vector2f& from) {
  const Camera camera = scene_camera(source);
  float furthest = 0;
  for (const SceneBox& shown : {box, shadow_of(box)}) {
    for (const Vector3f& corner : corners_of(shown)) {
      if (camera.to_camera(corner).z() <= 0) return HUGE_VALF;
      furthest = std::max(furthest, (camera.pixel_of(corner) - from).norm());
    }
  }
  return furthest;
}

Image picture_of(const SceneSource& source) {
  const auto light = std::ranges::find(lights, source.light, &Light::name) - lights.begin();
  if (std::cmp_equal(light, lights.size())) throw unknown_name("light", source.light, lights);
  const std::vector<SceneBox> solids = solids_of(source);
  return drawn_by_network(source, [&, &lit = lights[light]](NeuralScene3D& scene) {
    scene.sky(lit.horizon, lit.zenith);
    scene.fog(std::round(source.horizon * lit.clearness), lit.horizon);
    const double square = std::exp2(std::round(std::log2(source.horizon / 64)));
    scene.box(solid_box(solids[0]),
              {lit.ground, Pattern::checks(square, tinted(lit.ground, 0xF4F6F5))});
    for (const SceneBox& box : std::span(solids).subspan(1)) {
      scene.box(solid_box(shadow_of(box)), tinted(lit.ground, 0xB0B8C8));
      scene.box(solid_box(box), lit.has_lamps && is_yellow(box.color)
                                    ? Material(box.color).glowing()
                                    : Material(tinted(box.color, lit.tint)));
    }
  });
}

// A second picture, in which each box has its number for a colour, says which one each pixel shows.
Shot shot_of(const SceneSource& source) {
  const std::vector<SceneBox> solids = solids_of(source);
  Image numbers = drawn_by_network(source, [&](NeuralScene3D& scene) {
    for (std::uint32_t i = 0; i < solids.size(); ++i)
      scene.box(solid_box(solids[i]), Material(i + 1).glowing());
  });
  Camera camera = scene_camera(source);
  camera.width = shot_width;
  camera.height = shot_height;
  camera.focal *= 2;
  // The network's rays are rounded, so it may show a face edge on that a true ray just misses.
  std::vector<float> furthest(solids.size(), 1);
  for (std::size_t i = 0; i < solids.size(); ++i) {
    for (const Vector3f& corner : corners_of(solids[i]))
      furthest[i] =
          std::clamp(camera.to_camera(corner).z(), furthest[i], std::max(source.horizon, 1.0F));
  }
  Shot shot = {picture_of(source), {shot_width, shot_height, source.horizon}, camera.focal};
  shot.depth.for_each([&, view = numbers.view()](int x, int y) {
    const std::size_t number = std::size_t{view.at(x, y)[1]} << 8U | view.at(x, y)[2];
    if (number == 0) return;
    const Vector2f pixel = Eigen::Vector2i(x, y).cast<float>().array() + 0.5F;
    const Vector3f ray =
        camera.rotation.transpose() * ((pixel - camera.middle()) / camera.focal).homogeneous();
    shot.depth(x, y) =
        std::clamp(passage(solids[number - 1], camera.eye, ray)[0], 0.25F, furthest[number - 1]);
  });
  return shot;
}

}  // namespace neuralengine::lucid
