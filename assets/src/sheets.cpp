// Cuts an image into frames: by a grid, or as Aseprite's JSON says.
#include <algorithm>
#include <map>
#include <set>

#include "io/json_fields.hpp"
#include "readers.hpp"

namespace neuralengine::assets {
namespace {

using namespace detail::json;

int frames_along(const char* side, int pixels, int frame, const SheetOptions& options) {
  const std::int64_t room = std::int64_t{pixels} - options.margin + options.spacing;
  const std::int64_t pitch = std::int64_t{frame} + options.spacing;
  // The far margin may be missing.
  if (frame < 1 || room < pitch || room % pitch > std::int64_t{options.margin} + options.spacing)
    throw make_error("its ", side, " of ", pixels, " is not a whole number of frames of ", frame,
                     ", with a margin of ", options.margin, " and a spacing of ", options.spacing);
  return static_cast<int>(room / pitch);
}

Area area_of(const Json& json) {
  return {field_or(json, "x", 0U, index_of), field_or(json, "y", 0U, index_of),
          field(json, "w", index_of), field(json, "h", index_of)};
}

struct AsepriteFrame {
  Area part;
  Area placed;
  double milliseconds;
};

AsepriteFrame frame_of(const Json& json) {
  if (field_or(json, "rotated", false, bool_of))
    throw Error{"a rotated frame cannot be read; export without rotation"};
  const Area part = field(json, "frame", area_of);
  const Area corner = field_or(json, "spriteSourceSize", Area(), area_of);
  Area size = field_or(json, "sourceSize", part, area_of);
  // Inner padding widens the frame, and is not counted in its size.
  const std::int64_t padding =
      corner.width > 0 ? std::max<std::int64_t>((part.width - corner.width) / 2, 0) : 0;
  return {{part.x + padding, part.y + padding, part.width - 2 * padding, part.height - 2 * padding},
          {corner.x, corner.y, size.width, size.height},
          static_cast<double>(field_or(json, "duration", 100U, index_of))};
}

/// A formatter may have sorted the keys, putting "hero 10" before "hero 2". So where the names
/// differ only in a number, that gives the order.
void order_by_names(std::vector<AsepriteFrame>& frames, const Json& named) {
  constexpr std::string_view digits = "0123456789";
  std::map<std::uint64_t, AsepriteFrame> numbered;
  std::set<std::string> stems;
  for (const auto& [name, frame] : named.items()) {
    const std::size_t end = name.find_last_of(digits) + 1;
    const std::size_t start = name.substr(0, end).find_last_not_of(digits) + 1;
    std::uint64_t number = 0;
    if (!strings::parse_number(name.substr(start, end - start), number)) return;
    stems.insert(name.substr(0, start) + name.substr(end));
    numbered.emplace(number, frame_of(frame));
  }
  if (stems.size() == 1 && numbered.size() == frames.size())
    std::ranges::transform(numbered, frames.begin(), [](const auto& one) { return one.second; });
}

/// Each frame ends at the tick nearest its true end, so that rounding does not add up.
SpriteAnimation timed(const std::vector<int>& numbers, std::span<const AsepriteFrame> frames,
                      bool loops) {
  SpriteAnimation animation = {numbers, {}, loops};
  double milliseconds = 0;
  int ticks = 0;
  for (const int number : numbers) {
    milliseconds += frames[static_cast<std::size_t>(number)].milliseconds;
    const auto end = static_cast<int>(
        std::clamp(std::round(milliseconds * Clock::ticks_per_second / 1000), 1.0, 1e9));
    animation.ticks.push_back(end - std::exchange(ticks, end));
  }
  return animation;
}

SpriteAnimation tag_of(const Json& tag, std::span<const AsepriteFrame> frames, std::int64_t& room) {
  const std::uint32_t from = field(tag, "from", index_of);
  const std::uint32_t to = field(tag, "to", index_of);
  if (from > to || to >= frames.size())
    throw make_error("it runs from frame ", from, " to ", to, ", but the sheet has ", frames.size(),
                     "; export all the frames, with Ignore Empty off");
  const std::string direction = folded(field_or(tag, "direction", std::string("forward"), text_of));
  const bool bounces = direction.starts_with("pingpong");
  if (direction != "forward" && direction != "reverse" && direction != "pingpong" &&
      direction != "pingpongreverse")
    throw make_error("the direction ", strings::quote(direction), " is unknown");
  const std::uint32_t repeats = field_or(tag, "repeat", 0U, [](const Json& value) {
    std::uint32_t count = 0;
    return value.is_string() && strings::parse_number(text_of(value), count) ? count
                                                                             : index_of(value);
  });
  std::vector<int> pass;
  for (std::uint32_t number = from; number <= to; ++number)
    pass.push_back(static_cast<int>(number));
  if (direction.ends_with("reverse")) std::ranges::reverse(pass);
  const std::uint32_t passes = repeats > 0 ? repeats : (bounces ? 2 : 1);
  room -= std::int64_t{passes} * std::ssize(pass);
  if (room < 0) throw Error{"the tags have over a million frames", ErrorCode::over_limit};
  std::vector<int> numbers = pass;
  for (std::uint32_t i = 1; i < passes; ++i) {
    if (bounces) std::ranges::reverse(pass);
    numbers.insert(numbers.end(), pass.begin() + (bounces ? 1 : 0), pass.end());
  }
  if (bounces && repeats == 0 && numbers.size() > 1) numbers.pop_back();
  return timed(numbers, frames, repeats == 0);
}

}  // namespace

SpriteFrame cut_out(const SpriteFrame& image, const Area& part, const Area& placed) {
  if (part.width < 0 || part.height < 0 || part.x + part.width > image.width ||
      part.y + part.height > image.height)
    throw make_error("it lies outside the image, which is ", image.width, " x ", image.height,
                     "; export both files again");
  if (placed.x + part.width > placed.width || placed.y + part.height > placed.height)
    throw Error{"it is larger than its sourceSize"};
  SpriteFrame frame = {static_cast<int>(placed.width), static_cast<int>(placed.height)};
  frame.pixels.assign(static_cast<std::size_t>(placed.width * placed.height), SpriteFrame::clear);
  for (std::int64_t row = 0; row < part.height; ++row) {
    std::copy_n(image.pixels.begin() + (part.y + row) * image.width + part.x, part.width,
                frame.pixels.begin() + (placed.y + row) * placed.width + placed.x);
  }
  return frame;
}

SpriteSheet cut_up(const SpriteFrame& image, const SheetOptions& options) {
  if (std::min({options.width, options.height, options.margin, options.spacing}) < 0)
    throw Error{"a size in the sheet's options is negative"};
  const auto whole = [&](int side) { return side - 2 * std::min(options.margin, side); };
  const int width = options.width > 0 ? options.width : whole(image.width);
  const int height = options.height > 0 ? options.height : whole(image.height);
  const int columns = frames_along("width", image.width, width, options);
  const int rows = frames_along("height", image.height, height, options);
  SpriteSheet sheet;
  for (std::int64_t row = 0; row < rows; ++row) {
    for (std::int64_t column = 0; column < columns; ++column) {
      const Area part = {options.margin + column * width + column * options.spacing,
                         options.margin + row * height + row * options.spacing, width, height};
      sheet.frames.push_back(cut_out(image, part, {0, 0, width, height}));
    }
  }
  return sheet;
}

SpriteSheet read_aseprite(std::string_view text,
                          const std::function<SpriteFrame(const std::string&)>& read_image) {
  // The frames are a list, or an object whose keys are in the order of the frames.
  std::vector<AsepriteFrame> frames;
  const auto take = [&frames](const Json& json) { frames.push_back(frame_of(json)); };
  const std::vector<Shape> area = {{"x"}, {"y"}, {"w"}, {"h"}};
  std::vector<Shape> frame = {{"frame", 0, area},
                              {"rotated"},
                              {"spriteSourceSize", 0, area},
                              {"sourceSize", 0, area},
                              {"duration"}};
  const Shape meta = {
      "meta",
      0,
      {{"image"}, {"frameTags", 1, {{"name"}, {"from"}, {"to"}, {"direction"}, {"repeat"}}}}};
  const Json json = parse(text, {.members = {{"frames", 0, {{"*", 0, frame}}}, meta}});
  const bool is_list = field(json, "frames", std::mem_fn(&Json::is_array));
  parse(text, {.members = {is_list ? Shape{"frames", 1, frame, take}
                                   : Shape{"frames", 0, {{"*", 0, frame, take}}}}});
  if (frames.empty()) throw Error{"it has no frames"};
  if (!is_list) order_by_names(frames, json["frames"]);

  const SpriteFrame image = read_image(
      field(json, "meta", [](const Json& about) { return field(about, "image", text_of); }));
  SpriteSheet sheet;
  double pixels = 0;
  for (const auto& [part, placed, milliseconds] : frames) {
    try {
      pixels += (static_cast<double>(placed.width) + 1) * (static_cast<double>(placed.height) + 1);
      if (pixels > 4 * most_pixels)
        throw make_error(ErrorCode::over_limit, "the frames have over ", 4 * most_pixels,
                         " pixels");
      sheet.frames.push_back(cut_out(image, part, placed));
    } catch (const Error& error) {
      throw error.within(strings::concat("frame ", sheet.frames.size()));
    }
  }
  field(json, "meta", [&](const Json& about) {
    std::int64_t room = 1'000'000;
    if (!about.contains("frameTags")) return;
    each(about, "frameTags", [&](const Json& tag) {
      const std::string name = field(tag, "name", text_of);
      if (!sheet.animations.emplace(name, tag_of(tag, frames, room)).second)
        throw make_error("two tags are named ", strings::quote(name));
    });
  });
  return sheet;
}

}  // namespace neuralengine::assets
