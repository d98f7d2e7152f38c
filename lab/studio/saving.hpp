// Writes a scene as a program, a cartridge or a page. The file's extension says which.
#pragma once

#include <filesystem>

#include "neuralengine/authoring/scene_program.hpp"

namespace neuralengine::studio {

/// Whether save_scene would write a cartridge or a page under that name.
bool names_compiled_world(const std::filesystem::path& file);

/// Fails as save_scene would for that name: for before the work whose result would be lost.
Status check_scene_output(const std::filesystem::path& file);

/// It replaces only a file of the same kind.
Status save_scene(const std::string& program, SceneView view, const std::filesystem::path& file);

/// Writes a program that would otherwise be lost to the first free one of `stem`-1.scene,
/// `stem`-2.scene and so on, and says on standard error where `what` is.
Status keep_scene(std::string_view program, const std::string& stem, std::string_view what);

}  // namespace neuralengine::studio
