#include "play.hpp"

#include <neuralengine/kernels.hpp>

#include "model.hpp"
#include "rollouts.hpp"

namespace learned_parkour {
namespace {

using namespace neuralengine;
using Ending = ExactPhysics::Ending;

/// Falling, arriving and scoring are the same for each physics.
class Rules {
 public:
  Rules(const Cartridge& exact, std::string model_file)
      : exact_(exact),
        model_file_(std::move(model_file)),
        model_(dense_of(lab::must(load_model(model_file_)))) {}

  void tick(const lab::ModalTick& now) {
    PlayerValues values;
    std::copy_n(now.state.begin(), values.size(), values.begin());
    Player player = player_of(values);
    double& seed = now.state[values.size()];
    double& score = now.state[values.size() + 1];
    Keys keys;
    for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = now.controls[i] != 0;
    const Ending ending =
        step(player, physics_names[now.mode], keys, static_cast<std::uint32_t>(seed));
    const bool resets = now.controls[keys.size()] != 0;
    if (ending != Ending::none || resets) player = {};
    if (ending == Ending::arrived) {
      seed = std::fmod(seed + 1, 65'536);
      score = std::min(score + 1, 999.0);
    }
    if (resets) seed = score = 0;
    std::ranges::copy(values_of(player), now.state.begin());
  }

  void reload() {
    const Result<Layers> layers = load_model(model_file_);
    if (layers) model_ = learning::Predictor(dense_of(*layers));
    news_ = layers ? "Reloaded the model" : "Kept the old model. " + layers.message();
    std::fprintf(stderr, "%s\n", news_.c_str());
  }

  [[nodiscard]] std::string caption(std::size_t mode) const {
    return "Physics: " + physics_names[mode] + ". Tab changes it, and N reloads the model. " +
           news_;
  }

 private:
  Ending step(Player& player, const std::string& physics, const Keys& keys, std::uint32_t seed) {
    if (physics == "exact") return exact_.step(player, keys, seed);
    if (std::exchange(map_seed_, seed) != seed) map_ = Map::of_cartridge(seed);
    physics == "teacher" ? step_teacher(player, keys, map_)
                         : step_trained(player, keys, map_, model_);
    if (player.at[1] < lowest) return Ending::fell;
    bool on_goal = player.grounded;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const float middle = static_cast<float>(map_.goal()[axis]) + (axis == 1 ? 1.5F : 0.5F);
      on_goal = on_goal && std::abs(player.at[axis] - middle) < 0.5F + half_size[axis];
    }
    return on_goal ? Ending::arrived : Ending::none;
  }

  ExactPhysics exact_;
  std::string model_file_;
  learning::Predictor model_;
  std::uint32_t map_seed_ = 0;
  Map map_ = Map::of_cartridge(map_seed_);
  std::string news_;
};

}  // namespace

Status play(const Cartridge& exact, const std::string& model_file, const lab::Staging& staging) {
  Rules rules(exact, model_file);
  CustomGame game = lab::modal_game(exact, physics_names.size(), usual_physics, 0,
                                    [&](const lab::ModalTick& now) { rules.tick(now); });
  PictureSource picture(exact, {.kernel = best_kernel(), .threads = staging.frames.frame.threads});
  WindowHooks hooks;
  hooks.on_key = [&](std::string_view key, bool down) {
    if (key == "n" && down) rules.reload();
    return key == "n";
  };
  hooks.caption = [&] { return rules.caption(lab::mode_of(game)); };
  return staging.run(game, picture, hooks);
}

}  // namespace learned_parkour
