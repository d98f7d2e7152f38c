#include "neuralengine/learning/dataset.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "data_witness.hpp"
#include "neuralengine/learning/operations.hpp"

namespace neuralengine::learning {

Dataset::Dataset(Matrix inputs, Matrix targets, std::vector<std::uint64_t> episodes)
    : inputs_(std::move(inputs)), targets_(std::move(targets)), episodes_(std::move(episodes)) {
  if (episodes_.empty()) {
    episodes_.resize(size());
    std::iota(episodes_.begin(), episodes_.end(), 0);
  }
  if (targets_.rows() != size())
    throw Refusal("there are ", size(), " inputs, and ", targets_.rows(), " targets");
  if (std::ssize(episodes_) != size())
    throw Refusal("there are ", size(), " samples, and ", episodes_.size(), " episode numbers");
  inputs_.require_finite("the inputs");
  targets_.require_finite("the targets");
}

void Dataset::add(std::span<const float> input, std::span<const float> target,
                  std::uint64_t episode) {
  const auto check = [this](std::span<const float> row, const Matrix& others, const char* what) {
    if (others.columns() > 0 && std::ssize(row) != others.columns())
      throw Refusal("sample ", size(), " has ", row.size(), what, ", not ", others.columns());
    if (row.empty()) throw Refusal("sample ", size(), " has no", what);
    if (!std::ranges::all_of(row, [](float value) { return std::isfinite(value); }))
      throw Refusal("sample ", size(), " has a NaN or an infinity among its", what);
  };
  check(input, inputs_, " inputs");
  check(target, targets_, " targets");
  inputs_.add_row(input);
  targets_.add_row(target);
  episodes_.push_back(episode);
}

void Dataset::add(std::span<const float> input, std::span<const float> target) {
  add(input, target, ~static_cast<std::uint64_t>(size()));  // far from the numbers that people give
}

Dataset Dataset::pick(std::span<const int> samples) const {
  DataWitness::show(*this);
  Dataset picked;
  picked.inputs_ = inputs_.pick_rows(samples);
  picked.targets_ = targets_.pick_rows(samples);
  for (const int sample : samples) picked.episodes_.push_back(episodes_[sample]);
  return picked;
}

Dataset Dataset::batch(int count, Rng& rng) const {
  if (size() == 0 || count < 1)
    throw Refusal("a batch of ", count, " cannot be drawn from ", size(), " samples");
  std::vector<int> samples(count);
  for (int& sample : samples) sample = rng.below(size());
  return pick(samples);
}

Split Dataset::split(double held_out_share, std::uint64_t seed) const {
  if (!(held_out_share > 0 && held_out_share < 1))
    throw Refusal("the share held out must lie between 0 and 1, not ", held_out_share);
  std::vector<std::uint64_t> held = episodes_;
  std::ranges::sort(held);
  held.erase(std::ranges::unique(held).begin(), held.end());
  if (held.size() < 2) throw Refusal("a split needs 2 episodes or more, not ", held.size());
  Rng(seed).shuffle(held);
  const auto wanted = std::llround(held_out_share * static_cast<double>(held.size()));
  held.resize(std::clamp<std::size_t>(wanted, 1, held.size() - 1));
  std::ranges::sort(held);
  std::vector<int> training;
  std::vector<int> held_out;
  for (int i = 0; i < size(); ++i)
    (std::ranges::binary_search(held, episodes_[i]) ? held_out : training).push_back(i);
  return {pick(training), pick(held_out)};
}

Tensor Scaling::gain() const {
  Matrix inverse = deviation.value();
  for (float& value : inverse.values()) value = 1 / value;
  return inverse;
}

Tensor Scaling::apply(const Tensor& raw) const {
  // One column would otherwise be repeated to fit.
  if (raw.columns() != mean.columns())
    throw Refusal("a sample has ", raw.columns(), " values, not ", mean.columns());
  return (raw - mean) * gain();
}

Tensor Scaling::undo(const Tensor& scaled) const {
  if (scaled.columns() != mean.columns())
    throw Refusal("a sample has ", scaled.columns(), " values, not ", mean.columns());
  return scaled * deviation + mean;
}

}  // namespace neuralengine::learning
