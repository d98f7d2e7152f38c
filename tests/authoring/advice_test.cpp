// What the builder says besides yes: all its refusals at once, advice that works, remarks, and
// watches.
#include "neuralengine/authoring.hpp"
#include "neuralengine/json.hpp"
#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

struct Draft {
  std::string remarks;
  ReLUBuilder game{{.on_remark = [this](const std::string& remark) { remarks += remark; }}};
  State y = game.state("y", {.max = 9000});
  State speed = game.state("speed", {.min = -8, .max = 8, .step = 1.0 / 16});
};

std::string verdict_on(const std::function<void(Draft&)>& write) {
  try {
    Draft draft;
    (void)with_all_mistakes([&] {
      write(draft);
      return draft.game.build();
    });
    return draft.remarks;
  } catch (const AuthorError& error) {
    return error.what();
  }
}

/// The mistake is given that advice, and following it builds.
void advises(const std::string& advice, const std::function<void(Draft&)>& mistake,
             const std::function<void(Draft&)>& mended) {
  CAPTURE(advice);
  CHECK_SAYS(verdict_on(mistake), advice);
  CHECK(verdict_on(mended) == "");
}

// clang-format off
TEST_CASE("following the advice builds") {
  advises("Assign clamp(value, 0, 9000) in its place", [](Draft& d) { ++d.y; }, [](Draft& d) { d.y = clamp(d.y + 1, 0, 9000); });
  advises("steps of 1/32, but it is declared in steps of 1/16.\n  Assign round_to(value, 1.0 / 16)", [](Draft& d) { d.speed = d.speed / 2; }, [](Draft& d) { d.speed = round_to(d.speed / 2, 1.0 / 16); });
  advises("Write real(0.1, 1.0 / 256)", [](Draft& d) { d.game.readout("r", d.speed + 0.1); }, [](Draft& d) { d.game.readout("r", d.speed + real(0.1, 1.0 / 256)); });
  advises("write times(x, 0.98, step)", [](Draft& d) { d.speed = d.speed * 0.98; }, [](Draft& d) { d.speed = times(d.speed, 0.98, 1.0 / 16); });
  advises("or mod(value, 9001), if it wraps", [](Draft& d) { ++d.y; }, [](Draft& d) { d.y = mod(d.y + 1, 9001); });
  advises("or mod(value + 8, 16.0625) - 8, if", [](Draft& d) { ++d.speed; }, [](Draft& d) { d.speed = mod(d.speed + 1 + 8, 16.0625) - 8; });
  advises("Write floor_div(x, 3) to count", [](Draft& d) { d.y = d.y / 3; }, [](Draft& d) { d.y = floor_div(d.y, 3); });
  advises("or times(x, 1.0 / 60) for a fraction", [](Draft& d) { d.game.readout("r", sin(d.y / 60)); }, [](Draft& d) { d.game.readout("r", sin(times(d.y, 1.0 / 60))); });
  advises("Divide by maximum(b, 2) or more", [](Draft& d) { d.game.readout("r", divide(d.y, d.speed)); }, [](Draft& d) { d.game.readout("r", divide(d.y, maximum(d.speed, 2))); });
  advises("give divide a step of 1.0 / 8", [](Draft& d) { d.game.readout("r", divide(d.y, d.speed)); }, [](Draft& d) { d.game.readout("r", divide(d.y, d.speed, 1.0 / 8)); });
  advises("as in round_to(a, 4) * round_to(b, 4)", [](Draft& d) { d.game.readout("r", d.y * d.y); }, [](Draft& d) { d.game.readout("r", round_to(d.y, 4) * round_to(d.y, 4)); });
  advises("narrow them with clamp", [](Draft& d) { d.game.readout("r", d.y * d.y); }, [](Draft& d) { d.game.readout("r", clamp(d.y, 0, 562) * d.y); });
  advises("made from \"speed\". Before it is used here, round that part, or a factor of it, to steps at least 4 times", [](Draft& d) { d.game.readout("r", 256 * d.y + d.speed); }, [](Draft& d) { d.game.readout("r", 256 * d.y + round_to(d.speed, 0.25)); });
  advises("at least 2 times as large, with round_to.", [](Draft& d) { d.game.readout("r", d.speed / 8192); }, [](Draft& d) { d.game.readout("r", round_to(d.speed, 0.125) / 8192); });
  advises("such as 1.0 / 16,", [](Draft& d) { d.game.state("z", {.max = 9, .step = 0.1}); }, [](Draft& d) { d.game.state("z", {.max = 9, .step = 1.0 / 16}); });
  advises("Give it .min = 0 and .max = 9.5", [](Draft& d) { d.game.state("z", {.max = 9.3, .step = 0.5}); }, [](Draft& d) { d.game.state("z", {.max = 9.5, .step = 0.5}); });
  advises("give it .step = 1.0 / 64", [](Draft& d) { d.game.state("z", {.max = 99'999, .step = 1.0 / 256}); }, [](Draft& d) { d.game.state("z", {.max = 99'999, .step = 1.0 / 64}); });
  advises("clamp(value, 0, 1)", [](Draft& d) { d.game.sound("s", {.volume = d.speed}); }, [](Draft& d) { d.game.sound("s", {.volume = clamp(d.speed, 0, 1)}); });
  advises("Give it .step = 1.0 / 256", [](Draft& d) { d.game.readout("r", atan2(d.y, d.speed, {360, 1.0 / 1024})); }, [](Draft& d) { d.game.readout("r", atan2(d.y, d.speed, {360, 1.0 / 256})); });
  advises("Give tabulate a step", [](Draft& d) { tabulate(d.speed, [](double v) { return std::sin(v); }); }, [](Draft& d) { tabulate(d.speed, [](double v) { return std::sin(v); }, 1.0 / 256); });
  const auto sliding = [](double step) { return [step](Draft& d) {
    const TileTerrain terrain(d.game, TileMap(2, std::vector{0, -1}, 16), {.solid = {0}});
    const TileBody body = terrain.body("body", {.size = {4, 4}, .start = Rect{16, 0, 8, 8}.centre()});
    body.speed = round_to(normalised(Vec2{d.speed, 1}), step);
    terrain.move(body);
  }; };
  advises("write body.speed = round_to(body.speed, 1.0 / 16)", sliding(1.0 / 256), sliding(1.0 / 16));
  const auto saying = [](const char* text) { return [text](Draft& d) { Painter(d.game).text({0, 0}, text); }; };
  advises("U+0301, U+0153.\n  Type an accented letter as one", saying("e\u0301 \u0153 e\u0301"), saying("l\u2019\u00E9t\u00E9 \u2013"));
  const auto steep = [](double step) { return [step](Draft& d) { Painter paint(d.game, {.step = step}); paint.fill(5000 * paint.x() > paint.y() + d.y, 0xFF); }; };
  advises("canvas .step = 1.0 / 4,", steep(1.0 / 16), steep(1.0 / 4));
}

TEST_CASE("one run reports every mistake, each once and in order") {
  const std::string verdict = verdict_on([](Draft& d) {
    d.game.button("fire", {.keys = {"Spcae"}});
    for (int i = 0; i < 9; ++i) d.game.readout(strings::concat("r", i), d.speed + 0.3);
    ++d.y;
    d.speed = d.speed / 2;
    d.game.readout("square", d.y * d.y);
    Painter paint(d.game);
    paint.clear({d.y, 0, 0});
    paint.text({0, 0}, "\u4E00");
    paint.fill(99'999 * paint.x() > paint.y(), 0xFF);
  });
  std::size_t at = 0;
  for (const char* words : {"Spcae", "0.3", "\"y\" can be 1..9001", "steps of 1/32", "float32", "channel", "U+4E00", "float32"})
    REQUIRE_MESSAGE((at = verdict.find(words, at)) != std::string::npos, std::string(words), " in ", verdict);
  CHECK(std::ranges::count(verdict, '\n') == 15);
  CHECK(verdict_on([](Draft&) {}) == "");  // Nothing is left over for the next game.
}
// clang-format on

TEST_CASE(
    "a line that nested loops make dear is pointed out, and the same rule through a pool is not") {
  const auto splitting = [](bool by_pool) {
    return verdict_on([by_pool](Draft& d) {
      ReLUBuilder& game = d.game;
      Pool rocks(game, "rock", 12, [&] { return game.vec2("at", {.max = {99, 99}}); });
      const StateArray shots = game.array("shot", 8, {.max = 99});
      const auto split = [&](const StateVec2& rock) {
        rocks.spawn([&](const StateVec2& twin) { twin = rock; });
      };
      const auto is_hit = [&](const StateVec2& rock) {
        Bit hit = false;
        for (const State& shot : shots) hit = hit || shot == rock.x;
        return hit;
      };
      if (by_pool) return static_cast<void>(rocks.for_first(is_hit, split));
      rocks.for_each([&](const StateVec2& rock) {
        for (const State& shot : shots) game.when(shot == rock.x, [&] { split(rock); });
      });
    });
  };
  CHECK_SAYS(splitting(false), "neurons of the rules, since loops build it again and again");
  CHECK(splitting(true) == "");
}

TEST_CASE("watches show any signal by name, and change no save") {
  const auto make = [](bool watched) {
    Draft d;
    d.y = minimum(d.y + 7, 9000);
    for (int i = 0; i < 2 && watched; ++i)
      d.game.when(d.y > 10 * i, [&] { d.game.watch("part", d.y + i); });
    if (watched) d.game.watch("y", Vec2{d.y, 3});
    if (watched) d.game.watch("speed", d.speed + 1);
    const Painter paint(d.game);
    if (watched) d.game.watch("drawn", d.y % 4);
    return Engine(d.game.build());
  };
  Engine plain = make(false);
  Engine watched = make(true);
  plain.step();
  watched.step();
  CHECK(plain.save() == watched.save());
  CHECK_SAYS(state_to_json(watched),
             R"({"part0": 7, "part1": 0, "y_x": 7, "y_y": 3, "speed.watched": 1, "drawn": 3})");
  CHECK_SAYS(verdict_on([](Draft& d) { d.game.watch("x", Painter(d.game).x()); }),
             "depends on the pixel");
}

TEST_CASE("a cartridge says how much of float32 each part uses") {
  Draft d;
  d.game.scope("wide", [&] { d.game.readout("r", relu(1024 * d.y - 1)); });
  const Cartridge game = *load_cartridge(encode_cartridge(d.game.build()));
  CHECK(game.manifest().rules_use.at("wide") == doctest::Approx(1024 * 9000 / 0x1p24));
  CHECK_SAYS(info_to_json(game), "\"float32Use\": 0.549");
}

}  // namespace
}  // namespace neuralengine::testing
