// Painter's order as a circuit. From the front, `open` says that nothing has covered the pixel yet:
// each layer takes one neuron, open' = R(open - shape), and shows where open - open' is 1.
// Intervals bound this chain exactly, so the renderer drops all that a tile hides.
#pragma once

#include <optional>
#include <vector>

#include "circuits/logic.hpp"
#include "neuralengine/authoring/painter.hpp"

namespace neuralengine::detail {

/// Complains of a channel that can leave 0..255, and is then false.
bool check_color(const Color& color);

bool same_color(const Color& a, const Color& b);

struct Composite {
  Color color;  // over black
  Signal uncovered;
};

class Layers {
 public:
  explicit Layers(std::shared_ptr<Graph> graph) : graph_(std::move(graph)) {}

  void add(const Bit& shape, const Color& color);
  [[nodiscard]] Composite composite() const;

  /// The frame is what lies outside the canvas. It goes over every layer.
  void set_frame(const Bit& shape, const Color& color);
  /// Gives the frame this colour where the condition holds, unless either differs by pixel.
  void clear_frame(const Bit& condition, const Color& color);
  [[nodiscard]] Composite framed() const;

  void clear() { layers_.clear(); }
  /// Replaces the layers by one that covers everything, and returns its colour.
  Color flatten();

 private:
  struct Layer {
    std::vector<Scaled> hits;  // of its shapes, which share the colour
    Color color;
    std::string scope;
  };

  std::shared_ptr<Graph> graph_;
  std::vector<Layer> layers_;
  std::optional<Layer> frame_;
};

}  // namespace neuralengine::detail
