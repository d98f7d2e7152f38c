#include "page.hpp"

#include "neuralengine/templates.hpp"
#include "world_file.hpp"

// Made by CMake from web/.
#include "camera_js.hpp"
#include "gestures_js.hpp"
#include "lucid_css.hpp"
#include "lucid_html.hpp"
#include "lucid_js.hpp"
#include "painter_js.hpp"
#include "shaders_js.hpp"
#include "unpack_js.hpp"
#include "workshops_js.hpp"

namespace neuralengine::lucid {

Result<Bytes> encode_page(std::span<const NamedWorld> worlds) {
  std::string shelf;
  for (const auto& [name, world] : worlds) {
    const Result<Bytes> file = encode_world(world);
    if (!file) return file.error();
    shelf +=
        strings::concat(R"(<script type="application/octet-stream" data-world=")",
                        strings::html_text(name), R"(">)", strings::base64(*file), "</script>\n");
    if (shelf.size() > limits::file_bytes)
      return make_error(ErrorCode::over_limit, "the page would be over the limit of ",
                        limits::file_bytes >> 20U, " MiB");
  }
  std::string script;
  for (const ByteView file : std::initializer_list<ByteView>{
           unpack_js, camera_js, shaders_js, painter_js, gestures_js, workshops_js, lucid_js})
    script += as_text(file);
  const std::string page = strings::fill_template(
      as_text(lucid_html),
      {{"title", worlds.size() == 1 ? strings::html_text(worlds[0].name) : "Lucid worlds"},
       {"connect", worlds.empty() ? "'self'" : "'none'"},
       {"style", std::string(as_text(lucid_css))},
       {"worlds", std::move(shelf)},
       {"script", script}});
  return Bytes(page.begin(), page.end());
}

}  // namespace neuralengine::lucid
