#include "export/split_picture.hpp"

#include <algorithm>
#include <map>

namespace neuralengine::detail {
namespace {

class Splitter {
 public:
  explicit Splitter(const Network& picture)
      : picture_(picture),
        inputs_(static_cast<std::uint32_t>(picture.inputs().size())),
        reads_pixel_(picture.value_count()),
        moved_to_(picture.value_count()) {
    frame_.inputs = picture.spec().inputs;
    for (std::uint32_t i = 0; i < inputs_; ++i) moved_to_[i] = i;
    for (const std::uint32_t input : picture.spec().coordinate_inputs) {
      reads_pixel_[input] = true;
      moved_to_[input] = static_cast<std::uint32_t>(pixel_.inputs.size());
      pixel_.inputs.push_back(picture.inputs()[input]);
      pixel_.inputs.back().name = std::string(1, pixel_.inputs.size() == 1 ? 'x' : 'y');
    }
  }

  Result<SplitPicture> split() {
    const std::vector<std::uint32_t> order = needed_neurons();
    std::vector<std::uint32_t> pixel_neurons;
    for (const std::uint32_t value : order) {
      const Sum sum = picture_.sum_of(value);
      reads_pixel_[value] = std::ranges::any_of(
          sum.weights, [this](Weight weight) { return reads_pixel_[weight.source]; });
      if (reads_pixel_[value]) {
        pixel_neurons.push_back(value);
      } else {
        moved_to_[value] = inputs_ + static_cast<std::uint32_t>(frame_.neurons.size());
        frame_.neurons.add(sum.bias, part_of(sum, false));
      }
    }
    // The values that cross are inputs, so all must be known before a neuron has its number.
    for (const std::uint32_t value : pixel_neurons) pixel_weights(picture_.sum_of(value));
    for (std::size_t i = 0; i < channels; ++i) pixel_weights(picture_.outputs()[i]);
    for (const std::uint32_t value : pixel_neurons) {
      moved_to_[value] = static_cast<std::uint32_t>(pixel_.inputs.size() + pixel_.neurons.size());
      pixel_.neurons.add(picture_.sum_of(value).bias, pixel_weights(picture_.sum_of(value)));
    }
    for (std::size_t i = 0; i < channels; ++i) {
      pixel_.outputs.add(picture_.outputs()[i].bias, pixel_weights(picture_.outputs()[i]));
    }
    pixel_.output_names = {"r", "g", "b"};
    const Result<Network> per_frame = Network::make(std::move(frame_));
    const Result<Network> per_pixel = Network::make(std::move(pixel_));
    if (!per_frame || !per_pixel) return per_frame ? per_pixel.error() : per_frame.error();
    return SplitPicture{*per_frame, *per_pixel};
  }

 private:
  /// Each just before its first reader, deepest branch first, so that few are live at a time.
  [[nodiscard]] std::vector<std::uint32_t> needed_neurons() const {
    const std::vector<std::size_t> depths = depths_of(picture_);
    enum Mark : std::uint8_t { unseen, opened, listed };
    std::vector<Mark> marks(picture_.value_count());
    std::vector<std::uint32_t> stack;
    const auto push_sources = [&](Sum sum) {
      const auto first = std::ssize(stack);
      for (const Weight& weight : sum.weights) {
        if (weight.source >= inputs_ && marks[weight.source] == unseen)
          stack.push_back(weight.source);
      }
      std::ranges::sort(stack.begin() + first, stack.end(), {},
                        [&](std::uint32_t value) { return std::pair(depths[value], value); });
    };
    for (std::size_t i = 0; i < channels; ++i) push_sources(picture_.outputs()[i]);
    std::vector<std::uint32_t> order;
    while (!stack.empty()) {
      const std::uint32_t value = stack.back();
      if (marks[value] == unseen) {
        marks[value] = opened;
        push_sources(picture_.sum_of(value));
        continue;
      }
      if (std::exchange(marks[value], listed) == opened) order.push_back(value);
      stack.pop_back();
    }
    return order;
  }

  [[nodiscard]] std::vector<Weight> part_of(Sum sum, bool pixel_part) const {
    std::vector<Weight> part;
    for (const auto [source, coefficient] : sum.weights) {
      if (reads_pixel_[source] == pixel_part) part.push_back({moved_to_[source], coefficient});
    }
    return part;
  }

  /// The terms that read only the state become one value. A lone term crosses without its weight,
  /// so that its other readers share it.
  std::vector<Weight> pixel_weights(Sum sum) {
    std::vector<Weight> weights = part_of(sum, true);
    std::vector<Weight> state_part = part_of(sum, false);
    if (state_part.empty()) return weights;
    const float scale = state_part.size() == 1 ? std::exchange(state_part[0].coefficient, 1.0F) : 1;
    std::vector<std::pair<std::uint32_t, float>> key;
    key.reserve(state_part.size());
    for (const auto [source, coefficient] : state_part) key.emplace_back(source, coefficient);
    const auto [entry, fresh] = crossing_.try_emplace(key, pixel_.inputs.size());
    if (fresh) {
      const std::string name = concat("u", frame_.outputs.size());
      frame_.outputs.add(0, state_part);
      frame_.output_names.push_back(name);
      pixel_.inputs.push_back({name});
    }
    weights.push_back({entry->second, scale});
    return weights;
  }

  const Network& picture_;
  std::uint32_t inputs_;
  std::vector<bool> reads_pixel_;
  std::vector<std::uint32_t> moved_to_;
  std::map<std::vector<std::pair<std::uint32_t, float>>, std::uint32_t> crossing_;
  NetworkSpec frame_;
  NetworkSpec pixel_;
};

}  // namespace

Result<SplitPicture> split_picture(const Network& picture) {
  if (picture.kind() != NetworkKind::picture) return Error{"it has no picture"};
  return Splitter(picture).split();
}

}  // namespace neuralengine::detail
