// Proofs about a game, by Z3, from its weights: of one tick from every state, or of all play from a
// start. See docs/questions.md.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "neuralengine/kernels.hpp"
#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

/// What to prove, and for how long to try.
struct ProofOptions {
  /// Such as "next.best >= best". If empty: that every next state is as declared.
  std::string property = {};
  double seconds = 60;  ///< Z3 can overrun it, deep in arithmetic on long fractions.
  /// The property need hold only in play from the start, and not in every state that is declared.
  bool reachable = false;
  /// It need hold only in so many ticks of such play.
  std::optional<std::uint32_t> within = {};
  /// For those two: every state, in the cartridge's order. If empty, the initial state.
  std::vector<float> start = {};
  /// For those two: other properties of all such play. They are proved as well, and may be what
  /// makes the property follow from one tick to the next.
  std::vector<std::string> lemmas = {};
  std::uint32_t depth = 4;  ///< The most ticks that an induction looks back.
  bool z3_alone = false;    ///< Z3 is given nothing that check_network or a search has shown.
  WorldsOptions worlds = {.kernel = best_kernel()};  ///< For a search of the play.
};

/// The outcome of prove(), whether or not the property holds.
struct Proof {
  /// How far the property was settled.
  enum class Verdict : std::uint8_t {
    proved,            ///< It holds in every tick, as the engine computes it.
    proved_unrounded,  ///< In exact arithmetic; the engine may round, as for a trained network.
    refuted,           ///< There is a counterexample.
    unknown,           ///< Neither was shown, as when time ran out.
  };

  Verdict verdict = Verdict::unknown;  ///< How it came out.
  std::string reason = {};             ///< What goes wrong, how it was shown, or why it is unknown.
  /// The last tick of the replay: the state, then the controls.
  std::vector<float> inputs = {};
  /// What the rules make of it: the next state, then the readouts.
  std::vector<float> outputs = {};
  /// A counterexample, which the engine has played. If the verdict is `unknown`, it may be one to a
  /// lemma, or play from a state that has not been reached, in which the induction fails.
  std::optional<Replay> replay = {};
};

/// As Python writes them, in the order of Proof::Verdict.
inline constexpr std::array<std::string_view, 4> proof_verdict_names = {
    "proved", "proved in exact arithmetic", "refuted", "unknown"};

/// It fails only for options that cannot be read, or that do not fit the game.
Result<Proof> prove(const Cartridge& cartridge, const ProofOptions& options = {});

}  // namespace neuralengine
