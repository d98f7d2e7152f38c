// A seeded terrain whose biomes, textures and plants are what a MeMLP model says they are.
#pragma once

#include <neuralengine/memlp.hpp>
#include <neuralengine/neuralengine.hpp>
#include <vector>

namespace garden {

/// A cell of the terrain. It is 3 x 3 blocks, and has at most one plant.
struct Patch {
  neuralengine::memlp::Features features;
  bool is_water = false;
  bool is_tended = false;  ///< The player has placed or broken here, and `plant` stands.
  std::optional<neuralengine::memlp::Plant> plant = {};
};

class Garden {
 public:
  static constexpr int columns = 40;
  static constexpr int rows = 28;
  static constexpr int block_pixels = 6;
  static constexpr int cell_pixels = 3 * block_pixels;

  explicit Garden(std::uint64_t seed);

  Patch& at(int column, int row) { return cells_[row * columns + column]; }
  [[nodiscard]] std::span<const Patch> cells() const { return cells_; }

  /// Lets the model choose the plant of each cell that the player has not tended.
  void grow(const neuralengine::memlp::Model& model);
  /// How many of each the model has planted.
  [[nodiscard]] std::array<int, 4> count_plants() const;

  [[nodiscard]] neuralengine::Image draw_ground(const neuralengine::memlp::Model& model) const;
  void draw_plants(const neuralengine::ImageView& ground) const;

 private:
  /// At a place given in blocks.
  [[nodiscard]] neuralengine::memlp::Features features_at(float x, float y) const;

  std::uint64_t seed_;
  std::vector<Patch> cells_;
};

inline const std::vector<std::string> plant_names = {"flower", "fern", "stick", "pebble"};

}  // namespace garden
