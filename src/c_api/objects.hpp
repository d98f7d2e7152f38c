// What lies behind each kind of handle.
#pragma once

#include <array>

#include "c_api/boundary.hpp"

namespace neuralengine::c_api {

template <>
struct Behind<ne_cartridge> : Registry::Object {
  static constexpr const char* kind_name = "ne_cartridge";
  explicit Behind(Cartridge loaded) : game(std::move(loaded)) {}

  const Cartridge game;
};

template <>
struct Behind<ne_engine> : Registry::Object {
  static constexpr const char* kind_name = "ne_engine";
  explicit Behind(const Cartridge& cartridge)
      : engine(cartridge), sound(cartridge), saved_state(cartridge) {}

  /// Takes the events, the sounds and the saved state of the latest tick.
  void note_tick() {
    sound.hear(engine);
    saved_state.after_tick(engine);
    engine.for_each_event([this](ReadoutHandle event) {
      if (events_queued - events_gone == events.size()) {
        ++events_gone;
        ++events_lost;
      }
      events[events_queued++ % events.size()] = {engine.tick(), event.index, engine.readout(event)};
    });
  }

  Engine engine;
  Synthesiser sound;
  SavedState saved_state;
  Bytes to_store;
  std::array<ne_event, NE_EVENT_QUEUE> events = {};  // a ring
  std::uint64_t events_queued = 0;
  std::uint64_t events_gone = 0;  // taken, forgotten or lost
  std::uint64_t events_lost = 0;
  Bytes recording;
};

template <>
struct Behind<ne_renderer> : Registry::Object {
  static constexpr const char* kind_name = "ne_renderer";
  Behind(const Cartridge& cartridge, const RendererOptions& options) : frames(cartridge, options) {}

  PictureSource frames;
};

template <>
struct Behind<ne_worlds> : Registry::Object {
  static constexpr const char* kind_name = "ne_worlds";
  explicit Behind(Worlds made) : worlds(std::move(made)) {}

  Worlds worlds;
};

using CartridgeObject = Behind<ne_cartridge>;
using EngineObject = Behind<ne_engine>;
using RendererObject = Behind<ne_renderer>;
using WorldsObject = Behind<ne_worlds>;

inline Result<std::size_t> length_of(const GameDeclaration& game, std::uint32_t list) {
  if (list > NE_READOUTS) return bad_call("there is no list ", list);
  return std::array{game.states().size(), game.controls().size(), game.readouts().size()}[list];
}

inline Status check_index(const char* kind, std::uint32_t index, std::size_t count) {
  return index < count ? Status()
                       : bad_call("there is no ", kind, " ", index, ": there are ", count);
}

inline Status check_index(const GameDeclaration& game, std::uint32_t list, std::uint32_t index) {
  const Result<std::size_t> length = length_of(game, list);
  return length ? check_index(std::array{"state", "control", "readout"}[list], index, *length)
                : length.error();
}

inline Status check_count(std::size_t count, std::size_t wanted) {
  return count == wanted ? Status() : bad_call("there are ", wanted, " values, not ", count);
}

}  // namespace neuralengine::c_api
