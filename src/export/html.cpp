// A cartridge as one web page, and a gallery of such pages. The page's own code is in web/.
#include "export/split_picture.hpp"
#include "neuralengine/control_layout.hpp"
#include "neuralengine/eval/float32.hpp"
#include "neuralengine/export.hpp"
#include "neuralengine/json.hpp"
#include "neuralengine/json_text.hpp"
#include "neuralengine/shader.hpp"
#include "neuralengine/source_text.hpp"

// Made by CMake from web/.
#include "controls_js.hpp"
#include "engine_js.hpp"
#include "gallery_html.hpp"
#include "inspector_js.hpp"
#include "main_js.hpp"
#include "network_js.hpp"
#include "page_css.hpp"
#include "page_html.hpp"
#include "replay_js.hpp"
#include "screen_js.hpp"
#include "tiles_js.hpp"
#include "webgl_js.hpp"
#include "worker_js.hpp"

namespace neuralengine {
namespace {

using detail::concat;
using detail::json_array;
using detail::json_string;

std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool special = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    escaped += special ? concat("&#", int{c}, ";") : std::string(1, c);
  }
  return escaped;
}

// In JSON a "<" can only be inside a string; without any, nothing can end the script element.
std::string within_script(std::string_view json) {
  std::string escaped;
  for (const char c : json) escaped += c == '<' ? "\\u003c" : std::string_view(&c, 1);
  return escaped;
}

std::string joined(std::initializer_list<ByteView> files) {
  std::string text;
  for (const ByteView file : files) text += as_text(file);
  return text;
}

const std::string& title_of(const Cartridge& cartridge) {
  const Manifest& manifest = cartridge.manifest();
  return manifest.title.empty() ? manifest.id : manifest.title;
}

std::string controls_json(const Cartridge& cartridge) {
  const std::vector<ControlUse> uses = control_layout(cartridge);
  const auto key_json = [](const ControlKey& key) {
    return concat(R"({"name": )", json_string(key.name), R"(, "value": )",
                  detail::json_number(key.value), "}");
  };
  return concat("[",
                detail::join(uses.size(), ",\n",
                             [&](std::size_t i) {
                               return concat(R"({"label": )",
                                             json_string(cartridge.manifest().controls[i].label),
                                             R"(, "hint": )", json_string(uses[i].hint),
                                             R"(, "toggles": )", uses[i].toggles ? "true" : "false",
                                             R"(, "pointerAxis": )",
                                             uses[i].pointer_axis.value_or(-1), R"(, "keys": )",
                                             json_array(uses[i].keys, key_json), "}");
                             }),
                "]");
}

std::string binding_json(Binding binding) {
  if (binding.source == Binding::Source::state) return concat(binding.state);
  if (binding.source == Binding::Source::coordinate) return "null";
  return binding.source == Binding::Source::debug ? R"("debug")" : R"("paused")";
}

/// Null for a picture that a shader cannot draw, which the CPU then does.
std::string shader_json(const Network& picture) {
  const Result<PictureShader> shader = PictureShader::make(picture);
  if (!shader) return "null";
  return concat(R"({"vertex": )", json_string(PictureShader::vertex_source), R"(, "fragment": )",
                json_string(shader->fragment_source()), R"(, "vectors": )", shader->vector_count(),
                R"(, "textureWidth": )", shader->uses_texture() ? PictureShader::texture_width : 0,
                "}");
}

Result<std::string> picture_json(const Cartridge& cartridge) {
  const Network* picture = cartridge.picture();
  if (picture == nullptr) return std::string("null");
  const Result<detail::SplitPicture> split = detail::split_picture(*picture);
  if (!split) return split.error();
  return concat(
      R"({"logicalSize": )", json_array(picture->spec().logical_size, detail::json_number),
      R"(, "bindings": )", json_array(cartridge.bindings(), binding_json), R"(, "perFrame": )",
      network_to_json(split->per_frame), R"(, "perPixel": )", network_to_json(split->per_pixel),
      R"(, "shader": )", shader_json(picture_as_played(cartridge)), "}");
}

}  // namespace

Result<std::string> to_html(const Cartridge& cartridge) {
  const Result<std::string> picture = picture_json(cartridge);
  if (!picture) return picture.error();
  const Manifest& manifest = cartridge.manifest();
  const std::string data =
      concat(R"({"id": )", json_string(manifest.id), R"(, "revision": )", manifest.revision,
             R"(, "stateCount": )", cartridge.states().size(), R"(, "controls": )",
             controls_json(cartridge), R"(, "rules": )", network_to_json(cartridge.rules()),
             R"(, "picture": )", *picture, "}");
  return detail::fill_template(as_text(page_html),
                               {{"title", html_text(title_of(cartridge))},
                                {"style", joined({page_css})},
                                {"cartridge", within_script(data)},
                                {"drawing", joined({network_js, tiles_js, worker_js})},
                                {"script", joined({replay_js, engine_js, webgl_js, screen_js,
                                                   controls_js, inspector_js, main_js})}});
}

std::string gallery_html(std::span<const GalleryEntry> entries) {
  std::string cards;
  for (const auto& [cartridge, page, thumbnail] : entries) {
    const Network* picture = cartridge.picture();
    cards += concat(
        R"(<a href=")", html_text(page), R"(">)",
        thumbnail.empty() ? "" : concat(R"(<img alt="" src=")", html_text(thumbnail), R"(">)"),
        "<h2>", html_text(title_of(cartridge)), "</h2><p>", cartridge.rules().neurons().size(),
        " rule neurons, ", picture != nullptr ? picture->neurons().size() : 0,
        " picture neurons</p></a>\n");
  }
  return detail::fill_template(as_text(::gallery_html), {{"cards", cards}});
}

}  // namespace neuralengine
