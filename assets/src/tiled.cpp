// A map as Tiled's JSON. Its tilesets are not opened: a tile's number is its global id less 1.
#include <algorithm>

#include "io/json_fields.hpp"
#include "readers.hpp"

namespace neuralengine::assets {
namespace {

using namespace detail::json;

Bytes from_base64(std::string_view text) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  Bytes bytes;
  std::uint32_t bits = 0;
  unsigned count = 0;
  for (const char c : text) {
    if (strings::contains("= \t\r\n", {&c, 1})) continue;
    if (digits.find(c) == std::string_view::npos) throw Error{"it is not base64"};
    bits = bits << 6U | static_cast<std::uint32_t>(digits.find(c));
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes.push_back(static_cast<std::uint8_t>(bits >> count));
  }
  return bytes;
}

std::int64_t coordinate_of(const Json& value) {
  const double number = double_of(value);
  expect(value, number == std::floor(number) && std::abs(number) <= most_cells,
         "a whole number within 4 million of 0");
  return static_cast<std::int64_t>(number);
}

Shape layers_shape(int depth) {
  const std::vector<Shape> piece = {{"x"}, {"y"}, {"width"}, {"height"}, {"data", 1}};
  std::vector<Shape> layer = {{"type"},
                              {"name"},
                              {"visible"},
                              {"opacity"},
                              {"tintcolor"},
                              {"mode"},
                              {"offsetx"},
                              {"offsety"},
                              {"parallaxx"},
                              {"parallaxy"},
                              {"compression"},
                              {"chunks", 1, piece},
                              {"objects",
                               1,
                               {{"name"},
                                {"type"},
                                {"class"},
                                {"x"},
                                {"y"},
                                {"width"},
                                {"height"},
                                {"gid"},
                                {"rotation"},
                                {"template"}}}};
  layer.insert(layer.end(), piece.begin(), piece.end());
  if (depth > 0) layer.push_back(layers_shape(depth - 1));
  return {"layers", 1, layer};
}

class TiledReader {
 public:
  TileMap read(std::string_view text) {
    const Json json = parse(text, {.members = {{"orientation"},
                                               {"width"},
                                               {"height"},
                                               {"tilewidth"},
                                               {"tileheight"},
                                               {"infinite"},
                                               layers_shape(limits::json_depth / 2)}});
    if (!json.contains("layers")) throw Error{"it is not a map from Tiled: it has no \"layers\""};
    if (const std::string kind = field_or(json, "orientation", std::string("orthogonal"), text_of);
        kind != "orthogonal")
      throw make_error("the orientation ", strings::quote(kind),
                       " cannot be kept; make the map orthogonal");
    if (!field_or(json, "infinite", false, bool_of))
      extent_ = {0, 0, field(json, "width", coordinate_of), field(json, "height", coordinate_of)};
    is_endless_ = extent_.width == 0;
    add_layers(json, true, {0, 0});
    if (static_cast<double>(extent_.width * extent_.height) * static_cast<double>(layers_.size()) >
        most_cells)
      throw make_error(ErrorCode::over_limit, "over the limit of ", most_cells, " cells");
    for (const Placed& placed : placed_) {
      std::vector<MapTile>& cells = layers_[placed.layer].cells;
      cells.resize(static_cast<std::size_t>(extent_.width * extent_.height));
      cells[static_cast<std::size_t>(placed.y * extent_.width + placed.x)] = placed.tile;
    }
    for (MapLayer& layer : layers_)
      layer.cells.resize(static_cast<std::size_t>(std::max<std::int64_t>(extent_.width, 0) *
                                                  std::max<std::int64_t>(extent_.height, 0)));
    return {static_cast<int>(extent_.width),
            static_cast<int>(extent_.height),
            static_cast<int>(field(json, "tilewidth", coordinate_of)),
            static_cast<int>(field(json, "tileheight", coordinate_of)),
            std::move(layers_),
            std::move(objects_),
            Where()};
  }

 private:
  struct Placed {
    std::size_t layer;
    std::int64_t x;
    std::int64_t y;
    MapTile tile;
  };

  void add_layers(const Json& group, bool is_shown, std::array<double, 2> offset) {
    each(group, "layers", [&](const Json& layer) {
      const std::string name = field_or(layer, "name", std::string(), text_of);
      try {
        add_layer(layer, name, is_shown && field_or(layer, "visible", true, bool_of),
                  {offset[0] + field_or(layer, "offsetx", 0.0, double_of),
                   offset[1] + field_or(layer, "offsety", 0.0, double_of)});
      } catch (const Error& error) {
        throw error.within(strings::quote(name));
      }
    });
  }

  void add_layer(const Json& layer, const std::string& name, bool is_shown,
                 std::array<double, 2> offset) {
    const std::string type = field(layer, "type", text_of);
    if (type == "objectgroup")
      return each(layer, "objects", [&](const Json& object) { add_object(object, offset); });
    if (is_shown) check_drawable(layer, type);
    if (type == "group") return add_layers(layer, is_shown, offset);
    if (type != "tilelayer") return;
    if (offset != std::array{0.0, 0.0})
      throw Error{"a layer's offset cannot be kept; set it to 0, and move it with paint.at"};
    layers_.push_back({name, {}, is_shown});
    const std::string compression = field_or(layer, "compression", std::string(), text_of);
    if (!layer.contains("chunks")) return add_cells(layer, compression);
    each(layer, "chunks", [&](const Json& chunk) { add_cells(chunk, compression); });
  }

  static void check_drawable(const Json& layer, const std::string& type) {
    const auto differs = [&](const char* key) { return field_or(layer, key, 1.0, double_of) != 1; };
    if (type != "tilelayer" && type != "group")
      throw make_error("a layer of the type ", strings::quote(type),
                       " cannot be kept; hide it, and draw its image as a sprite");
    if (differs("opacity"))
      throw Error{"partial transparency cannot be kept; set the opacity to 1, or hide the layer"};
    if (differs("parallaxx") || differs("parallaxy"))
      throw Error{"a layer's parallax cannot be kept; set it to 1, and give it to paint.through"};
    const std::string tint = folded(field_or(layer, "tintcolor", std::string("#f"), text_of));
    if (tint.find_first_not_of("#f") != std::string::npos)
      throw Error{"a tint cannot be kept; remove it"};
    if (field_or(layer, "mode", std::string("normal"), text_of) != "normal")
      throw Error{"a blend mode cannot be kept; set it to normal"};
  }

  void add_object(const Json& object, std::array<double, 2> offset) {
    if (object.contains("template"))
      throw Error{"an object's template cannot be read; export with \"Detach templates\""};
    const auto number = [&](const char* key) {
      const double value = field_or(object, key, 0.0, double_of);
      if (std::abs(value) + std::abs(offset[0]) + std::abs(offset[1]) > 1e9)
        throw make_error("its ", key, " is too far from 0");
      return value;
    };
    if (number("rotation") != 0) throw Error{"an object's rotation cannot be kept; set it to 0"};
    const double rise =
        object.contains("gid") ? number("height") : 0;  // A tile stands on its place.
    const auto rounded = [](double value) { return real(value, 1.0 / 16); };
    objects_.push_back(
        {field_or(object, "name", std::string(), text_of),
         field_or(object, object.contains("class") ? "class" : "type", std::string(), text_of),
         {rounded(number("x") + offset[0]), rounded(number("y") + offset[1] - rise),
          rounded(number("width")), rounded(number("height"))}});
  }

  static std::vector<std::uint32_t> codes_of(const Json& data, const std::string& compression,
                                             std::size_t count) {
    std::vector<std::uint32_t> codes;
    if (data.is_array()) {
      for (const Json& code : data) codes.push_back(index_of(code));
    } else {
      Bytes bytes = from_base64(text_of(data));
      if (compression == "zlib" || compression == "gzip") {
        bytes = inflated(bytes, compression == "gzip", 4 * count);
      } else if (!compression.empty()) {
        throw make_error("the compression ", strings::quote(compression),
                         " cannot be read; set the map's tile layer format to CSV or zlib");
      }
      for (binary::ByteReader in(bytes); in.has_more();) codes.push_back(in.u32());
    }
    if (codes.size() != count) throw make_error("it has ", codes.size(), " cells, not ", count);
    return codes;
  }

  void add_cells(const Json& piece, const std::string& compression) {
    const Area area = {field_or(piece, "x", std::int64_t{0}, coordinate_of),
                       field_or(piece, "y", std::int64_t{0}, coordinate_of),
                       field(piece, "width", coordinate_of), field(piece, "height", coordinate_of)};
    cells_ += area.width * area.height;
    if (area.width < 0 || area.height < 0 || cells_ > most_cells)
      throw make_error(ErrorCode::over_limit, "over the limit of ", most_cells, " cells");
    const auto codes = field(piece, "data", [&](const Json& data) {
      return codes_of(data, compression, static_cast<std::size_t>(area.width * area.height));
    });
    for (std::int64_t i = 0; i < std::ssize(codes); ++i) {
      const Placed placed = {layers_.size() - 1, area.x + i % area.width, area.y + i / area.width,
                             tile_of(codes[static_cast<std::size_t>(i)], 1)};
      if (placed.tile.number < 0) continue;
      if (is_endless_)
        extent_ = {0, 0, std::max(extent_.width, placed.x + 1),
                   std::max(extent_.height, placed.y + 1)};
      if (placed.x < 0 || placed.y < 0 || placed.x >= extent_.width || placed.y >= extent_.height)
        throw make_error(
            "the tile at ", placed.x, ", ", placed.y,
            " lies outside the map, which starts at 0, 0; move it with Map > Offset Map");
      placed_.push_back(placed);
    }
  }

  Area extent_;
  bool is_endless_ = false;
  std::int64_t cells_ = 0;
  std::vector<MapLayer> layers_;
  std::vector<Placed> placed_;
  std::vector<MapObject> objects_;
};

}  // namespace

TileMap read_tiled(std::string_view text) { return TiledReader().read(text); }

}  // namespace neuralengine::assets
