// What a game says of itself, beside its networks: its name, and what each control is for.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "neuralengine/model/bytes.hpp"
#include "neuralengine/model/sound.hpp"

namespace neuralengine {

/// What a control is for. Hosts go by this, and never by its name. Files store these numbers.
enum class ControlRole : std::uint8_t {
  /// Making the game settles it: `reset` for a control named "reset" and `pilot` for one named
  /// "autopilot", unless another has that role, and otherwise `action`.
  unstated = 0,
  action = 1,   ///< A player's move.
  reset = 2,    ///< Starts a new game. A game has at most one.
  pilot = 3,    ///< Lets the game play for a player, who has at most one. A press switches it.
  setting = 4,  ///< Changes the game, as a choice of level does. Random play leaves it alone.
};

/// The roles as JSON and `info` write them, in the order of ControlRole.
inline constexpr std::array<std::string_view, 5> control_role_names = {"unstated", "action",
                                                                       "reset", "pilot", "setting"};

/// How a host presents a control.
struct ControlInfo {
  std::string name;                          ///< Of one of the game's controls.
  std::string label;                         ///< For people; the name, if it is empty.
  std::vector<std::string> keys;             ///< Such as "Space", "Up" and "W".
  ControlRole role = ControlRole::unstated;  ///< What it is for.
  int player = 1;                            ///< Whose it is, from 1 to limits::players.
};

/// A part of a .cart that this library does not read. It is kept, and written out again.
struct CartridgeChunk {
  std::string
      tag;      ///< Yours to choose, such as "my-studio/music", but not one of the format's own.
  Bytes bytes;  ///< Anything.
};

/// For each named part of a network, the share of float32's 2^24 steps that its largest sum takes.
using Float32Use = std::map<std::string, float, std::less<>>;

/// All of a game that is not a network.
struct Manifest {
  std::string id;              ///< With the revision, ties saves and replays to the game.
  std::string title;           ///< For people.
  std::uint32_t revision = 1;  ///< Raised when old saves should no longer load as they are.
  /// The builder's word that float32 is exact. Nothing relies on it: ask check_cartridge.
  bool proved = false;
  std::vector<ControlInfo> controls;        ///< Any that are left out get the defaults.
  std::vector<std::string> events = {};     ///< The names of the readouts that are events.
  std::vector<CartridgeChunk> chunks = {};  ///< Other programs' data.
  std::vector<SoundInfo> sounds = {};       ///< The voices that its readouts play.
  std::vector<std::string> saved = {};  ///< The states that hosts keep from one run to the next.
  bool pixel_art = false;               ///< Hosts enlarge the picture only by whole numbers.
  Float32Use rules_use = {};            ///< As the builder found it.
  Float32Use picture_use = {};          ///< The same, for the picture.
};

namespace detail {

/// The chunks of a .cart that this library reads.
enum class ChunkKind : std::uint8_t {
  game,
  rules_fingerprint,
  controls,
  events,
  rules,
  rules_certificate,
  picture,
  picture_certificate,
  sounds,
  saved,
  pixel_art,
  float32_use
};

/// In the order of ChunkKind, which is their order in a file.
inline constexpr std::array<std::string_view, 12> chunk_tags = {
    "game",    "rules fingerprint",   "controls", "events",      "rules",     "rules certificate",
    "picture", "picture certificate", "sounds",   "saved state", "pixel art", "float32 use"};

}  // namespace detail
}  // namespace neuralengine
