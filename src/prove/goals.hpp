// Most claims follow from the last few neurons alone, such as a clamp. So each goal is tried with a
// shallow slice of the network first, and the slices deepen in turns until the time is up. A slice
// has only what its goal reads, so parts of a game that are independent are proved apart.
#pragma once

#include <deque>
#include <functional>
#include <string>

#include "neuralengine/prove.hpp"
#include "unrolling.hpp"

namespace neuralengine::detail {

/// That something cannot happen.
struct Goal {
  std::string name;
  z3::expr violation;
  std::vector<TickValue> roots;
  std::size_t depth = 4;
  double seconds = 0.5;
  int gaps = 0;
  bool ignores_rounding = false;  // only once it is known not to follow otherwise
};

struct Settlement {
  bool is_refuted = false;
  std::string doubt = {};  // empty if every goal holds, or one is refuted
  bool rounds = false;     // They hold only in exact arithmetic.

  [[nodiscard]] bool holds() const { return !is_refuted && doubt.empty(); }
};

/// Says whether Z3's choice is a counterexample. With less than the whole slice it seldom is.
using Judge = std::function<bool(const z3::model& choice, bool is_whole)>;

Settlement settle(Unrolling& unrolling, std::deque<Goal> goals, double seconds, const Judge& judge);

/// The verdict for goals that hold.
inline Proof proof_by(const std::string& method, bool rounds) {
  if (!rounds) return {Proof::Verdict::proved, method};
  return {Proof::Verdict::proved_unrounded,
          "it holds in exact arithmetic, but nothing shows that the engine does not round"};
}

inline Proof with_play(Proof::Verdict verdict, std::string reason, Recording recording) {
  return {verdict, std::move(reason), std::move(recording.inputs), std::move(recording.outputs),
          std::move(recording.replay)};
}

}  // namespace neuralengine::detail
