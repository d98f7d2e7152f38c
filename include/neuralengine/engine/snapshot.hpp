// All that a running game remembers, and its form as a save. See docs/formats.md.
// A save is tied to the game's id, revision and state declarations, never to its weights.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "neuralengine/model/bytes.hpp"
#include "neuralengine/model/declaration.hpp"

namespace neuralengine {

/// What a restore by name could not carry over.
struct RestoreReport {
  std::vector<std::string> skipped;  ///< One sentence each.
};

namespace detail {

struct ControlState {
  float held = 0;
  float pulse = 0;
  bool pulsed = false;
};

struct Snapshot {
  std::uint64_t tick = 0;
  std::vector<float> state;  // and then any memory
  std::vector<ControlState> controls;

  explicit Snapshot(const GameDeclaration& game)
      : state(game.stored().size()), controls(game.controls().size()) {
    start(game);
  }

  void start(const GameDeclaration& game) {
    tick = 0;
    for (std::size_t i = 0; i < state.size(); ++i) state[i] = game.stored()[i].initial;
    for (std::size_t i = 0; i < controls.size(); ++i) {
      controls[i] = {.held = game.controls()[i].initial};
    }
  }
};

inline std::uint64_t hash_state(std::span<const float> state) {
  Hasher hasher;
  for (const float value : state) {
    const std::uint32_t bits = canonical_bits(value);
    for (unsigned shift = 0; shift < 32; shift += 8) {
      hasher.add(static_cast<std::uint8_t>(bits >> shift));
    }
  }
  return hasher.value();
}

inline void write_snapshot(ByteWriter& out, const GameDeclaration& game, const Snapshot& snapshot) {
  out.text(game.manifest().id);
  out.u32(game.manifest().revision);
  out.u64(snapshot.tick);
  const std::size_t states = game.states().size();
  out.varint(states);
  for (std::size_t i = 0; i < states; ++i) {
    const Input& declared = game.states()[i];
    out.text(declared.name);
    out.f32(declared.min);
    out.f32(declared.max);
    out.f64(declared.step);
    out.f32(snapshot.state[i]);
  }
  const auto write_loose = [&out](const Input& declared, const ControlState& value) {
    out.text(declared.name);
    out.f32(value.held);
    out.u8(value.pulsed ? 1 : 0);
    out.f32(value.pulsed ? value.pulse : 0);
  };
  out.varint(snapshot.controls.size() + snapshot.state.size() - states);
  for (std::size_t i = 0; i < snapshot.controls.size(); ++i)
    write_loose(game.controls()[i], snapshot.controls[i]);
  for (std::size_t i = states; i < snapshot.state.size(); ++i)
    write_loose(game.stored()[i], {.held = snapshot.state[i]});
}

inline std::size_t save_size_of(const GameDeclaration& game) {
  return sealed_size([&game](ByteWriter& out) { write_snapshot(out, game, Snapshot(game)); });
}

struct SavedState {
  std::string_view name;
  Input allowed;  // Its name stays empty, so that reading one never allocates.
  float value = 0;

  explicit SavedState(ByteReader& in) : name(in.text()) {
    allowed.min = in.f32();
    allowed.max = in.f32();
    allowed.step = in.f64();
    value = in.f32();
  }
};

inline Status read_same_states(ByteReader& in, const GameDeclaration& game, Snapshot& snapshot) {
  const std::span<const Input> states = game.states();
  const std::size_t count = in.count();
  for (std::size_t i = 0; i < smaller(count, states.size()); ++i) {
    const SavedState saved(in);
    if (in.failed()) break;
    const Input& now = states[i];
    if (saved.name != now.name || saved.allowed.min != now.min || saved.allowed.max != now.max ||
        saved.allowed.step != now.step) {
      return make_error(ErrorCode::mismatch, "the game's state has changed: the save has ",
                        quote(saved.name), " (", saved.allowed.allowed_text(),
                        ") where the game has ", quote(now.name), " (", now.allowed_text(), ")");
    }
    if (Status status = now.check(saved.value); !status) return status;
    snapshot.state[i] = saved.value;
  }
  if (!in.failed() && count != states.size()) {
    return make_error(ErrorCode::mismatch, "the game's state has changed: the save has ", count,
                      " values, and the game ", states.size());
  }
  return in.status();
}

inline void read_states_by_name(ByteReader& in, const GameDeclaration& game, Snapshot& snapshot,
                                RestoreReport& report) {
  std::vector<bool> seen(game.states().size());
  for (std::size_t left = in.count(); left > 0 && !in.failed(); --left) {
    const SavedState saved(in);
    if (!game.has_state(saved.name)) {
      report.skipped.push_back(concat(quote(saved.name), " is no longer in the game"));
      continue;
    }
    const std::uint32_t index = game.find_state(saved.name)->index;
    seen[index] = true;
    if (const Status fits = game.states()[index].check(saved.value); fits) {
      snapshot.state[index] = saved.value;
    } else {
      report.skipped.push_back(fits.message());
    }
  }
  for (std::size_t i = 0; i < seen.size(); ++i) {
    if (seen[i]) continue;
    report.skipped.push_back(concat(quote(game.states()[i].name), " is not in the save"));
  }
}

// Controls and memory go by name, and one that no longer fits is let go: changing them keeps every
// save.
inline void read_loose_values(ByteReader& in, const GameDeclaration& game, Snapshot& snapshot) {
  for (std::size_t left = in.count(); left > 0 && !in.failed(); --left) {
    const std::string_view name = in.text();
    const float held = in.f32();
    const bool pulsed = in.u8() != 0;
    const float pulse = in.f32();
    if (const auto place = game.find_memory(name);
        place && game.stored()[place->index].allows(held))
      snapshot.state[place->index] = held;
    if (!game.has_control(name)) continue;
    const std::uint32_t index = game.find_control(name)->index;
    const Input& declared = game.controls()[index];
    ControlState& control = snapshot.controls[index];
    if (declared.allows(held)) control.held = held;
    control.pulsed = pulsed && declared.allows(pulse);
    control.pulse = pulse;
  }
}

/// With a report, takes what fits by name from any revision; without, the save must match.
inline Status read_snapshot(ByteView save, const GameDeclaration& game, Snapshot& snapshot,
                            RestoreReport* report) {
  Result<ByteReader> in = unseal(save, save_format);
  if (!in) return in.error();
  const Manifest& manifest = game.manifest();
  const std::string_view id = in->text();
  const std::uint32_t revision = in->u32();
  snapshot.start(game);
  snapshot.tick = in->u64();
  if (in->failed()) return in->status();
  if (id != manifest.id)
    return make_error(ErrorCode::mismatch, "it is from the game ", quote(id), ", not ",
                      quote(manifest.id));
  if (report != nullptr) {
    read_states_by_name(*in, game, snapshot, *report);
  } else if (revision != manifest.revision) {
    return make_error(ErrorCode::mismatch, "it is from revision ", revision, " of ", quote(id),
                      ", not revision ", manifest.revision);
  } else if (Status status = read_same_states(*in, game, snapshot); !status) {
    return status;
  }
  read_loose_values(*in, game, snapshot);
  return in->finish();
}

}  // namespace detail
}  // namespace neuralengine
