// What a scene program's arguments can mean. Each function rejects a token that does not.
#pragma once

#include <cstdint>
#include <string>

#include "neuralengine/authoring/scene_language.hpp"
#include "scenes/parser.hpp"

namespace neuralengine::detail {

const std::string& name_of(const Token& token);
double number_of(const Token& token);
double factor_of(const Token& token);
/// A multiple of a quarter.
double length_of(const Token& token);
/// A length above 0.
double size_of(const Token& token);
std::uint32_t color_of(const Token& token);
SceneSide side_of(const Token& token);
/// From degrees, as 0 to 3.
int quarter_turns_of(const Token& token);

/// The entry of a table that the token names.
template <class Table>
const auto& find_in(const Table& table, std::string_view kind, const Token& token) {
  for (const auto& entry : table) {
    if (entry.name == token.text) return entry;
  }
  throw unknown_name(kind, token.text, table).in_text(token.at.line, token.at.column);
}

}  // namespace neuralengine::detail
