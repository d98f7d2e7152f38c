// Gathers a scene, and checks it. Each camera has its own way to draw it.
#include "neuralengine/authoring/scene3d.hpp"

#include <algorithm>
#include <cmath>

#include "painter/layers.hpp"
#include "scene3d/boxes.hpp"
#include "scene3d/level_columns.hpp"
#include "scene3d/patterns.hpp"

namespace neuralengine {
namespace detail {

Signal Stage::floor_under(const Point3& feet) const {
  const double lowest = std::floor(heights.min);
  Signal height = 0;  // above `lowest`
  for (const auto& [box, visible] : boxes) {
    const Bit beneath = visible && feet.x >= box.min.x && feet.x <= box.max.x &&
                        feet.z >= box.min.z && feet.z <= box.max.z && feet.y >= box.max.y;
    height = maximum(height, gate(beneath, box.max.y - lowest));
  }
  return height + lowest;
}

int brightness(const Normal& normal) {
  const auto [x, y, z] = normal;
  const double lit = (5 * x + 8 * y + 2 * z) / std::sqrt(x * x + y * y + z * z);
  return clamped(8 + static_cast<int>(std::floor(lit + 0.5)), 6, 16);
}

Color dimmed(const Color& color, int sixteenths) {
  const double share = sixteenths / 16.0;
  // Whole numbers leave room in float32 for thousands of solids.
  const auto shade = [share](const Signal& channel) {
    return channel.is_constant() ? Signal(std::floor(channel.range().min * share + 0.5))
                                 : channel * share;
  };
  return {shade(color.r), shade(color.g), shade(color.b)};
}

Color mixed(const Color& from, const Color& to, const Signal& share) {
  const auto mix = [&](const Signal& a, const Signal& b) {
    return known(a + share * (b - a), hull(a.range(), b.range()));
  };
  return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b)};
}

namespace {

std::unique_ptr<Stage> stage_for(Painter& paint, const std::variant<Camera, Perspective>& camera,
                                 const Where& where) {
  Game& game = *paint.game().internals();
  auto stage = std::make_unique<Stage>(Stage{
      paint, game, camera, {paint.x(), paint.y()}, game.applies(), {game.graph()->scope, where}});
  game.omissions[stage.get()] = {"this scene is never drawn.",
                                 "Call its draw() after adding the solids.", where};
  return stage;
}

void require_open(const Stage& stage) {
  if (stage.drawn) refuse("this comes after the scene's draw().", "Call draw() once, last.");
  if (!same(stage.paint.x(), stage.pixel.x) || !same(stage.paint.y(), stage.pixel.y)) {
    refuse("paint.at and paint.repeat cannot move a part of a scene.",
           "Move the solid itself, or make the whole scene inside the block.");
  }
}

void require_perspective(const Stage& stage, const char* what) {
  require_open(stage);
  if (std::holds_alternative<Perspective>(stage.camera)) return;
  refuse(concat(what, " needs a perspective camera."),
         "Make the scene with Perspective{.eye = ...}, or draw this with the Painter.");
}

void require_whole_scene(const Stage& stage, const char* what) {
  require_perspective(stage, what);
  if (same(stage.game.applies(), stage.applies)) return;
  refuse(concat(what, " is for the whole scene, and cannot be in a when block of its own."),
         "Choose its colours with select.");
}

Origin origin_now(const Stage& stage) { return {stage.game.graph()->scope, Site::current()}; }

/// `solid.extent` is given from its anchor.
void add_solid(Stage& stage, Solid solid) {
  require_open(stage);
  for (const Material& material : solid.materials) {
    check_material(material);
    const Color second = material.pattern ? material.pattern->color : Color();
    const auto& [r, g, b] = material.color;
    for (const Signal& channel : {r, g, b, second.r, second.g, second.b}) {
      if (channel.is_constant() || channel.form()->graph == stage.game.graph()) continue;
      refuse("a colour of this material was worked out before the Painter was made.",
             "Make the material after that. For a level, give the scene one of its own, with the "
             "same rows.");
    }
  }
  if (std::ranges::all_of(solid.offsets, &Signal::is_constant)) {
    for (std::size_t axis = 0; axis < 3; ++axis)
      solid.extent[axis] = solid.extent[axis] + parts_of(solid.anchor)[axis].range();
    solid.anchor = {};
  }
  stage.heights = hull(stage.heights, solid.heights);
  if (solid.visible.range().max == 1) stage.solids.push_back(std::move(solid));
}

void add_box(Stage& stage, const Box& box, std::vector<Material> materials) {
  static const auto cube = std::make_shared<const Polytope>(polytope_of({{{1, 0, 0}, 1},
                                                                         {{-1, 0, 0}, 1},
                                                                         {{0, 1, 0}, 1},
                                                                         {{0, -1, 0}, 1},
                                                                         {{0, 0, 1}, 1},
                                                                         {{0, 0, -1}, 1}}));
  const Bit has_volume = box.min.x < box.max.x && box.min.y < box.max.y && box.min.z < box.max.z;
  require_ordered_corners(box);
  const Bit visible = stage.game.applies() && has_volume;
  const Point3 size = box.max - box.min;
  add_solid(stage, {cube,
                    {box.max.x, -box.min.x, box.max.y, -box.min.y, box.max.z, -box.min.z},
                    box.min,
                    {{{0, size.x.range().max}, {0, size.y.range().max}, {0, size.z.range().max}}},
                    {box.min.y.range().min, box.max.y.range().max},
                    std::move(materials),
                    visible,
                    origin_now(stage)});
  stage.boxes.emplace_back(box, visible);
}

/// The frame in the middle of the bottom of a larger one.
Plane2D placed_in(const Plane2D& frame, int width, int height, bool mirrored) {
  Plane2D placed = {width, std::vector<int>(static_cast<std::size_t>(width) * height)};
  for (std::ptrdiff_t y = 0; y < frame.height(); ++y) {
    const auto line = placed.values.begin() + (height - frame.height() + y) * width;
    std::copy_n(frame.values.begin() + y * frame.width, frame.width,
                line + (width - frame.width) / 2);
    if (mirrored) std::reverse(line, line + width);
  }
  return placed;
}

void add_sprite(Stage& stage, const Point3& feet, const InkedFrames& art,
                const UprightStyle& style) {
  require_perspective(stage, "a sprite in a scene");
  const double pixel = style.pixel;
  if (!is_finite(pixel) || pixel <= 0 || step_of(pixel) < 1.0 / 1024) {
    refuse(concat("a pixel of this sprite is ", pixel, " wide."),
           "Use a multiple of 1/1024 that is above 0, such as 1.0 / 32.");
  }
  int width = 0;
  int height = 0;
  for (const auto& [chosen, frame] : art.frames) {
    width = larger(width, frame.width);
    height = larger(height, frame.height());
  }
  for (const Color& ink : art.inks) check_color(ink);
  InkedFrames placed = {{}, art.inks};
  for (const auto& [chosen, frame] : art.frames) {
    placed.frames.emplace_back(chosen && !style.flip_x, placed_in(frame, width, height, false));
    placed.frames.emplace_back(chosen && style.flip_x, placed_in(frame, width, height, true));
  }
  if (!art.inks.empty() && width * height > 0) {
    stage.sprites.push_back(
        {feet, std::move(placed), pixel, style.glows, stage.game.applies(), origin_now(stage)});
  }
}

}  // namespace
}  // namespace detail

using detail::Site;

Bit overlaps(const Box& a, const Box& b, const Where& where) {
  const Site site(where);
  return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y &&
         a.min.z < b.max.z && b.min.z < a.max.z;
}

NeuralScene3D::NeuralScene3D(Painter& paint, const Camera& camera, Where where) {
  const Site site(where);
  if (!detail::is_power_of_two(camera.zoom)) {
    detail::refuse(strings::concat("the camera's zoom is ", double{camera.zoom}, "."),
                   "Use a power of two, such as 0.5, 2 or 8.");
  }
  stage_ = detail::stage_for(paint, camera, where);
}

NeuralScene3D::NeuralScene3D(const Where& where, Painter& paint, const Perspective& camera) {
  const Site site(where);
  const double field = camera.field_of_view;
  if (!detail::is_finite(field) || field < 20 || field > 140) {
    detail::refuse(strings::concat("the field of view is ", field, "."),
                   "Give it in degrees, from 20 to 140.");
  }
  stage_ = detail::stage_for(paint, camera, where);
}

NeuralScene3D::~NeuralScene3D() = default;

void NeuralScene3D::box(const Box& box, const Material& material, Where where) {
  const Site site(where);
  detail::add_box(*stage_, box, {material});
}

void NeuralScene3D::convex(const std::vector<Plane>& planes, const Point3& position,
                           const Material& material, const Operand& scale, Where where) {
  const Site site(where);
  const auto shape = std::make_shared<const detail::Polytope>(detail::polytope_of(planes));
  std::vector<Signal> offsets;
  for (const auto& [normal, offset] : shape->faces) {
    offsets.push_back(scale * offset + position.x * normal[0] + position.y * normal[1] +
                      position.z * normal[2]);
  }
  std::array<Range, 3> extent = shape->extent;
  for (Range& range : extent)
    range = hull(range * detail::larger(scale.range().min, 0.0), range * scale.range().max);
  detail::add_solid(*stage_, {shape,
                              offsets,
                              position,
                              extent,
                              extent[1] + position.y.range(),
                              {material},
                              stage_->game.applies() && scale > 0,
                              detail::origin_now(*stage_)});
}

void NeuralScene3D::level(const Level& level, Where where) {
  const Site site(where);
  for (const auto& [box, cell] : detail::columns_of(level))
    detail::add_box(*stage_, box, {cell->roof, cell->wall, cell->ground});
}

void NeuralScene3D::shadow(const Point3& feet, const Operand& radius) {
  const Site site(radius.where);
  detail::require_open(*stage_);
  stage_->shadows.push_back({feet, radius, stage_->game.applies() && radius > 0});
}

void NeuralScene3D::sprite(const Point3& feet, const SpriteSheet& sheet, const Operand& frame,
                           const UprightStyle& style) {
  const Site site(frame.where);
  detail::add_sprite(*stage_, feet, detail::inked_frames(sheet, frame), style);
}

void NeuralScene3D::sprite(const Point3& feet, const std::vector<Sprite>& frames,
                           const Palette& palette, const Operand& frame,
                           const UprightStyle& style) {
  const Site site(frame.where);
  detail::add_sprite(*stage_, feet, detail::inked_frames(frames, palette, frame), style);
}

void NeuralScene3D::fog(double distance, const Color& color, Where where) {
  const Site site(where);
  detail::require_whole_scene(*stage_, "fog");
  if (!detail::is_finite(distance) || distance <= 0 || detail::step_of(distance) < 1.0 / 16) {
    detail::refuse(strings::concat("the fog's distance is ", distance, "."),
                   "Use a multiple of 1/16 that is above 0.");
  }
  detail::check_color(color);
  stage_->fog.emplace(detail::Fog{distance, color});
}

void NeuralScene3D::sky(const Color& horizon, const Color& zenith, Where where) {
  const Site site(where);
  detail::require_whole_scene(*stage_, "a sky");
  if (detail::check_color(horizon) && detail::check_color(zenith))
    stage_->sky.emplace(std::array{horizon, zenith});
}

void NeuralScene3D::draw(Where where) {
  const Site site(where);
  detail::require_open(*stage_);
  stage_->drawn = true;
  stage_->game.omissions.erase(stage_.get());
  if (const auto* camera = std::get_if<Perspective>(&stage_->camera))
    detail::draw_perspective(*stage_, *camera);
  else
    detail::draw_orthographic(*stage_, std::get<Camera>(stage_->camera));
}

}  // namespace neuralengine
