// The state that a game keeps from one run to the next, such as a best score. The host stores the
// bytes, which are a save that holds only those states. See docs/embedding.md.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "neuralengine/engine/playable.hpp"

namespace neuralengine {

/// Follows what live play does to a game's saved state. A replay, a restore or an edit changes
/// nothing that is stored.
class SavedState {
 public:
  /// With no changes yet.
  explicit SavedState(const GameDeclaration& game) : game_(game) {
    for (const std::string& name : game.manifest().saved)
      values_.push_back({*game.find_state(name)});
  }

  /// The values that stored bytes hold, for Playable::start_new_game. They go by name, from any
  /// revision, and one that no longer fits becomes the nearest that does. No bytes give none.
  Result<std::vector<GivenState>> read(ByteView stored) const {
    const Result<detail::SaveContents> contents = contents_of(stored);
    if (!contents) return contents.error();
    const auto places = places_in(*contents);
    std::vector<GivenState> given;
    for (const Value& value : values_) {
      const Input& declared = game_.states()[value.state.index];
      const auto place = places.find(declared.name);
      if (place != places.end())
        given.push_back({value.state, declared.nearest(contents->states[place->second].value)});
    }
    return given;
  }

  /// Call it before each run of ticks, and after_tick() after each tick. Neither allocates.
  void before_ticks(const Playable& game) {
    for (Value& value : values_) value.seen = game.state(value.state);
    is_live_ = !game.replaying();
  }
  /// Notes what the tick has changed.
  void after_tick(const Playable& game) {
    for (Value& value : values_) {
      const Change change = {value.seen, game.state(value.state)};
      if (!is_live_ || change.from == change.to) continue;
      value.change =
          value.change ? Change{value.change->from, change.over(value.change->to)} : change;
    }
    before_ticks(game);
  }

  /// Whether play has changed anything since the latest forget_changes().
  [[nodiscard]] bool has_changes() const {
    return std::ranges::any_of(values_,
                               [](const Value& value) { return value.change.has_value(); });
  }

  /// The bytes to store in place of those stored now, which may be none. Values that play has not
  /// changed stay as they are, even those that this revision lacks.
  Result<Bytes> update(ByteView stored) const {
    Result<detail::SaveContents> contents = contents_of(stored);
    if (!contents) return contents.error();
    const auto places = places_in(*contents);
    std::vector<detail::SaveEntry>& entries = contents->states;
    for (const Value& value : values_) {
      if (!value.change) continue;
      const auto entry = detail::SaveEntry::of(game_.states()[value.state.index], value.change->to);
      const auto place = places.find(entry.name);
      if (place == places.end()) {
        entries.push_back(entry);
      } else if (value.change->over(entries[place->second].value) == entry.value) {
        entries[place->second] = entry;
      }
    }
    return detail::seal(detail::save_format, [&](binary::ByteWriter& out) {
      detail::SaveHeader{game_.manifest().id, game_.manifest().revision, 0}.write(out);
      out.varint(entries.size());
      for (const detail::SaveEntry& entry : entries) entry.write(out);
      out.varint(0);  // controls
    });
  }

  /// For when the bytes from update() are safely stored.
  void forget_changes() {
    for (Value& value : values_) value.change.reset();
  }

 private:
  struct Change {
    float from;
    float to;

    /// What to keep where `other` is held. If that has gone further the same way, as in another
    /// window or before a rewind, it stays: so a best score never falls.
    [[nodiscard]] float over(float other) const {
      return (from < to && to < other) || (from > to && to > other) ? other : to;
    }
  };

  struct Value {
    StateHandle state;
    float seen = 0;
    std::optional<Change> change = {};
  };

  Result<detail::SaveContents> contents_of(ByteView stored) const {
    if (stored.empty()) return detail::SaveContents();
    Result<detail::SaveContents> contents = detail::SaveContents::read(stored);
    if (!contents) return contents;
    if (contents->header.id != game_.manifest().id)
      return detail::other_game(contents->header.id, game_);
    std::erase_if(contents->states,
                  [](const auto& entry) { return !detail::is_finite(entry.value); });
    return contents;
  }

  static std::unordered_map<std::string_view, std::uint32_t> places_in(
      const detail::SaveContents& contents) {
    std::unordered_map<std::string_view, std::uint32_t> places;
    for (std::uint32_t i = 0; i < contents.states.size(); ++i) places[contents.states[i].name] = i;
    return places;
  }

  GameDeclaration game_;
  std::vector<Value> values_;
  bool is_live_ = false;
};

}  // namespace neuralengine
