// What the three standard heads mean: their features, their classes, and the rules that teach them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "neuralengine/memlp/model.hpp"

namespace neuralengine::memlp {

/// What the heads are told of a place. Each is in 0..1, but the slope in 0..0.5.
struct Features {
  float height = 0;          ///< Of the ground; 0 is the lowest.
  float slope = 0;           ///< 0 is level.
  float temperature = 0;     ///< (Celsius + 40) / 90
  float humidity = 0;        ///< percent / 100
  float water_distance = 0;  ///< 0 is at the water.
  float plant_density = 0;   ///< How much grows nearby; 0 is bare.
  float light = 0;           ///< 0 is dark.
  float noise = 0;           ///< Any value that varies from place to place.

  /// As a head's inputs, in the order declared.
  [[nodiscard]] std::array<float, 8> values() const {
    return {height, slope, temperature, humidity, water_distance, plant_density, light, noise};
  }
};

/// The classes of the vegetation head, each with where plant_rule favours it.
enum class Plant : std::uint8_t {
  flower,  ///< Humid and bright.
  fern,    ///< Very humid and dim.
  stick,   ///< Wherever neither of those grows.
  pebble   ///< On low ground.
};
/// The classes of the biome head, each with where biome_rule gives it.
enum class Biome : std::uint8_t {
  ocean,        ///< The lowest ground.
  coast,        ///< The lowest ground, where it is a little more humid.
  plains,       ///< Wherever no other applies.
  forest,       ///< Humid and mild.
  dark_forest,  ///< Humid and warm.
  swamp,        ///< Very humid, and not cold.
  taiga,        ///< Cold, and not very humid.
  desert,       ///< Dry and warm.
  mountains     ///< High and cool.
};
/// The classes of the texture head, each with where texture_rule gives it.
enum class Texture : std::uint8_t {
  stone,   ///< Wherever no other applies.
  wood,    ///< Mild, and of middling humidity.
  leaves,  ///< Humid.
  water,   ///< Low, of middling humidity, and not mild.
  lava,    ///< Very dry and warm.
  speckle  ///< Dry.
};
/// A chance for each Plant, in its order. They add up to 1.
using PlantChances = std::array<float, 4>;

/// One lesson for the vegetation head.
struct Sample {
  Features features;    ///< The place.
  PlantChances target;  ///< What should grow there.
};

/// Weather, as two of the features.
struct Climate {
  float temperature = 0;  ///< (Celsius + 40) / 90
  float humidity = 0;     ///< percent / 100
};

/// What the vegetation head says. Features that are not finite give equal chances.
PlantChances plant_chances(const Model& model, const Features& features);
/// The biome head's likeliest class; the first, if a feature is not finite.
Biome predict_biome(const Model& model, const Features& features);
/// The texture head's likeliest class; the first, if a feature is not finite.
Texture predict_texture(const Model& model, const Features& features);

/// choose_plant gives nothing unless some chance is over this.
constexpr float least_confidence = 0.40F;
/// The likeliest plant, if its chance is over least_confidence.
std::optional<Plant> choose_plant(const PlantChances& chances);
/// Behind the same gate, any plant by its chance, given a roll in 0..1: for a mixed meadow.
std::optional<Plant> choose_plant(const PlantChances& chances, float roll);

// The teachers.

/// What the biome head is taught: thresholds on height, temperature and humidity.
Biome biome_rule(const Features& features);
/// What the texture head is taught, from the same three.
Texture texture_rule(const Features& features);
/// What the vegetation head is taught, from humidity, light and height. 30% of it comes from the
/// shares of `preferences`, once the player has placed anything.
PlantChances plant_rule(const Features& features,
                        const std::array<std::uint64_t, 4>& preferences = {});
/// Each uniform in its range. If there is any `climate`, the weather is one of those.
Features random_features(learning::Rng& rng, std::span<const Climate> climate = {});

/// 200 samples for the plants and 40 for each other head. If there is any `climate`, a quarter of
/// them take their weather from it.
void train_epoch(Model& model, std::span<const Climate> climate = {});
/// Returns how many samples were learned from; the rest were not finite.
std::size_t train_plants(Model& model, std::span<const Sample> samples);

}  // namespace neuralengine::memlp
