// The answer to whether a property holds, from prove() or from another verifier.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine {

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

}  // namespace neuralengine
