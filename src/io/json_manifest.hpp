// Reads a cartridge.json, and the networks that it names.
#pragma once

#include "neuralengine/json.hpp"

namespace neuralengine::detail::json {

/// Throws an Error with the place and the cause.
Cartridge cartridge_of(std::string_view text, const std::filesystem::path& directory,
                       const FileObserver& on_read);

}  // namespace neuralengine::detail::json
