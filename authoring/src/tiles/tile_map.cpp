#include "neuralengine/authoring/tile_map.hpp"

#include <algorithm>

#include "painter/cover.hpp"
#include "painter/raster.hpp"

namespace neuralengine {
namespace {

using detail::refuse;
using detail::Site;
using strings::concat;

std::vector<MapLayer> one_layer(int columns, const Table& numbers, const Where& where) {
  if (columns < 1 || numbers.values.size() % static_cast<std::size_t>(columns) != 0) {
    refuse(concat(numbers.values.size(), " cells do not make rows of ", columns, "."),
           "Give a number of columns that divides the number of cells.", where);
  }
  MapLayer layer;
  for (const double number : numbers.values) {
    if (number != std::floor(number) || std::abs(number) > 1e9)
      refuse(concat("cell ", layer.cells.size(), " of this map is ", number, "."),
             "Give each cell a whole number, or -1.", where);
    layer.cells.push_back({static_cast<int>(number)});
  }
  return {layer};
}

}  // namespace

TileMap::TileMap(int columns, const Table& numbers, int tile_size, const Where& where)
    : TileMap(columns, static_cast<int>(numbers.values.size()) / detail::larger(columns, 1),
              tile_size, tile_size, one_layer(columns, numbers, where), {}, where) {}

TileMap::TileMap(int columns, int rows, int tile_width, int tile_height,
                 std::vector<MapLayer> layers, std::vector<MapObject> objects, const Where& where)
    : columns_(columns),
      rows_(rows),
      tile_width_(tile_width),
      tile_height_(tile_height),
      layers_(std::move(layers)),
      objects_(std::move(objects)) {
  constexpr double longest = 0x1p20;
  if (std::min({columns, rows, tile_width, tile_height}) < 1 ||
      1.0 * columns * tile_width > longest || 1.0 * rows * tile_height > longest) {
    refuse(concat("this map is ", columns, " x ", rows, " tiles of ", tile_width, " x ",
                  tile_height, " pixels."),
           concat("Give it 1 to ", longest, " pixels on a side."), where);
  }
  for (const MapLayer& one : layers_) {
    if (std::cmp_equal(one.cells.size(), std::int64_t{columns} * rows)) continue;
    refuse(concat("the layer ", strings::quote(one.name), " has ", one.cells.size(), " cells."),
           concat("Give it ", columns, " x ", rows, "."), where);
  }
}

TileMap TileMap::stacked(const std::vector<TileMap>& maps, int gap, const Where& where) {
  const Site site(where);
  if (maps.empty() || gap < 0 || gap > limits::image_side)
    refuse("this stacks no maps, or its gap is out of range.", "Give it a map, and a gap from 0.");
  const TileMap& first = maps[0];
  const int columns = std::ranges::max(maps, {}, &TileMap::columns).columns_;
  int rows = -gap;
  for (const TileMap& map : maps) rows += map.rows_ + gap;
  std::vector<MapLayer> layers;
  std::vector<MapObject> objects;
  int top = 0;
  for (const TileMap& map : maps) {
    if (map.tile_width_ != first.tile_width_ || map.tile_height_ != first.tile_height_)
      refuse("these maps have tiles of different sizes.", "Stack only maps that share a sheet.");
    // A layer joins a like one, if that keeps it in front of the map's earlier layers.
    auto joined = layers.begin();
    for (const MapLayer& one : map.layers_) {
      joined = std::find_if(joined, layers.end(), [&](const MapLayer& other) {
        return other.name == one.name && other.visible == one.visible;
      });
      if (joined == layers.end())
        joined = layers.insert(
            joined,
            {one.name, std::vector<MapTile>(static_cast<std::size_t>(std::int64_t{columns} * rows)),
             one.visible});
      for (std::ptrdiff_t row = 0; row < map.rows_; ++row)
        std::copy_n(one.cells.begin() + row * map.columns_, map.columns_,
                    joined->cells.begin() + (top + row) * columns);
      ++joined;
    }
    for (const auto& [name, type, area] : map.objects_)
      objects.push_back(
          {name, type, {area.x, area.y + top * first.tile_height_, area.width, area.height}});
    top += map.rows_ + gap;
  }
  return {
      columns, rows, first.tile_width_, first.tile_height_, std::move(layers), std::move(objects),
      where};
}

TileMap TileMap::layer(std::string_view name, const Where& where) const {
  TileMap part = *this;
  std::erase_if(part.layers_, [name](const MapLayer& one) { return one.name != name; });
  if (part.layers_.empty())
    refuse(unknown_name("layer", name, layers_).message + ".", "Use one of those.", where);
  for (MapLayer& one : part.layers_) one.visible = true;
  return part;
}

std::vector<Rect> TileMap::objects(std::string_view name_or_type) const {
  std::vector<Rect> areas;
  for (const MapObject& object : objects_) {
    if (object.name == name_or_type || object.type == name_or_type) areas.push_back(object.area);
  }
  return areas;
}

std::vector<Rect> TileMap::extract(int number) {
  std::vector<Rect> areas;
  std::size_t cell = 0;
  for (int row = 0; row < rows_; ++row) {
    for (int column = 0; column < columns_; ++column, ++cell) {
      for (MapLayer& one : layers_) {
        if (one.cells[cell].number != number) continue;
        one.cells[cell] = {};
        areas.push_back({column * tile_width_, row * tile_height_, tile_width_, tile_height_});
      }
    }
  }
  return areas;
}

Signal TileMap::tile_at(const Point& point, const Where& where) const {
  const Site site(where);
  detail::Plane2D counted = {
      columns_, std::vector<int>(static_cast<std::size_t>(std::int64_t{columns_} * rows_))};
  for (const MapLayer& one : layers_) {
    for (std::size_t cell = 0; cell < one.cells.size(); ++cell) {
      if (one.cells[cell].number >= 0) counted.values[cell] = one.cells[cell].number + 1;
    }
  }
  return detail::Raster(point, {tile_width_, tile_height_}).value({{true, counted}}) - 1;
}

Bit TileMap::touches(const Rect& rect, const std::vector<int>& numbers, const Where& where) const {
  const Site site(where);
  const auto width = static_cast<std::size_t>(columns_);
  Sprite mask(static_cast<std::size_t>(rows_), std::string(width, '.'));
  for (const MapLayer& one : layers_) {
    for (std::size_t cell = 0; cell < one.cells.size(); ++cell) {
      if (std::ranges::count(numbers, one.cells[cell].number) > 0)
        mask[cell / width][cell % width] = '#';
    }
  }
  const Signal x = detail::shared(rect.x);
  const Signal y = detail::shared(rect.y);
  std::vector<Signal> hits;
  for (const auto [left, top, right, bottom] : detail::cover(mask, '#', "")) {
    hits.push_back(overlaps({x, y, rect.width, rect.height},
                            Rect{left * tile_width_, top * tile_height_,
                                 (right - left) * tile_width_, (bottom - top) * tile_height_}));
  }
  return detail::shared(sum(hits)) > 0;
}

}  // namespace neuralengine
