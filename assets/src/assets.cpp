// Opens a file, tells its format from its contents, and turns a reader's error into the author's.
#include "readers.hpp"

namespace neuralengine {
namespace {

/// The first character that means something, which tells JSON and XML from the rest.
char first_mark(ByteView bytes) {
  const std::size_t first = as_text(bytes).find_first_not_of("\xEF\xBB\xBF \t\r\n");
  return first == std::string_view::npos ? ' ' : as_text(bytes)[first];
}

template <class Read>
auto read_asset(const std::filesystem::path& path, const Read& read) {
  const Result<Bytes> bytes = read_file(path);
  if (!bytes) throw Error(bytes.error());
  detail::note_asset(path);
  try {
    return read(ByteView(*bytes));
  } catch (const Error& error) {
    throw error.in_file(path.string());
  } catch (const AuthorError& error) {
    throw Error{error.what()}.in_file(path.string());
  }
}

template <class Read>
auto load_asset(const std::filesystem::path& path, const Where& where, const Read& read) {
  try {
    return read_asset(path, read);
  } catch (const Error& error) {
    const std::string source = std::filesystem::path(where.file_name()).filename().string();
    const std::string hint =
        error.code == ErrorCode::file
            ? "\n  With ASSETS, a relative path starts at the directory of the CMakeLists.txt."
            : "";
    throw AuthorError(strings::concat(source, ":", where.line(), ": ", error.message, hint), where);
  }
}

}  // namespace

SpriteSheet load_sprite_sheet(const std::filesystem::path& path, const SheetOptions& options,
                              const Where& where) {
  const auto read_png = [&](ByteView bytes) {
    return assets::read_png(bytes, options.clear_color);
  };
  // Aseprite may name the image by where it lay on the artist's machine.
  const auto read_image = [&](const std::string& name) {
    std::error_code absent;
    const std::filesystem::path named = path.parent_path() / name;
    const bool is_there = std::filesystem::path(name).is_relative() && exists(named, absent);
    return read_asset(
        is_there ? named : path.parent_path() / name.substr(name.find_last_of("/\\") + 1),
        read_png);
  };
  return load_asset(path, where, [&](ByteView bytes) {
    if (has_extension(path, ".ase") || has_extension(path, ".aseprite"))
      throw Error{
          "Aseprite's own format cannot be read; use File > Export Sprite Sheet, with JSON Data"};
    return first_mark(bytes) == '{' || has_extension(path, ".json")
               ? assets::read_aseprite(as_text(bytes), read_image)
               : assets::cut_up(read_png(bytes), options);
  });
}

TileMap load_tile_map(const std::filesystem::path& path, int tile_size, const Where& where) {
  return load_asset(path, where, [&](ByteView bytes) {
    if (first_mark(bytes) == '<')
      throw Error{"it is XML; in Tiled, save or export the map as JSON (.tmj)"};
    if (first_mark(bytes) != '{' && !has_extension(path, ".tmj") && !has_extension(path, ".json"))
      return assets::read_csv(as_text(bytes), tile_size);
    TileMap map = assets::read_tiled(as_text(bytes));
    if (tile_size != 0 && (tile_size != map.tile_width() || tile_size != map.tile_height()))
      throw make_error("its tiles are ", map.tile_width(), " x ", map.tile_height(), ", not ",
                       tile_size);
    return map;
  });
}

}  // namespace neuralengine
