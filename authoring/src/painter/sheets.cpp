// Sprite sheets, animations and tile maps.
#include <algorithm>
#include <set>

#include "builder/game.hpp"
#include "painter/inked.hpp"

namespace neuralengine {
namespace detail {
namespace {

class SheetInker {
 public:
  void add(const Bit& chosen, const SpriteFrame& frame) {
    if (frame.width < 0 || frame.height < 0 ||
        std::cmp_not_equal(frame.pixels.size(), std::int64_t{frame.width} * frame.height))
      refuse(concat("a frame of ", frame.width, " x ", frame.height, " has ", frame.pixels.size(),
                    " pixels."),
             "Give it one for each place.");
    Plane2D plane = {frame.width, {}};
    for (const std::uint32_t pixel : frame.pixels) {
      const auto [ink, is_new] = numbers_.try_emplace(pixel, static_cast<int>(numbers_.size()));
      if (is_new) inked.inks.emplace_back(pixel, Site::current());
      plane.values.push_back(ink->second);
    }
    inked.frames.emplace_back(chosen, std::move(plane));
  }

  InkedFrames inked;

 private:
  std::map<std::uint32_t, int> numbers_ = {{SpriteFrame::clear, 0}};
};

SpriteFrame turned(const SpriteFrame& frame, const MapTile& tile) {
  SpriteFrame result = {tile.transposed ? frame.height : frame.width,
                        tile.transposed ? frame.width : frame.height};
  for (int y = 0; y < result.height; ++y) {
    for (int x = 0; x < result.width; ++x) {
      const std::ptrdiff_t across = tile.flip_x ? result.width - 1 - x : x;
      const std::ptrdiff_t down = tile.flip_y ? result.height - 1 - y : y;
      result.pixels.push_back(frame.pixels.at(static_cast<std::size_t>(
          tile.transposed ? across * frame.width + down : down * frame.width + across)));
    }
  }
  return result;
}

/// The mirror image of a point in a stretch from 0, in which each of its steps keeps its place.
Signal mirrored_if(const Bit& flip, const Signal& position, const Signal& length,
                   const Signal& scale) {
  if (flip.range().max == 0) return position;
  const double step = smaller(position.step(), scale.step());
  const Signal near = clamp(position, -1, length.range().max);  // It keeps the gate small.
  return shared(select(flip, length - step - near, near));
}

}  // namespace

InkedFrames inked_frames(const SpriteSheet& sheet, const Signal& frame) {
  const auto choices = positions(floor(frame), sheet.frames.size(), huge);
  if (choices.empty()) {
    complain(concat("the frame is ", describe(frame), ", but the sheet has ", sheet.frames.size(),
                    " frames."),
             "Number them from 0.");
  }
  SheetInker inker;
  for (const auto& [number, chosen] : choices) inker.add(chosen, sheet.frames[number]);
  return inker.inked;
}

void check_scale(const Signal& scale) {
  if (scale.range().min >= 0) return;
  refuse(concat("the scale is ", describe(scale), ", which can be negative."),
         "Keep it at 0 or more.");
}

void InkedFrames::draw(Painter& paint, const Point& local, const Signal& scale,
                       bool fills_its_cell) const {
  constexpr std::size_t most_layers = 64;
  Raster raster(local, {scale, scale});
  const auto value_by_ink = [&](const std::function<double(const Color&)>& of_ink) {
    std::vector<std::pair<Bit, Plane2D>> planes = frames;
    for (auto& [chosen, plane] : planes) {
      for (int& value : plane.values)
        value =
            value == 0 ? 0 : static_cast<int>(of_ink(inks[static_cast<std::size_t>(value - 1)]));
    }
    return raster.value(planes);
  };
  const auto is_plain = [](const Color& ink) {
    return std::ranges::all_of(std::array{ink.r, ink.g, ink.b}, [](const Signal& channel) {
      return channel.is_constant() && channel.step() >= 1;
    });
  };
  if (inks.size() > most_layers && std::ranges::all_of(inks, is_plain)) {
    const auto channel = [&](Signal Color::* which) {
      return value_by_ink([which](const Color& ink) { return (ink.*which).range().min; });
    };
    return paint.fill(plain_bit(value_by_ink([](const Color&) { return 1; })),
                      {channel(&Color::r), channel(&Color::g), channel(&Color::b)});
  }
  std::vector<Signal> opaque;
  for (const auto& [chosen, plane] : frames) {
    if (fills_its_cell && !plane.values.empty() && std::ranges::count(plane.values, 0) == 0)
      opaque.push_back(chosen);
  }
  if (!opaque.empty()) paint.fill(plain_bit(sum(opaque)), inks[0]);
  const Signal ink = raster.value(frames);
  for (std::size_t i = 0; i < inks.size(); ++i) paint.fill(ink > i, inks[i]);
}

}  // namespace detail

using detail::refuse;
using detail::Site;
using strings::concat;

int SpriteAnimation::length(const Where& where) const {
  if (frames.empty() || (ticks.size() != 1 && ticks.size() != frames.size()))
    refuse(concat("this animation has ", frames.size(), " frames and ", ticks.size(), " times."),
           "Give it frames, and one time for all of them or one for each.", where);
  double total = 0;
  for (std::size_t i = 0; i < frames.size(); ++i) total += ticks[i % ticks.size()];
  if (std::ranges::min(ticks) < 0 || total < 1 || total > 65'536)
    refuse(concat("this animation takes ", total, " ticks, or has a negative time."),
           "Give it 1 to 65536 in all.", where);
  return static_cast<int>(total);
}

Signal SpriteAnimation::frame_at(const Operand& clock) const {
  const Site site(clock.where);
  const int total = length(clock.where);
  std::vector<int> by_tick;
  for (std::size_t i = 0; i < frames.size(); ++i)
    by_tick.insert(by_tick.end(), static_cast<std::size_t>(ticks[i % ticks.size()]), frames[i]);
  return lookup(by_tick, loops ? mod(clock, total) : clamp(clock, 0, total - 1));
}

const SpriteAnimation& SpriteSheet::animation(std::string_view name, const Where& where) const {
  if (const auto found = animations.find(name); found != animations.end()) return found->second;
  std::vector<Readout> known;
  known.reserve(animations.size());
  for (const auto& [tag, animation] : animations) known.push_back({tag});
  refuse(unknown_name("animation", name, known).message + ".",
         "Use one of those. Aseprite exports them if Tags is ticked.", where);
}

void Painter::sprite(const Point& top_left, const SpriteSheet& sheet, const Operand& frame,
                     const SpriteStyle& style) {
  const Site site(frame.where);
  detail::check_scale(style.scale);
  const detail::InkedFrames inked = detail::inked_frames(sheet, frame);
  int width = 0;
  int height = 0;
  for (const auto& [chosen, plane] : inked.frames) {
    width = detail::larger(width, plane.width);
    height = detail::larger(height, plane.height());
  }
  inked.draw(
      *this,
      {detail::mirrored_if(style.flip_x, x() - top_left.x, style.scale * width, style.scale),
       detail::mirrored_if(style.flip_y, y() - top_left.y, style.scale * height, style.scale)},
      style.scale, false);
}

void Painter::tile_map(const TileMap& map, const SpriteSheet& sheet, const TileMapStyle& style,
                       Where where) {
  const Site site(where);
  detail::Raster cells({x(), y()}, {map.tile_width(), map.tile_height()});
  for (const MapLayer& layer : map.layers()) {
    std::set<std::tuple<int, bool, bool, bool>> kinds;
    for (const auto& [number, transposed, flip_x, flip_y] : layer.cells) {
      if (number >= 0 && layer.visible) kinds.emplace(number, transposed, flip_x, flip_y);
    }
    detail::SheetInker inker;
    for (const auto& kind : kinds) {
      const auto tile = std::apply([](auto... parts) { return MapTile{parts...}; }, kind);
      detail::Plane2D places = {map.columns(), {}};
      for (const MapTile& cell : layer.cells) places.values.push_back(cell == tile ? 1 : 0);
      const auto first = std::ranges::find(layer.cells, tile) - layer.cells.begin();
      const std::string place =
          concat("row ", first / map.columns() + 1, ", column ", first % map.columns() + 1,
                 " of the map is tile ", tile.number);
      const auto animated = style.frames.find(tile.number);
      const Signal frame = animated != style.frames.end() ? floor(animated->second) : tile.number;
      const auto choices = detail::positions(frame, sheet.frames.size(), detail::huge);
      if (choices.empty() && animated == style.frames.end())
        detail::complain(concat(place, ", but the sheet has ", sheet.frames.size(), " frames."),
                         "Use the sheet that the map was drawn with.");
      const Bit is_here = detail::plain_bit(cells.value({{true, places}}));
      for (const auto& [number, chosen] : choices) {
        const SpriteFrame shown = detail::turned(sheet.frames[number], tile);
        if (shown.width != map.tile_width() || shown.height != map.tile_height())
          return detail::complain(concat(place, ", which is ", shown.width, " x ", shown.height,
                                         " pixels in the sheet."),
                                  concat("Cut the sheet into tiles of ", map.tile_width(), " x ",
                                         map.tile_height(), "."));
        inker.add(is_here && chosen, shown);
      }
    }
    inker.inked.draw(*this, cells.offset(map.columns(), map.rows()), 1, true);
  }
}

}  // namespace neuralengine
