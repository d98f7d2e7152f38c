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
                                      const std::optional<DriftLimits>& limits = {}) {
  const auto target = [&](double DriftLimits::* figure) {
    return limits ? Target((*limits).*figure) : Target();
  };
  return {
      {"  " + where + ": grounded agrees, %", drift.agreement, {}, target(&DriftLimits::agreement)},
      {"    tunnelling, %", drift.tunnelling, target(&DriftLimits::tunnelling)},
      {"    over 0.05 inside a voxel, %", drift.embedded, target(&DriftLimits::embedded)},
      {"    mean position error, voxels", drift.position_error,
       target(&DriftLimits::position_error)}};
}

/// Such as "39-48-24-7".
std::string shape_of(const Layers& layers) {
  std::string shape = "39";
  for (const auto& layer : layers) shape += strings::concat("-", layer.outputs());
  return shape;
}

/// The limits of the headline figures are set from the shipped model of the same shape.
struct HeadlineLimits {
  DriftLimits published_maps;
  double creep;
};

HeadlineLimits headline_limits(const std::string& shape) {
  if (shape == "39-24-7") return {{99.32, 0.32, 0.19, 0.053}, 0.01};
  if (shape == "39-48-7") return {{99.17, 0.17, 0.18, 0.11}, 0.56};
  if (shape == "39-64-7") return {{99.21, 0.25, 0.18, 0.095}, 0.32};
  if (shape == "39-48-24-7") return {{99.01, 0.15, 0.069, 0.13}, 0.08};
  return {{99.01, 0.32, 0.19, 0.13}, 0.56};  // the loosest of each
}

// Those of the others are set from the worst of the shipped models.
constexpr DriftLimits fifty_maps_limits = {98.5, 0.44, 0.2, 0.12};
constexpr DriftLimits held_keys_limits = {98.8, 0.34, 0.38, 0.19};

}  // namespace

std::vector<lab::Finding> judge(const Layers& layers) {
  const learning::Predictor model(dense_of(layers));
  const Physics physics = trained_physics(model);
  const HeadlineLimits headline = headline_limits(shape_of(layers));
  std::vector<lab::Finding> all;
  const auto add = [&](const std::string& where, const Drift& drift, const DriftLimits& limits) {
    const std::vector<lab::Finding> some = findings_of(where, drift, limits);
    all.insert(all.end(), some.begin(), some.end());
  };
  add("50 published maps", measure_rollouts(physics, Maps::published(), 50), fifty_maps_limits);
  add("1000 published maps", measure_rollouts(physics, Maps::published(), 1000),
      headline.published_maps);
  add("the same, with keys held for a second",
      measure_rollouts(physics, Maps::published(), 1000, human_patience), held_keys_limits);
  for (const auto& [name, style, limits] : other_styles) {
    add(strings::concat("1000 maps with ", name),
        measure_rollouts(physics, Maps::published(style), 1000), limits);
  }
  all.push_back({"  creep when standing, voxels a minute", measure_creep(physics), headline.creep});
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
               shape_of(layers) == "39-24-7" ? Target(4) : Target());
    std::ranges::for_each(judge(layers), lab::print);
    add_drift(shape_of(layers), trained_physics(model));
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
