// Splits a picture into what reads only the state and what reads the pixel, as two networks. Every
// back end starts from derived<PictureSplit>(picture), which is made once.
// The parts of a sum are only regrouped, so what was exact in float32 stays so.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "neuralengine/model/network.hpp"

namespace neuralengine::detail {

class PictureSplitter {
 public:
  explicit PictureSplitter(const Network& picture)
      : picture_(picture),
        inputs_(static_cast<std::uint32_t>(picture.inputs().size())),
        is_needed_(picture.value_count() + picture.outputs().size()),
        reads_pixel_(is_needed_.size()),
        moved_to_(is_needed_.size()) {
    mark_needed();
    place_inputs();
    // The values that cross are inputs, so all must be known before a neuron has its number.
    std::vector<std::pair<std::uint32_t, std::optional<Weight>>> pixel_sums;
    for (std::uint32_t value = inputs_; value < is_needed_.size(); ++value) {
      if (!is_needed_[value]) continue;
      const Sum sum = picture.sum_of(value);
      reads_pixel_[value] = value >= picture.value_count() || !part_of(sum, true).empty();
      if (reads_pixel_[value]) {
        pixel_sums.emplace_back(value, crossing_of(sum));
      } else {
        moved_to_[value] = inputs_ + static_cast<std::uint32_t>(frame.neurons.size());
        frame.neurons.add(sum.bias, part_of(sum, false));
      }
    }
    for (const auto& [value, crossing] : pixel_sums) add_pixel_sum(value, crossing);
    pixel.output_names = {"r", "g", "b"};
  }

  NetworkSpec frame;
  NetworkSpec pixel;
  std::vector<std::uint32_t> inputs_read;

 private:
  void mark_needed() {
    for (std::size_t value = is_needed_.size(); value-- > inputs_;) {
      if (value >= picture_.value_count()) is_needed_[value] = true;
      if (!is_needed_[value]) continue;
      for (const auto [source, coefficient] : picture_.sum_of(value).weights) {
        if (coefficient != 0) is_needed_[source] = true;
      }
    }
  }

  void place_inputs() {
    frame.inputs = picture_.spec().inputs;
    for (const std::uint32_t input : picture_.spec().coordinate_inputs) {
      reads_pixel_[input] = true;
      moved_to_[input] = static_cast<std::uint32_t>(pixel.inputs.size());
      pixel.inputs.push_back(picture_.inputs()[input]);
      pixel.inputs.back().name = std::string(1, pixel.inputs.size() == 1 ? 'x' : 'y');
    }
    for (std::uint32_t input = 0; input < inputs_; ++input) {
      if (reads_pixel_[input]) continue;
      moved_to_[input] = input;
      if (is_needed_[input]) inputs_read.push_back(input);
    }
  }

  /// Valid until the next call.
  std::vector<Weight>& part_of(Sum sum, bool pixel_part) {
    part_.clear();
    for (const auto [source, coefficient] : sum.weights) {
      if (reads_pixel_[source] == pixel_part && coefficient != 0)
        part_.push_back({moved_to_[source], coefficient});
    }
    return part_;
  }

  /// The terms that read only the state become one value, which sums with the same terms share.
  /// A lone term crosses without its weight, so that more can.
  std::optional<Weight> crossing_of(Sum sum) {
    std::vector<Weight>& terms = part_of(sum, false);
    if (terms.empty()) return std::nullopt;
    const float scale = terms.size() == 1 ? std::exchange(terms[0].coefficient, 1.0F) : 1;
    std::vector<std::uint64_t> key;
    key.reserve(terms.size());
    for (const auto [source, coefficient] : terms)
      key.push_back(std::uint64_t{source} << 32U | canonical_bits(coefficient));
    std::ranges::sort(key);
    const auto [entry, fresh] = crossings_.try_emplace(std::move(key), pixel.inputs.size());
    if (fresh) {
      frame.output_names.push_back(concat("u", frame.outputs.size()));
      frame.outputs.add(0, terms);
      pixel.inputs.push_back({frame.output_names.back()});
    }
    return Weight{entry->second, scale};
  }

  void add_pixel_sum(std::uint32_t value, std::optional<Weight> crossing) {
    const Sum sum = picture_.sum_of(value);
    std::vector<Weight>& terms = part_of(sum, true);
    if (crossing) terms.push_back(*crossing);
    moved_to_[value] = static_cast<std::uint32_t>(pixel.inputs.size() + pixel.neurons.size());
    (value < picture_.value_count() ? pixel.neurons : pixel.outputs).add(sum.bias, terms);
  }

  const Network& picture_;
  std::uint32_t inputs_;
  std::vector<bool> is_needed_;  // of each value, and then of each output
  std::vector<bool> reads_pixel_;
  std::vector<std::uint32_t> moved_to_;
  std::vector<Weight> part_;
  std::map<std::vector<std::uint64_t>, std::uint32_t> crossings_;
};

/// Of a network whose kind is `picture`. Neurons that no colour depends on are left out.
struct PictureSplit {
  explicit PictureSplit(const Network& picture) : PictureSplit(PictureSplitter(picture)) {}

  Network per_frame;  // from the picture's inputs to the values that cross
  Network per_pixel;  // from x, y and those values to r, g and b; a sum reads at most one of them
  std::vector<std::uint32_t> inputs_read;  // those, other than x and y, that can affect a pixel

 private:
  explicit PictureSplit(PictureSplitter&& parts)
      : per_frame(unchecked_network(std::move(parts.frame))),
        per_pixel(unchecked_network(std::move(parts.pixel))),
        inputs_read(std::move(parts.inputs_read)) {}
};

}  // namespace neuralengine::detail
