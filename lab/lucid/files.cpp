#include "files.hpp"

#include "neuralengine/export.hpp"
#include "neuralengine/png.hpp"
#include "neuralengine/program.hpp"
#include "page.hpp"
#include "ply.hpp"
#include "world_file.hpp"

namespace neuralengine::lucid {
namespace {

// A PNG's text chunk, with its length and checksum. It follows the header, whose size is fixed.
constexpr std::string_view view_mark = {"\0\0\0\x0EtEXtSoftware\0lucid\x1C\x00\xD0\xB6", 26};
constexpr std::ptrdiff_t view_mark_at = 33;
constexpr FileKind view_file = {"a picture that lucid drew", [](std::string_view head) {
                                  return head.find(view_mark) == view_mark_at;
                                }};

struct OutputFormat {
  std::string_view extension;
  FileKind kind;
  Result<Bytes> (*encode)(const World&);  // null for the page
};

Result<OutputFormat> output_format(const std::filesystem::path& file) {
  for (const OutputFormat& format : {OutputFormat{".lucid", lucid_file, encode_world},
                                     {".ply", ply_file, encode_ply},
                                     {".html", page_file, nullptr}}) {
    if (has_extension(file, format.extension)) return format;
  }
  return Error{"the name must end in .lucid, .ply or .html", ErrorCode::bad_call}.in_file(
      file.string());
}

Result<Bytes> encode_as(const OutputFormat& format, std::span<const NamedWorld> worlds) {
  if (format.encode == nullptr) return encode_page(worlds);
  if (worlds.size() != 1) return Error{"only a page holds several worlds", ErrorCode::bad_call};
  return format.encode(worlds[0].world);
}

std::string name_for(const std::filesystem::path& file) {
  const std::string stem = file.stem().string();
  return strings::is_utf8(stem) ? stem : "world";
}

}  // namespace

Result<NamedWorld> open_world(const std::filesystem::path& file) {
  Result<World> world = decode_file(file, [](ByteView bytes) {
    return lucid_file.recognises(as_text(bytes)) ? decode_world(bytes) : decode_ply(bytes);
  });
  if (!world) return world.error();
  return NamedWorld{name_for(file), *std::move(world)};
}

Status check_world_output(const std::filesystem::path& file) {
  const Result<OutputFormat> format = output_format(file);
  if (!format) return format.error();
  return uninterrupted([&] { return check_writable(file, format->kind); });
}

Status save_worlds(std::span<const NamedWorld> worlds, const std::filesystem::path& file) {
  const Result<OutputFormat> format = output_format(file);
  if (!format) return format.error();
  const Result<Bytes> bytes = encode_as(*format, worlds).in_file(file.string());
  if (!bytes) return bytes.error();
  return uninterrupted([&] { return write_file(file, *bytes, format->kind); });
}

Status save_world(const World& world, const std::filesystem::path& file) {
  const NamedWorld named = {name_for(file), world};
  return save_worlds({&named, 1}, file);
}

Status save_view(const ImageView& view, const std::filesystem::path& file) {
  Result<Bytes> png = encode_png(view).in_file(file.string());
  if (!png) return png.error();
  png->insert(png->begin() + view_mark_at, view_mark.begin(), view_mark.end());
  return uninterrupted([&] { return write_file(file, *png, view_file); });
}

}  // namespace neuralengine::lucid
