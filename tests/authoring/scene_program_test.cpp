#include "neuralengine/authoring/scene_program.hpp"

#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

const std::string zorblatt = R"(box("zorblatt.core",0,2,0,4,4,4,"purple")
attach("zorblatt.panel","zorblatt.core","left",6,1,2,"cyan")
attach("zorblatt.fin","zorblatt.core","above",2,6,1,"gold")
)";

std::string summary(const Scene& scene) {
  std::string text;
  for (const SceneBox& box : scene.boxes()) {
    text += box.name;
    for (std::size_t i = 0; i < 3; ++i) text += strings::concat(" ", box.min[i], "..", box.max[i]);
    text += "; ";
  }
  return text;
}

std::string result_of(const std::string& program) {
  Scene scene;
  const Status status = scene.apply(program);
  return status ? summary(scene) : status.message();
}

TEST_CASE("the reference's zorblatt runs as printed, and however it is typed") {
  const std::string expected =
      "zorblatt.core -2..2 0..4 -2..2; zorblatt.panel -8..-2 1.5..2.5 -1..1; zorblatt.fin -1..1 "
      "4..10 -0.5..0.5; ";
  CHECK(result_of(zorblatt) == expected);
  CHECK(result_of("\xEF\xBB\xBF# a zorblatt\r\n\r\n  BOX ( 'Zorblatt.Core' , 0, +2.0, -0,\r\n\t4, "
                  "4, 4, Purple );  // the core\r"
                  "Attach(\xE2\x80\x9Czorblatt.panel\xE2\x80\x9D,\xC2\xA0zorblatt.core, \" LEFT\", "
                  "6, 1, 2, \"#3FD5E3\",)"
                  "attach(zorblatt.fin, zorblatt.core, above, 2, 6, 1, '#fc4') # no line end") ==
        expected);
}

TEST_CASE("commands act on whole groups, and on nothing else") {
  const std::string start =
      "box(a.x, 0,1,0, 2,2,2, red) attach(a.y, a, front, 1,1,1, red) box(ab, 9,4,0, 2,2,2, red) ";
  const std::string ab = "ab 8..10 3..5 -1..1; ";
  CHECK(result_of(start + "move(a, 1, 0.25, -1)") ==
        "a.x 0..2 0.25..2.25 -2..0; a.y 0.5..1.5 0.75..1.75 0..1; " + ab);
  CHECK(result_of(start + "scale(a, 2)") ==
        "a.x -2..2 0..4 -2.5..1.5; a.y -1..1 1..3 1.5..3.5; " + ab);
  CHECK(result_of(start + "scale(a.x, 1, 3, 1) remove(a.y)") == "a.x -1..1 0..6 -1..1; " + ab);
  CHECK(result_of(start + "place(a, ab, left, 1)") ==
        "a.x 5..7 3..5 -1.5..0.5; a.y 5.5..6.5 3.5..4.5 0.5..1.5; " + ab);
  CHECK(result_of(start + "place(a.y, a, above) remove(a.x)") ==
        "a.y -0.5..0.5 2..3 -0.5..0.5; " + ab);
  CHECK(result_of(start + "copy(a, c, 0, 1, 0) remove(a)") ==
        ab + "c.x -1..1 1..3 -1..1; c.y -0.5..0.5 1.5..2.5 1..2; ");
  CHECK(result_of(start + "clear()").empty());
  Scene scene;
  CHECK_OK(scene.apply(start + "paint(a, '#1a2')"));
  CHECK(scene.boxes()[1].color == 0x11AA22);
  CHECK(scene.boxes()[2].color == 0xE5484D);
}

TEST_CASE("a turn is clockwise from above, about the group's middle") {
  const std::string start = "box(a.x, 0,1,0, 4,2,2, red) attach(a.nose, a, right, 2,1,1, red) ";
  CHECK(result_of(start + "turn(a, 90)") == "a.x 0..2 0..2 -3..1; a.nose 0.5..1.5 0.5..1.5 1..3; ");
  CHECK(result_of(start + "turn(a, -90)") == result_of(start + "turn(a, 180) turn(a, 90)"));
  CHECK(result_of(start + "turn(a, 720)") == result_of(start));
  CHECK(result_of(start + "turn(a, 45)").ends_with("45 is not a multiple of 90 degrees"));
}

TEST_CASE("a printed scene reads back exactly, whatever made it") {
  Scene scene;
  CHECK_OK(scene.apply("box('caf\xC3\xA9 1.a', 0,1,0, 2,2,2, '#00a') " + zorblatt));
  CHECK(scene.to_program().starts_with(
      "box(\"caf\xC3\xA9 1.a\", 0, 1, 0, 2, 2, 2, \"#0000aa\")\nbox("));
  for (int i = 0; i < 40; ++i) {
    CHECK_OK(scene.apply(strings::concat("scale(zorblatt, ", i % 2 == 0 ? 1.37 : 0.73,
                                         ") turn(zorblatt.panel, 90)")));
    Scene again;
    CHECK_OK(again.apply(scene.to_program()));
    CHECK(std::ranges::equal(again.boxes(), scene.boxes()));
  }
  CHECK(result_of("box(a, 0.125, 0, 0, 0.125, 1, 1, red)").ends_with("try 0.25"));
}

TEST_CASE("an error has a code and a position") {
  const auto code_of = [](const std::string& program) {
    const Error error = Scene().apply("\n" + program).error();
    CHECK(error.position.line == 2);
    CHECK(error.position.column > 0);
    return error.code;
  };
  CHECK(code_of("box(") == ErrorCode::invalid);
  CHECK(code_of("remove(a)") == ErrorCode::unknown_name);
  CHECK(code_of("box(a, 0,0,0, 1,1,1, mauve)") == ErrorCode::unknown_name);
  CHECK(code_of("box(a, 0,0,0, 1,0,1, red)") == ErrorCode::bad_value);
  CHECK(code_of("box(a, 600,0,0, 1,1,1, red)") == ErrorCode::over_limit);
}

TEST_CASE("a wrong program gives the line, the column and the cause, and changes nothing") {
  Scene scene;
  CHECK_OK(scene.apply(zorblatt));
  const std::string before = summary(scene);
  const auto fails = [&](const std::string& line, const std::string& words) {
    CHECK_FAILS(scene.apply("move(zorblatt, 1, 0, 0)\r\n" + line), "line 2, column " + words);
    CHECK(summary(scene) == before);
  };
  fails("sphere(a)", R"(1: unknown command "sphere"; known: "box")");
  fails("move(zorb, 1, 0, 0)", R"(6: unknown box or group "zorb"; known: "zorblatt.core")");
  fails("move(zorblatt, 1, 0)", "1: write move(name, dx, dy, dz); this has 3");
  fails("move(zorblatt, 0.3, 0, 0)", "16: 0.3 is not a multiple of a quarter");
  fails("move(zorblatt, nan, 0, 0)", "16: expected a number");
  fails("move(zorblatt, 600, 0, 0)", "1: \"zorblatt.core\" would reach past the limit");
  fails("move(zorblatt, 1 0, 0)", "17: expected \",\" or \")\"");
  fails("move(zorblatt, 1, 0, 0\nclear()", "23: expected \",\" or \")\"");
  fails("paint(zorblatt, mauve)", "17: unknown colour");
  fails("paint(zorblatt, #ff0000)", "17: a hex colour needs quotes");
  fails("paint(zorblatt, '#ff00')", "17: \"#ff00\" is not a colour");
  fails("paint(\"zorblatt, red)", "7: this quotation does not end");
  fails("box(\"\xC3\xA9\", 0,0,0, 1,0,1, red)", "19: a size must be above 0");
  fails("box(a..b, 0,0,0, 1,1,1, red)", "5: \"a..b\" is not a name");
  fails("box(zorblatt.fin, 0,0,0, 1,1,1, red)", "5: there is already a box");
  fails("attach(a, zorblatt, inside, 1,1,1, red)", "21: unknown side");
  fails("scale(zorblatt, 0.01)", "1: \"zorblatt.core\" would shrink to nothing");
  fails("place(zorblatt, zorblatt.fin, left)", "17: \"zorblatt.fin\" would move along");
  std::string doubling;
  for (int i = 0; i < 20; ++i) doubling += strings::concat("copy(zorblatt, zorblatt.c", i, ")");
  CHECK_FAILS(scene.apply(doubling), "at most 10000 boxes");
}

TEST_CASE(
    "in the first person, the player sees a scene, walks up its stair, and is stopped by its "
    "wall") {
  Scene scene;
  CHECK_OK(
      scene.apply("box(stair, 0, 0.5, 0, 8, 1, 8, blue) box(wall, 0, 5, -3, 8, 10, 2, '#ff0000')"));
  Engine engine(*scene.compile("walk", SceneView::first_person));
  CHECK(color_at(frame_of(engine, 160, 90), 80, 40) == 0x9F0000);
  engine.hold("up");
  engine.step(300);
  CHECK(*engine.state("player_z") == -1.25);
  CHECK(*engine.state("score") == 1);
}

TEST_CASE("undo takes back one program at a time") {
  Scene scene;
  CHECK_OK(scene.apply(zorblatt));
  CHECK_OK(scene.apply("clear()"));
  CHECK_FALSE(scene.apply("oops"));
  CHECK(scene.undo());
  CHECK(summary(scene) == result_of(zorblatt));
  CHECK(scene.undo());
  CHECK(scene.boxes().empty());
  CHECK_FALSE(scene.undo());
}

}  // namespace
}  // namespace neuralengine::testing
