// ScreenBuilder: notes the author's line, checks what it is given, and adds it to the draft.
#include <cmath>

#include "screen/draft.hpp"

namespace neuralengine {
namespace detail {
namespace {

std::uint32_t constant_hex(const Color& color) {
  std::uint32_t hex = 0;
  for (const Signal* channel : {&color.r, &color.g, &color.b}) {
    if (!channel->is_constant())
      refuse("a colour of the screen is a signal.", "Give each colour a tile of its own.");
    hex = hex << 8U |
          static_cast<std::uint32_t>(std::lround(clamped(channel->range().min, 0.0, 255.0)));
  }
  return hex;
}

void check_shown(const Signal& value, const ScreenDraft& draft) {
  common_graph(draft.function.graph(), value.form()->graph);
  if (value.step() < 1 || value.range().size() > limits::screen_count) {
    complain(concat("the screen shows whole numbers within ", limits::screen_count, " of 0, not ",
                    describe(value), " in steps of ", step_text(value.step()), "."),
             "Use floor or clamp on it.");
  }
}

}  // namespace

Cartridge ScreenDraft::applied_to(const Cartridge& cartridge) const {
  const Site site(where);
  if (cells.empty()) refuse("this screen has no grid.", "Call screen.grid in its block.");
  Function whole = function;
  for (std::size_t i = 0; i < cells.size(); ++i) whole.output(concat("cell.", i), cells[i]);
  for (std::size_t i = 0; i < counters.size(); ++i)
    whole.output(concat("counter.", i), counters[i].second);
  for (std::size_t i = 0; i < messages.size(); ++i)
    whole.output(concat("message.", i), messages[i].second);
  TileScreen screen = {.network = whole.compile(),
                       .columns = columns,
                       .rows = static_cast<std::uint32_t>(cells.size() / columns),
                       .tiles = tiles,
                       .palette = palette,
                       .background = background,
                       .buttons = buttons};
  for (const auto& [label, value] : counters) screen.counters.push_back(label);
  for (const auto& [message, shows] : messages) screen.messages.push_back(message);
  return required(with_screen(cartridge, screen), "Mend the screen.");
}

void Game::run_screen(const ScreenBlock& block, const Where& where) {
  if (screen_) refuse("this game already has a screen.", "Declare all of it in one block.", where);
  screen_ = std::make_shared<ScreenDraft>();
  screen_->where = where;
  ScreenBuilder builder(screen_);
  run_over_state(screen_->function, "screen", where, [&] { block(builder); });
}

}  // namespace detail

void ScreenBuilder::grid(int columns, const std::vector<Signal>& cells,
                         const std::vector<Sprite>& tiles, const Palette& palette,
                         const Color& background, Where where) {
  const detail::Site site(where);
  if (!draft_->cells.empty())
    detail::refuse("this screen already has a grid.", "Put all the cells in one.");
  if (columns < 1 || cells.empty() || cells.size() % static_cast<std::size_t>(columns) != 0)
    detail::refuse(strings::concat(cells.size(), " cells do not make rows of ", columns, "."),
                   "Give a cell for each column of each row.");
  for (const Signal& cell : cells) detail::check_shown(cell, *draft_);
  for (const auto& [ink, color] : palette) {
    if (!draft_->palette.emplace(ink, detail::constant_hex(color)).second)
      detail::complain("the palette gives " + strings::quote({&ink, 1}) + " two colours.",
                       "Give each character one.");
  }
  draft_->columns = static_cast<std::uint32_t>(columns);
  draft_->cells = std::vector(cells);
  draft_->tiles = tiles;
  draft_->background = detail::constant_hex(background);
}

void ScreenBuilder::counter(const std::string& label, const Operand& value) {
  const detail::Site site(value.where);
  detail::check_shown(value, *draft_);
  draft_->counters.emplace_back(label, value);
}

void ScreenBuilder::message(const std::string& text, const Condition& condition) {
  const detail::Site site(condition.where);
  detail::check_shown(condition, *draft_);
  draft_->messages.emplace_back(ScreenMessage{text}, condition);
}

void ScreenBuilder::ending(const std::string& text, const Condition& condition) {
  message(text, condition);
  draft_->messages.back().first.is_ending = true;
}

void ScreenBuilder::buttons(const std::vector<std::string>& names) { draft_->buttons = names; }

void ReLUBuilder::screen(const ScreenBlock& block, Where where) { game_->run_screen(block, where); }

}  // namespace neuralengine
