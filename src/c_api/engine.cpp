// One running game.
#include "c_api/objects.hpp"

using namespace neuralengine;
using namespace neuralengine::c_api;

namespace {

/// Calls `change(Engine&)`, if the index is in that list.
template <class Change>
ne_status change_one(ne_engine* engine, uint32_t list, uint32_t index, const Change& change) {
  return call(engine, {}, [&](EngineObject& self) {
    const Status status = check_index(self.engine.declaration(), list, index);
    return status ? change(self.engine) : status;
  });
}

/// `run` is given what to call after each tick. A tick of a replay may fail after it has
/// run, and its events still count.
template <class Run>
Status noting_ticks(EngineObject& self, const Run& run) {
  uint64_t noted = self.engine.tick();
  const auto note = [&] {
    if (std::exchange(noted, self.engine.tick()) != self.engine.tick()) self.note_tick();
  };
  self.saved_state.before_ticks(self.engine);
  Status status = run(note);
  note();
  return status;
}

Status forgetting_events(EngineObject& self, Status jumped) {
  if (jumped) self.events_gone = self.events_queued;
  return jumped;
}

}  // namespace

ne_status ne_engine_create(const ne_cartridge* cartridge, ne_engine** engine) {
  return call(cartridge, {cleared(engine)},
              [&](const CartridgeObject& self) { return publish(engine, self.game); });
}

ne_status ne_engine_free(ne_engine* engine) { return free_handle(engine); }

ne_status ne_engine_describe(const ne_engine* engine, ne_engine_info* info) {
  return call(engine, {info}, [&](const EngineObject& self) {
    const EngineInfo now = self.engine.info();
    *info = {.tick = now.tick,
             .state_hash = self.engine.state_hash(),
             .dropped_ticks = now.dropped_ticks,
             .lost_events = self.events_lost,
             .speed = now.speed,
             .paused = now.paused,
             .debug = self.engine.debug(),
             .recording = now.recording,
             .replaying = now.replaying};
    return Status();
  });
}

ne_status ne_engine_hold(ne_engine* engine, uint32_t control, float value) {
  return change_one(engine, NE_CONTROLS, control,
                    [&](Engine& game) { return game.hold(ControlHandle{control}, value); });
}

ne_status ne_engine_release(ne_engine* engine, uint32_t control) {
  return change_one(engine, NE_CONTROLS, control,
                    [&](Engine& game) { return game.release(ControlHandle{control}); });
}

ne_status ne_engine_pulse(ne_engine* engine, uint32_t control, float value) {
  return change_one(engine, NE_CONTROLS, control,
                    [&](Engine& game) { return game.pulse(ControlHandle{control}, value); });
}

ne_status ne_engine_set_state(ne_engine* engine, uint32_t state, float value) {
  return change_one(engine, NE_STATES, state,
                    [&](Engine& game) { return game.set_state(StateHandle{state}, value); });
}

ne_status ne_engine_step(ne_engine* engine, uint64_t ticks) {
  return call(engine, {}, [&](EngineObject& self) {
    return noting_ticks(self, [&](const auto& note) -> Status {
      for (const bool was_replaying = self.engine.replaying();
           ticks > 0 && self.engine.replaying() == was_replaying; --ticks) {
        if (Status status = self.engine.step(); !status) return status;
        note();
      }
      return {};
    });
  });
}

ne_status ne_engine_step_with(ne_engine* engine, const float* controls, size_t count) {
  return call(engine, {array(controls, count)}, [&](EngineObject& self) {
    if (Status status = check_count(count, self.engine.declaration().controls().size()); !status)
      return status;
    return noting_ticks(
        self, [&](const auto& /*note*/) { return self.engine.step(std::span(controls, count)); });
  });
}

ne_status ne_engine_advance(ne_engine* engine, double seconds) {
  return call(engine, {}, [&](EngineObject& self) -> Status {
    if (!detail::is_finite(seconds) || seconds < 0)
      return make_error(ErrorCode::bad_value, "the time that has passed cannot be ", seconds);
    return noting_ticks(self, [&](const auto& note) { return self.engine.advance(seconds, note); });
  });
}

ne_status ne_engine_set_paused(ne_engine* engine, int32_t paused) {
  return call(engine, {}, [&](EngineObject& self) {
    self.engine.set_paused(paused != 0);
    return Status();
  });
}

ne_status ne_engine_set_speed(ne_engine* engine, double speed) {
  return call(engine, {}, [&](EngineObject& self) { return self.engine.set_speed(speed); });
}

ne_status ne_engine_set_debug(ne_engine* engine, int32_t debug) {
  return call(engine, {}, [&](EngineObject& self) {
    self.engine.set_debug(debug != 0);
    return Status();
  });
}

ne_status ne_engine_read(const ne_engine* engine, uint32_t list, float* values, size_t count) {
  return call(engine, {array(values, count)}, [&](const EngineObject& self) -> Status {
    const Engine& game = self.engine;
    const Result<std::size_t> length = length_of(game.declaration(), list);
    if (Status status = length ? check_count(count, *length) : length.error(); !status)
      return status;
    for (uint32_t i = 0; i < count; ++i)
      values[i] = list == NE_STATES     ? game.state()[i]
                  : list == NE_CONTROLS ? game.held({i})
                                        : game.readouts()[i];
    return {};
  });
}

ne_status ne_engine_take_events(ne_engine* engine, ne_event* events, size_t capacity,
                                size_t* count) {
  return call(engine, {array(events, capacity), count}, [&](EngineObject& self) {
    for (*count = 0; *count < capacity && self.events_gone < self.events_queued; ++*count)
      events[*count] = self.events[self.events_gone++ % self.events.size()];
    return Status();
  });
}

ne_status ne_engine_activations(const ne_engine* engine, double* values, size_t count) {
  return call(engine, {array(values, count)}, [&](const EngineObject& self) {
    Status status = check_count(count, self.engine.cartridge().rules().value_count());
    if (status)
      std::ranges::copy(self.engine.activations(),
                        std::ranges::copy(self.engine.tick_inputs(), values).out);
    return status;
  });
}

ne_status ne_engine_save(const ne_engine* engine, void* bytes, size_t size) {
  return call(engine, {bytes}, [&](const EngineObject& self) {
    return self.engine.save({static_cast<uint8_t*>(bytes), size});
  });
}

ne_status ne_engine_restore(ne_engine* engine, const void* bytes, size_t size) {
  return call(engine, {array(bytes, size)}, [&](EngineObject& self) {
    return forgetting_events(self, self.engine.restore(bytes_at(bytes, size)));
  });
}

ne_status ne_engine_start_recording(ne_engine* engine, uint64_t most_ticks) {
  return call(engine, {}, [&](EngineObject& self) -> Status {
    if (self.engine.info().recording) return bad_call("a recording is under way; stop it first");
    return self.engine.start_recording(most_ticks);
  });
}

ne_status ne_engine_stop_recording(ne_engine* engine, const void** bytes, size_t* size) {
  return call(engine, {static_cast<const void*>(bytes), size}, [&](EngineObject& self) -> Status {
    const Result<Replay> replay = self.engine.stop_recording();
    if (!replay) return replay.error();
    self.recording = encode_replay(*replay);
    *bytes = self.recording.data();
    *size = self.recording.size();
    return {};
  });
}

ne_status ne_engine_play(ne_engine* engine, const void* bytes, size_t size, uint64_t* ticks) {
  return call(engine, {array(bytes, size)}, [&](EngineObject& self) {
    const Result<Replay> replay = load_replay(bytes_at(bytes, size));
    Status status = replay ? self.engine.play(*replay) : replay.error();
    if (status && ticks != nullptr) *ticks = replay->ticks();
    return forgetting_events(self, std::move(status));
  });
}

ne_status ne_engine_fill_sound(ne_engine* engine, int16_t* samples, size_t frames) {
  return call(engine, {array(samples, frames)}, [&](EngineObject& self) -> Status {
    if (frames > SIZE_MAX / 4) return bad_call("no buffer holds ", frames, " frames");
    self.sound.fill({samples, 2 * frames});
    return {};
  });
}

ne_status ne_engine_set_sample_rate(ne_engine* engine, int32_t rate) {
  return call(engine, {}, [&](EngineObject& self) { return self.sound.set_rate(rate); });
}

ne_status ne_engine_load_saved_state(ne_engine* engine, const void* stored, size_t size) {
  return call(engine, {array(stored, size)}, [&](EngineObject& self) -> Status {
    const auto given = self.saved_state.read(bytes_at(stored, size));
    return given ? self.engine.start_new_game(*given) : given.error();
  });
}

ne_status ne_engine_saved_state_changed(const ne_engine* engine, int32_t* changed) {
  return call(engine, {changed}, [&](const EngineObject& self) {
    *changed = self.saved_state.has_changes() ? 1 : 0;
    return Status();
  });
}

ne_status ne_engine_update_saved_state(ne_engine* engine, const void* stored, size_t stored_size,
                                       const void** bytes, size_t* size) {
  return call(engine, {array(stored, stored_size), static_cast<const void*>(bytes), size},
              [&](EngineObject& self) -> Status {
                Result<Bytes> updated = self.saved_state.update(bytes_at(stored, stored_size));
                if (!updated) return updated.error();
                self.saved_state.forget_changes();
                self.to_store = *std::move(updated);
                *bytes = self.to_store.data();
                *size = self.to_store.size();
                return {};
              });
}
