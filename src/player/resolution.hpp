// Chooses how coarsely to draw: quick to step down when frames run over budget, slow to step up.
#pragma once

namespace neuralengine::player {

class Resolution {
 public:
  /// The window's pixels to each drawn one, along a side.
  [[nodiscard]] int divisor() const { return divisor_; }

  void note_frame(double seconds) {
    // Tiles are split along edges, so the time grows with the side rather than the area.
    const double finer_seconds = divisor_ > 1 ? seconds * divisor_ / (divisor_ - 1) : seconds;
    slow_frames_ = seconds > budget_seconds ? slow_frames_ + 1 : 0;
    quick_frames_ = finer_seconds < 0.7 * budget_seconds ? quick_frames_ + 1 : 0;
    if (slow_frames_ >= 3 && divisor_ < coarsest) {
      ++divisor_;
      slow_frames_ = 0;
    } else if (quick_frames_ >= 60 && divisor_ > 1) {
      --divisor_;
      quick_frames_ = 0;
    }
  }

 private:
  static constexpr double budget_seconds = 0.012;
  static constexpr int coarsest = 8;

  int divisor_ = 1;
  int slow_frames_ = 0;
  int quick_frames_ = 0;
};

}  // namespace neuralengine::player
