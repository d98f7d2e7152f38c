// Which state is a game's screen, for a host that cannot draw its picture. See docs/css.md.
// A tile screen is a few lists and one network, whose inputs bind to a game's state by name. It is
// a chunk of its cartridge, which other hosts never read.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "neuralengine/neuralengine.hpp"
#include "neuralengine/task/check.hpp"

namespace neuralengine {

namespace limits {
inline constexpr std::size_t screen_cells = 4'096;  ///< In one tile screen.
inline constexpr std::size_t screen_tiles = 256;    ///< Likewise.
inline constexpr std::size_t tile_side = 64;        ///< Of one of those tiles, in pixels.
/// A screen's counters; also its messages, and its buttons.
inline constexpr std::size_t screen_items = 24;
inline constexpr double screen_count = 8'388'608;  ///< How far from 0 a counter can be.
}  // namespace limits

/// A line that a screen shows while its output is 1.
struct ScreenMessage {
  std::string text;        ///< For people.
  bool is_ending = false;  ///< The game is over while it shows.
};

/// A game's state as a grid of tiles, with counters and messages.
struct TileScreen {
  /// A function whose inputs are named `state.NAME`. Its outputs are whole numbers: each cell's
  /// tile, row by row; then the counters; then the messages.
  Network network;
  std::uint32_t columns = 1;  ///< Of the grid.
  std::uint32_t rows = 1;     ///< Likewise.
  /// Each is rows of the palette's characters. A cell is as large as the largest tile.
  std::vector<std::vector<std::string>> tiles = {};
  std::map<char, std::uint32_t> palette = {};  ///< Each colour is 0xRRGGBB.
  /// The colour of '.' and ' ', of what a tile leaves over, and of a cell that has no such tile.
  std::uint32_t background = 0;
  std::vector<std::string> counters = {};    ///< Their labels.
  std::vector<ScreenMessage> messages = {};  ///< Any number of them can show at once.
  /// The names of the buttons that are moves. If it is empty, all the game's actions are.
  std::vector<std::string> buttons = {};

  /// How many cells the grid has, which is also the index of the first counter's output.
  [[nodiscard]] std::size_t cell_count() const { return std::size_t{columns} * rows; }
  /// The index of a message's output.
  [[nodiscard]] std::size_t message_output(std::size_t message) const {
    return cell_count() + counters.size() + message;
  }
};

namespace detail {

inline constexpr std::string_view screen_tag = "tile screen";

inline Status check_screen_tiles(const TileScreen& screen) {
  if (screen.tiles.empty() || screen.tiles.size() > limits::screen_tiles)
    return make_error(ErrorCode::over_limit, "there can be 1 to ", limits::screen_tiles,
                      " tiles, not ", screen.tiles.size());
  std::string inks = ". ";
  std::uint32_t colors = screen.background;
  for (const auto& [ink, color] : screen.palette) {
    if (ink < '!' || ink > '~' || ink == '.')
      return Error{"the palette's characters must be visible ASCII, other than '.'"};
    inks += ink;
    colors |= color;
  }
  if (colors > 0xFF'FFFF) return Error{"a colour has more than six hex digits"};
  for (std::size_t i = 0; i < screen.tiles.size(); ++i) {
    for (const std::string& row : screen.tiles[i]) {
      if (larger(row.size(), screen.tiles[i].size()) > limits::tile_side)
        return make_error(ErrorCode::over_limit, "tile ", i, " is over ", limits::tile_side,
                          " pixels on a side");
      if (const std::size_t stray = row.find_first_not_of(inks); stray != std::string::npos)
        return make_error("tile ", i, " has ", quote(row.substr(stray, 1)),
                          ", which is not in the palette");
    }
  }
  return {};
}

/// All that does not depend on the game.
inline Status check_screen_form(const TileScreen& screen) {
  const std::uint64_t cells = std::uint64_t{screen.columns} * screen.rows;
  if (cells == 0 || cells > limits::screen_cells)
    return make_error(ErrorCode::over_limit, "there can be 1 to ", limits::screen_cells,
                      " cells, not ", cells);
  if (std::max({screen.counters.size(), screen.messages.size(), screen.buttons.size()}) >
      limits::screen_items)
    return make_error(ErrorCode::over_limit, "there can be at most ", limits::screen_items,
                      " each of counters, messages and buttons");
  const std::size_t outputs = screen.message_output(screen.messages.size());
  if (screen.network.outputs().size() != outputs)
    return make_error("its cells, counters and messages need ", outputs,
                      " outputs, and its network has ", screen.network.outputs().size());
  if (!std::ranges::all_of(screen.counters, is_utf8) ||
      !std::ranges::all_of(screen.buttons, is_utf8) ||
      !std::ranges::all_of(screen.messages, is_utf8, &ScreenMessage::text))
    return Error{"its text is not UTF-8"};
  return check_screen_tiles(screen);
}

/// For each of the network's inputs, the index of the state that it reads.
inline Result<std::vector<std::uint32_t>> screen_states(const TileScreen& screen,
                                                        const GameDeclaration& game) {
  std::vector<std::uint32_t> states;
  for (const Input& input : screen.network.inputs()) {
    const auto name = name_under(task_ports::state, input.name);
    if (!name) return make_error("its input ", quote(input.name), " must be named state.NAME");
    const Result<StateHandle> state = game.find_state(*name);
    const Status status = state ? check_within(game.states()[state->index], input) : state.status();
    if (!status) return status.error().within(quote(input.name));
    states.push_back(state->index);
  }
  return states;
}

inline Status check_screen(const TileScreen& screen, const GameDeclaration& game) {
  for (const std::string& name : screen.buttons) {
    const Result<ControlHandle> control = game.find_control(name);
    if (!control) return control.error();
    if (!game.controls()[control->index].is_button())
      return make_error(quote(name), " is not a button");
    if (std::ranges::count(screen.buttons, name) > 1)
      return make_error("it names ", quote(name), " twice");
  }
  return screen_states(screen, game).status();
}

inline void write_screen(ByteWriter& out, const TileScreen& screen) {
  write_function(out, screen.network);
  for (const std::uint32_t number : {screen.columns, screen.rows, screen.background})
    out.u32(number);
  out.varint(screen.tiles.size());
  for (const std::vector<std::string>& tile : screen.tiles) write_texts(out, tile);
  out.varint(screen.palette.size());
  for (const auto& [ink, color] : screen.palette) {
    out.u8(static_cast<std::uint8_t>(ink));
    out.u32(color);
  }
  write_texts(out, screen.counters);
  out.varint(screen.messages.size());
  for (const ScreenMessage& message : screen.messages) {
    out.text(message.text);
    out.u8(message.is_ending ? 1 : 0);
  }
  write_texts(out, screen.buttons);
}

/// No list of a screen is longer than its tiles can be, so a damaged count takes no memory.
template <class ReadItem>
auto read_screen_list(ByteReader& in, const ReadItem& read_item) {
  const std::size_t count = in.count();
  if (count > limits::screen_tiles) in.reject("a list is too long");
  std::vector<decltype(read_item())> items;
  while (items.size() < count && !in.failed()) items.push_back(read_item());
  return items;
}

inline Result<TileScreen> read_screen(ByteReader in) {
  const Result<Network> network = read_function(in);
  if (!network) return network.error();
  const auto text = [&in] { return std::string(in.text()); };
  TileScreen screen = {*network};
  for (std::uint32_t* number : {&screen.columns, &screen.rows, &screen.background})
    *number = in.u32();
  screen.tiles = read_screen_list(in, [&] { return read_screen_list(in, text); });
  for (std::size_t left = in.count(5); left > 0; --left) {
    const auto ink = static_cast<char>(in.u8());
    screen.palette[ink] = in.u32();
  }
  screen.counters = read_screen_list(in, text);
  screen.messages = read_screen_list(in, [&] { return ScreenMessage{text(), in.u8() != 0}; });
  screen.buttons = read_screen_list(in, text);
  const Status status = in.failed() ? in.status() : check_screen_form(screen);
  return status ? Result(std::move(screen)) : status.error();
}

/// It need not fit the game, whose rules may have been edited since: that shows when it is used.
inline void store_screen(Manifest& manifest, const TileScreen& screen) {
  std::erase_if(manifest.chunks, [](const CartridgeChunk& old) { return old.tag == screen_tag; });
  manifest.chunks.push_back(
      chunk_of(screen_tag, [&](ByteWriter& out) { write_screen(out, screen); }));
}

inline const CartridgeChunk* screen_chunk(const GameDeclaration& game) {
  const auto found = std::ranges::find(game.manifest().chunks, screen_tag, &CartridgeChunk::tag);
  return found == game.manifest().chunks.end() ? nullptr : &*found;
}

}  // namespace detail

/// Whether the cartridge declares a tile screen.
inline bool has_screen(const Cartridge& cartridge) {
  return detail::screen_chunk(cartridge) != nullptr;
}

/// The cartridge's tile screen, checked against its rules. It fails if there is none.
inline Result<TileScreen> screen_of(const Cartridge& cartridge) {
  const CartridgeChunk* chunk = detail::screen_chunk(cartridge);
  if (chunk == nullptr)
    return Error{"it does not declare which state is its screen", ErrorCode::unsupported};
  Result<TileScreen> screen = detail::read_screen(binary::ByteReader(chunk->bytes));
  const Status status = screen ? detail::check_screen(*screen, cartridge) : screen.status();
  return status ? std::move(screen) : status.error().within("the screen");
}

/// The same game, with this screen in place of any other. It fails, and names the place, for a
/// screen that is past the limits or does not fit the game.
inline Result<Cartridge> with_screen(const Cartridge& cartridge, const TileScreen& screen) {
  Status status = detail::check_screen_form(screen);
  if (status) status = detail::check_screen(screen, cartridge);
  if (!status) return status.error().within("the screen");
  Manifest manifest = cartridge.manifest();
  detail::store_screen(manifest, screen);
  return Cartridge::make(std::move(manifest), cartridge.rules(), cartridge.optional_picture());
}

}  // namespace neuralengine
