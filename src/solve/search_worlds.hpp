// The worlds in which a search tries its moves. They run only the part of the rules that bears on
// the question, and a position is that part's state, packed into words.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "questions/evaluation.hpp"
#include "solve/question.hpp"

namespace neuralengine::detail {

using Word = std::uint32_t;

class SearchWorlds {
 public:
  static constexpr std::size_t count = 1'024;

  /// Where a state lies in a position: as its count of steps above `least`, or else as a float.
  struct Field {
    std::size_t word;
    unsigned shift;
    unsigned bits;
    float least;
    float step;  // 0 for a float
    bool is_ignored;

    [[nodiscard]] Word in(const Word* position) const {
      return static_cast<Word>((position[word] >> shift) & ((std::uint64_t{1} << bits) - 1));
    }
  };

  static Result<SearchWorlds> make(const Cartridge& game, const Question& question,
                                   const Moves& moves, const WorldsOptions& options);

  /// In a position. The first key_words() tell positions apart.
  [[nodiscard]] std::size_t words() const { return words_; }
  [[nodiscard]] std::size_t key_words() const { return key_words_; }
  /// One for each of declared()'s states.
  [[nodiscard]] std::span<const Field> fields() const { return fields_; }
  [[nodiscard]] const GameDeclaration& declared() const { return worlds_.cartridge(); }
  [[nodiscard]] std::span<const Word> start() const { return start_; }
  /// Whether the question reads `tick`, so that the same state at another time is another position.
  [[nodiscard]] bool counts_ticks() const { return counts_ticks_; }
  [[nodiscard]] bool was_exact() const { return was_exact_; }

  /// Puts a position, so many ticks from the start, in `copies` lanes from `first` on.
  void load(std::size_t first, std::size_t copies, const Word* position, std::uint32_t ticks);
  /// The positions of `copies` lanes from `first` on, end to end.
  void store(std::size_t first, std::size_t copies, Word* positions);
  void hold(std::size_t lane, std::size_t move, bool is_first_tick);
  /// Steps every lane, and then fills these in.
  Status tick();

  std::vector<std::uint8_t> meets_goal;
  std::vector<std::uint8_t> keeps_on;

 private:
  SearchWorlds(Worlds worlds, const Question& question, const Moves& moves)
      : worlds_(std::move(worlds)), question_(&question), moves_(&moves) {}

  void lay_out(const std::vector<bool>& ignored);

  Worlds worlds_;
  const Question* question_;
  const Moves* moves_;
  std::vector<std::size_t> controls_;              // the game's number for each of the worlds' own
  std::map<std::size_t, ReadoutHandle> readouts_;  // by place
  std::vector<Field> fields_;
  std::size_t words_ = 0;
  std::size_t key_words_ = 0;
  std::vector<Word> start_;
  std::vector<Word> packed_;  // for store()
  std::vector<float> ticks_ = std::vector<float>(count);
  bool counts_ticks_ = false;
  bool was_exact_ = true;
};

/// Mixes a word into a hash.
inline std::uint64_t hash_with(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9E37'79B9'7F4A'7C15U;
  return hash ^ (hash >> 32U);
}

}  // namespace neuralengine::detail
