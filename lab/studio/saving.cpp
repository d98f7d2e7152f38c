#include "saving.hpp"

#include "neuralengine/export.hpp"

namespace neuralengine::studio {
namespace {

constexpr FileKind scene_file = {"a scene program", [](std::string_view head) {
                                   constexpr std::size_t all_that_is_shown = std::size_t{1} << 20U;
                                   if (head.size() >= all_that_is_shown)
                                     head = head.substr(0, head.rfind(")\n") + 1);
                                   return bool{Scene().apply(head)};
                                 }};

Result<FileKind> kind_of_output(const std::filesystem::path& file) {
  if (has_extension(file, ".scene")) return scene_file;
  if (has_extension(file, ".cart")) return cartridge_file;
  if (has_extension(file, ".html")) return page_file;
  return Error{"the name must end in .scene, .cart or .html", ErrorCode::bad_call}.in_file(
      file.string());
}

}  // namespace

bool names_compiled_world(const std::filesystem::path& file) {
  return kind_of_output(file) && !has_extension(file, ".scene");
}

Status check_scene_output(const std::filesystem::path& file) {
  const Result<FileKind> kind = kind_of_output(file);
  return kind ? check_writable(file, *kind) : kind.error();
}

Status save_scene(const std::string& program, SceneView view, const std::filesystem::path& file) {
  const Result<FileKind> kind = kind_of_output(file);
  if (!kind) return kind.error();
  if (!names_compiled_world(file)) return write_file(file, as_bytes(program), *kind);
  Scene scene;
  if (Status status = scene.apply(program); !status) return status;
  const std::string stem = file.stem().string();
  const Result<Cartridge> world = scene.compile(strings::is_utf8(stem) ? stem : "scene", view);
  if (!world) return world.error();
  if (has_extension(file, ".cart")) return save_cartridge(*world, file);
  const Result<std::string> page = to_html(*world);
  return page ? write_file(file, as_bytes(*page), *kind) : page.error();
}

Status keep_scene(std::string_view program, const std::string& stem, std::string_view what) {
  std::string file;
  std::error_code absent;
  for (int number = 1; file.empty() || std::filesystem::exists(file, absent); ++number)
    file = strings::concat(stem, "-", number, ".scene");
  Status status = write_file(file, as_bytes(program), scene_file);
  if (status) std::fputs(strings::concat(what, " is in ", file, "\n").c_str(), stderr);
  return status;
}

}  // namespace neuralengine::studio
