#include "bench.hpp"

#include "recording.hpp"
#include "rollouts.hpp"

namespace learned_parkour {
namespace {

using namespace neuralengine;

/// Each step follows from the one before, as in play. The keys and the maps are made beforehand.
class Course {
 public:
  Course() {
    for (std::uint32_t seed = 0; seed < episodes; ++seed) {
      maps_.push_back(Map::of_cartridge(seed));
      RandomKeys random(seed);
      for (int step = 0; step < rollout_steps; ++step) keys_.push_back(random.next());
    }
  }

  template <class Step>
  [[nodiscard]] double nanoseconds(const Step& step) const {
    [[maybe_unused]] volatile float kept = 0;
    const double seconds = lab::seconds_each([&] {
      Player player;
      for (std::size_t i = 0; i < keys_.size(); ++i) {
        if (i % rollout_steps == 0 || player.at[1] < lowest) player = {};
        step(player, keys_[i], maps_[i / rollout_steps]);
      }
      kept = player.at[0];
    });
    return 1e9 * seconds / static_cast<double>(keys_.size());
  }

 private:
  static constexpr std::uint32_t episodes = 50;
  std::vector<Map> maps_;
  std::vector<Keys> keys_;
};

using Target = std::optional<double>;

std::vector<lab::Finding> findings_of(const std::string& where, const Drift& drift,
                                      Target agreement = {}, Target tunnelling = {}) {
  return {{"  " + where + ": grounded agrees, %", drift.agreement, {}, agreement},
          {"    tunnelling, %", drift.tunnelling, tunnelling},
          {"    over 0.05 inside a voxel, %", drift.embedded},
          {"    mean position error, voxels", drift.position_error}};
}

bool is_published_size(const Layers& layers) {
  return layers.size() == 2 && layers[0].outputs() == 24;
}

}  // namespace

std::vector<lab::Finding> judge(const Layers& layers) {
  const learning::Predictor model(dense_of(layers));
  const Physics physics = trained_physics(model);
  constexpr double agreement = 95;
  constexpr double tunnelling = 1;
  std::vector<lab::Finding> all;
  const auto add = [&](const std::vector<lab::Finding>& some) {
    all.insert(all.end(), some.begin(), some.end());
  };
  for (const int episodes : {50, 1000}) {
    add(findings_of(detail::concat(episodes, " published maps"),
                    measure_rollouts(physics, Maps::published(), episodes), agreement, tunnelling));
  }
  add(findings_of("the same, with keys held for a second",
                  measure_rollouts(physics, Maps::published(), 1000, human_patience)));
  for (const auto& [name, style] : other_styles) {
    add(findings_of(detail::concat("1000 maps with ", name),
                    measure_rollouts(physics, Maps::published(style), 1000), agreement,
                    tunnelling));
  }
  all.push_back({"  creep when standing, voxels a minute", measure_creep(physics)});
  return all;
}

lab::Figure bench(const Cartridge& exact, const std::vector<std::string>& model_files) {
  constexpr int episodes = 1000;
  const Course course;
  lab::Plot plot = {"Parkour: voxels from the teacher", "steps", {}, true};
  const auto add_drift = [&](const std::string& name, const Physics& physics) {
    const Drift drift = measure_rollouts(physics, Maps::cartridge(), episodes);
    std::ranges::for_each(findings_of("1000 of the cartridge's maps", drift), lab::print);
    lab::Series& series = plot.series.emplace_back(lab::Series{name});
    for (const double error : drift.by_step)
      series.points.push_back({static_cast<double>(series.points.size() + 1), error});
  };
  const auto print_time = [&](const auto& step, Target target = {}) {
    const double own = course.nanoseconds(step);
    lab::print({"  a step, ns", own});
    lab::print({"  times the teacher's", own / course.nanoseconds(step_teacher), target});
  };

  lab::print({"The teacher: a step, ns", course.nanoseconds(step_teacher)});
  for (const std::string& file : model_files) {
    const Layers layers = lab::must(load_model(file));
    const learning::Predictor model(dense_of(layers));
    lab::print({std::filesystem::path(file).filename().string() + ": bytes",
                static_cast<double>(encode_model(layers).size())});
    print_time([&](Player& player, const Keys& keys,
                   const Map& map) { step_trained(player, keys, map, model); },
               is_published_size(layers) ? Target(4) : Target());
    std::ranges::for_each(judge(layers), lab::print);
    std::string name = "39";
    for (const auto& layer : layers) name += detail::concat("-", layer.outputs());
    add_drift(name, trained_physics(model));
  }

  lab::print({"The compiled rules: weights", static_cast<double>(exact.rules().weight_count())});
  lab::print({"  bytes", lab::bytes_of_rules(exact)});
  Engine engine(exact);
  print_time([&](Player&, const Keys& keys, const Map&) {
    std::array<float, 6> controls = {};
    std::ranges::copy(keys, controls.begin());
    engine.step(controls);
  });
  ExactPhysics physics(exact);
  add_drift("compiled", [&](Player& player, const Keys& keys, const Map&, std::uint32_t seed) {
    // The cartridge starts again by itself, so its episode ends here.
    if (physics.step(player, keys, seed) != ExactPhysics::Ending::none) player.at[1] = 2 * lowest;
  });
  lab::Figure figure;
  figure.plot(plot);
  return figure;
}

}  // namespace learned_parkour
