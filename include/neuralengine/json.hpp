// Networks and cartridges as JSON. See docs/formats.md.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

/// Rules, a picture or a function, as its "format" says. It fails for text that is not such JSON,
/// and for all that Network::make refuses.
Result<Network> network_from_json(std::string_view text);
/// The text that network_from_json reads, with the network's certificate if it has one.
std::string network_to_json(const Network& network);

/// What JSON, ONNX and Python call a neuron: its scope and its number, as in "flight/bird#40".
std::string neuron_id(const Network& network, std::size_t neuron);

/// For write_file.
const FileKind& json_file(NetworkKind kind);

/// From a JSON file.
Result<Network> load_network(const std::filesystem::path& path);

/// To a JSON file. It replaces only a network of the same kind.
[[nodiscard]] Status save_network(const Network& network, const std::filesystem::path& path);

inline constexpr const char* manifest_json_name = "cartridge.json";  ///< Names the others.
inline constexpr const char* rules_json_name = "rules.json";         ///< The rules, beside it.
inline constexpr const char* picture_json_name = "picture.json";     ///< The picture, beside it.
inline constexpr const char* task_json_name = "task.json";      ///< The task's network, beside it.
inline constexpr const char* screen_json_name = "screen.json";  ///< The tile screen's, beside it.

/// Writes cartridge.json, rules.json, and any picture.json, task.json and screen.json, making the
/// directory if need be. Nothing of an earlier cartridge stays.
[[nodiscard]] Status save_cartridge_json(const Cartridge& cartridge,
                                         const std::filesystem::path& directory);

/// Says whether the state or readout of a name is wanted. An empty one wants them all.
using NameFilter = std::function<bool(const std::string& name)>;

/// The tick, the state and the readouts, as `run` prints them, with no line end.
std::string state_to_json(const Playable& game, const NameFilter& is_shown = {});

/// What `info --json` prints, with no line end.
std::string info_to_json(const Cartridge& cartridge);

/// JSON with no white space, given a space after each comma and colon, as the command prints it.
std::string spaced_json(std::string_view compact);

/// Is given the path of a file.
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
