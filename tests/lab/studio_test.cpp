// The studio, with stand-ins for its model. studio_model_test.sh runs the real one.
#include "lab/random_writer.hpp"
#include "lab/scripted_writer.hpp"
#include "studio/workshop.hpp"
#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

const std::string room = R"(
box(table.top, 0, 4.5, 0, 8, 1, 5, brown) box(table.leg1, 3, 2, 0, 1, 4, 1, brown)
box(table.leg2, -3, 2, 0, 1, 4, 1, brown) copy(table, table2, 0, 0, -20) paint(table2, "#e04040")
box(pine_tree.trunk, -20, 2, 0, 2, 4, 2, brown) attach(pine_tree.leaves, pine_tree, above, 6, 6, 6, green)
)";

Result<studio::Answer> ask(studio::Writer& writer, const std::string& start,
                           std::string_view request) {
  Scene scene;
  REQUIRE(scene.apply(start));
  const std::atomic<bool> never = false;
  return studio::answer(writer, scene, "", request, never);
}

/// The program that some lines stand for, or the error. The request is made of their own words.
std::string program_of(const std::string& lines, const std::string& start = room,
                       bool is_shorthand = true) {
  ScriptedWriter writer(lines, is_shorthand);
  const Result<studio::Answer> answer = ask(writer, start, lines);
  std::string text = answer ? answer->program : answer.message();
  std::erase(text, '"');
  std::ranges::replace(text, '\n', ' ');
  return text;
}

TEST_CASE("shorthand gives the reference's zorblatt, mirrored parts, and numbers of any length") {
  CHECK(program_of(" make zorblatt, purple\n core444000\n panel612 left core, cyan\n fin261 above "
                   "core, gold",
                   "") ==
        "box(zorblatt.core, 0, 2, 0, 4, 4, 4, purple) attach(zorblatt.panel, zorblatt.core, left, "
        "6, 1, 2, cyan) "
        "attach(zorblatt.fin, zorblatt.core, above, 2, 6, 1, gold) ");
  CHECK(program_of(" make bus stop, red\n leg1_2.50.251~31_0-2 #fc4", "") ==
        "box(bus_stop.leg, 3, 10.125, -2, 12.5, 0.25, 1, #fc4) box(bus_stop.leg.2, -3, 10.125, -2, "
        "12.5, 0.25, 1, #fc4) ");
}

TEST_CASE("a request may name things as people do") {
  const auto painted = [](const std::string& words) {
    return program_of(" paint " + words + ", blue");
  };
  CHECK(painted("table") == "paint(table, blue) ");
  for (const char* words : {"table2", "table 2", "second table", "red table"})
    CHECK(painted(words) == "paint(table2, blue) ");
  for (const char* words : {"it", "tree", "pine", "pine tree", "green tree"})
    CHECK(painted(words) == "paint(pine_tree, blue) ");
  CHECK(painted("tables") == "paint(table, blue) paint(table2, blue) ");
  CHECK(painted("brown table legs") == "paint(table.leg1, blue) paint(table.leg2, blue) ");
  CHECK(painted("top of second table") == "paint(table2.top, blue) ");
  CHECK(painted("leaves") == "paint(pine_tree.leaves, blue) ");
  CHECK(painted("everything") == "paint(table, blue) paint(table2, blue) paint(pine_tree, blue) ");
  for (const std::string words : {"sofa", "third table", "pink table", "table wing"})
    CHECK(painted(words) ==
          "unknown object or part " + words + "; known: table, table2, pine_tree");
  CHECK(program_of(" remove it,", "") == "the scene is empty, so it has no it");
  // Each of the four legs moves once, though three are in the first one's group.
  CHECK(program_of(" make stool, red\n leg141~10~1\n move legs, above1", "")
            .ends_with("red) move(stool.leg, 0, 1, 0) "));
}

TEST_CASE("\"it\" may be the place for a new object") {
  const std::string cake = " make cake, pink\n layer222000\n place it, above it,0";
  CHECK(program_of(cake).ends_with("place(cake, pine_tree, above, 0) "));
  CHECK(program_of(" paint table, red\n" + cake).ends_with("place(cake, table, above, 0) "));
  CHECK(strings::contains(program_of(" make desk, tan\n top414000\n" + cake),
                          "place(cake, desk, above, 0)"));
  CHECK(program_of(" place table, above it,0") == "place(table, pine_tree, above, 0) ");
  CHECK(program_of(cake, "") == "name something else to put cake by");
}

TEST_CASE("an edit of one thing is not turned on another") {
  ScriptedWriter writer(" paint it, blue");
  CHECK_FAILS(ask(writer, room, "paint the table blue"), "did not follow");
  for (const char* request : {"now blue", "paint the tree blue", "paint it like the table"})
    CHECK_OK(ask(writer, room, request));
}

TEST_CASE("each edit becomes its command") {
  CHECK(program_of(" move table, behind2.5\n turn it, left\n scale it, height2\n set it, "
                   "width1_2\n scale it, size0.5") ==
        "move(table, 0, 0, -2.5) turn(table, -90) scale(table, 1, 2, 1) scale(table, 2.4, 1, 1) "
        "scale(table, 0.5) ");
  CHECK(program_of(" replace tree,\n make rock, gray\n body222000") ==
        "remove(pine_tree) box(rock.body, -20, 1, 0, 2, 2, 2, gray) ");
  CHECK(program_of(" copy table,1\n move it, right1") ==
        "copy(table, table3) move(table3, 1, 0, 0) ");
  CHECK(program_of(" make cat, tan\n body222000\n place it, below table,0")
            .ends_with("place(cat, table, below, 0) move(cat, 0, 2, 0) "));
  CHECK(program_of(" place tables, left tree,1") == "name one thing at a time, not tables");
  CHECK(program_of(" copy table,9_9") == "a request makes at most 50 copies");
}

TEST_CASE("what a model repeats is left out, and the third repeat ends its answer") {
  CHECK(program_of(" make a, red\n b111000\n b111000\n c222000\n b111000\n c222000\n clear", "") ==
        "box(a.b, 0, 0.5, 0, 1, 1, 1, red) box(a.c, 0, 1, 0, 2, 2, 2, red) ");
  const auto box = [](const char* name, int x) {
    return strings::concat("box(\"", name, "\", ", x, ", 1, 0, 2, 2, 2, \"red\")\n");
  };
  CHECK(program_of(box("a.leg", 0) + box("b.leg", 0) + box("b.left_leg", 0) + box("b.leg", 5), "",
                   false) ==
        "box(a.leg, 0, 1, 0, 2, 2, 2, red) box(b.leg, 0, 1, 0, 2, 2, 2, red) box(b.leg.2, 5, 1, 0, "
        "2, 2, 2, red) ");
}

TEST_CASE("nothing new is built inside what is there, and what was placed together stays so") {
  const std::string crate = " make crate, tan\n body444000\n";
  const std::vector<std::string> requests = {
      crate + " repeat it,6", " copy table,3",
      crate + " place it, beside table,1\n" + crate + " place it, beside table,1",
      crate + " place it, front table,1\n" + crate + " place it, front table,1\n repeat it,3",
      " make table, red\n top444000\n place it, beside table,1"};
  for (const std::string& lines : requests) {
    ScriptedWriter writer(lines);
    Scene scene;
    CHECK_OK(scene.apply(room + ask(writer, room, lines)->program));
    for (const SceneBox& a : scene.boxes()) {
      for (const SceneBox& b : scene.boxes()) {
        const auto meet = [&](std::size_t i) { return a.min[i] < b.max[i] && b.min[i] < a.max[i]; };
        CHECK_MESSAGE((a == b || !(meet(0) && meet(1) && meet(2))), a.name, " meets ", b.name);
      }
    }
  }
  CHECK(program_of(" make cup, red\n body111000\n" + crate + " place cup, above it,0")
            .ends_with("place(cup, crate, above, 0) move(crate, 8, 0, 0) move(cup, 8, 0, 0) "));
  CHECK(program_of("box(\"crate.body\", 0, 2, 0, 4, 4, 4, \"tan\")", room, false)
            .ends_with("move(crate, 8, 0, 0) "));
}

TEST_CASE("whatever the grammar allows parses, and names only what exists") {
  for (const bool is_shorthand : {true, false}) {
    int applied = 0;
    for (unsigned seed = 0; seed < 300; ++seed) {
      RandomWriter writer(seed, is_shorthand);
      const std::string start = seed % 4 == 0 ? "" : room;
      const Result<studio::Answer> answer =
          ask(writer, start, "the second red table's legs and the trees' leaves");
      INFO(seed, ": ", answer.message());
      if (answer) {
        CHECK_OK(Scene().apply(start + answer->program));
        ++applied;
        continue;
      }
      const std::array causes = {"would move along",   "would reach past", "would shrink",
                                 "already a box",      "at most",          "one thing at a time",
                                 "does not ask",       "no command",       "no room",
                                 "name something else"};
      CHECK(std::ranges::any_of(
          causes, [&](const char* cause) { return strings::contains(answer.message(), cause); }));
    }
    CHECK(applied > 150);
  }
}

TEST_CASE("a request is read the same however it is typed") {
  ScriptedWriter writer(" clear");
  CHECK_OK(ask(writer, "",
               "\xEF\xBB\xBF  The DOG\xE2\x80\x99s\xC2\xA0\t2\xC3\x97"
               "3\r\nbox\n"));
  CHECK(writer.heard == "the dog's 2x3 box");
  CHECK_FAILS(ask(writer, "", " \n"), "empty");
  CHECK_FAILS(ask(writer, "", "caf\xE9"), "not UTF-8");
  CHECK_FAILS(ask(writer, "", std::string(1001, 'a')), "at most 1000");
}

/// A workshop, and the world that a window would show.
struct Desk {
  explicit Desk(const std::string& lines)
      : workshop({}, SceneView::overhead, [lines]() -> Result<std::unique_ptr<studio::Writer>> {
          if (lines.empty()) return Error{"no model"};
          auto writer = std::make_unique<ScriptedWriter>(lines);
          writer->is_patient = true;
          return std::unique_ptr<studio::Writer>(std::move(writer));
        }) {}

  void poll() {
    if (std::optional<Engine> next = workshop.poll(playing)) playing = *std::move(next);
    std::this_thread::yield();
  }

  void settle() {
    do {
      poll();
    } while (workshop.is_answering() || workshop.is_compiling() || workshop.is_saving());
  }

  studio::Workshop workshop;
  Engine playing{*Scene().compile()};
};

TEST_CASE("the program shows while the model is busy, and stopping it changes nothing") {
  Desk desk(" make rock, gray\n body222000\nwait");
  desk.workshop.say("a rock");
  while (desk.workshop.progress().empty()) desk.poll();
  desk.workshop.set_view(SceneView::first_person);
  while (!desk.playing.state("heading")) desk.poll();
  CHECK(desk.workshop.is_answering());
  CHECK(desk.workshop.progress().starts_with("box(\"rock.body\""));
  desk.workshop.stop();
  desk.settle();
  CHECK(desk.workshop.document().text().empty());
}

TEST_CASE("requests add to what was written by hand, and each change can be undone") {
  Desk desk(" move it, above1");
  const std::string typed = "box(a, 0, 1, 0, 2, 2, 2, red) # mine";
  desk.workshop.rewrite(typed);
  desk.workshop.say("Lift it\nclear()");
  desk.settle();
  CHECK(desk.workshop.document().text() == typed + "\n\n# lift it clear()\nmove(\"a\", 0, 1, 0)\n");
  desk.workshop.rewrite("\nbox(");
  CHECK(desk.workshop.notice().text.starts_with("Nothing changed: line 2, column 5"));
  CHECK(desk.workshop.document().scene().boxes()[0].min[1] == 1);
  desk.workshop.undo();
  CHECK(desk.workshop.document().text() == typed);
  CHECK(desk.workshop.document().scene().boxes()[0].min[1] == 0);
}

TEST_CASE("with no model the editor works, and the player stays put unless built over") {
  Desk desk("");
  CHECK_OK(desk.playing.set_state("player_x", 5));
  desk.workshop.rewrite("box(a, 0, 1, 0, 2, 2, 2, red)");
  desk.workshop.say("a rock");
  desk.settle();
  CHECK(desk.workshop.notice().text == "Nothing changed: no model");
  CHECK(*desk.playing.state("player_x") == 5);
  desk.workshop.rewrite("box(a, 5, 1, 12, 2, 2, 2, red) box(b, -5, 1, -12, 2, 2, 2, red)");
  desk.settle();
  CHECK(*desk.playing.state("player_x") == 0);
}

TEST_CASE("saving asks before it replaces a file, and never replaces one of another kind") {
  const TempDirectory folder;
  Desk desk("");
  desk.workshop.rewrite("box(a, 0, 1, 0, 2, 2, 2, red)");
  const auto save = [&](const char* name) {
    desk.workshop.save(folder.path / name);
    desk.settle();
    return std::string(as_text(*read_file(folder.path / name)));
  };
  CHECK_OK(write_file(folder.path / "old.scene", as_bytes("clear()")));
  CHECK_OK(write_file(folder.path / "mine.html", as_bytes("<p>Mine")));
  CHECK(save("old.scene") == "clear()");
  CHECK(desk.workshop.has_unsaved_work());
  CHECK(save("old.scene") == desk.workshop.document().text());
  CHECK(!desk.workshop.has_unsaved_work());
  CHECK(save("mine.html") + save("mine.html") == "<p>Mine<p>Mine");
  CHECK(strings::contains(save("new.html"), "<canvas"));
  CHECK(load_cartridge(as_bytes(save("new.cart")))->manifest().id == "new");
}

}  // namespace
}  // namespace neuralengine::testing
