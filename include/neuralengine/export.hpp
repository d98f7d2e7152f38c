// A game as files that need nothing of this library. See docs/shipping.md.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

///@{
/// For write_file: each knows our own export, so what somebody wrote by hand is never replaced.
inline constexpr FileKind c_header_file = {
    "a header that Neural Engine wrote", [](std::string_view head) {
      return strings::contains(head, "/* A game as ReLU networks, written by Neural Engine.");
    }};
inline constexpr FileKind shader_file = {
    "a shader that Neural Engine wrote", [](std::string_view head) {
      return strings::contains(head, "// A picture network, written by Neural Engine.");
    }};
inline constexpr FileKind cuda_file = {
    "CUDA source that Neural Engine wrote", [](std::string_view head) {
      return strings::contains(head, "// A game as CUDA kernels, written by Neural Engine.");
    }};
inline constexpr FileKind page_file = {
    "a page that Neural Engine wrote", [](std::string_view head) {
      return strings::contains(head, R"(" id="cartridge">)") ||
             strings::contains(head, R"(<meta name="generator" content="Neural Engine">)");
    }};
inline constexpr FileKind gallery_file = {"the index of a gallery", [](std::string_view head) {
                                            return strings::contains(
                                                head, "<title>Neural Engine games</title>");
                                          }};
///@}

/// One C99 header, whose names all start with `name`, made an identifier.
Result<std::string> to_c_header(const Cartridge& cartridge, std::string_view name);

/// The picture as a fragment shader. PictureShader gives the values that it needs.
Result<std::string> to_glsl(const Cartridge& cartridge);

/// CUDA source that includes nothing, with kernels for ticks and for batches of frames. It refuses
/// a network of over 200,000 weights. See docs/accelerators.md.
Result<std::string> to_cuda(const Cartridge& cartridge);

/// One web page that plays the game, from disk and offline.
Result<std::string> to_html(const Cartridge& cartridge);

/// One web page with no script, whose style sheet evaluates the rules for each click. It refuses,
/// with the reason, a game that declares no screen, does not rest between presses, is too large,
/// or is not exact in float32. See docs/css.md.
Result<std::string> to_css(const Cartridge& cartridge);

/// A game in the list that gallery_html makes.
struct GalleryEntry {
  Cartridge cartridge;        ///< The game that the entry describes.
  std::string page;           ///< A relative URL.
  std::string thumbnail;      ///< A relative URL, or empty.
  std::string css_page = {};  ///< The same, of its page with no script.
};

/// A page of links to the games' pages.
std::string gallery_html(std::span<const GalleryEntry> entries);

}  // namespace neuralengine
