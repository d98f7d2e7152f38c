// Sprites and tile grids. A grid works out which cell the pixel is in and where, and then draws one
// sprite choice, so its cost is a neuron a cell plus the tiles once.
#include <map>

#include "circuits/logic.hpp"
#include "painter/cover.hpp"

namespace neuralengine {
namespace {

using detail::refuse;
using detail::Site;
using strings::concat;

constexpr std::string_view clear_pixels = ". ";

/// The palette's characters, in order.
std::string checked_inks(const std::vector<Sprite>& tiles, const Palette& palette) {
  std::string inks;
  for (const auto& [ink, color] : palette) {
    if (concat(inks, clear_pixels).find(ink) != std::string::npos) {
      refuse(concat("the palette gives ", strings::quote({&ink, 1}), " a second meaning."),
             "Give each character one colour; '.' and ' ' are always clear.");
    }
    inks += ink;
  }
  for (const Sprite& tile : tiles) {
    for (std::size_t row = 0; row < tile.size(); ++row) {
      const std::size_t column = tile[row].find_first_not_of(concat(inks, clear_pixels));
      if (column == std::string::npos) continue;
      refuse(concat("row ", row + 1, ", column ", column + 1, " of this sprite is ",
                    strings::quote(tile[row].substr(column, 1)), ", which is not in the palette."),
             "Add it to the palette, or use '.' for a clear pixel.");
    }
  }
  return inks;
}

/// One axis of a grid.
struct Bands {
  std::vector<Signal> within;  // 1 for the band that the point is in
  Signal offset;               // from the start of that band

  Bands(const Signal& position, const Signal& pitch, std::size_t count) {
    std::vector<Signal> parts = {position};
    for (std::size_t i = 0; i < count; ++i) {
      const Bit reached = position >= pitch * i;
      within.push_back(detail::plain_bit(reached - (position >= pitch * (i + 1))));
      if (i > 0) parts.push_back(-(pitch * reached));
    }
    offset = detail::shared(sum(parts));
  }

  /// The value of the band that the point is in, or 0.
  [[nodiscard]] Signal choose(std::span<const Signal> values) const {
    std::vector<Signal> parts;
    Range range;
    for (std::size_t i = 0; i < values.size(); ++i) {
      parts.push_back(detail::gate(within[i], values[i]));
      range = hull(range, values[i].range());
    }
    return detail::shared(detail::known(sum(parts), range));
  }
};

void check_scale(const Signal& scale) {
  if (scale.range().min >= 0) return;
  refuse(concat("the scale is ", detail::describe(scale), ", which can be negative."),
         "Keep it at 0 or more.");
}

}  // namespace

// Tiles that have a rectangle in common share its neuron.
void Painter::draw_tiles(const Point& local, const Signal& choice, const std::vector<Sprite>& tiles,
                         const Palette& palette, const Signal& scale) {
  const std::string inks = checked_inks(tiles, palette);
  for (std::size_t ink = 0; ink < inks.size(); ++ink) {
    std::map<detail::Patch, std::vector<Signal>> users;
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
      for (const detail::Patch& patch :
           detail::cover(tiles[tile], inks[ink], inks.substr(ink + 1))) {
        users[patch].push_back(choice == tile);
      }
    }
    Bit shape = false;
    for (const auto& [patch, chosen] : users) {
      shape = shape || (detail::plain_bit(sum(chosen)) && local.x >= scale * patch.left &&
                        local.x < scale * patch.right && local.y >= scale * patch.top &&
                        local.y < scale * patch.bottom);
    }
    fill(shape, palette[ink].second);
  }
}

void Painter::sprite(const Point& top_left, const Sprite& sprite, const Palette& palette,
                     const Operand& scale, Where where) {
  sprite_choice(top_left, Operand(0, where), {sprite}, palette, scale);
}

void Painter::sprite_choice(const Point& top_left, const Operand& choice,
                            const std::vector<Sprite>& sprites, const Palette& palette,
                            const Operand& scale) {
  const Site site(choice.where);
  check_scale(scale);
  draw_tiles({x() - top_left.x, y() - top_left.y}, floor(choice), sprites, palette, scale);
}

void Painter::grid(const Point& top_left, int columns, const std::vector<Signal>& cells,
                   const std::vector<Sprite>& tiles, const Palette& palette, const Operand& scale,
                   Where where) {
  const Site site(where);
  check_scale(scale);
  const auto row_length = static_cast<std::size_t>(columns);
  if (columns < 1 || cells.size() % row_length != 0) {
    refuse(concat(cells.size(), " cells do not make rows of ", columns, "."),
           "Give a number of columns that divides the number of cells.");
  }
  std::size_t width = 0;
  std::size_t height = 0;
  for (const Sprite& tile : tiles) {
    height = detail::larger(height, tile.size());
    for (const std::string& row : tile) width = detail::larger(width, row.size());
  }
  const Bands across(x() - top_left.x, scale * width, row_length);
  const Bands down(y() - top_left.y, scale * height, cells.size() / row_length);
  // Counted from 1, so that outside the grid, where the sums are 0, no tile shows.
  std::vector<Signal> rows;
  std::vector<Signal> row;
  for (const Signal& cell : cells) {
    row.push_back(floor(cell) + 1);
    if (row.size() == row_length) rows.push_back(across.choose(std::exchange(row, {})));
  }
  draw_tiles({across.offset, down.offset}, down.choose(rows) - 1, tiles, palette, scale);
}

}  // namespace neuralengine
