#include "support/checks.hpp"
#include "support/counter.hpp"
#include "support/dot.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("a game in ordinary code saves and replays its memory with its state") {
  CustomGame game = dot_game();
  game.hold("right");
  game.step(5);
  const Bytes save = game.save();
  CHECK_OK(game.start_recording());
  game.step();
  CHECK(*game.state("place") == 2);
  game.step(10);
  const Replay replay = *load_replay(encode_replay(*game.stop_recording()));

  CustomGame other = dot_game();
  CHECK_OK(other.restore(save));
  CHECK(other.restore_by_name(save)->skipped.empty());
  CHECK(other.state().size() == 1);
  CHECK(other.memory()[0] == 2);
  other.step();
  CHECK(*other.state("place") == 2);
  CHECK_OK(other.play(replay));
  CHECK_OK(other.step(replay.ticks()));
  CHECK(*other.state("place") == 5);
  CHECK_OK(other.start_new_game(std::array{GivenState{{0}, 6}}));
  CHECK((other.state()[0] == 6 && other.memory()[0] == 0));
}

TEST_CASE("a cartridge's save and picture serve a game of the same states and other rules") {
  Engine exact(built_game("pong"));
  exact.hold("autopilot");
  exact.step(100);
  const Cartridge& pong = exact.cartridge();
  Manifest manifest = pong.manifest();
  manifest.events.clear();
  manifest.sounds.clear();
  CustomGame frozen(*GameDeclaration::make(
                        manifest, {.states = {pong.states().begin(), pong.states().end()},
                                   .controls = {pong.controls().begin(), pong.controls().end()},
                                   .memory = {{"hidden", -1, 1, 0, 0.5F}}}),
                    [](const CustomGame::Tick& tick) { tick.memory[0] = 0; });
  frozen.step();
  CHECK_OK(frozen.restore(exact.save()));
  CHECK(frozen.memory()[0] == 0.5F);
  CHECK_OK(exact.restore(frozen.save()));

  PictureSource picture(pong);
  Image image(60, 80);
  CHECK_OK(picture.draw(frozen, image));
  CHECK(image.bytes() == frame_of(exact, 60, 80).bytes());
  CHECK_FALSE(picture.changed(exact));
  exact.step(5);
  CHECK(picture.changed(exact));
  const Engine lift(built_game("lift"));
  REQUIRE(lift.state().size() == exact.state().size());
  CHECK(picture.draw(lift, image).error().code == ErrorCode::mismatch);
}

TEST_CASE("a tick of ordinary code that leaves the declaration is undone") {
  const GameDeclaration declared =
      *GameDeclaration::make({"leak", "", 1, false, {}}, {.states = {{"a", 0, 9, 1}, {"b", 0, 1}}});
  CustomGame game(declared, [](const CustomGame::Tick& tick) {
    tick.state[0] += 1;
    tick.state[1] = tick.number < 3 ? 0.25F : NAN;
  });
  const Status status = game.step(5);
  CHECK(status.error().code == ErrorCode::rules);
  CHECK(status.error().position.tick == 3);
  CHECK((game.tick() == 2 && game.state()[0] == 2 && game.state()[1] == 0.25F));
  CHECK_FAILS(
      GameDeclaration::make({"twice", "", 1, false, {}}, {.states = {{"a"}}, .memory = {{"a"}}}),
      "used twice");
}

TEST_CASE("only events are reported as events") {
  Engine plain(counter());
  plain.hold("boost", 4);
  plain.step(3);
  REQUIRE(*plain.readout("full") == 1);
  plain.for_each_event([](ReadoutHandle) { FAIL("a readout was taken for an event"); });

  Engine flappy(built_game("flappy"));
  flappy.hold("autopilot");
  float scored = 0;
  for (int tick = 0; tick < 1000; ++tick) {
    flappy.step();
    flappy.for_each_event([&](ReadoutHandle event) {
      scored += flappy.cartridge().readouts()[event.index].name == "scored" ? 1.0F : 0.0F;
    });
  }
  CHECK(scored == *flappy.state("score"));
  CHECK(scored > 5);
}

TEST_CASE("a fitted image keeps its shape, in any format") {
  const CustomGame game = dot_game();
  Image tall(16, 6);
  CHECK_OK(DotFrames().draw(game, tall));
  for (int y = 0; y < 6; ++y) {
    for (int x = 0; x < 16; ++x)
      CHECK(color_at(tall, x, y) == (y / 2 != 1 ? 0U : x < 2 ? 0xFF0000U : 0x0000FFU));
  }
  Image wide(12, 1, PixelFormat::bgra);
  CHECK_OK(DotFrames().draw(game, wide));
  for (int x = 0; x < 12; ++x)
    CHECK(color_at(wide, x, 0) == (x < 2 || x > 9 ? 0U : x == 2 ? 0x0000FFU : 0xFF0000U));
  CHECK_FALSE(draw_fitted(tall, ImageView()));
}

TEST_CASE("engines, worlds and renderers share what was made for their cartridge") {
  const Cartridge game = built_game("pong");
  const auto split = detail::derived<detail::PictureSplit>(*game.picture());
  const auto schedule = detail::derived<detail::Schedule>(game.rules());
  const Engine engine(game);
  const Renderer renderer(engine.cartridge());
  const Worlds worlds = *Worlds::make(game, 1);
  CHECK(detail::derived<detail::Schedule>(worlds.cartridge().rules()) == schedule);
  CHECK(detail::derived<detail::PictureRows>(*engine.cartridge().picture())->split == split);
  CHECK(detail::derived<detail::Schedule>(built_game("pong").rules()) != schedule);
}

}  // namespace
}  // namespace neuralengine::testing
