// The weather's rules and its part of the picture. The scene is in units.
#include "weather.hpp"

#include "edit.hpp"

namespace isles {
namespace {

constexpr int weather_period = 512;
constexpr int flakes = 20;
constexpr int streaks = 12;
constexpr int cloud_height = 128;
constexpr std::uint32_t snow_color = 0xEAF1FB;

struct Weather {
  std::vector<State> values;  // by SettingIndex
  State clock;
};

Weather add_weather_rules(ReLUBuilder& game) {
  std::vector<State> values;
  for (const Setting& setting : settings) {
    const State& value = values.emplace_back(
        game.state(setting.state, {.min = 0, .max = setting.buttons.size() - 1, .kept = true}));
    for (std::size_t i = 0; i < setting.buttons.size(); ++i) {
      const Bit chosen =
          game.button(setting.buttons[i],
                      {setting.labels[i], {setting.keys.substr(i, 1)}, ControlRole::setting});
      game.when(chosen, [&] { value = i; });
    }
  }
  State clock = game.state("weather_clock", {.min = 0, .max = weather_period - 1, .kept = true});
  const Bit edit_only = game.button(
      "edit_only", {.label = "Hold still", .keys = {"0"}, .role = ControlRole::setting});
  game.freeze_when(edit_only, {.presses = true});
  game.when(!edit_only && values[snow] + values[rain] > 0,
            [&] { clock = mod(clock + 1, weather_period); });
  return {std::move(values), std::move(clock)};
}

/// Not a box of the scene, on which the player's shadow would land.
void add_speck(NeuralScene3D& scene, const Point3& at, double half_side, double tall,
               const Color& color) {
  scene.convex({{{1, 0, 0}, half_side},
                {{-1, 0, 0}, half_side},
                {{0, 0, 1}, half_side},
                {{0, 0, -1}, half_side},
                {{0, 1, 0}, tall},
                {{0, -1, 0}, 0}},
               at, color);
}

/// Spread evenly over the island, in no pattern that the eye picks out.
Point3 above_island(int index, const Signal& y) {
  return {(index * 76 + 13) % 101 - 50, y, (index * 58 + 40) % 101 - 50};
}

void add_snow(NeuralScene3D& scene, const Signal& clock, const Level& level) {
  const double edge = 1.0 * (level.reach + level.player_half[0]) / quarters;
  scene.box({{-edge, -2, -edge}, {edge, 0, edge}}, snow_color);
  for (const Platform& platform : level.platforms) {
    const Box box = box_of(platform) / quarters;
    scene.box({{box.min.x, box.max.y - 1, box.min.z}, box.max}, 0xFFFFFF);
  }
  for (int i = 0; i < flakes; ++i) {
    const Signal fallen = mod((1 + i % 2) * clock + 197 * i, weather_period);
    const Signal sway = abs(mod(floor_div(fallen, 4), 32) - 16) / 4 - 2;
    add_speck(scene, above_island(i, cloud_height - fallen / 4) + Point3{sway, 0, 0}, 1, 2,
              0xFFFFFF);
  }
}

void add_rain(NeuralScene3D& scene, const Signal& clock) {
  for (int i = 0; i < streaks; ++i) {
    const Signal fallen = 4 * mod(clock + 13 * i, cloud_height / 4.0);
    add_speck(scene, above_island(flakes + i, cloud_height - 4 - fallen), 0.25, 14, 0xC4E4FF);
  }
}

}  // namespace

Cartridge build_with_weather(const Network& color_head) {
  const Level level;
  ReLUBuilder game({.id = "isles-text", .title = "Neural Isles: text to world"});
  const World world = add_rules(game, level);
  const Weather weather = add_weather_rules(game);

  const auto solids = [&](Painter& paint, NeuralScene3D& scene) {
    paint.scope("snow", [&] {
      paint.when(weather.values[snow] == 1, [&] { add_snow(scene, weather.clock, level); });
    });
    paint.scope("rain", [&] {
      paint.when(weather.values[rain] == 1, [&] { add_rain(scene, weather.clock); });
    });
  };
  const auto recolor = [&](Painter& paint) {
    std::vector<NetworkInput> more;
    more.reserve(look_count + 1);
    for (int look = 0; look < look_count; ++look) more.push_back({weather.values[palette] == look});
    more.push_back({weather.values[fog], 0.5});
    paint.color_head(color_head, more);
  };
  add_picture(game, world, level, {solids, recolor});
  return game.build();
}

}  // namespace isles
