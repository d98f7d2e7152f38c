// Networks and cartridges as JSON. See docs/formats.md.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

Result<Network> network_from_json(std::string_view text);
std::string network_to_json(const Network& network);

/// For write_file.
const FileKind& json_file(NetworkKind kind);

/// From a JSON file.
Result<Network> load_network(const std::filesystem::path& path);

/// Writes cartridge.json, rules.json and picture.json, making the directory if need be. Nothing of
/// an earlier cartridge stays.
[[nodiscard]] Status save_cartridge_json(const Cartridge& cartridge,
                                         const std::filesystem::path& directory);

using FileObserver = std::function<void(const std::filesystem::path&)>;

/// Opens a .cart, a cartridge.json (or its directory), or one network as JSON. `on_read` is told of
/// each file that is read.
Result<Cartridge> open_cartridge(
    const std::filesystem::path& path,
    const FileObserver& on_read = [](const std::filesystem::path&) {});

/// A cartridge around one network. Rules get no picture. A picture's inputs become state that
/// never changes. A plain function's inputs become controls, and its outputs readouts.
Result<Cartridge> cartridge_around(const Network& network, std::string id);

}  // namespace neuralengine
