// Sprites and tile grids. A grid works out which cell the pixel is in and where, and then draws one
// sprite choice, so its cost is a neuron a cell plus the tiles once.
#include <algorithm>
#include <map>

#include "circuits/logic.hpp"
#include "painter/cover.hpp"
#include "painter/inked.hpp"

namespace neuralengine {
namespace {

using detail::check_scale;
using detail::complain;
using detail::refuse;
using detail::Site;
using strings::concat;

constexpr std::string_view clear_pixels = ". ";

/// The palette's characters, in order.
std::string checked_inks(const std::vector<Sprite>& tiles, const Palette& palette) {
  std::string inks;
  for (const auto& [ink, color] : palette) {
    if (concat(inks, clear_pixels).find(ink) != std::string::npos) {
      complain(concat("the palette gives ", strings::quote({&ink, 1}), " a second meaning."),
               "Give each character one colour; '.' and ' ' are always clear.");
    }
    inks += ink;
  }
  for (const Sprite& tile : tiles) {
    for (std::size_t row = 0; row < tile.size(); ++row) {
      const std::size_t column = tile[row].find_first_not_of(concat(inks, clear_pixels));
      if (column == std::string::npos) continue;
      complain(
          concat("row ", row + 1, ", column ", column + 1, " of this sprite is ",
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

std::vector<Bit> bits_of_choice(const Signal& choice, std::size_t count) {
  std::vector<Bit> chosen;
  chosen.reserve(count);
  for (std::size_t i = 0; i < count; ++i) chosen.push_back(choice == i);
  return chosen;
}

std::size_t width_of(const Sprite& sprite) {
  std::size_t width = 0;
  for (const std::string& row : sprite) width = detail::larger(width, row.size());
  return width;
}

detail::Plane2D ink_numbers(const Sprite& sprite, const std::string& inks) {
  detail::Plane2D plane = {static_cast<int>(width_of(sprite)), {}};
  for (std::string row : sprite) {
    row.resize(static_cast<std::size_t>(plane.width), '.');
    for (const char pixel : row) plane.values.push_back(static_cast<int>(inks.find(pixel) + 1));
  }
  return plane;
}

detail::InkedFrames inked(const std::vector<Sprite>& tiles, const Palette& palette,
                          const std::string& inks, const std::vector<Bit>& chosen) {
  detail::InkedFrames frames;
  for (const auto& [ink, color] : palette) frames.inks.push_back(color);
  for (std::size_t tile = 0; tile < tiles.size(); ++tile)
    frames.frames.emplace_back(chosen[tile], ink_numbers(tiles[tile], inks));
  return frames;
}

}  // namespace

detail::InkedFrames detail::inked_frames(const std::vector<Sprite>& frames, const Palette& palette,
                                         const Signal& frame) {
  return inked(frames, palette, checked_inks(frames, palette),
               bits_of_choice(floor(frame), frames.size()));
}

// Clean art is covered with rectangles, which tiles share, and noisy art is drawn line by line.
void Painter::draw_tiles(const Point& local, const std::vector<Bit>& chosen,
                         const std::vector<Sprite>& tiles, const Palette& palette,
                         const Signal& scale, bool fill_their_cells) {
  const std::string inks = checked_inks(tiles, palette);
  std::vector<std::map<detail::Patch, std::vector<Signal>>> users(inks.size());
  std::size_t patches = 0;
  std::size_t pixels = 0;
  for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
    if (chosen[tile].range().max == 0) continue;
    pixels += width_of(tiles[tile]) * tiles[tile].size();
    for (std::size_t ink = 0; ink < inks.size(); ++ink) {
      for (const detail::Patch& patch :
           detail::cover(tiles[tile], inks[ink], inks.substr(ink + 1))) {
        users[ink][patch].push_back(chosen[tile]);
        ++patches;
      }
    }
  }
  if (patches > 100 && 5 * patches > pixels)
    return inked(tiles, palette, inks, chosen).draw(*this, local, scale, fill_their_cells);
  for (std::size_t ink = 0; ink < inks.size(); ++ink) {
    Bit shape = false;
    for (const auto& [patch, wanted] : users[ink]) {
      shape = shape || (detail::plain_bit(sum(wanted)) && local.x >= scale * patch.left &&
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
  draw_tiles({x() - top_left.x, y() - top_left.y}, bits_of_choice(floor(choice), sprites.size()),
             sprites, palette, scale, false);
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
    width = detail::larger(width, width_of(tile));
  }
  if (std::ranges::all_of(cells, &Signal::is_constant)) {
    detail::Raster raster({x() - top_left.x, y() - top_left.y}, {scale * width, scale * height});
    std::vector<Bit> chosen;
    bool fill_their_cells = true;
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
      detail::Plane2D places = {columns, {}};
      for (const Signal& cell : cells)
        places.values.push_back(std::floor(cell.range().min) == static_cast<double>(tile) ? 1 : 0);
      chosen.push_back(detail::plain_bit(raster.value({{true, places}})));
      fill_their_cells =
          fill_their_cells &&
          (tiles[tile].empty() || (tiles[tile].size() == height && width_of(tiles[tile]) == width));
    }
    return draw_tiles(raster.offset(columns, static_cast<int>(cells.size() / row_length)), chosen,
                      tiles, palette, scale, fill_their_cells);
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
  draw_tiles({across.offset, down.offset}, bits_of_choice(down.choose(rows) - 1, tiles.size()),
             tiles, palette, scale, false);
}

}  // namespace neuralengine
