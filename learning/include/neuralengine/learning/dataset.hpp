// Samples to learn from. All are finite and of one shape.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "neuralengine/learning/rng.hpp"
#include "neuralengine/learning/tensor.hpp"

namespace neuralengine::learning {

struct Split;

/// Inputs with their targets, grouped in episodes. A sample that does not fit is a Refusal.
class Dataset {
 public:
  Dataset() = default;
  /// A sample for each row. Without `episodes`, each is an episode of its own.
  Dataset(Matrix inputs, Matrix targets, std::vector<std::uint64_t> episodes = {});

  /// Samples that are alike because they come from one run, map or picture share an episode.
  void add(std::span<const float> input, std::span<const float> target, std::uint64_t episode);
  /// As an episode of its own.
  void add(std::span<const float> input, std::span<const float> target);

  /// How many samples there are.
  [[nodiscard]] int size() const { return inputs_.rows(); }
  /// What a model is given: a row for each sample.
  [[nodiscard]] const Matrix& inputs() const { return inputs_; }
  /// What it should answer: a row for each sample.
  [[nodiscard]] const Matrix& targets() const { return targets_; }
  /// The episode of each sample.
  [[nodiscard]] std::span<const std::uint64_t> episodes() const { return episodes_; }

  /// Copies the samples at these indices, in this order. Refuses one that is out of range.
  [[nodiscard]] Dataset pick(std::span<const int> samples) const;
  /// Drawn at random, with replacement.
  [[nodiscard]] Dataset batch(int count, Rng& rng) const;
  /// Holds out this share of the episodes, whole. Each side gets at least one.
  [[nodiscard]] Split split(double held_out_share, std::uint64_t seed = 1) const;

 private:
  Matrix inputs_;
  Matrix targets_;
  std::vector<std::uint64_t> episodes_;
};

/// Two parts of a dataset that have no episode in common.
struct Split {
  Dataset training;  ///< To learn from.
  Dataset held_out;  ///< To measure on.
};

/// Brings each column to a mean of 0 and a deviation of 1, and back.
struct Scaling {
  /// Changes nothing.
  explicit Scaling(int columns) : mean(Matrix(1, columns)), deviation(Matrix(1, columns, 1)) {}
  /// A column that never changes gets a deviation of 1.
  static Scaling of(const Matrix& samples);

  /// (raw - mean) / deviation. Refuses the wrong number of columns.
  [[nodiscard]] Tensor apply(const Tensor& raw) const;
  /// scaled * deviation + mean: the inverse of apply().
  [[nodiscard]] Tensor undo(const Tensor& scaled) const;
  /// 1 / deviation
  [[nodiscard]] Tensor gain() const;

  Tensor mean;       ///< One row, with each column's average.
  Tensor deviation;  ///< One row, with each column's standard deviation.
};

}  // namespace neuralengine::learning
