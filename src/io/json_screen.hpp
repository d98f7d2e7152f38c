// A tile screen, as cartridge.json holds it.
#pragma once

#include "io/json_document.hpp"
#include "io/json_output.hpp"
#include "neuralengine/tile_screen.hpp"

namespace neuralengine::detail::json {

inline constexpr const char* screen_key = "tileScreen";

/// Its network is in the file screen_json_name.
Document stored_form_of(const TileScreen& screen);
Shape screen_shape();
/// Throws an Error. `load` opens the file that a value names.
TileScreen screen_in(const Json& json, const std::function<Network(const Json&)>& load);

}  // namespace neuralengine::detail::json
