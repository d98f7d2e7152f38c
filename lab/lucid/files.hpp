// Opens and saves worlds. A file's first bytes say how it is read, and its name how it is written.
#pragma once

#include <filesystem>
#include <span>

#include "neuralengine/render/image.hpp"
#include "world.hpp"

namespace neuralengine::lucid {

/// Its name is the file's, less the extension.
Result<NamedWorld> open_world(const std::filesystem::path& file);

/// Fails as save_worlds would for that name: for before the work whose result would be lost.
Status check_world_output(const std::filesystem::path& file);

/// As .lucid, .ply or .html. Only a page holds several. It replaces only a file of the same kind.
Status save_worlds(std::span<const NamedWorld> worlds, const std::filesystem::path& file);

/// The same for one, which is named after the file.
Status save_world(const World& world, const std::filesystem::path& file);

/// As a PNG. It replaces only one that it wrote, since a world is often named after its photograph.
Status save_view(const ImageView& view, const std::filesystem::path& file);

}  // namespace neuralengine::lucid
