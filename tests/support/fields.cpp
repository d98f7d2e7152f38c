#include "support/fields.hpp"

#include "neuralengine/authoring.hpp"
#include "neuralengine/json.hpp"
#include "support/dice.hpp"

namespace neuralengine::testing {

Field sample_field(const std::string& name) {
  const Network picture = *load_network(NEURALENGINE_DATA "/samples/" + name + ".json");
  if (name == "town") return {name, picture, {0, 0, 4800, 100, 1}};
  return {name, picture, {0, 0, 40, 30, -20}};
}

Network reordered(const Network& network, std::uint64_t seed) {
  Dice dice(seed);
  const auto inputs = static_cast<std::uint32_t>(network.inputs().size());
  std::vector<std::vector<std::uint32_t>> readers(network.value_count());
  std::vector<int> waiting(network.value_count());
  std::vector<std::uint32_t> ready;
  for (std::uint32_t value = inputs; value < network.value_count(); ++value) {
    for (const Weight& weight : network.neurons()[value - inputs].weights) {
      if (weight.source < inputs) continue;
      readers[weight.source].push_back(value);
      ++waiting[value];
    }
    if (waiting[value] == 0) ready.push_back(value);
  }
  NetworkSpec spec = network.spec();
  spec.neurons = spec.outputs = {};
  spec.neuron_parts.clear();
  std::vector<std::uint32_t> moved_to(network.value_count());
  const auto copy = [&](Sum sum, Sums& sums) {
    std::vector<Weight> weights(sum.weights.begin(), sum.weights.end());
    for (Weight& weight : weights) {
      if (weight.source >= inputs) weight.source = moved_to[weight.source];
    }
    dice.shuffle(weights);
    sums.add(sum.bias, weights);
  };
  for (std::uint32_t next = inputs; !ready.empty(); ++next) {
    std::swap(ready[dice.below(ready.size())], ready.back());
    const std::uint32_t value = ready.back();
    ready.pop_back();
    moved_to[value] = next;
    copy(network.neurons()[value - inputs], spec.neurons);
    for (const std::uint32_t reader : readers[value]) {
      if (--waiting[reader] == 0) ready.push_back(reader);
    }
  }
  for (std::size_t i = 0; i < network.outputs().size(); ++i)
    copy(network.outputs()[i], spec.outputs);
  return *Network::make(spec);
}

Field game_field(const std::string& name, std::uint64_t ticks) {
  const Cartridge game = *load_cartridge(NEURALENGINE_CARTRIDGES "/" + name + ".cart");
  Engine engine(game);
  engine.hold("autopilot");
  engine.step(ticks);
  const std::span<const float> view = engine.view();
  return {name, *game.picture(), {view.begin(), view.end()}};
}

Cartridge boxes(int count, int highest) {
  Dice dice(1);
  ReLUBuilder game;
  const State camera = game.state("camera", {.min = 0, .max = 3});
  Painter paint(game, {.margin_x = 329});  // 16:9
  NeuralScene3D scene(paint, {.turn = camera});
  for (int i = 0; i < count; ++i) {
    const int u = dice.between(-284, 284);
    const int y = dice.between(0, highest);
    const int v = dice.between(-132, 188) + y;
    const Point3 corner = {v + u / 2.0, y, v - u / 2.0};
    const Point3 size = {dice.between(4, 22), dice.between(4, 22), dice.between(4, 22)};
    scene.box({corner, corner + size}, static_cast<std::uint32_t>(dice.between(0, 0xFFFFFF)));
  }
  scene.draw();
  return game.build();
}

Cartridge rectangles(int count) {
  Dice dice(1);
  ReLUBuilder game;
  Painter paint(game);
  for (int i = 0; i < count; ++i) {
    const Rect rect = {dice.between(0, 470), dice.between(0, 630), dice.between(4, 40),
                       dice.between(4, 40)};
    paint.rect(rect, static_cast<std::uint32_t>(dice.between(0, 0xFFFFFF)));
  }
  return game.build();
}

}  // namespace neuralengine::testing
