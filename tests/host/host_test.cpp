#include "neuralengine/host.hpp"

#include "neuralengine/png.hpp"
#include "support/checks.hpp"
#include "support/dot.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("scripted play takes anything that ticks") {
  const TempDirectory directory;
  const std::string replay = (directory.path / "dot.replay").string();
  CustomGame game = dot_game();
  int seen = 0;
  const auto count = [&] {
    ++seen;
    return Status();
  };
  CHECK_OK(host::play(game, {.set = {"place=2"},
                             .script = "7 right\n4",
                             .ticks = 1,
                             .record = replay,
                             .after_tick = count}));
  CHECK(state_to_json(game) ==
        R"({"tick": 12, "state": {"place": 4}, "readouts": {"stepped": 0}})");
  CHECK(seen == 12);
  CustomGame again = dot_game();
  CHECK_OK(host::play(again, {.replay = replay}));
  CHECK(again.save() == game.save());
  CHECK(host::play(again, {.hold = {"left"}}).error().code == ErrorCode::unknown_name);
}

TEST_CASE("frames are written of anything that draws") {
  const TempDirectory directory;
  CustomGame game = dot_game();
  DotFrames frames;
  CHECK_OK(host::render(game, frames, {.hold = {"right"}, .ticks = 6},
                        {.output = (directory.path / "f.png").string(), .every = 3}));
  for (int place = 0; place < 3; ++place) {
    Image expected(8, 1, PixelFormat::rgb);
    for (int x = 0; x < 8; ++x) expected.view().at(x, 0)[x == place ? 0 : 2] = 255;
    CHECK(*read_file(directory.path / strings::concat("f-000", place, ".png")) ==
          *encode_png(expected));
  }
}

TEST_CASE("a sequence is the same on any number of threads, and its frames are whole ones") {
  const Cartridge pong = built_game("pong");
  for (const int threads : {1, 3, 20}) {
    const TempDirectory directory;
    CHECK_OK(host::render(pong, {.hold = {"autopilot"}, .ticks = 70},
                          {.output = (directory.path / "f.png").string(),
                           .every = 10,
                           .frame = {.size = {{400, 300}}, .threads = threads}}));
    CHECK(std::distance(std::filesystem::directory_iterator(directory.path), {}) == 8);
    Engine engine(pong);
    engine.hold("autopilot");
    for (int frame = 0; frame < 8; ++frame, engine.step(10)) {
      Image expected = frame_of(engine, 400, 300);
      CHECK(*read_file(directory.path / strings::concat("f-000", frame, ".png")) ==
            *encode_png(expected));
    }
  }
}

TEST_CASE("one output never takes another's place") {
  const TempDirectory directory;
  const std::string file = (directory.path / "same.png").string();
  CustomGame game = dot_game();
  DotFrames frames;
  CHECK_FAILS(host::play(game, {.ticks = 1, .record = file, .save = file}), "cannot be one file");
  CHECK_FAILS(host::render(game, frames, {.ticks = 1, .record = file}, {.output = file}),
              "cannot be one file");
  CHECK((game.tick() == 0 && std::filesystem::is_empty(directory.path)));
}

TEST_CASE("random play works the actions, and no control of another role") {
  const Cartridge game = built_game("flappy-levels");
  Worlds worlds = *Worlds::make(game, 200);
  RandomPolicy policy(worlds, 1);
  for (int tick = 0; tick < 20; ++tick) policy.choose();
  const auto holding = [&](const char* name) {
    return std::ranges::count(worlds.control(*game.find_control(name)), 1);
  };
  CHECK(holding("flap") > 20);
  CHECK(holding("next") + holding("reset") + holding("autopilot") == 0);
  engage_pilots(worlds);
  CHECK(holding("autopilot") == 200);
}

TEST_CASE("a rollout takes a policy of the program's own") {
  const TempDirectory directory;
  host::RolloutOptions options = {.directory = directory.path.string(),
                                  .plan = {.worlds = 3, .ticks = 2, .policy = "odd"}};
  CHECK(host::rollout(built_game("counter"), {}, options).error().code == ErrorCode::bad_call);
  options.plan.choose = [](Worlds& group, std::uint64_t first) {
    for (std::size_t i = 0; i < group.size(); ++i)
      group.control({0})[i] = static_cast<float>((first + i) % 2);
  };
  const Status status = host::rollout(built_game("counter"), {}, options);
  if (status.error().code == ErrorCode::unsupported) {
    MESSAGE("skipped: ", status.message());
    return;
  }
  CHECK_OK(status);
  const std::size_t controls = built_game("counter").controls().size();
  const Bytes file = *read_file(directory.path / "controls-00000.npy");
  binary::ByteReader values(file, file.size() - sizeof(float) * 6 * controls);
  for (std::size_t i = 0; i < 6 * controls; ++i)
    CHECK(values.f32() == (i % controls == 0 && i / (2 * controls) == 1 ? 1 : 0));
  CHECK_SAYS(as_text(*read_file(directory.path / "rollout.json")), R"("policy": "odd")");
}

}  // namespace
}  // namespace neuralengine::testing
