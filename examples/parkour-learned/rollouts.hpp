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

/// Maps that neither the published walk nor the cartridge makes.
struct NamedStyle {
  const char* name;
  Style style;
};
constexpr std::array<NamedStyle, 11> other_styles = {{
    {"whole start and goal platforms", {Types::whole_ends}},
    {"any type for each platform", {Types::by_platform}},
    {"any type for each voxel", {Types::by_voxel}},
    {"oblongs", {Types::by_voxel, Shape::oblong}},
    {"single voxels", {Types::by_voxel, Shape::single}},
    {"thick platforms", {Types::by_voxel, Shape::thick}},
    {"L shapes", {Types::by_voxel, Shape::ell}},
    {"steps", {Types::by_voxel, Shape::steps}},
    {"rings", {Types::by_voxel, Shape::ring}},
    {"ragged platforms", {Types::by_voxel, Shape::ragged}},
    {"mixed shapes", {Types::by_voxel, Shape::mixed}},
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

/// The cartridge's first seven states. A value is rounded to the nearest that it allows.
void write_player(neuralengine::Engine& engine, const Player& player);
Player read_player(const neuralengine::Engine& engine);

}  // namespace learned_parkour
