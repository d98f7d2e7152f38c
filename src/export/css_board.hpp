// What a page with no script shows: the screen and the buttons. css_moves.hpp names the properties
// that they read. A cartridge's text goes only into the HTML, and never into the style sheet.
#pragma once

#include "export/css_moves.hpp"

namespace neuralengine::detail {

struct CssMarkup {
  std::string html;
  std::string css;
};

/// The counters, the grid and the messages, for the innermost stage.
Result<CssMarkup> css_screen(const CssGame& game);

/// The pad, and the opening tag of each stage, after the checkboxes that start it.
CssMarkup css_chain(const CssGame& game);

}  // namespace neuralengine::detail
