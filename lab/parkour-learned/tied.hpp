// A matrix to train, in which values of one size keep one size, and zeros stay zero. So neurons
// that start by cancelling each other go on doing so exactly, and the player does not creep.
#pragma once

#include <cmath>
#include <map>
#include <neuralengine/learning/operations.hpp>
#include <vector>

namespace learned_parkour {

class Tied {
 public:
  using Tensor = neuralengine::learning::Tensor;

  /// So many of the first columns are left as they start.
  explicit Tied(const Tensor& start, int fixed_columns = 0) : start_(start) {
    neuralengine::learning::Matrix free = start.value();
    for (int row = 0; row < free.rows(); ++row)
      std::fill_n(free.row(row).begin(), fixed_columns, 0);
    free_ = free;
    std::map<float, int> sizes;
    for (const float value : start.value().values())
      groups_.push_back(sizes.try_emplace(std::abs(value), sizes.size()).first->second);
    growths_ = neuralengine::learning::Matrix(static_cast<int>(sizes.size()), 1);
  }

  [[nodiscard]] Tensor value() const {
    return start_ + free_ * reshape(pick_rows(growths_, groups_), start_.columns());
  }
  /// The share by which each size has grown.
  [[nodiscard]] const Tensor& parameter() const { return growths_; }

 private:
  Tensor start_;
  Tensor free_;
  std::vector<int> groups_;
  Tensor growths_;
};

}  // namespace learned_parkour
