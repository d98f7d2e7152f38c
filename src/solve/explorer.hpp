// For games with too many positions to try them all: it keeps those that are unlike any before, and
// plays on from them at random, each move held for a while.
//
// A position is new at level 0 if one state has a value that it has not had. At a later level n, it
// is new if no other has been seen with the same top n binary digits in every state. Each level
// gets an equal share of the play, so the few positions that are new in a coarse way, such as with
// a higher score or on another platform, are tried most.
#pragma once

#include <array>
#include <deque>
#include <optional>
#include <queue>
#include <unordered_map>
#include <vector>

#include "neuralengine/model/split_mix.hpp"
#include "solve/search_worlds.hpp"

namespace neuralengine::detail {

class Explorer {
 public:
  Explorer(SearchWorlds lanes, const Moves& moves, std::uint32_t within, std::uint64_t bytes);

  /// One tick in every lane.
  Status advance();

  [[nodiscard]] bool is_solved() const { return arrival_.has_value(); }
  [[nodiscard]] std::size_t size() const { return saved_.size(); }
  [[nodiscard]] std::uint64_t bytes() const;
  /// Once it is solved.
  [[nodiscard]] Ticks play() const;

 private:
  static constexpr unsigned levels = 8;

  /// A move that is made again and again for so many ticks, after the stretch `parent`.
  struct Stretch {
    std::uint32_t parent;
    std::uint32_t move;
    std::uint32_t ticks;
  };

  struct Saved {
    std::uint32_t stretch;  // that ends there
    std::uint32_t ticks;    // from the start
  };

  struct Walker {
    Saved from;
    std::uint32_t ticks = 0;          // from the start
    std::vector<Stretch> since = {};  // The last is under way.
    std::uint32_t stretch_length = 0;
    int stretches_left = 0;
  };

  /// The times that a position has been played on from, negated, and its index.
  using Queue = std::priority_queue<std::pair<std::int32_t, std::uint32_t>>;

  [[nodiscard]] Word top_digits(std::size_t state, unsigned digits) const;
  bool claim(std::uint64_t cell, std::uint32_t ticks);
  std::optional<unsigned> novelty_of(std::uint32_t ticks);
  std::uint32_t keep_stretches(Walker& walker);
  void look_at(std::size_t lane);
  void restart(std::size_t lane);
  void choose_move(std::size_t lane);

  SearchWorlds lanes_;
  const Moves& moves_;
  std::uint32_t within_;
  std::uint64_t most_bytes_;
  SplitMix64 random_;
  std::vector<Walker> walkers_;
  std::deque<Stretch> stretches_ = {{}};
  std::deque<Saved> saved_;
  std::deque<Word> positions_;  // of those saved
  std::vector<Word> in_hand_;
  std::unordered_map<std::uint64_t, std::uint32_t> soonest_;  // the fewest ticks to each cell
  std::array<Queue, levels> queues_;
  std::array<std::size_t, levels> untried_ = {};
  std::optional<std::uint32_t> arrival_;
};

}  // namespace neuralengine::detail
