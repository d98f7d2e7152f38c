// A colour as JSON and CSS write it.
#pragma once

#include <cstdint>
#include <string>

namespace neuralengine::detail {

/// Such as "#2f55c8", from 0xRRGGBB.
inline std::string hex_color(std::uint32_t color) {
  std::string text = "#";
  for (const unsigned shift : {20U, 16U, 12U, 8U, 4U, 0U})
    text += "0123456789abcdef"[(color >> shift) & 15U];
  return text;
}

}  // namespace neuralengine::detail
