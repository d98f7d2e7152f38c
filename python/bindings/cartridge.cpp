// Cartridges: opening, describing and exporting them.
#include "common.hpp"
#include "io/json_task.hpp"
#include "neuralengine/authoring/scene_program.hpp"
#include "neuralengine/eval/float32.hpp"
#include "neuralengine/export.hpp"
#include "neuralengine/png.hpp"

namespace neuralengine::python {
namespace {

using Path = std::filesystem::path;

Cartridge open_target(const Path& path) {
  if (path.extension() != ".scene") return value_of(open_cartridge(path));
  Scene scene;
  raise_if(decode_file(path, [&](ByteView text) { return scene.apply(as_text(text)); }));
  return value_of(scene.compile(path.stem().string()).in_file(path.string()));
}

void save_as(const Cartridge& game, const Path& path, const std::string& format) {
  if (format == "cart") return raise_if(save_cartridge(game, path));
  if (format == "json") return raise_if(save_cartridge_json(game, path));
  const bool is_page = format == "html";
  const std::string text = value_of(is_page ? to_html(game) : to_cuda(game));
  raise_if(write_file(path, as_bytes(text), is_page ? page_file : cuda_file));
}

template <class Item>
std::vector<Item> copy_of(std::span<const Item> items) {
  return {items.begin(), items.end()};
}

}  // namespace

void bind_cartridge(nb::module_& module) {
  nb::class_<Cartridge>(module, "Cartridge")
      .def_static("open", open_target, "path"_a, Unlocked())
      .def_static(
          "from_bytes",
          [](const nb::bytes& bytes) { return value_of(load_cartridge(view_of(bytes))); }, "data"_a)
      .def("to_bytes", [](const Cartridge& game) { return bytes_of(encode_cartridge(game)); })
      .def("save", save_as, "path"_a, "format"_a, Unlocked())
      .def(
          "to_html", [](const Cartridge& game) { return value_of(to_html(game)); }, Unlocked())
      .def(
          "to_cuda", [](const Cartridge& game) { return value_of(to_cuda(game)); }, Unlocked())
      .def("info", info_to_json, Unlocked())
      .def(
          "task_info",
          [](const Cartridge& game) {
            return detail::json::one_line(detail::json::summary_of(value_of(task_of(game))));
          },
          Unlocked())
      .def("resetting_controls",
           [](const Cartridge& game) {
             if (!game.find_role(ControlRole::reset))
               throw Error{"the game has no reset control", ErrorCode::unsupported};
             return game.controls_holding(ControlRole::reset);
           })
      .def_prop_ro("has_task", has_task)
      .def_prop_ro("id", [](const Cartridge& game) { return game.manifest().id; })
      .def_prop_ro("title", [](const Cartridge& game) { return game.manifest().title; })
      .def_prop_ro(
          "states", [](const Cartridge& game) { return copy_of(game.states()); },
          nb::rv_policy::move)
      .def_prop_ro(
          "controls", [](const Cartridge& game) { return copy_of(game.controls()); },
          nb::rv_policy::move)
      .def_prop_ro("readouts",
                   [](const Cartridge& game) {
                     return copy_of(game.rules().output_names().subspan(game.states().size()));
                   })
      .def_prop_ro("events", [](const Cartridge& game) { return game.manifest().events; })
      .def_prop_ro("rules", [](const Cartridge& game) { return game.rules(); })
      .def_prop_ro(
          "picture",
          [](const Cartridge& game) {
            return game.picture() != nullptr ? std::optional(picture_as_played(game))
                                             : std::nullopt;
          },
          nb::rv_policy::move);

  module.def(
      "encode_png",
      [](const nb::ndarray<nb::numpy, std::uint8_t, nb::shape<-1, -1, 3>, nb::c_contig>& frame) {
        return bytes_of(value_of(encode_png({.pixels = frame.data(),
                                             .width = static_cast<int>(frame.shape(1)),
                                             .height = static_cast<int>(frame.shape(0)),
                                             .format = PixelFormat::rgb})));
      },
      "frame"_a);
}

}  // namespace neuralengine::python
