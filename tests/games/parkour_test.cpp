#include <map>
#include <set>

#include "games/against_oracle.hpp"
#include "games/parkour_teacher.hpp"

namespace neuralengine::testing {
namespace {

using Teacher = ParkourTeacher<int>;
using Keys = std::array<float, 6>;

/// The published random play: keys held for 3 to 15 ticks.
std::vector<Keys> random_episode(Dice& dice) {
  std::vector<Keys> ticks;
  while (ticks.size() < 300) {
    Keys keys{};
    const int policy = dice.between(1, 100);
    for (std::size_t i = 0; i < 4; ++i) keys[i] = policy <= 50 && dice.one_in(2) ? 1 : 0;
    if (policy > 50 && policy <= 95) keys[policy <= 80 ? dice.below(4) : 0] = 1;
    keys[4] = policy <= 95 && dice.one_in(policy <= 50 ? 5 : (policy <= 80 ? 8 : 3)) ? 1 : 0;
    ticks.insert(ticks.end(), dice.below(13) + 3, keys);
  }
  ticks.resize(300);
  return ticks;
}

TEST_CASE("parkour equals its teacher, never tunnels, and stays near the floating-point rules") {
  const Cartridge parkour = built_game("parkour");
  Dice dice(1);
  std::vector<double> gaps;  // in voxels
  int grounded_agrees = 0;
  for (int episode = 0; episode < 50; ++episode) {
    Engine engine(parkour);
    Teacher teacher = {.seed = episode};
    ParkourTeacher<double> floating = {.seed = episode};
    engine.set_state("seed", static_cast<float>(episode));
    for (const Keys& keys : random_episode(dice)) {
      step_both(engine, teacher, keys);
      REQUIRE_FALSE(teacher.is_inside(VoxelMap(teacher.seed)));
      floating.step(keys);
      gaps.push_back(std::hypot(teacher.at[0] - floating.at[0], teacher.at[1] - floating.at[1],
                                teacher.at[2] - floating.at[2]) /
                     14'400);
      grounded_agrees += teacher.grounded == floating.grounded ? 1 : 0;
    }
  }
  std::ranges::sort(gaps);
  MESSAGE("from floating point, in voxels: median ", gaps[7500], ", 99th percentile ", gaps[14'850],
          ", most ", gaps.back(), "; grounded agrees on ", grounded_agrees, " of 15000 ticks");
  CHECK(gaps[7500] < 0.01);

  check_random_states(parkour, Teacher(), 20'000, [](Engine& engine, Dice& near) {
    // On or beside the goal.
    const VoxelMap map(static_cast<int>(*engine.state("seed")));
    engine.set_state("x", static_cast<float>(map.goal[0] * 14'400 + near.between(-30'000, 40'000)));
    engine.set_state("y",
                     static_cast<float>(map.goal[1] * 14'400 + 27'360 + near.between(-1000, 6000)));
    engine.set_state("z", static_cast<float>(map.goal[2] * 14'400 + near.between(-30'000, 40'000)));
  });
  check_replay(parkour, 10'000);
}

/// Best first, through the teacher's real physics, holding each choice of keys for 8 ticks.
std::vector<Keys> way_to_goal(const Teacher& start) {
  const VoxelMap map(start.seed);
  std::multimap<double, std::pair<Teacher, std::vector<Keys>>> open = {{0, {start, {}}}};
  std::set<std::array<int, 4>> seen;
  while (!open.empty()) {
    const auto [from, path] = open.extract(open.begin()).mapped();
    for (unsigned choice = 0; choice < 32; ++choice) {
      if ((choice & 3U) == 3 || (choice & 12U) == 12) continue;
      Keys keys{};
      for (std::size_t i = 0; i < 5; ++i) keys[i] = static_cast<float>((choice >> i) & 1U);
      Teacher to = from;
      int held = 0;
      for (; held < 8 && to.score == start.score; ++held) to.step(keys, map);
      const bool arrived = to.score > start.score;
      if (!arrived && (to.at[1] < 0 || !seen.insert({to.at[0] / 2400, to.at[1] / 7200,
                                                     to.at[2] / 2400, to.speed[1] / 1200})
                                            .second))
        continue;
      std::vector<Keys> longer = path;
      longer.insert(longer.end(), static_cast<std::size_t>(held), keys);
      if (arrived) return longer;
      const double left = std::hypot(to.at[0] / 14'400.0 - map.goal[0] - 0.5,
                                     to.at[2] / 14'400.0 - map.goal[2] - 0.5);
      open.emplace(left + (to.at[1] < 2 * 14'400 ? 99 : 0), std::pair(to, longer));
    }
  }
  return {};
}

TEST_CASE("a search finds a way through each of the first 100 maps, and the cartridge follows it") {
  Engine engine(built_game("parkour"));
  Teacher teacher;
  for (int map = 0; map < 100; ++map) {
    for (const Keys& keys : way_to_goal(teacher)) step_both(engine, teacher, keys);
    REQUIRE(*engine.state("score") == map + 1);
  }
}

TEST_CASE("no map of the 65,536 has anything above its start or its goal") {
  int buried = 0;
  for (int seed = 0; seed < 65'536; ++seed) {
    const VoxelMap map(seed);
    for (int up = 1; up < 16; ++up) {
      buried +=
          map.solid(2, 2 + up, 2) || map.solid(map.goal[0], map.goal[1] + up, map.goal[2]) ? 1 : 0;
    }
  }
  CHECK(buried == 0);
}

}  // namespace
}  // namespace neuralengine::testing
