// Tasks: as the builder makes them, as files hold them, and as an Environment plays them.
#include "neuralengine/authoring.hpp"
#include "neuralengine/environment.hpp"
#include "neuralengine/filtered_frames.hpp"
#include "neuralengine/json.hpp"
#include "neuralengine/recorder.hpp"
#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

/// A walker, who is paid for each step to the right and stops at either wall.
Cartridge walk_game(const std::function<void(TaskBuilder&, const State&)>& declare) {
  ReLUBuilder game({.id = "walk"});
  const State x = game.state("x", {.min = -5, .max = 5});
  const State level = game.state("level", {.max = 3, .kept = true});
  const Signal push = game.number("push", {.min = -1, .max = 1});
  x = clamp(x + push + 2 * game.pressed(game.button("leap")), -5, 5);
  game.event("bumped", abs(x) == 5);
  game.on_reset([&] { x = -level; });
  game.task([&](TaskBuilder& task) { declare(task, x); });
  return game.build();
}

void usual_task(TaskBuilder& task, const State& x) {
  task.choose({{"push", -1}, {"push", 1}});
  task.choose({"leap"});
  task.reward(task.change(x * x) / 4);
  task.end(task.event("bumped"));
  task.observe({x});
  task.start(task.state("level"), task.seed(4));
  task.time_limit(6);
  task.pilot("push", 1);
}

std::string refusal_of(const std::function<void(TaskBuilder&, const State&)>& declare) {
  try {
    (void)walk_game(declare);
  } catch (const AuthorError& error) {
    return error.what();
  }
  return "no refusal";
}

TEST_CASE("an environment plays a task as ordinary code does") {
  constexpr std::size_t count = 70;
  for (const std::uint32_t frame_skip : {1U, 3U}) {
    Environment worlds = *Environment::make(*PreparedTask::make(walk_game(usual_task)), count,
                                            {.frame_skip = frame_skip, .scaled = false});
    std::vector<float> seen(count);
    std::vector<float> rewards(count);
    Bytes terminated(count);
    Bytes truncated(count);
    Bytes ended(count, 1);
    std::vector<int> xs(count);
    std::vector<std::uint32_t> ages(count);
    std::vector<std::int64_t> actions(count);
    SplitMix64 random = {1};
    for (int step = 0; step < 50; ++step) {
      CHECK_OK(worlds.reset(ended, seen));
      for (std::size_t i = 0; i < count; ++i) {
        if (ended[i] != 0)
          std::tie(xs[i], ages[i]) = std::pair(-static_cast<int>(worlds.episodes()[i].seed), 0U);
        CHECK(seen[i] == xs[i]);
        actions[i] = static_cast<std::int64_t>(random.next() % 6);
      }
      const std::size_t ends = *worlds.step(actions, {seen, rewards, terminated, truncated});
      for (std::size_t i = 0; i < count; ++i) {
        bool bumped = false;
        double paid = 0;
        for (std::uint32_t tick = 0; tick < 2 * frame_skip && !(bumped && tick % 2 == 0); ++tick) {
          const int push = std::array{0, -1, 1}.at(static_cast<std::size_t>(actions[i] % 3));
          const int next =
              std::clamp(xs[i] + push + (actions[i] >= 3 && tick % 2 == 0 ? 2 : 0), -5, 5);
          if (!bumped) paid += (next * next - xs[i] * xs[i]) / 4.0;
          bumped = bumped || std::abs(next) == 5;
          xs[i] = next;
        }
        const bool is_late = ++ages[i] == 6 / frame_skip && !bumped;
        CHECK(std::tuple(seen[i], rewards[i], terminated[i], truncated[i]) ==
              std::tuple(xs[i], paid, bumped, is_late));
        ended[i] = terminated[i] | truncated[i];
      }
      CHECK(std::cmp_equal(ends, std::ranges::count(ended, 1)));
    }
    CHECK_OK(worlds.pilot(actions));
    CHECK(actions[0] == 2);
  }
}

TEST_CASE("a task changes neither the rules nor the picture, and keeps their proof") {
  const Cartridge with = walk_game(usual_task);
  CHECK(with.rules_fingerprint() == walk_game([](auto&, auto&) {}).rules_fingerprint());
  CHECK(PreparedTask::make(with).status());
  for (const char* name :
       {"pong", "flappy", "flappy-levels", "cup-pong", "parkour", "rocks", "snake", "sokoban"}) {
    CAPTURE(name);
    const PreparedTask task = *PreparedTask::make(built_game(name));
    CHECK(check_network(task.stepper().rules()).failure == "");
  }
}

TEST_CASE("the builder names what is wrong with a task") {
  using Block = std::function<void(TaskBuilder&, const State&)>;
  for (const auto& [declare, words] : std::vector<std::pair<Block, std::string>>{
           {[](auto&, const State& x) { x = 1; }, "use task.start"},
           {[](TaskBuilder& task, auto&) { task.choose({"jump"}); }, R"(unknown control "jump")"},
           {[](TaskBuilder& task, auto&) { task.choose({{"push", 2}}); }, "cannot be 2"},
           {[](TaskBuilder& task, auto&) { task.end(task.event("bump")); }, R"(known: "bumped")"},
           {[](TaskBuilder& task, const State& x) { task.observe({x + 1}); }, "give it a name"},
           {[](TaskBuilder& task, const State& x) { task.observe("v", task.change(x)); },
            "only on the state"},
           {[](TaskBuilder& task, const State& x) { task.start(x, task.seed(7)); },
            "declared -5..5"},
           {[](TaskBuilder& task, const State& x) { task.start(x, -x); }, "only on the seed"},
           {[](TaskBuilder& task, auto&) { task.reward(task.seed(2)); }, "only the start"},
           {[](TaskBuilder& task, const State& x) { task.reward(0.1 * x); }, "task_test.cpp"},
           {[](TaskBuilder& task, auto&) { task.press("push", true); }, "not a button"},
           {[](TaskBuilder& task, auto&) { (void)task.seed(70'000); }, "1 to 65536"}}) {
    CHECK_SAYS(refusal_of(declare), words);
    CHECK_SAYS(refusal_of(declare), "task_test.cpp:");
  }
}

TEST_CASE("a stored task opens, and goes through JSON unchanged") {
  const Cartridge stored = *load_cartridge(NEURALENGINE_DATA "/version_2/pong.cart");
  const GameTask task = *task_of(stored);
  CHECK(action_name(task.actions.at(2)) == "down");
  CHECK(std::tuple(task.seed_count(), task.time_limit, task.observation().size()) ==
        std::tuple(65'536, 27'000, 6));
  const TempDirectory directory;
  for (const Cartridge& game : {stored, walk_game(usual_task)}) {
    CHECK_OK(save_cartridge_json(game, directory.path));
    CHECK(encode_cartridge(*open_cartridge(directory.path)) == encode_cartridge(game));
  }
}

TEST_CASE("a task that no longer fits its rules is refused, and the game still plays") {
  const Cartridge game = walk_game(usual_task);
  NetworkSpec wider = game.rules().spec();
  wider.inputs[0].max = 9;
  const Cartridge edited = *Cartridge::make(game.manifest(), *Network::make(wider));
  CHECK_FAILS(task_of(edited), "it can be -5..9");
  const TempDirectory directory;
  CHECK_OK(save_cartridge_json(edited, directory.path));
  CHECK_OK(Engine(*open_cartridge(directory.path)).step());
  Manifest cut = game.manifest();
  for (Bytes& bytes = cut.chunks.at(0).bytes; !bytes.empty();) {
    bytes.pop_back();
    CHECK_FAILS(task_of(*Cartridge::make(cut, game.rules())), "the task");
  }
}

TEST_CASE("filtered frames are the means of Worlds' own, whatever was drawn before") {
  Environment games = *Environment::make(*PreparedTask::make(built_game("pong")), 9);
  FilteredFrames filtered = *FilteredFrames::make(games.task().game(), {8, 6, 3}, {.threads = 2});
  Bytes frames(std::size_t{9} * 8 * 6 * 3);
  Bytes large(frames.size() * 9);
  for (int round = 0; round < 3; ++round) {
    CHECK_OK(games.reset());
    CHECK_OK(filtered.render(games.worlds(), frames));
    CHECK_OK(games.worlds().render(large, 24, 18));
    for (std::size_t i = 0; i < frames.size(); ++i) {
      unsigned sum = 4;
      for (std::size_t k = 0; k < 9; ++k)
        sum += large[((i / 24 * 3 + k / 3) * 24 + i % 24 / 3 * 3 + k % 3) * 3 + i % 3];
      CHECK(frames[i] == sum / 9);
    }
  }
  CHECK_FAILS(filtered.render(games.worlds(), large), "for each of 9 worlds");
}

TEST_CASE("a recorder gives a policy's own actions, and -1 where it had no say") {
  RecordingPlan plan = {.worlds = 1, .ticks = 11, .policy = "rightward", .seeds = {1, 1}};
  plan.act = [](const PolicyView& /*view*/, std::span<std::int64_t> actions) {
    actions[0] = 2;
    return Status();
  };
  std::vector<std::int32_t> actions(plan.ticks);
  CHECK_OK(Recorder::make(walk_game(usual_task), plan)
               ->play(0, [&](const std::string& /*number*/, std::span<const ShardArray> arrays) {
                 const ByteView bytes =
                     std::ranges::find(arrays, "actions", &ShardArray::name)->bytes;
                 std::memcpy(actions.data(), bytes.data(), bytes.size());
                 return Status();
               }));
  CHECK(actions == std::vector{2, -1, 2, -1, 2, -1, -1, -1, 2, -1, 2});
}

}  // namespace
}  // namespace neuralengine::testing
