#include "models.hpp"

#include <nlohmann/json.hpp>

#include "depth_file.hpp"
#include "lift.hpp"
#include "neuralengine/png.hpp"
#include "pictures.hpp"
#include "reference.hpp"

namespace neuralengine::lucid {
namespace {

constexpr double longest_painted = 1280;  // in pixels
constexpr float onward_zoom = 1.3F;
/// For each kind of change, how much of a picture is painted anew.
constexpr std::array<double, change_names.size()> strengths = {1, 0.65, 0.99, 0.55};

/// The view that the image model starts from, and replaces.
Camera camera_for(const World& world, const Order& order) {
  if (order.change == Change::fresh) return {1280, 720, usual_focal(1280, 720)};
  const double zoom = longest_painted / std::max(world.home.width, world.home.height);
  const auto side = [&](int pixels) {
    return std::max(static_cast<int>(std::lround(zoom * pixels)), 1);
  };
  const bool is_onward = order.change == Change::onward;
  Camera camera = world.camera(is_onward ? order.pose : Pose(), side(world.home.width),
                               side(world.home.height));
  if (is_onward) camera.focal *= onward_zoom;
  return camera;
}

/// White within the region's inner radius. `known` is cleared there, and far from there.
Image mask_of(const Region& region, float zoom, Grid<float>& known) {
  Image mask(known.width, known.height, PixelFormat::rgb);
  known.for_each([&, view = mask.view()](int x, int y) {
    const float from_centre =
        ((Eigen::Vector2i(x, y).cast<float>().array() + 0.5F).matrix() / zoom - region.centre)
            .norm();
    const bool is_inside = from_centre < region.inner_radius();
    std::memset(view.at(x, y), is_inside ? 255 : 0, 3);
    if (is_inside || from_centre > 1.5F * region.radius) known(x, y) = 0;
  });
  return mask;
}

}  // namespace

void align_depth(Grid<float>& depth, const Grid<float>& known) {
  Eigen::Matrix3d sums = Eigen::Matrix3d::Zero();  // of the products of 1, the guess and the truth
  double least = HUGE_VAL;
  for (std::size_t i = 0; i < depth.values.size(); ++i) {
    if (!is_known(depth.values[i]) || !is_known(known.values[i])) continue;
    const Eigen::Vector3d terms(1, 1.0 / depth.values[i], 1.0 / known.values[i]);
    sums += terms * terms.transpose();
    least = std::min(least, terms[2]);
  }
  if (sums(0, 0) == 0) return;
  const Eigen::Matrix3d means = sums / sums(0, 0);
  // Where all is at one depth, or the guess goes against it, only a ratio can be trusted.
  const double ratio = means(0, 2) / means(0, 1);
  const double doubt = 1e-4 * means(1, 1);
  const double slope = (means(1, 2) - means(0, 1) * means(0, 2) + doubt * ratio) /
                       (means(1, 1) - means(0, 1) * means(0, 1) + doubt);
  const double scale = slope > 0 ? slope : ratio;
  for (float& value : depth.values) {
    if (is_known(value))
      value = static_cast<float>(
          1 / std::max(means(0, 2) + scale * (1 / value - means(0, 1)), least / 4));
  }
}

void Models::direct(const World& world, Order& order, bool is_settled, const Watch& watch) {
  nlohmann::json job = {{"job", "direct"},
                        {"model", options_.director},
                        {"request", order.text},
                        {"description", world.description}};
  if (is_settled) job["change"] = change_names[static_cast<std::size_t>(order.change)];
  const nlohmann::json reply = worker_.run(job, watch);
  order.change = change_named(reply.at("change").get<std::string>()).value();
  order.prompt = reply.at("prompt");
}

std::string Models::written(Image& picture, std::string_view name) {
  const std::filesystem::path file = worker_.file(name);
  must(save_png(picture, file));
  return file;
}

Grid<float> Models::depth_of(Image& picture, const Watch& watch) {
  const std::string result = worker_.file("depth.npy");
  worker_.run({{"job", "depth"},
               {"model", options_.depth},
               {"picture", written(picture, "seen.png")},
               {"result", result}},
              watch);
  Grid<float> depth = must(decode_file(result, decode_depth));
  if (depth.width != picture.width() || depth.height != picture.height())
    throw Error{"the depth model gave a map of another size", ErrorCode::mismatch};
  return depth;
}

Image Models::painted(nlohmann::json job, const Camera& camera, const Watch& watch) {
  const std::string result = worker_.file("painted.png");
  job.update({{"job", "paint"},
              {"model", options_.painter},
              {"seed", options_.seed++},
              {"size", {camera.width, camera.height}},
              {"result", result}});
  worker_.run(job, watch);
  Image picture = must(decode_file(result, decode_picture));
  if (picture.width() != camera.width || picture.height() != camera.height)
    throw Error{"the image model gave a picture of another size", ErrorCode::mismatch};
  return picture;
}

World Models::make(const World& world, const Order& order, const Watch& watch) {
  const Camera camera = camera_for(world, order);
  nlohmann::json job = {{"prompt", order.prompt},
                        {"strength", strengths[static_cast<std::size_t>(order.change)]}};
  Grid<float> known;
  if (order.change != Change::fresh) {
    watch.step("Drawing the view");
    Image view = draw_reference(*world.field, camera);
    job["start"] = written(view, "start.png");
  }
  if (order.region) {
    known = draw_depth(*world.field, camera);
    Image mask = mask_of(*order.region, camera.focal / world.home.focal, known);
    job["mask"] = written(mask, "mask.png");
  }
  // What was seen through a longer lens is taken to be nearer, and seen through the same one.
  Shot shot = {painted(job, camera, watch),
               {},
               camera.focal / (order.change == Change::onward ? onward_zoom : 1)};
  shot.depth = depth_of(shot.picture, watch);
  watch.step("Lifting");
  if (!order.region) return must(lift(std::move(shot)));
  align_depth(shot.depth, known);
  World changed = must(patched(world, *order.region, std::move(shot)));
  changed.source.reset();
  return changed;
}

}  // namespace neuralengine::lucid
