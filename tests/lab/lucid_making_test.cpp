// Making and changing worlds, with a stand-in for the studio's model.
#include "lab/lucid_samples.hpp"
#include "lab/scripted_writer.hpp"
#include "lucid/lights.hpp"
#include "lucid/scene_maker.hpp"
#include "lucid/scene_shot.hpp"
#include "lucid/workshop.hpp"
#include "support/checks.hpp"

namespace neuralengine::lucid {
namespace {

SceneSource yard() {
  Scene scene;
  REQUIRE(scene.apply("box(shed, -12, 2, 0, 4, 4, 4, red) box(post, 12, 4, 0, 1, 8, 1, white)"));
  return source_of(scene, "day");
}

const World& yard_world() {
  static const World world = world_of_scene(yard());
  return world;
}

CrewOptions scripted(const std::string& lines) {
  return {.load_writer = [lines]() -> Result<std::unique_ptr<studio::Writer>> {
    auto writer = std::make_unique<testing::ScriptedWriter>(lines);
    writer->is_patient = true;
    return {std::move(writer)};
  }};
}

Result<Place> outcome_of(const Request& request, const std::string& lines,
                         const World& world = yard_world()) {
  const std::atomic<bool> never = false;
  return Crew(scripted(lines)).carry_out(world, request, {never, [](const std::string&) {}});
}

Spot spot_on(const Vector3f& point, float radius = 216) {
  return {1280, 720, scene_camera(yard()).pixel_of(point), radius};
}

void finish(Workshop& workshop) {
  for (; workshop.is_busy(); workshop.poll())
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

TEST_CASE("a scene's depth puts each pixel on the box whose colour it has") {
  const SceneSource source = yard();
  Shot shot = shot_of(source);
  const Camera camera = scene_camera(source);
  int on_shed = 0;
  float furthest = 0;
  shot.depth.for_each([&, view = shot.picture.view()](int x, int y) {
    if (view.at(x, y)[0] < 1.5 * view.at(x, y)[1]) return;
    ++on_shed;
    const Vector3f point =
        camera.point_at((Eigen::Vector2i(x, y).cast<float>().array() + 0.5F) / 2, shot.depth(x, y));
    furthest =
        std::max(furthest, std::abs((point - Vector3f(-12, 2, 0)).cwiseAbs().maxCoeff() - 2));
  });
  CHECK(on_shed > 10'000);
  CHECK(furthest < 0.1F);
}

TEST_CASE("a light is taken from the end of a sentence, and from nowhere else") {
  for (const auto& [said, left, name] : {std::tuple{"A castle at NIGHT", "A castle", "night"},
                                         {"make it foggy!", "", "mist"},
                                         {"a hut, in the snow", "a hut", "snow"},
                                         {"sunset", "", "dusk"},
                                         {"a snowman", "a snowman", ""},
                                         {"a knight", "a knight", ""},
                                         {"give the roof snow", "give the roof snow", ""}}) {
    std::string sentence = said;
    const Light* light = take_light(sentence);
    CHECK(sentence == left);
    CHECK((light != nullptr ? light->name : "") == name);
  }
}

TEST_CASE(
    "in an edit, \"it\" is what was held, a new thing stands there, and nothing may reach "
    "outside") {
  const Result<Place> painted =
      outcome_of({.text = "make it blue", .spot = spot_on({-12, 2, 2})}, " paint it, blue");
  REQUIRE_MESSAGE(painted, painted.message());
  CHECK(scene_of(*painted->world.source).boxes()[0].color != scene_of(yard()).boxes()[0].color);

  const Result<Place> built = outcome_of({.text = "a crate here", .spot = spot_on({2, 0, 6})},
                                         " make crate, tan\n body222000");
  REQUIRE_MESSAGE(built, built.message());
  const SceneBox crate = scene_of(*built->world.source).boxes().back();
  CHECK(std::array{crate.middle(0), crate.min[1], crate.middle(2)} == std::array{2.0, 0.0, 6.0});

  CHECK_FAILS(
      outcome_of({.text = "remove the post", .spot = spot_on({-12, 2, 2})}, " remove post,"),
      "outside the circle");
}

TEST_CASE("a new thing shrinks to fit the circle, unless its size was given") {
  const std::string lines = " make crate, tan\n body888000";
  const Spot spot = spot_on({2, 0, 6}, 180);
  const Result<Place> built = outcome_of({.text = "a crate", .spot = spot}, lines);
  REQUIRE_MESSAGE(built, built.message());
  const SceneBox crate = scene_of(*built->world.source).boxes().back();
  CHECK(crate.size(1) < 8);
  CHECK(crate.size(0) == crate.size(1));
  CHECK(std::array{crate.middle(0), crate.min[1], crate.middle(2)} == std::array{2.0, 0.0, 6.0});
  CHECK_FAILS(outcome_of({.text = "a crate 8 by 8 by 8", .spot = spot}, lines),
              "outside the circle");
}

TEST_CASE("going onward moves the eye the way that it looks, and needs no model") {
  const Result<Place> next =
      outcome_of({.text = "", .change = Change::onward, .pose = {.turn = 1}}, "");
  REQUIRE_MESSAGE(next, next.message());
  CHECK(next->pose == Pose());
  const SceneSource& source = *next->world.source;
  CHECK(source.heading == doctest::Approx(yard().heading + 0.105).epsilon(0.02));
  const Vector3f step = source.eye - yard().eye;
  CHECK(step.norm() > 5);
  CHECK(std::atan2(step.x(), -step.z()) == doctest::Approx(source.heading).epsilon(0.02));
}

TEST_CASE("what one comes to in going onward is seen whole") {
  const Result<Place> next =
      outcome_of({"a mast", Change::onward}, " make mast, tan\n body22_42000");
  REQUIRE_MESSAGE(next, next.message());
  const SceneBox mast = scene_of(*next->world.source).boxes().back();
  REQUIRE(mast.name == "mast.body");
  for (const double y : {0.0, mast.max[1]}) {
    const Vector2f pixel =
        scene_camera(*next->world.source)
            .pixel_of(Eigen::Vector3d(mast.middle(0), y, mast.middle(2)).cast<float>());
    CHECK((pixel.y() > 0 && pixel.y() < 720));
  }
}

TEST_CASE("a request that cannot be carried out says why") {
  CHECK_FAILS(outcome_of({" "}, ""), "empty");
  CHECK_FAILS(outcome_of({std::string(1'001, 'a')}, ""), "at most 1000");
  CHECK_FAILS(outcome_of({"tell me a joke"}, " no"), "does not ask");
  CHECK_FAILS(outcome_of({"a cat", Change::edit}, ""), "needs its point");
  CHECK_FAILS(outcome_of({"", Change::onward}, "", World()), "no world");
  CHECK_FAILS(outcome_of({"make it night"}, "", World()), "builds nothing");
  CHECK_FAILS(outcome_of({"make it night"}, "", random_world(1, 5, 0)), "--models");
  CHECK_FAILS(outcome_of({.text = "make it night", .pose = {.ahead = -1}}, ""), "a pose");
}

TEST_CASE(
    "a failed or stopped request leaves the world, and going back restores the field and the "
    "pose") {
  Workshop workshop({{"yard", yard_world()}}, scripted("wait"));
  workshop.ask({"a cat"});
  workshop.poll();
  CHECK(workshop.is_busy());
  workshop.stop();
  finish(workshop);
  CHECK_SAYS(workshop.notice().text, "stopped");
  workshop.ask({""});
  finish(workshop);
  CHECK(workshop.notice().is_error);
  CHECK(workshop.revision() == 0);
  CHECK(workshop.place().world.field == yard_world().field);

  const Pose pose = {0.5F, 0, 0.25F};
  workshop.ask({"at night", Change::onward, pose});
  finish(workshop);
  CHECK(workshop.place().world.source->light == "night");
  CHECK(workshop.place().pose == Pose());
  workshop.go_back();
  CHECK(workshop.place().world.field == yard_world().field);
  CHECK(workshop.place().pose == pose);
  CHECK(!workshop.can_go_back());
}

TEST_CASE("a model's depth is brought to the world's, whatever its own scale and offset") {
  Grid<float> truth(40, 1, 0);
  Grid<float> guess = truth;
  truth.for_each([&](int x, int y) {
    truth(x, y) = 100 + 20 * static_cast<float>(x);
    guess(x, y) = 1 / (70 / truth(x, y) + 0.1F);
  });
  Grid<float> known = truth;
  std::fill_n(&known(10, 0), 20, 0);
  align_depth(guess, known);
  truth.for_each(
      [&](int x, int y) { CHECK(guess(x, y) == doctest::Approx(truth(x, y)).epsilon(0.01)); });
}

}  // namespace
}  // namespace neuralengine::lucid
