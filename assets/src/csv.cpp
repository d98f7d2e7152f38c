// A map as rows of numbers, as Tiled and spreadsheets write them.
#include <algorithm>

#include "readers.hpp"

namespace neuralengine::assets {
namespace {

struct Row {
  std::size_t line;
  std::vector<std::optional<MapTile>> cells;  // none where the file has a blank

  [[nodiscard]] std::size_t blanks() const {
    return static_cast<std::size_t>(std::ranges::count(cells, std::optional<MapTile>()));
  }
  [[nodiscard]] bool is_blank() const { return blanks() == cells.size(); }
};

std::string_view trimmed(std::string_view text, std::string_view unwanted) {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

/// Tiled writes -1 for an empty cell, and a flipped tile's bits as a signed number.
std::optional<MapTile> cell_of(std::string_view text) {
  text = trimmed(text, " \t\"");
  if (text.empty()) return std::nullopt;
  double number = 0;
  if (!strings::parse_number(text, number) || number != std::floor(number) || number < INT32_MIN ||
      number > UINT32_MAX)
    throw make_error(strings::quote(text), " is not the number of a tile");
  if (number == -1) return MapTile();
  if (number < 0 && number > -0x1p28)
    throw make_error(strings::quote(text),
                     " is not the number of a tile; an empty cell is -1 or blank");
  return tile_of(static_cast<std::uint32_t>(static_cast<std::int64_t>(number)), 0);
}

std::vector<Row> rows_of(std::string_view text) {
  const std::size_t first = std::ranges::min({text.find(';'), text.find('\t')});
  const char separator =
      first != std::string_view::npos && (text[first] == ';' || !strings::contains(text, ","))
          ? text[first]
      : strings::contains(text, ",") ? ','
                                     : ' ';
  std::vector<Row> rows;
  std::int64_t cells = 0;
  const Status status =
      strings::for_each_line(text, [&](std::string_view line, std::size_t number) -> Status {
        if (trimmed(line, separator == '\t' ? " " : " \t").empty() ||
            (number == 1 && line.starts_with("sep=")))
          return {};
        Row& row = rows.emplace_back(Row{number, {}});
        for (std::size_t start = 0; start <= line.size();) {
          const std::string_view cell = line.substr(start, line.find(separator, start) - start);
          start += cell.size() + 1;
          if (separator == ' ' && cell.empty()) continue;
          if (++cells > most_cells)
            return make_error(ErrorCode::over_limit, "over the limit of ", most_cells, " cells");
          try {
            row.cells.push_back(cell_of(cell));
          } catch (const Error& error) {
            return error.in_text(0, row.cells.size() + 1);
          }
        }
        return {};
      });
  if (!status) throw Error(status.error());
  return rows;
}

std::size_t filled_width(const Row& row) {
  std::size_t width = row.cells.size();
  while (width > 0 && !row.cells[width - 1]) --width;
  return width;
}

}  // namespace

MapTile tile_of(std::uint32_t code, int first) {
  const auto bit = [code](unsigned place) { return (code >> place & 1U) != 0; };
  const int number = static_cast<int>(code & 0x0FFF'FFFFU) - first;
  return number < 0 ? MapTile() : MapTile{number, bit(29), bit(31), bit(30)};
}

TileMap read_csv(std::string_view text, int tile_size) {
  if (tile_size < 1)
    throw Error{"CSV does not say how large a tile is; give load_tile_map that too, such as 16"};
  std::vector<Row> rows = rows_of(text);
  while (!rows.empty() && rows.back().is_blank()) rows.pop_back();
  if (rows.empty()) throw Error{"it has no tiles"};
  const std::size_t columns = filled_width(std::ranges::max(rows, {}, filled_width));
  const Row& model = *std::ranges::find_if_not(rows, &Row::is_blank);
  const auto has_gaps = [columns](const Row& row) {
    return !row.is_blank() && std::min(row.cells.size(), columns) + row.blanks() > row.cells.size();
  };
  const bool blanks_are_cells = std::ranges::any_of(rows, has_gaps);
  MapLayer layer;
  for (const Row& row : rows) {
    if (row.is_blank() && !blanks_are_cells)
      throw Error{"this row is blank, though no other cell is; delete it, or fill it with -1"}
          .in_text(row.line);
    if (row.cells.size() < columns) {
      const Row& longer =
          model.cells.size() >= columns ? model : *std::ranges::find(rows, columns, filled_width);
      throw make_error("it has ", row.cells.size(), " cells, but line ", longer.line, " has ",
                       columns)
          .in_text(row.line);
    }
    for (const std::optional<MapTile>& cell : std::span(row.cells).first(columns))
      layer.cells.push_back(cell.value_or(MapTile()));
  }
  return {static_cast<int>(columns),
          static_cast<int>(rows.size()),
          tile_size,
          tile_size,
          {layer},
          {},
          Where()};
}

}  // namespace neuralengine::assets
