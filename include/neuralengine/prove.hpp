// Proofs about a game, by Z3, from its weights: of one tick from every state, or of all play from a
// start. See docs/questions.md.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "neuralengine/kernels.hpp"
#include "neuralengine/proof.hpp"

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

/// It fails only for options that cannot be read, or that do not fit the game.
Result<Proof> prove(const Cartridge& cartridge, const ProofOptions& options = {});

}  // namespace neuralengine
