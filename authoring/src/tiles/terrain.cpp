// A move of at most one tile can enter only one new line of cells. So it asks once whether that
// line is solid across the body, and if so ends at its edge. A faster move is several of those.
#include "neuralengine/authoring/terrain.hpp"

#include "circuits/logic.hpp"

namespace neuralengine {

using detail::Site;

namespace {

// To round unasked would change a pull as small as gravity by half.
void hold_to_step(const StateVec2& value, std::string_view member, double step) {
  const double finest = std::min(value.x.step(), value.y.step());
  if (finest >= step) return;
  detail::complain(
      strings::concat("the .", member, " of this body is in steps of ", detail::step_text(finest),
                      ", but its .step is ", detail::step_text(step), "."),
      strings::concat("Before it moves, write body.", member, " = round_to(body.", member, ", ",
                      detail::step_code(step), "); or give it a finer .step."));
  value = round_to(value, step);
}

}  // namespace

TileTerrain::TileTerrain(ReLUBuilder& game, TileMap map, TileTerrainOptions options, Where where)
    : game_(game), map_(std::move(map)), options_(std::move(options)) {
  if (options_.solid.empty() && options_.ledges.empty())
    detail::complain("no tile of this terrain stops a body.",
                     "List the numbers of those that do, as in {.solid = {0, 1}}.", where);
}

std::array<Range, 2> TileTerrain::bounds_of(const TileBodyOptions& body) const {
  const double beyond = 4.0 * map_.tile_height();
  const Rect area = map_.area();
  return {Range{0, area.width.range().max - body.size[0]},
          Range{-beyond, area.height.range().max + beyond}};
}

TileBody TileTerrain::body(const std::string& name, const TileBodyOptions& options,
                           Where where) const {
  const double step = options.step;
  for (const double size : options.size) {
    if (size > 0 && detail::step_of(size) >= step && step <= 1) continue;
    detail::refuse(strings::concat(strings::quote(name), " has a side of ", size,
                                   ", and a step of ", detail::step_text(step), "."),
                   "Give it a .size above 0, in multiples of a .step of at most 1.", where);
  }
  if (!options.start.x.is_constant() || !options.start.y.is_constant())
    detail::refuse(strings::concat("the start of ", strings::quote(name), " is not a constant."),
                   "Leave it out, and call place in on_reset.", where);
  const auto [across, down] = bounds_of(options);
  const auto [top_x, top_y] = options.top_speed;
  return {game_.vec2(name,
                     {.min = {across.min, down.min},
                      .max = {across.max, down.max},
                      .step = step,
                      .initial = {options.start.x.range().min, options.start.y.range().min}},
                     where),
          game_.vec2(name + "_speed",
                     {.min = {-top_x, -top_y}, .max = {top_x, top_y}, .step = step}, where),
          game_.flag(name + "_grounded", {}, where), options};
}

/// Returns whether something stopped it.
Bit TileTerrain::move_along(const TileBody& body, bool is_down) const {
  const State& position = is_down ? body.at.y : body.at.x;
  const State& speed = is_down ? body.speed.y : body.speed.x;
  const std::size_t axis = is_down ? 1 : 0;
  const double tile = is_down ? map_.tile_height() : map_.tile_width();
  const double size = body.options.size[axis];
  const double step = body.options.step;
  const Bit is_forward = speed > 0;
  Signal left_to_go = speed;
  Signal at = position;
  Bit stopped = false;
  for (auto parts = static_cast<int>(std::ceil(speed.range().size() / tile)); parts > 0; --parts) {
    const Signal part = clamp(left_to_go, -tile, tile);
    const Signal lead = detail::shared(at + (size - step) * is_forward);
    const Signal line = detail::shared(tile * floor_div(lead + part, tile));
    const Rect strip = is_down ? Rect{body.at.x, line, body.options.size[0], tile}
                               : Rect{line, body.at.y, tile, body.options.size[1]};
    const Bit is_hit = (line > lead || line + tile <= lead) &&
                       (map_.touches(strip, options_.solid) ||
                        (is_down && is_forward && map_.touches(strip, options_.ledges)));
    at = select(is_hit, line + select(is_forward, -size, tile), at + part);
    left_to_go = select(is_hit, 0, left_to_go - part);
    stopped = stopped || is_hit;
  }
  const Range bounds = bounds_of(body.options)[axis];
  const Bit is_out = at < bounds.min || at > bounds.max;
  position = clamp(at, bounds.min, bounds.max);
  speed = select(stopped || is_out, 0, speed);
  return is_down ? stopped : stopped || is_out;
}

TileContacts TileTerrain::move(const TileBody& body, Where where) const {
  const Site site(where);
  hold_to_step(body.at, "at", body.options.step);
  hold_to_step(body.speed, "speed", body.options.step);
  const Vec2 top = {body.options.top_speed[0], body.options.top_speed[1]};
  const Vec2 speed = clamp(body.speed, -top, top);
  body.speed = speed;
  const Bit wall = move_along(body, false);
  const Bit level = move_along(body, true);
  body.grounded = level && speed.y > 0;
  return {wall && speed.x < 0, wall && speed.x > 0, level && speed.y < 0, level && speed.y > 0};
}

void TileTerrain::place(const TileBody& body, const Point& corner, const Vec2& speed,
                        Where where) const {
  const Site site(where);
  const auto [across, down] = bounds_of(body.options);
  body.at = clamp(corner, {across.min, down.min}, {across.max, down.max});
  body.speed = speed;
  body.grounded = false;
}

Bit TileTerrain::blocks(const Rect& rect, Where where) const {
  return map_.touches(rect, options_.solid, where);
}

Bit TileTerrain::supports(const Rect& rect, Where where) const {
  const Site site(where);
  return blocks(rect) || map_.touches(rect, options_.ledges);
}

}  // namespace neuralengine
