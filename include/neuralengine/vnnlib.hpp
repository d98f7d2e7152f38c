// A property of one tick as a problem for other verifiers, which know real numbers and nothing of
// lattices. See docs/questions.md.
#pragma once

#include <string>
#include <string_view>

#include "neuralengine/proof.hpp"

namespace neuralengine {

/// It is satisfiable just where prove() has a counterexample in exact arithmetic.
struct VerifierProblem {
  /// A plain function. It takes each value on a lattice as binary digits, and gives a margin that
  /// is at least 0 just where the property is false.
  Network model;
  std::string vnnlib;  ///< That each digit is 0 or 1, and that the margin is at least 0.
};

/// It refuses, with the reason, a property or a game for which no such problem would mean the same.
Result<VerifierProblem> to_verifier_problem(const Cartridge& cartridge, std::string_view property);

/// Plays a verifier's answer to that problem in the engine: the text that Marabou prints, or a
/// VNN-COMP result. The verdict is `refuted` if the property is false there, and otherwise
/// `unknown`.
Result<Proof> replay_witness(const Cartridge& cartridge, std::string_view property,
                             std::string_view witness);

}  // namespace neuralengine
