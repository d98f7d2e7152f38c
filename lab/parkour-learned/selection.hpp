// The one-step loss says little of how a model plays, so rollouts on practice maps choose.
#pragma once

#include "model.hpp"

namespace learned_parkour {

class Selection {
 public:
  /// Each model plays so many episodes on each shape, and its worst shape counts most.
  explicit Selection(int episodes) : episodes_(episodes) {}

  void consider(const Layers& layers);
  [[nodiscard]] const Layers& best() const { return best_; }

 private:
  int episodes_;
  Layers best_;
  double fewest_faults_ = 0;
};

}  // namespace learned_parkour
