// Proofs about one tick, by Z3, from the weights alone. They cover every state and control that the
// cartridge declares, whether or not play can reach it. See docs/research.md.
#pragma once

#include <string>
#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

/// What to prove, and for how long to try.
struct ProofOptions {
  /// Such as "next.best >= best". If empty: that every next state is as declared.
  std::string property = {};
  double seconds = 60;  ///< Z3 can overrun it, deep in arithmetic on long fractions.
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

  Verdict verdict = Verdict::unknown;  ///< Only `refuted` comes with a counterexample.
  std::string reason = {};             ///< What goes wrong, or why it is unknown.
  /// A counterexample, which the engine has replayed: the state, then the controls.
  std::vector<float> inputs = {};
  /// What the rules make of it: the next state, then the readouts.
  std::vector<float> outputs = {};
};

/// It fails only for a property that cannot be read.
Result<Proof> prove(const Cartridge& cartridge, const ProofOptions& options = {});

}  // namespace neuralengine
