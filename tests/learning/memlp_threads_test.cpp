// scripts/verify runs these under ThreadSanitizer too.
#include <atomic>
#include <future>
#include <thread>

#include "neuralengine/memlp.hpp"
#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

constexpr std::chrono::milliseconds no_rest(0);

TEST_CASE("readers never see half an update, while others give feedback, edit and save") {
  const TempDirectory directory;
  // Each epoch writes its number into every weight of a head.
  const auto stamp = [](memlp::Model& model) {
    const auto number = static_cast<float>(++model.rng_state % 1000);
    model.heads.insert_or_assign(
        "stamp",
        memlp::Head({{learning::Matrix(64, 64, number), learning::Matrix(1, 64, number)}}));
  };
  memlp::Model start = memlp::Model::fresh();
  stamp(start);
  memlp::Learner learner(start, {.checkpoint = directory.path / "model.json",
                                 .rest = no_rest,
                                 .core_share = 1,
                                 .teach = stamp});
  learner.start();
  std::atomic<int> torn = 0;
  std::atomic<std::uint64_t> placed = 0;
  const auto use = [&] {
    for (bool done = false; !done; std::this_thread::yield()) {
      learner.read([&](const memlp::Model& model) {
        const auto number = static_cast<float>(model.rng_state % 1000);
        torn += std::ranges::count(model.head("stamp").layers()[0].weights.values(), number) == 4096
                    ? 0
                    : 1;
        done = model.rng_state - start.rng_state >= 100;
      });
      placed +=
          learner.record_place({.humidity = learner.plants({})[0]}, memlp::Plant::fern) ? 1 : 0;
    }
  };
  {
    // Each is waited for at the end of the block. libc++ before 20 has no std::jthread.
    const std::array threads = {std::async(std::launch::async, use),
                                std::async(std::launch::async, use),
                                std::async(std::launch::async, use)};
    for (int i = 0; i < 10; ++i) CHECK_OK(learner.edit(stamp));
  }
  CHECK_OK(learner.stop());
  CHECK(torn == 0);
  CHECK(learner.model().preferences[1] == placed);
  CHECK(*memlp::load_model(directory.path / "model.json") == learner.model());
}

TEST_CASE("predictions and feedback go on while the trainer is stuck in an epoch") {
  std::promise<void> entered;
  std::promise<void> released;
  std::once_flag once;
  const auto stall = [&](memlp::Model& model) {
    train_epoch(model);
    std::call_once(once, [&] {
      entered.set_value();
      released.get_future().wait();
    });
  };
  memlp::Learner learner(memlp::Model::fresh(), {.teach = stall});
  const memlp::PlantChances before = learner.plants({});
  learner.start();
  entered.get_future().wait();
  CHECK(learner.plants({}) == before);
  CHECK(learner.record_break({}, memlp::Plant::stick));
  released.set_value();
  CHECK_OK(learner.stop());
  CHECK(learner.plants({}) != before);
  CHECK(learner.pending_feedback() == 0);
}

TEST_CASE("a teacher that throws is reported, and costs no feedback") {
  const TempDirectory directory;
  const auto mistaken = [](memlp::Model& model) { model.head("misspelt"); };
  memlp::Learner learner(memlp::Model::fresh(),
                         {.checkpoint = directory.path / "model.json", .teach = mistaken});
  learner.record_place({}, memlp::Plant::flower);
  learner.start();
  while (learner.status()) std::this_thread::yield();
  CHECK_FAILS(learner.stop(), "no head \"misspelt\"");
  CHECK(memlp::load_model(directory.path / "model.json")->preferences[0] == 1);
}

TEST_CASE("a checkpoint that cannot be written is reported, and training goes on") {
  const TempDirectory directory;
  memlp::Learner learner(
      memlp::Model::fresh(),
      {.checkpoint = directory.path / "later" / "model.json", .rest = no_rest, .core_share = 1});
  learner.start();
  while (learner.status()) std::this_thread::yield();
  CHECK_FAILS(learner.status(), "model.json: cannot write");
  std::filesystem::create_directory(directory.path / "later");
  while (!learner.status()) std::this_thread::yield();
  CHECK_OK(memlp::load_model(directory.path / "later" / "model.json"));
}

}  // namespace
}  // namespace neuralengine::testing
