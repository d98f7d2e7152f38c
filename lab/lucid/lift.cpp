#include "lift.hpp"

#include "layers.hpp"

namespace neuralengine::lucid {
namespace {

constexpr double most_pixels_each = 8;  // Finer detail than this could not be kept.

Status check_shot(const Shot& shot) {
  const int width = shot.picture.width();
  const int height = shot.picture.height();
  if (shot.depth.width == width && shot.depth.height == height)
    return check_lens(width, height, shot.focal);
  return make_error(ErrorCode::mismatch, "the picture is ", width, "x", height,
                    ", but the depth is ", shot.depth.width, "x", shot.depth.height, "; it needs ",
                    height, " rows of ", width);
}

}  // namespace

Result<World> lift(Shot shot, const LiftOptions& options) {
  if (Status status = check_shot(shot); !status) return status.error();
  std::vector<float> known;
  std::ranges::copy_if(shot.depth.values, std::back_inserter(known), is_known);
  if (known.empty())
    return Error{"no depth is known: none is a number from 1e-9 to 1e9", ErrorCode::bad_value};

  World world = {.home = {shot.depth.width, shot.depth.height, shot.focal}};
  set_distances(world, options.distances ? *options.distances : Distances::of(std::move(known)));
  const double excess = static_cast<double>(shot.depth.values.size()) /
                        (most_pixels_each * static_cast<double>(options.gaussians));
  const int shrink = static_cast<int>(std::ceil(std::sqrt(excess)));
  const Relief relief = relief_of(shot, shrink, world.distances.reach());

  const std::vector<Gaussian> hidden = hidden_layers(relief, options.gaussians / 5);
  const IsFine is_fine = [&](const Vector2f& pixel) {
    return options.is_fine && options.is_fine(pixel * shrink);
  };
  Field field = {visible_layer(relief, options.gaussians - hidden.size(), is_fine)};
  fit_colors(field, relief);
  field.gaussians.insert(field.gaussians.end(), hidden.begin(), hidden.end());
  if (Status status = check_numbers(field); !status)
    return status.within("the depths are too far apart").error();
  world.field = std::make_shared<Field>(std::move(field));
  return world;
}

}  // namespace neuralengine::lucid
