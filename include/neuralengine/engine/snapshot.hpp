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

/// Whose saves a restore by name takes.
enum class RestoreFrom : std::uint8_t {
  this_game,  ///< Any revision that has the same id.
  any_game    ///< Any id too, as after a game is renamed.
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

/// What comes before the states in a save.
struct SaveHeader {
  std::string_view id;
  std::uint32_t revision = 0;
  std::uint64_t tick = 0;

  static SaveHeader read(ByteReader& in) { return {in.text(), in.u32(), in.u64()}; }

  void write(ByteWriter& out) const {
    out.text(id);
    out.u32(revision);
    out.u64(tick);
  }
};

/// One state in a save.
struct SaveEntry {
  std::string_view name;
  Input allowed;  // Its name stays empty, so that making one never allocates.
  float value = 0;

  static SaveEntry of(const Input& declared, float value) {
    return {declared.name, {{}, declared.min, declared.max, declared.step}, value};
  }

  static SaveEntry read(ByteReader& in) {
    return {in.text(), {{}, in.f32(), in.f32(), in.f64()}, in.f32()};
  }

  void write(ByteWriter& out) const {
    out.text(name);
    out.f32(allowed.min);
    out.f32(allowed.max);
    out.f64(allowed.step);
    out.f32(value);
  }
};

/// The states of a save, whatever game it is from. Its texts point into the save.
struct SaveContents {
  SaveHeader header;
  std::vector<SaveEntry> states;

  static Result<SaveContents> read(ByteView save) {
    Result<ByteReader> in = unseal(save, save_format);
    if (!in) return in.error();
    SaveContents contents = {SaveHeader::read(*in), {}};
    const std::size_t count = in->count();
    if (count > limits::ports) in->reject("there are too many states");
    while (contents.states.size() < count && !in->failed())
      contents.states.push_back(SaveEntry::read(*in));
    if (in->failed()) return in->status().error();
    return contents;
  }
};

inline Error other_game(std::string_view id, const GameDeclaration& game) {
  return make_error(ErrorCode::mismatch, "it is from the game ", quote(id), ", not ",
                    quote(game.manifest().id));
}

inline void write_snapshot(ByteWriter& out, const GameDeclaration& game, const Snapshot& snapshot) {
  SaveHeader{game.manifest().id, game.manifest().revision, snapshot.tick}.write(out);
  const std::size_t states = game.states().size();
  out.varint(states);
  for (std::size_t i = 0; i < states; ++i)
    SaveEntry::of(game.states()[i], snapshot.state[i]).write(out);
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

inline Status read_same_states(ByteReader& in, const GameDeclaration& game, Snapshot& snapshot) {
  const std::span<const Input> states = game.states();
  const std::size_t count = in.count();
  for (std::size_t i = 0; i < smaller(count, states.size()); ++i) {
    const SaveEntry saved = SaveEntry::read(in);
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
    const SaveEntry saved = SaveEntry::read(in);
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

/// With a report, takes what fits by name; without, the save must match.
inline Status read_snapshot(ByteView save, const GameDeclaration& game, Snapshot& snapshot,
                            RestoreReport* report, RestoreFrom from = RestoreFrom::this_game) {
  Result<ByteReader> in = unseal(save, save_format);
  if (!in) return in.error();
  const Manifest& manifest = game.manifest();
  const auto [id, revision, tick] = SaveHeader::read(*in);
  if (in->failed()) return in->status();
  snapshot.start(game);
  snapshot.tick = tick;
  if (id != manifest.id) {
    if (report == nullptr || from == RestoreFrom::this_game) return other_game(id, game);
    report->skipped.push_back(other_game(id, game).message);
  }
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
