#include "games/against_oracle.hpp"
#include "neuralengine/authoring/scene_program.hpp"
#include "support/walker_oracle.hpp"

namespace neuralengine::testing {
namespace {

/// In thirty-seconds of a unit. The bounds and the start are read from the declarations.
struct SceneOracle {
  WalkerOracle start = {1, 20, 32, 4, {24, 48, 24}};
  WalkerOracle player;
  CameraOracle camera;
  int score = 0;

  SceneOracle(const Scene& scene, const Cartridge& game) {
    const auto steps = [](double length) { return static_cast<int>(length * 32); };
    start.solids.resize(scene.boxes().size());
    for (std::size_t i = 0; i < 3; ++i) {
      start.bounds.min[i] = steps(game.states()[i].min);
      start.bounds.max[i] = steps(game.states()[i].max);
      start.at[i] = steps(game.states()[i].initial);
      for (std::size_t box = 0; box < start.solids.size(); ++box) {
        start.solids[box].min[i] = steps(scene.boxes()[box].min[i]);
        start.solids[box].max[i] = steps(scene.boxes()[box].max[i]);
      }
    }
    player = start;
  }

  std::vector<int*> state() {
    std::vector<int*> values;
    for (int& coordinate : player.at) values.push_back(&coordinate);
    values.insert(values.end(), {&player.vy, &player.grounded, &camera.turn, &score,
                                 &camera.left_was_down, &camera.right_was_down});
    return values;
  }

  void step(std::span<const float> controls) {
    const std::vector<int> held(controls.begin(), controls.end());
    camera.step(held[5], held[6]);
    player.move(player.stride(held[3] - held[2], held[0] - held[1], camera.turn), held[4] == 1);
    if (player.grounded == 1) score = std::max(score, (player.at[1] - 48) / 32);
    if (held[7] == 0) return;
    player = start;
    camera.turn = score = 0;
  }
};

Scene random_scene(Dice& dice, int count, int reach) {
  std::string program;
  for (int i = 0; i < count; ++i) {
    program += strings::concat("box(b", i);
    for (const auto& [low, high] : {std::pair{-4 * reach, 4 * reach},
                                    {-4, 48},
                                    {-4 * reach, 4 * reach},
                                    {1, 32},
                                    {1, 32},
                                    {1, 32}}) {
      program += strings::concat(",", dice.between(low, high) / 4.0);
    }
    program += strings::concat(",'#", dice.between(100, 999), "')\n");
  }
  Scene scene;
  CHECK_OK(scene.apply(program));
  return scene;
}

TEST_CASE("compiled scenes equal their oracle") {
  Dice dice(1);
  std::vector<Scene> scenes = {random_scene(dice, 48, 10)};
  for (const auto& file : std::filesystem::directory_iterator(NEURALENGINE_EXAMPLES "/scenes")) {
    if (file.path().extension() == ".scene")
      CHECK_OK(scenes.emplace_back().apply(as_text(*read_file(file.path()))));
  }
  CHECK(scenes.size() == 5);
  for (const Scene& scene : scenes) {
    const Cartridge game = *scene.compile();
    check_mixed_play(game, SceneOracle(scene, game), 12'000);
    check_random_states(game, SceneOracle(scene, game), sample_size(2'000, 20'000),
                        [](Engine&, Dice&) {});
    check_replay(game, 12'000);
  }
}

TEST_CASE("the player never starts inside a solid, in scenes small, crowded and vast") {
  Dice dice(2);
  for (const auto& [count, reach] :
       {std::pair{0, 1}, {30, 1}, {30, 40}, {30, 500}, {sample_size(500, 10'000), 70}}) {
    const Scene scene = random_scene(dice, count, reach);
    const Cartridge game = *scene.compile();
    const SceneOracle oracle(scene, game);
    for (const WalkerOracle::Solid& solid : oracle.start.solids)
      REQUIRE_FALSE(oracle.start.inside(oracle.start.at, solid));
    check_mixed_play(game, oracle, 300);
  }
  Scene filled;
  CHECK_OK(filled.apply("box(all, 0, 0, 0, 1024, 1024, 1024, red)"));
  CHECK(*Engine(*filled.compile()).state("player_z") == 513);
}

}  // namespace
}  // namespace neuralengine::testing
