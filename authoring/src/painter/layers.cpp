#include "painter/layers.hpp"

#include <array>
#include <ranges>
#include <utility>

namespace neuralengine::detail {
namespace {

constexpr std::array<Signal Color::*, 3> color_channels = {&Color::r, &Color::g, &Color::b};

/// One channel: constant colours cost no neuron, and the others a gate each.
struct ChannelSum {
  std::vector<Scaled> flat;
  std::vector<Scaled> gated;

  void add(const Signal& value, const Signal& open, const Signal& still_open, const Signal& shows) {
    if (value.is_constant()) {
      flat.push_back({open, value.range().min});
      flat.push_back({still_open, -value.range().min});
    } else {
      gated.push_back({gate(shows, value)});
    }
  }

  // Apart until now, since a fine gradient and many flat layers do not fit float32 in one sum.
  [[nodiscard]] Signal total() const {
    const Signal flat_part = known(combine(flat), {0, 255});
    return gated.empty() ? flat_part : known(flat_part + known(combine(gated), {0, 255}), {0, 255});
  }
};

}  // namespace

bool same_color(const Color& a, const Color& b) {
  return same(a.r, b.r) && same(a.g, b.g) && same(a.b, b.b);
}

bool check_color(const Color& color) {
  for (const auto channel : color_channels) {
    if (Range{0, 255}.contains((color.*channel).range())) continue;
    complain(concat("a channel of this colour is ", describe(color.*channel), "."),
             "Clamp it to 0..255.");
    return false;
  }
  return true;
}

void Layers::add(const Bit& shape, const Color& color) {
  common_graph(graph_, shape.form()->graph);
  for (const auto channel : color_channels) common_graph(graph_, (color.*channel).form()->graph);
  if (!check_color(color) || shape.range().max == 0) return;
  const Signal hit = logic_of(shape).hit;
  // Half planes have large witnesses, of which one sum holds only so many.
  constexpr std::size_t most_shapes = 1024;
  if (layers_.empty() || !same_color(layers_.back().color, color) ||
      layers_.back().hits.size() >= most_shapes || hit.range().max > most_shapes) {
    layers_.push_back({{}, color, graph_->scope});
  }
  layers_.back().hits.push_back({hit});
}

Composite Layers::composite() const {
  std::array<ChannelSum, 3> sums;
  const std::string outer_scope = graph_->scope;
  Signal open = 1;
  for (const Layer& layer : std::views::reverse(layers_)) {
    graph_->scope = layer.scope;
    const Signal hits = combine(layer.hits);
    const Signal still_open = neuron(combine({{open}, {hits, -1}}));
    const Signal shows = relu(open - relu(1 - hits));
    for (std::size_t i = 0; i < sums.size(); ++i) {
      sums[i].add(layer.color.*color_channels[i], open, still_open, shows);
    }
    open = still_open;
  }
  graph_->scope = outer_scope;
  return {{sums[0].total(), sums[1].total(), sums[2].total()}, open};
}

void Layers::set_frame(const Bit& shape, const Color& color) {
  frame_.emplace(Layer{{{logic_of(shape).hit}}, color, graph_->scope});
}

void Layers::clear_frame(const Bit& condition, const Color& color) {
  for (const Signal& part : {Signal(condition), color.r, color.g, color.b}) {
    if (part.form()->parts.reads_pixel) return;
  }
  // Made anew, since a signal may not be assigned inside a `when` block.
  frame_.emplace(Layer{frame_->hits, select(condition, color, frame_->color), frame_->scope});
}

Composite Layers::framed() const {
  Layers all = *this;
  all.layers_.push_back(*frame_);
  return all.composite();
}

Color Layers::flatten() {
  const Color behind = composite().color;
  Color held = {shared(behind.r), shared(behind.g), shared(behind.b)};
  layers_.clear();
  add(true, held);
  return held;
}

}  // namespace neuralengine::detail
