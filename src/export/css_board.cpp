#include "export/css_board.hpp"

#include <algorithm>
#include <array>

#include "io/hex_color.hpp"
#include "neuralengine/control_layout.hpp"
#include "neuralengine/png.hpp"
#include "neuralengine/templates.hpp"

namespace neuralengine::detail {
namespace {

constexpr std::size_t pad_columns = 3;
constexpr std::size_t first_pad_row = 5;  // of the grid in css_page.css

/// The width and the height of a cell, in pixels.
std::pair<int, int> cell_size_of(const TileScreen& screen) {
  std::size_t width = 1;
  std::size_t height = 1;
  for (const std::vector<std::string>& tile : screen.tiles) {
    height = larger(height, tile.size());
    for (const std::string& row : tile) width = larger(width, row.size());
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

Result<Bytes> tile_png(const TileScreen& screen, const std::vector<std::string>& tile) {
  const auto [width, height] = cell_size_of(screen);
  Image image(width, height, PixelFormat::rgb);
  for (int y = 0; y < height; ++y) {
    const auto row = std::cmp_less(y, tile.size()) ? tile[static_cast<std::size_t>(y)] : "";
    for (int x = 0; x < width; ++x) {
      const auto ink = screen.palette.find(
          std::cmp_less(x, row.size()) ? row[static_cast<std::size_t>(x)] : '.');
      const std::uint32_t color = ink == screen.palette.end() ? screen.background : ink->second;
      std::uint8_t* channel = image.view().at(x, y);
      for (const unsigned shift : {16U, 8U, 0U})
        *channel++ = static_cast<std::uint8_t>(color >> shift);
    }
  }
  return encode_png(image);
}

/// Each button's place among the pad's cells, row by row. Those that have the arrow keys lie as
/// those keys do, and the rest take the free places.
std::vector<std::size_t> pad_places(const CssGame& game, std::span<const ControlUse> uses) {
  constexpr std::array<std::pair<std::string_view, std::size_t>, 4> arrows = {
      {{"up", 1}, {"left", 3}, {"down", 4}, {"right", 5}}};
  constexpr std::size_t unplaced = SIZE_MAX;
  std::vector places(game.buttons.size(), unplaced);
  const auto is_free = [&](std::size_t place) { return std::ranges::count(places, place) == 0; };
  for (std::size_t i = 0; i < places.size(); ++i) {
    const std::vector<ControlKey>& keys = uses[game.buttons[i].index].keys;
    for (const auto& [key, place] : arrows) {
      if (is_free(place) && std::ranges::count(keys, key, &ControlKey::name) > 0) places[i] = place;
    }
  }
  std::size_t next = 0;
  for (std::size_t& place : places) {
    for (; place == unplaced; ++next) {
      if (is_free(next)) place = next;
    }
  }
  return places;
}

}  // namespace

Result<CssMarkup> css_screen(const CssGame& game) {
  const TileScreen& screen = game.screen;
  const auto shown = [&](std::size_t output) {
    return CssValue::held_in(CssGame::shown_name(output), game.shown_coding(output)).text;
  };
  const auto [width, height] = cell_size_of(screen);
  std::string css =
      concat("#board{--columns:", screen.columns, ";--rows:", screen.rows, ";--shape:", width, "/",
             height, ";--ground:", hex_color(screen.background), "}\n");
  for (std::size_t i = 0; i < screen.tiles.size(); ++i) {
    const Result<Bytes> png = tile_png(screen, screen.tiles[i]);
    if (!png) return png.error();
    css += concat("@container style(--tile:", i,
                  "){i::before{background-image:url(data:image/png;base64,", strings::base64(*png),
                  ")}}\n");
  }
  std::string html = R"(<div id="counters">)";
  for (std::size_t i = 0; i < screen.counters.size(); ++i) {
    html +=
        concat("<p>", strings::html_text(screen.counters[i]), R"( <b style="counter-reset:n calc()",
               shown(screen.cell_count() + i), R"x()"></b></p>)x");
  }
  html +=
      R"(<p id="left">Moves left <b></b></p></div><div id="board" role="img" aria-label="The game">)";
  for (std::size_t i = 0; i < screen.cell_count(); ++i)
    html += concat(R"(<i style="--tile:)", shown(i), R"("></i>)");
  html += R"(</div><div id="messages" role="status">)";
  for (std::size_t i = 0; i < screen.messages.size(); ++i) {
    html += concat(R"(<p id="message)", i, R"(">)", strings::html_text(screen.messages[i].text),
                   "</p>");
    css += concat("@container style(", CssGame::shown_name(screen.message_output(i)),
                  ":1){#messages #message", i, "{display:block}}\n");
  }
  return CssMarkup{html + R"(<p id="spent">No moves are left.</p></div>)", css};
}

CssMarkup css_chain(const CssGame& game) {
  const std::vector<ControlUse> uses = control_layout(game.cartridge);
  const std::vector<std::size_t> places = pad_places(game, uses);
  CssMarkup chain;
  std::string checkboxes;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const std::uint32_t control = game.buttons[i].index;
    const std::string label = strings::html_text(uses[control].label);
    const bool resets = game.cartridge.manifest().controls[control].role == ControlRole::reset;
    chain.html += concat(R"(<span class="b)", i, R"(" aria-hidden="true" aria-label=")", label,
                         R"("></span>)");
    checkboxes += concat(R"(<input type="checkbox" class="b)", i, resets ? " reset" : "",
                         R"(" aria-label=")", label, R"(">)");
    chain.css += concat(".b", i, "{grid-area:", first_pad_row + places[i] / pad_columns, "/",
                        1 + places[i] % pad_columns, "}\n");
  }
  for (std::size_t stage = 1; stage <= css_stages; ++stage)
    chain.html +=
        concat(checkboxes, R"(<div class="stage )", stage % 2 == 0 ? "even" : "odd", "\">\n");
  return chain;
}

}  // namespace neuralengine::detail
