// The published benchmark: the teacher and another physics start alike and get the same random
// keys, for 300 steps or until either has fallen. The maps are held out.
#pragma once

#include <functional>
#include <neuralengine/neuralengine.hpp>
#include <vector>

#include "model.hpp"

namespace learned_parkour {

constexpr int rollout_steps = 300;

/// Maps with seeds from the first upwards.
struct Maps {
  static Maps published(const Style& style = {});
  static Maps cartridge();

  std::uint32_t first_seed;
  std::function<Map(std::uint32_t seed)> make;
};

/// The worst that each of a Drift's figures may be.
struct DriftLimits {
  double agreement, tunnelling, embedded, position_error;
};

/// Maps that neither the published walk nor the cartridge makes. The limits are set from the worst
/// of the shipped models, and are never looser than 95% agreement and 1% tunnelling.
struct NamedStyle {
  const char* name;
  Style style;
  DriftLimits limits;
};
constexpr std::array<NamedStyle, 11> other_styles = {{
    {"whole start and goal platforms", {Types::whole_ends}, {98.9, 0.32, 0.19, 0.13}},
    {"any type for each platform", {Types::by_platform}, {98.8, 0.32, 0.2, 0.14}},
    {"any type for each voxel", {Types::by_voxel}, {98.8, 0.33, 0.2, 0.14}},
    {"oblongs", {Types::by_voxel, Shape::oblong}, {97.9, 0.34, 0.3, 0.2}},
    {"single voxels", {Types::by_voxel, Shape::single}, {97.3, 0.97, 0.82, 0.38}},
    {"thick platforms", {Types::by_voxel, Shape::thick}, {98.2, 0.35, 0.4, 0.21}},
    {"L shapes", {Types::by_voxel, Shape::ell}, {98.2, 0.37, 0.35, 0.18}},
    {"steps", {Types::by_voxel, Shape::steps}, {95, 1, 1.1, 0.3}},
    {"rings", {Types::by_voxel, Shape::ring}, {96.6, 0.74, 0.71, 0.29}},
    {"ragged platforms", {Types::by_voxel, Shape::ragged}, {97.4, 0.71, 0.65, 0.23}},
    {"mixed shapes", {Types::by_voxel, Shape::mixed}, {97.5, 0.53, 0.53, 0.21}},
}};

using Physics = std::function<void(Player&, const Keys&, const Map&, std::uint32_t seed)>;

Physics teacher_physics();
/// The model must outlive it.
Physics trained_physics(const neuralengine::learning::Predictor& model);

struct Drift {
  double agreement = 0;         ///< % of steps with the teacher's grounded flag
  double tunnelling = 0;        ///< % of steps in the air and inside a voxel
  double embedded = 0;          ///< % of steps over 0.05 inside a voxel where the teacher is not
  double position_error = 0;    ///< the mean, in voxels
  std::vector<double> by_step;  ///< the same, among the episodes that last so long
};

Drift measure_rollouts(const Physics& physics, const Maps& maps, int episodes, int patience = 1);

/// How far a player who has stopped moves along the ground, in voxels a minute: the mean over maps.
double measure_creep(const Physics& physics, const Maps& maps = Maps::published());

/// The exact cartridge, as a physics on its own maps.
class ExactPhysics {
 public:
  explicit ExactPhysics(const neuralengine::Cartridge& game) : engine_(game) {}

  /// A fall or an arrival sends the cartridge's player back to the start, and is returned.
  enum class Ending : std::uint8_t { none, fell, arrived };
  Ending step(Player& player, const Keys& keys, std::uint32_t seed);

 private:
  neuralengine::Engine engine_;
};

/// The cartridge's first states, in its units and not rounded.
using PlayerValues = std::array<double, 7>;
PlayerValues values_of(const Player& player);
Player player_of(const PlayerValues& values);

}  // namespace learned_parkour
