// What a scene program's arguments can mean. Each function rejects a token that does not.
#pragma once

#include <cstdint>
#include <string>

#include "scenes/parser.hpp"

namespace neuralengine::detail {

struct Side {
  std::size_t axis;
  bool greater;
};

const std::string& name_of(const Token& token);
double factor_of(const Token& token);
/// A multiple of a quarter.
double length_of(const Token& token);
/// A length above 0.
double size_of(const Token& token);
std::uint32_t color_of(const Token& token);
Side side_of(const Token& token);

}  // namespace neuralengine::detail
