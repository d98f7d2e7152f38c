// A level as a constant grid of tiles. It costs neurons only where it is drawn or asked about.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "neuralengine/authoring/space.hpp"

namespace neuralengine {

/// What one cell of a layer holds.
struct MapTile {
  int number = -1;          ///< Of a frame of the sheet; the cell is empty if it is negative.
  bool transposed = false;  ///< Its x and y are swapped before any flip, as in a quarter turn.
  bool flip_x = false;      ///< It is mirrored left to right.
  bool flip_y = false;      ///< It is mirrored top to bottom.

  bool operator==(const MapTile&) const = default;
};

/// One grid of a map. Later layers are drawn over earlier ones.
struct MapLayer {
  std::string name;            ///< As the editor shows it.
  std::vector<MapTile> cells;  ///< Row by row.
  bool visible = true;         ///< A hidden layer is not drawn, but its tiles still count.
};

/// Something that an editor placed freely, such as where the player starts.
struct MapObject {
  std::string name;  ///< As the editor shows it.
  std::string type;  ///< Its type or class there.
  Rect area;         ///< In pixels, to the nearest 1/16. A point has no size.
};

/// Layers of tiles, and objects. Its units are pixels, from its top left corner.
class TileMap {
 public:
  /// One layer of square tiles, from their numbers row by row. -1 is an empty cell.
  TileMap(int columns, const Table& numbers, int tile_size, const Where& where = Where::current());
  /// Any number of layers, each of which has `columns` times `rows` cells.
  TileMap(int columns, int rows, int tile_width, int tile_height, std::vector<MapLayer> layers,
          std::vector<MapObject> objects = {}, const Where& where = Where::current());

  /// One map of several that have the same size of tile, each below the one before, with `gap`
  /// empty rows between them. So every level of a game is in one world, and shares its neurons.
  static TileMap stacked(const std::vector<TileMap>& maps, int gap = 0,
                         const Where& where = Where::current());

  [[nodiscard]] int columns() const { return columns_; }          ///< How many cells it has across.
  [[nodiscard]] int rows() const { return rows_; }                ///< And down.
  [[nodiscard]] int tile_width() const { return tile_width_; }    ///< In pixels.
  [[nodiscard]] int tile_height() const { return tile_height_; }  ///< Likewise.
  /// All that it covers.
  [[nodiscard]] Rect area() const { return {0, 0, columns_ * tile_width_, rows_ * tile_height_}; }
  /// From back to front.
  [[nodiscard]] const std::vector<MapLayer>& layers() const { return layers_; }

  /// The layers of that name alone, shown even if they were hidden. An unknown name is refused.
  [[nodiscard]] TileMap layer(std::string_view name, const Where& where = Where::current()) const;
  /// The areas of the objects that have that name or type, in the file's order.
  [[nodiscard]] std::vector<Rect> objects(std::string_view name_or_type) const;
  /// Empties each cell that holds that tile, and returns their areas, row by row: for tiles that
  /// mark where coins or enemies start.
  std::vector<Rect> extract(int number);

  /// The number of the frontmost tile at a point; -1 if there is none.
  [[nodiscard]] Signal tile_at(const Point& point, const Where& where = Where::current()) const;
  /// Whether the rectangle overlaps a cell that holds one of those tiles. It costs about three
  /// neurons for each block of them.
  [[nodiscard]] Bit touches(const Rect& rect, const std::vector<int>& numbers,
                            const Where& where = Where::current()) const;

 private:
  int columns_;
  int rows_;
  int tile_width_;
  int tile_height_;
  std::vector<MapLayer> layers_;
  std::vector<MapObject> objects_;
};

}  // namespace neuralengine
