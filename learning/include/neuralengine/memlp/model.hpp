// A model is a set of named heads. Each is a small ReLU classifier that learns a sample at a time.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "neuralengine/learning/layers.hpp"
#include "neuralengine/model/result.hpp"

namespace neuralengine::memlp {

/// A ReLU classifier that ends in a softmax. Neither predict nor learn allocates, and for both the
/// wrong number of values is a learning::Refusal.
class Head {
 public:
  static constexpr int widest = 256;          ///< The most inputs, classes, or neurons in a layer.
  static constexpr int most_layers = 8;       ///< Of weights; the inputs do not count as one.
  static constexpr float gradient_limit = 5;  ///< Each weight's gradient is clipped to this size.
  static constexpr float update_limit = 1;    ///< No weight moves further in one step.

  /// One dense layer, with its weights as NV2's files have them.
  struct Layer {
    learning::Matrix weights;  ///< A row for each input.
    learning::Matrix biases;   ///< One row.
    bool operator==(const Layer&) const = default;
  };

  /// The inputs, each hidden layer, then the classes.
  Head(const std::vector<int>& widths, learning::Rng& rng);
  /// Refuses layers that do not fit one another, or are not finite.
  explicit Head(std::vector<Layer> layers);

  /// Returns false, with all chances equal, if an input is not finite or the sums overflow.
  bool predict(std::span<const float> inputs, std::span<float> chances) const;
  /// One step down the cross-entropy, with each gradient and each update clipped. Returns false,
  /// with the weights untouched, where predict would, or if a target is not in 0..1.
  bool learn(std::span<const float> inputs, std::span<const float> target, float rate);

  /// From the inputs' side to the classes'.
  [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
  /// The inputs, each hidden layer, then the classes.
  [[nodiscard]] std::vector<int> widths() const;
  /// How many weights and biases it has.
  [[nodiscard]] std::size_t parameter_count() const;
  bool operator==(const Head&) const = default;

 private:
  using Activations = std::array<std::array<float, widest>, most_layers + 1>;
  bool forward(std::span<const float> inputs, std::size_t classes, Activations& values) const;

  std::vector<Layer> layers_;
};

/// The heads, and all else that a checkpoint needs to carry on training them.
struct Model {
  /// "vegetation" (8-24-16-4), "biome" (8-12-9) and "texture" (8-12-6), untrained.
  static Model fresh(std::uint64_t seed = 1);

  /// Refuses a name that it lacks.
  [[nodiscard]] const Head& head(std::string_view name) const;
  Head& head(std::string_view name);
  /// That the three heads are there, each with 8 inputs and its classes, and the rate is in 0..1.
  [[nodiscard]] Status check() const;
  /// How many weights and biases all the heads have: 1,095 when fresh.
  [[nodiscard]] std::size_t parameter_count() const;
  bool operator==(const Model&) const = default;

  std::map<std::string, Head, std::less<>> heads;  ///< A game may add its own.
  std::uint64_t rng_state = 1;  ///< Where train_epoch's random numbers carry on from.
  float learning_rate = 0.01F;  ///< In 0..1.
  /// Learned so far. Past 3 million, the biome and texture heads slow down.
  std::uint64_t training_samples = 0;
  std::array<std::uint64_t, 4> preferences = {};  ///< How many of each plant the player has placed.
};

}  // namespace neuralengine::memlp
