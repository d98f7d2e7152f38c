// The Painter's frame of reference, and the ways to put colour on a shape.
#include <cmath>

#include "builder/game.hpp"
#include "circuits/arithmetic.hpp"
#include "painter/layers.hpp"

namespace neuralengine {

using detail::Site;

namespace {

// The slope is on a lattice fine enough to end within two levels of `to`.
Signal ramp(const Signal& from, const Signal& to, const Signal& along, double length) {
  const double fineness = std::ldexp(1.0, detail::larger(0, std::ilogb(length) - 1));
  const Signal slope = floor_div((to - from) * fineness + length / 2, length) / fineness;
  return clamp(from + slope * along, 0, 255);
}

struct CanvasAxis {
  Signal position;  // held within the canvas and its margins
  Bit is_within;
};

CanvasAxis axis_of(const detail::Picture& picture, std::size_t index) {
  const Input& declared = picture.inputs[index].declared;
  const Signal sample = detail::node_signal(picture.graph, picture.inputs[index].node);
  const double first = declared.min + declared.step;
  const Signal held = first == 0 ? relu(sample) : sample + relu(first - sample);
  return {detail::known(held, {first, declared.max}), sample >= first && sample < declared.max};
}

}  // namespace

Color::Color(std::uint32_t hex, const Where& where)
    : r((hex >> 16U) & 255U), g((hex >> 8U) & 255U), b(hex & 255U) {
  if (hex > 0xFFFFFF)
    detail::complain("this colour has over six hex digits.",
                     "Write 0xRRGGBB; for opacity, use blend.", where);
}

Painter::Painter(ReLUBuilder& game, const Canvas& canvas, Where where) : game_(game) {
  const Site site(where);
  detail::Picture& picture = game.internals()->begin_picture(canvas);
  layers_ = std::make_shared<detail::Layers>(picture.graph);
  picture.composite = [layers = layers_] { return layers->framed(); };
  game.scope("outside", [&] {
    const CanvasAxis x = axis_of(picture, 0);
    const CanvasAxis y = axis_of(picture, 1);
    points_.push_back({x.position, y.position});
    layers_->set_frame(!(x.is_within && y.is_within), Color(canvas.outside.value_or(0), where));
  });
}

Signal Painter::x() const { return points_.back().x; }
Signal Painter::y() const { return points_.back().y; }

Bit Painter::debug() const {
  const detail::Picture& picture = game_.internals()->picture();
  return detail::plain_bit(detail::node_signal(picture.graph, picture.inputs.end()[-2].node));
}

Bit Painter::paused() const {
  const detail::Picture& picture = game_.internals()->picture();
  return detail::plain_bit(detail::node_signal(picture.graph, picture.inputs.back().node));
}

When Painter::when(const Condition& condition, const Block& block) {
  return game_.when(condition, block);
}

void Painter::scope(const std::string& name, const Block& block) { game_.scope(name, block); }

void Painter::with_point(const Point& point, const Block& block) {
  points_.push_back(point);
  const detail::Finally restore([this] { points_.pop_back(); });
  block();
}

void Painter::at(const Point& origin, const Block& block, Where where) {
  with_point({Operand(x(), where) - origin.x, Operand(y(), where) - origin.y}, block);
}

void Painter::rotated(const Point& origin, const Operand& angle, const RotationOptions& options,
                      const Block& block) {
  std::optional<Site> site(angle.where);
  if (!detail::is_finite(options.reach) || options.reach <= 0 || options.reach > 2048)
    detail::refuse(strings::concat("the reach of this block is ", options.reach, "."),
                   "Say how far it goes from its origin, up to 2048, as in {.reach = 20}.");
  const double reach = std::ceil(options.reach);
  const double step = game_.internals()->picture().canvas.step;
  // A sample is the corner of its cell. Where cells are large enough to see, their middles turn.
  const double inset = step > 0.125 ? step / 2 : 0;
  const Vec2 apart = Vec2{x() + inset, y() + inset} - round_to(origin, step, Rounding::up);
  // Holding the point near the origin leaves float32 room for its products.
  const Vec2 near = clamp(apart, {-reach, -reach}, {reach, reach});
  const double largest = options.scale.range().size();
  const double fine = 1 / detail::power_of_two_from(4 * reach * detail::larger(largest, 1.0));
  Vec2 along = unit_at(angle, {options.turn, largest > 1 ? 2 * fine : fine});
  if (options.scale.range() != Range{1, 1})
    along = {divide(along.x, options.scale, fine), divide(along.y, options.scale, fine)};
  // The block's shapes need some of that room too.
  const double grain = 0x1p-18 * detail::power_of_two_from(reach);
  const auto product = [&](const Signal& distance, const Signal& share) {
    return detail::coarse_product(distance, share, grain);
  };
  const Point local = {detail::shared(product(near.x, along.x) + product(near.y, along.y)),
                       detail::shared(product(near.y, along.x) - product(near.x, along.y))};
  const Condition is_near(apart.x >= -reach && apart.x <= reach && apart.y >= -reach &&
                              apart.y <= reach && options.scale != 0,
                          angle.where);
  site.reset();
  when(is_near, [&] { with_point(local, block); });
}

// The view is rounded up, as a sprite's place is by the samples, so what it follows stands still.
void Painter::through(const Camera2D& camera, const Block& block, Where where) {
  const auto origin = [&] {
    const Site site(where);
    const Canvas& canvas = game_.internals()->picture().canvas;
    const Rect view = camera.view({canvas.width, canvas.height});
    const Vec2 corner = times(view.corner(), camera.parallax, canvas.step, Rounding::up);
    return -Vec2{detail::shared(corner.x), detail::shared(corner.y)};
  };
  at(origin(), block, where);
}

void Painter::repeat(double period, const Operand& offset, const Block& block) {
  const auto wrapped = [&] {
    const Site site(offset.where);
    if (period <= 0) detail::refuse("the period is not positive.", "Give the width of one repeat.");
    return detail::shared(mod(x() - offset, period));
  };
  with_point({wrapped(), y()}, block);
}

void Painter::fill(const Condition& shape, const Color& color) {
  const Site site(shape.where);
  layers_->add(game_.internals()->applies() && shape, color);
}

void Painter::blend(const Condition& shape, const Color& color, double opacity) {
  const Site site(shape.where);
  if (!detail::is_finite(opacity) || opacity < 0 || opacity > 1) {
    detail::refuse(strings::concat("the opacity is ", opacity, "."), "Use 0 to 1.");
  }
  if (game_.internals()->picture().head)
    detail::refuse("this blends over a colour head.",
                   "Blend before the head, or draw an opaque shape.");
  const double share = detail::rounded(opacity, 1.0 / 256);
  const Color behind = layers_->flatten();
  // Each blend makes the lattice finer, so one that is already fine is rounded first.
  const auto mix = [&](const Signal& back, const Signal& front) {
    const double finest = detail::step_of(share) < 1.0 / 16 ? 1.0 / 16 : 1.0 / 256;
    const auto coarse = [&](const Signal& v) { return v.step() < finest ? floor(v + 0.5) : v; };
    return coarse(back) * (1 - share) + coarse(front) * share;
  };
  fill(shape, {mix(behind.r, color.r), mix(behind.g, color.g), mix(behind.b, color.b)});
}

void Painter::color_head(const Network& head, const std::vector<NetworkInput>& more, Where where) {
  const Site site(where);
  detail::Picture& picture = game_.internals()->picture();
  if (picture.head || !game_.internals()->applies().is_constant()) {
    detail::refuse("a picture has one colour head, outside every when block.",
                   "Give it the condition as an input.");
  }
  if (head.outputs().size() != 3) {
    detail::refuse(strings::concat("the colour head has ", head.outputs().size(), " outputs."),
                   "It must give red, green and blue.");
  }
  const Color behind = layers_->composite().color;
  std::vector<NetworkInput> inputs = {
      {behind.r, 1.0 / 255}, {behind.g, 1.0 / 255}, {behind.b, 1.0 / 255}};
  for (const NetworkInput& input : more) {
    detail::common_graph(picture.graph, input.value.form()->graph);
    inputs.push_back(input);
  }
  detail::check_inputs(head, inputs);
  picture.head.emplace(detail::ColorHead{head, inputs});
  layers_->clear();
}

void Painter::clear(const Color& color, Where where) {
  const Site site(where);
  fill(true, color);
  if (!game_.internals()->picture().canvas.outside)
    layers_->clear_frame(game_.internals()->applies(), color);
}

void Painter::spline(const std::vector<Knot>& knots, const Color& color, Where where) {
  const Site site(where);
  fill(y() >= neuralengine::spline(knots, x()), color);
}

void Painter::gradient(const Rect& rect, const Color& from, const Color& to, Direction direction,
                       Where where) {
  const Site site(where);
  const bool down = direction == Direction::down;
  const Signal& extent = down ? rect.height : rect.width;
  if (!extent.is_constant() || extent.range().min <= 0) {
    detail::refuse(
        strings::concat("the length of this gradient is ", detail::describe(extent), "."),
        "Give it a constant length, and cut it to size with paint.when(paint.in_rect(...)).");
  }
  const double length = extent.range().min;
  const Signal along = clamp(down ? y() - rect.y : x() - rect.x, 0, length);
  fill(in_rect(rect), {ramp(from.r, to.r, along, length), ramp(from.g, to.g, along, length),
                       ramp(from.b, to.b, along, length)});
}

}  // namespace neuralengine
