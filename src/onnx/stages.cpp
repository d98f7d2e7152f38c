#include "stages.hpp"

#include <algorithm>

namespace neuralengine::detail {

std::vector<std::vector<std::uint32_t>> stages_of(const Network& network) {
  const std::size_t inputs = network.inputs().size();
  std::vector<std::size_t> heights(network.value_count());  // 1 for the last stage, and 0 if unread
  const auto read = [&](Sum sum, std::size_t height) {
    for (const Weight& weight : sum.weights)
      heights[weight.source] = std::max(heights[weight.source], height + 1);
  };
  for (std::size_t i = 0; i < network.outputs().size(); ++i) read(network.outputs()[i], 0);
  std::size_t count = 0;
  for (std::size_t i = network.neurons().size(); i-- > 0;) {
    if (heights[inputs + i] > 0) read(network.neurons()[i], heights[inputs + i]);
    count = std::max(count, heights[inputs + i]);
  }
  std::vector<std::vector<std::uint32_t>> stages(count);
  for (std::uint32_t i = 0; i < network.neurons().size(); ++i) {
    if (heights[inputs + i] > 0) stages[count - heights[inputs + i]].push_back(i);
  }
  return stages;
}

namespace {

class Chainer {
 public:
  explicit Chainer(const Network& network)
      : network_(network),
        inputs_(static_cast<std::uint32_t>(network.inputs().size())),
        stages_(stages_of(network)),
        last_read_(network.value_count()),
        now_(network.value_count()),
        spec_(network.spec()) {
    spec_.neurons = spec_.outputs = {};
    spec_.neuron_parts.clear();
    spec_.part_names.insert(spec_.part_names.end(), {"", "(carried)"});
    for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
      for (const std::uint32_t neuron : stages_[stage])
        note_reads(network.neurons()[neuron], stage);
    }
    for (std::size_t i = 0; i < network.outputs().size(); ++i)
      note_reads(network.outputs()[i], stages_.size());
    for (std::uint32_t i = 0; i < inputs_; ++i) {
      now_[i] = {{i, 1}};
      live_.push_back(i);
    }
  }

  Result<Layered> chain(std::size_t most_cells) {
    std::vector<std::vector<std::uint32_t>> layers;
    std::size_t cells = 0;
    for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
      const std::size_t before = stage == 0 ? inputs_ : layers.back().size();
      cells += before * layers.emplace_back(add_layer(stage)).size();
      if (cells > most_cells)
        return make_error("as a chain it is over the limit of ", limits::file_bytes >> 20U, " MiB");
    }
    for (std::size_t i = 0; i < network_.outputs().size(); ++i)
      spec_.outputs.add(network_.outputs()[i].bias, weights_now(network_.outputs()[i]));
    const Result<Network> made = Network::make(std::move(spec_));
    return made ? Result(Layered{*made, layers}) : made.error();
  }

 private:
  void note_reads(Sum sum, std::size_t stage) {
    for (const Weight& weight : sum.weights) last_read_[weight.source] = stage;
  }

  [[nodiscard]] std::vector<Weight> weights_now(Sum sum) const {
    std::vector<Weight> weights;
    for (const auto [source, coefficient] : sum.weights) {
      for (const Weight& part : now_[source])
        weights.push_back({part.source, coefficient * part.coefficient});
    }
    return weights;
  }

  std::vector<std::uint32_t> add_layer(std::size_t stage) {
    std::vector<std::uint32_t> layer;
    const auto carried = static_cast<std::uint32_t>(spec_.part_names.size() - 1);
    const auto add = [&](float bias, std::span<const Weight> weights, std::uint32_t part) {
      layer.push_back(static_cast<std::uint32_t>(spec_.neurons.size()));
      spec_.neurons.add(bias, weights);
      spec_.neuron_parts.push_back(part);
      return inputs_ + layer.back();
    };
    const std::vector<std::uint32_t>& parts = network_.spec().neuron_parts;
    for (const std::uint32_t neuron : stages_[stage]) {
      const Sum sum = network_.neurons()[neuron];
      now_[inputs_ + neuron] = {
          {add(sum.bias, weights_now(sum), parts.empty() ? carried - 1 : parts[neuron]), 1}};
    }
    std::erase_if(live_, [&](std::uint32_t value) { return last_read_[value] <= stage; });
    for (const std::uint32_t value : live_) {
      // An input that can be negative travels as R(x) - R(-x).
      if (stage == 0 && network_.inputs()[value].min < 0) {
        now_[value] = {{add(0, std::array{Weight{value, 1}}, carried), 1},
                       {add(0, std::array{Weight{value, -1}}, carried), -1}};
        continue;
      }
      for (Weight& part : now_[value])
        part.source = add(0, std::array{Weight{part.source, 1}}, carried);
    }
    for (const std::uint32_t neuron : stages_[stage]) live_.push_back(inputs_ + neuron);
    return layer;
  }

  const Network& network_;
  std::uint32_t inputs_;
  std::vector<std::vector<std::uint32_t>> stages_;
  std::vector<std::size_t> last_read_;
  std::vector<std::vector<Weight>> now_;  // each value, in terms of the latest layer
  std::vector<std::uint32_t> live_;
  NetworkSpec spec_;
};

}  // namespace

Result<Layered> as_chain(const Network& network, std::size_t most_cells) {
  return Chainer(network).chain(most_cells);
}

}  // namespace neuralengine::detail
