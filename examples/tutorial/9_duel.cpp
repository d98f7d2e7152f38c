// Lesson 9: two players, vectors, a pool of shots, and how to see what the rules are doing.
// Each player has a gamepad's stick, or keys. Watch a value with: run ... --trace --only 'gap*'
#include <neuralengine/authoring.hpp>

using namespace neuralengine;

constexpr int width = 320, height = 240;
constexpr double fine = 1.0 / 16;
const VectorOptions<2> field = {.max = {width, height}, .step = fine};

struct Shot {
  StateVec2 at, speed;
  State owner;
};

struct Tank {
  StateVec2 at;
  State score;
};

Cartridge duel() {
  ReLUBuilder game({.id = "duel", .title = "Duel"});
  const auto tank = [&](const std::string& name, const std::string& score, int x) {
    return Tank{game.vec2(name, {.max = field.max, .step = fine, .initial = {x, height / 2}}),
                game.state(score, {.max = 9})};
  };
  const std::array tanks = {tank("blue", "score", 60), tank("red", "red_score", 260)};
  // A pool has a fixed number of slots. The function declares what each one holds.
  Pool shots(game, "shot", 6, [&] {
    return Shot{game.vec2("at", field), game.vec2("speed", {{-3, -3}, {3, 3}, fine}),
                game.state("owner", {.max = 1})};
  });

  const std::array<std::array<const char*, 5>, 2> keys = {
      {{"A", "D", "W", "S", "Left Shift"}, {"Left", "Right", "Up", "Down", "Right Shift"}}};
  for (int player = 0; player < 2; ++player) {
    const Tank& own = tanks.at(player);
    const auto [left, right, up, down, trigger] = keys.at(player);
    const std::string name = player == 0 ? "blue_" : "red_";
    const auto axis = [&](const char* which, const std::vector<std::string>& worked_by) {
      return game.number(name + which, {.min = -1,
                                        .max = 1,
                                        .step = fine,
                                        .label = which,
                                        .keys = worked_by,
                                        .player = player + 1});
    };
    const Vec2 push = {axis("across", {left, right, "Stick X"}),
                       axis("down", {up, down, "Stick Y"})};
    own.at = clamp(own.at + 2 * push, {8, 8}, {width - 8, height - 8});

    const Vec2 toward_rival = tanks.at(1 - player).at - own.at;
    game.watch("gap", length(toward_rival, 1));  // In a loop, the names are gap0 and gap1.
    const Bit fire =
        game.button(name + "fire", {.label = "Fire", .keys = {trigger}, .player = player + 1});
    game.when(game.pressed(fire), [&] {
      shots.spawn([&](const Shot& shot) {
        shot.at = own.at;
        shot.speed = round_to(3 * normalised(toward_rival, 1.0 / 64), fine);
        shot.owner = player;
        game.sound("fired", {.pitch = 500 + 200 * player, .sweep = -300, .pan = player - 0.5});
      });
    });
    const auto hits_rival = [&](const Shot& shot) {
      return shot.owner == player && is_inside(shot.at, Circle{own.at + toward_rival, 9});
    };
    game.when(shots.any(hits_rival), [&] {
      own.score = minimum(own.score + 1, 9);
      game.sound("hit", {.wave = Waveform::noise, .release = 15});
    });
    shots.remove_if(hits_rival);
  }
  shots.for_each([&](const Shot& shot) {
    const Point next = shot.at + shot.speed;
    const Bit flies_on = is_inside(next, Rect{0, 0, width, height}) && shot.speed != Vec2{0, 0};
    game.when(flies_on, [&] { shot.at = next; }).otherwise([&] { shots.remove(shot); });
  });

  Painter paint(game, {.width = width, .height = height});
  paint.clear(0x23302A);
  shots.for_each([&](const Shot& shot) { paint.circle(shot.at, 2, 0xFFE066); });
  for (int player = 0; player < 2; ++player) {
    const Color color = player == 0 ? 0x5B8DEF : 0xF25F5C;
    const Vec2 way = tanks.at(1 - player).at - tanks.at(player).at;
    const Signal aim = atan2(way.y, way.x, {.turn = 128, .step = 1});
    paint.rotated(tanks.at(player).at, aim, {.reach = 16, .turn = 128}, [&] {
      paint.octagon({-9, -8, 18, 16}, 3, color);
      paint.rect({0, -2, 15, 4}, 0xFFFFFF);
    });
    paint.number({10 + 288 * player, 10}, tanks.at(player).score, {.color = color});
  }
  return game.build();
}

int main(int argc, char** argv) { return write_cartridge(argc, argv, duel); }
