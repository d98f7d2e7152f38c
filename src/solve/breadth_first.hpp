// Tries all play in order of length, so what it finds is the shortest, and if it runs dry there is
// none.
#pragma once

#include <optional>
#include <vector>

#include "solve/search_worlds.hpp"

namespace neuralengine::detail {

class BreadthFirst {
 public:
  /// Room is set aside for all the positions that `bytes` hold, and touched only as it is used.
  BreadthFirst(SearchWorlds lanes, const Moves& moves, std::uint32_t within, std::uint64_t bytes);

  /// Tries every move from some more positions.
  Status advance();

  [[nodiscard]] bool is_over() const { return is_solved() || is_dry() || is_full_; }
  /// The goal is known to be met no sooner once all play with as many moves has been tried.
  [[nodiscard]] bool is_solved() const {
    return arrival_ && (arrival_->ticks == 1 || next_ == layer_end_);
  }
  [[nodiscard]] bool is_dry() const {
    return !arrival_ && !is_full_ && (next_ == size() || tried_ticks() >= within_);
  }
  [[nodiscard]] std::size_t size() const { return steps_.size(); }
  [[nodiscard]] std::uint64_t bytes() const { return size() * bytes_each(); }
  [[nodiscard]] std::uint64_t tried_ticks() const { return std::uint64_t{layer_} * moves_.ticks; }
  [[nodiscard]] const SearchWorlds& lanes() const { return lanes_; }
  /// Once it is solved.
  [[nodiscard]] Ticks play() const;

 private:
  struct Step {
    std::uint32_t parent;
    std::uint32_t move;
  };
  struct Arrival {
    Step step;
    std::uint32_t ticks;  // into its move
  };

  [[nodiscard]] std::size_t bytes_each() const {
    constexpr std::size_t most_slots_each = 4;
    return lanes_.words() * sizeof(Word) + sizeof(Step) + most_slots_each * sizeof(std::uint32_t);
  }
  [[nodiscard]] const Word* position(std::size_t index) const {
    return &positions_[index * lanes_.words()];
  }
  [[nodiscard]] std::uint64_t hash_of(const Word* position) const;
  std::uint32_t& slot_for(const Word* position);
  void index_from(std::size_t first);
  void add(const Word* position, Step step);

  SearchWorlds lanes_;
  const Moves& moves_;
  std::uint32_t within_;
  std::size_t capacity_;
  std::vector<Word> positions_;
  std::vector<Step> steps_;           // how each position was first reached
  std::vector<std::uint32_t> slots_;  // a hash table of positions from first_indexed_ on, from 1
  std::size_t first_indexed_ = 0;
  std::size_t next_ = 0;       // the first position whose moves have not been tried
  std::size_t layer_end_ = 1;  // the first that takes more moves than that one
  std::uint32_t layer_ = 0;    // the moves that it takes
  std::vector<Word> reached_;  // in each lane
  std::optional<Arrival> arrival_;
  bool is_full_ = false;
};

}  // namespace neuralengine::detail
