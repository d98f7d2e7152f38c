// Each mistake is written on the line of its check, and must be blamed on that line.
#include "neuralengine/authoring.hpp"
#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

struct Sketch {
  ReLUBuilder game;
  State y = game.state("y", {.min = 0, .max = 9000});
  State speed = game.state("speed", {.min = -104, .max = 144});
  Bit flap = game.button("flap");
};

void refused(const std::string& words, const std::function<void(Sketch&)>& mistake,
             Where where = Where::current()) {
  std::string message = "it was accepted";
  try {
    Sketch sketch;
    mistake(sketch);
    (void)sketch.game.build();
  } catch (const AuthorError& error) {
    message = error.what();
  }
  CHECK_SAYS(message, words);
  CHECK_SAYS(message, strings::concat("mistakes_test.cpp:", where.line(), ": "));
}

// clang-format off
TEST_CASE("state that can leave its declaration") {
  refused("the next value of \"y\" can be -104..9144, but it is declared 0..9000.", [](Sketch& s) { s.y += s.speed; });
  refused("can be -104..144", [](Sketch& s) { s.y = s.speed; });
  refused("can be 0..9001", [](Sketch& s) { s.game.when(s.flap, [&] { s.y += 1; }); });
  refused("can be 0..9001", [](Sketch& s) { s.game.when(s.y < 9000, [] {}).otherwise([&] { s.y += 1; }); });
  refused("moves in steps of 1/2", [](Sketch& s) { s.y = s.y / 2; });
  refused("the reset value of \"y\" can be -1..-1", [](Sketch& s) { s.game.on_reset([&] { s.y = -1; }); });
}

TEST_CASE("a later, harmless block does not take the blame") {
  const auto harmless = [](Sketch& s) { s.game.when(s.y == 3, [&] { s.y = 0; }); };
  refused("can be 0..9001", [&](Sketch& s) { s.y += s.flap; harmless(s); });
  refused("steps of 1/2", [&](Sketch& s) { s.y = s.y / 2; harmless(s); });
}

TEST_CASE("keys that do not exist") {
  refused("the key \"Spcae\", which is unknown.\n  Use a letter, a digit or a punctuation mark, Space, Enter", [](Sketch& s) { s.game.button("fire", {.keys = {"Spcae"}}); });
  refused("the key \"F25\"", [](Sketch& s) { s.game.reset_button({.keys = {"R", "F25"}}); });
  refused("for a number, not a button", [](Sketch& s) { s.game.button("fire", {.keys = {"Mouse X"}}); });
}

TEST_CASE("wrong first-person scenes and levels") {
  const auto add = [](Sketch& s, const auto& camera, const std::function<void(NeuralScene3D&)>& thing, Where where = Where::current()) {
    Painter paint(s.game);
    NeuralScene3D scene(paint, camera, where);
    thing(scene);
    scene.draw(where);
  };
  const Box box = {{0, 0, 0}, {1, 1, 1}};
  refused("the field of view is 1.5", [&](Sketch& s) { add(s, Perspective{.field_of_view = 1.5}, [](NeuralScene3D&) {}); });
  refused("fog needs a perspective camera", [&](Sketch& s) { add(s, Camera(), [](NeuralScene3D& scene) { scene.fog(8); }); });
  refused("cannot be in a when block", [&](Sketch& s) { add(s, Perspective(), [&](NeuralScene3D& scene) { s.game.when(s.y > 0, [&] { scene.fog(8); }); }); });
  refused("the fog's distance is 0", [&](Sketch& s) { add(s, Perspective(), [](NeuralScene3D& scene) { scene.fog(0); }); });
  refused("a pixel of this sprite is 0.1 wide", [&](Sketch& s) { add(s, Perspective(), [](NeuralScene3D& scene) { scene.sprite({}, {{"#"}}, {{'#', 0}}, 0, {.pixel = 0.1}); }); });
  refused("this pattern is 0 wide", [&](Sketch& s) { add(s, Perspective(), [&](NeuralScene3D& scene) { scene.box(box, {0, Pattern::bricks(1, 1, 0.5, 0)}); }); });
  refused("2 rectangles, and 1 eighths", [&](Sketch& s) { add(s, Perspective(), [&](NeuralScene3D& scene) { scene.box(box, {0, Pattern{{1, 1}, {1}, {8}, 0}}); }); });
  refused("over the limit of 4194304 steps", [&](Sketch& s) { add(s, Perspective{.eye = {0, 1.0 / 1024, 0}}, [&](NeuralScene3D& scene) { scene.box({{0, s.y, 0}, {1, s.y + 1, 1}}, 0); }); });
  refused("before the Painter was made", [&](Sketch& s) { const Material early(s.y > 0, 0, 0); add(s, Perspective(), [&](NeuralScene3D& scene) { scene.box(box, early); }); });
  refused("b_x starts at 3, outside its bounds", [](Sketch& s) { NeuralPhysics3D(s.game).body("b", {.start = {3, 0, 0}}); });
  refused("row 1, column 0 of this level is \"x\"", [](Sketch&) { Level({"..", "x."}, {{'.', {}}}); });
  refused("row 1 of this level has 1 characters", [](Sketch&) { Level({"..", "."}, {{'.', {}}}); });
  refused("this level is 0 x 0", [](Sketch&) { Level({}, {{'.', {}}}); });
  refused("a second meaning", [](Sketch&) { Level({"."}, {{'.', {}}, {'.', {}}}); });
  refused("its ceiling below its floor", [](Sketch&) { Level({"."}, {{'.', {2, 1}}}); });
  refused("has a height of 0.1", [](Sketch&) { Level({"."}, {{'.', {0.1}}}); });
  refused("column 1, row 0 is outside", [](Sketch&) { (void)Level({"."}, {{'.', {}}}).place(1, 0, 0); });
  refused("a height of this level", [](Sketch& s) { NeuralPhysics3D(s.game).level(Level({"."}, {{'.', {0.5}}})); });
  refused("no taller than the stairs", [](Sketch& s) { NeuralPhysics3D(s.game, {.climb = 2}).body("b", {}); });
}

TEST_CASE("wrong solids") {
  const auto solid = [](Sketch& s, const std::vector<Plane>& planes, Where where = Where::current()) {
    Painter paint(s.game);
    NeuralScene3D scene(paint);
    scene.convex(planes, {}, 0, 1, where);
    scene.draw();
  };
  refused("do not close", [&](Sketch& s) { solid(s, {{{1, 1, 0}, 1}, {{-1, 1, 0}, 1}, {{0, 1, 1}, 1}, {{0, 1, -1}, 1}, {{0, 2, 0}, 1}}); });
  refused("do not close", [&](Sketch& s) { solid(s, {{{1, 1, 0}, 1}, {{-1, 1, 0}, 1}, {{0, 1, 1}, 1}, {{0, 1, -1}, 1}, {{0, -1, 0}, -2}}); });
  refused("least common multiple", [&](Sketch& s) { solid(s, {{{7, 4, 0}, 9}, {{-9, 22, 0}, 40}, {{0, 4, 13}, 9}, {{0, 34, -15}, 60}, {{0, -1, 0}, 2}}); });
  refused("never drawn", [](Sketch& s) { Painter paint(s.game); const NeuralScene3D scene(paint); });
  refused("no body is moved", [](Sketch& s) { NeuralPhysics3D(s.game).solid({{0, 0, 0}, {2, 2, 2}}); });
  refused("min is above its max", [](Sketch& s) { NeuralPhysics3D(s.game).solid({{1, 1, 1}, {0, 2, 2}}); });
  refused("not in steps of 1", [](Sketch& s) { NeuralPhysics3D(s.game).solid({{0, 0, 0}, {0.5, 2, 2}}); });
}

TEST_CASE("arithmetic that cannot be exact") {
  refused("the constant 0.1 is not a multiple of 1/65536", [](Sketch& s) { s.y = s.y * 0.1; });
  refused("dividing a signal made from \"y\" (0..9000) by 3 is not exact", [](Sketch& s) { s.y = s.y / 3; });
  refused("float32 is exact only to 16777216", [](Sketch& s) { s.game.readout("r", s.y * s.y); });
  refused(R"(a signal made from "speed" and "y")", [](Sketch& s) { s.game.readout("r", 4096 * s.y + s.speed > 0); });
  refused("finer than the limit", [](Sketch& s) { s.game.readout("r", s.y / 1024 / 1024); });
  refused("divides by 0", [](Sketch& s) { s.y = mod(s.y, 0); });
  refused("can be negative", [](Sketch& s) { digits(s.speed, 2); });
  refused("clamp's low end", [](Sketch& s) { s.y = clamp(s.y, 9, 0); });
}

TEST_CASE("wrong declarations") {
  refused("\"y\" is used twice", [](Sketch& s) { s.game.button("y"); });
  refused("already has a \"reset\"", [](Sketch& s) { s.game.button("reset"); });
  refused("could not be typed", [](Sketch& s) { s.game.flag("a b"); });
  refused("a greater .max", [](Sketch& s) { s.game.state("z", {}); });
  refused("Use a power of two", [](Sketch& s) { s.game.state("z", {.min = 0, .max = 9, .step = 3}); });
  refused("but starts at 10", [](Sketch& s) { s.game.state("z", {.min = 0, .max = 9, .initial = 10}); });
  refused("pressed takes a button", [](Sketch& s) { s.game.pressed(s.y > 0); });
}

TEST_CASE("C++ that would silently mean something else") {
  refused("game.local()", [](Sketch& s) { Signal bonus = 0; s.game.when(s.flap, [&] { bonus = 5; }); });
  refused("game.local()", [](Sketch& s) { Bit hit = false; s.game.when(s.flap, [&] { hit = s.y > 0; }); });
  refused("picture cannot change the game", [](Sketch& s) { const Painter paint(s.game); s.y = 0; });
  refused("Those see only state", [](Sketch& s) { Painter paint(s.game); paint.fill(s.flap, 0xFFFFFF); });
}

TEST_CASE("wrong drawing") {
  refused("Clamp it to 0..255", [](Sketch& s) { Painter paint(s.game); paint.clear({s.y, 0, 0}); });
  refused("not convex", [](Sketch& s) { Painter paint(s.game); paint.polygon({{0, 0}, {9, 0}, {1, 1}, {0, 9}}, 0); });
  refused("not convex", [](Sketch& s) { Painter paint(s.game); paint.polygon({{50, 10 + s.speed / 64}, {90, 90}, {50, 60}, {10, 90}}, 0); });
  refused("over six hex digits", [](Sketch& s) { Painter paint(s.game); paint.clear(0xFF0000FF); });
  refused("row 2, column 1", [](Sketch& s) { Painter paint(s.game); paint.sprite({0, 0}, {"a", "b"}, {{'a', 0}}); });
  refused("not in the font", [](Sketch& s) { Painter paint(s.game); paint.text({0, 0}, "\u20AC"); });
  refused("left to right", [](Sketch& s) { Painter paint(s.game); paint.spline({{5, 0}, {1, 0}}, 0); });
}
// clang-format on

}  // namespace
}  // namespace neuralengine::testing
