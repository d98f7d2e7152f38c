// The promises that the runtime makes to a host.
#include <thread>

#include "support/back_ends.hpp"
#include "support/checks.hpp"
#include "support/counter.hpp"
#include "support/fields.hpp"
#include "support/heap_meter.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("step, save, restore and render never allocate") {
  for (const WorldsOptions& options : back_ends()) {
    Engine engine(built_game("flappy"), {.compiler = options.compiler});
    Renderer renderer(engine.cartridge(), {.kernel = options.kernel, .threads = 2});
    Image small(5, 7, PixelFormat::rgb);
    Image large(801, 603);
    Bytes save(engine.save_size());
    engine.start_recording(100);
    const HeapMeter meter;
    bool ok = engine.hold("autopilot") && engine.pulse("flap") && engine.step(50) &&
              engine.advance(0.1) && engine.step(std::array{0.0F, 0.0F, 1.0F}) &&
              engine.save(save) && engine.restore(save) && engine.state("pipe_0_gap") &&
              renderer.render(engine.view(), small) && renderer.render(engine.view(), large) &&
              renderer.redraw(engine.view(), large) && engine.step() &&
              renderer.redraw(engine.view(), large);
    const std::size_t allocations = meter.allocations();
    const Replay replay = *engine.stop_recording();
    ok = ok && engine.play(replay);
    CHECK(meter.allocations() > allocations);  // so the meter does count
    const HeapMeter playing;
    ok = ok && engine.step(100);
    CHECK(allocations + playing.allocations() == 0);
    CHECK(ok);
  }
}

TEST_CASE("sound and the saved state are followed without allocating") {
  Engine engine(built_game("flappy"));
  Synthesiser synthesiser(engine.declaration());
  SavedState saved(engine.declaration());
  std::array<std::int16_t, 1600> samples = {};
  engine.hold("autopilot");
  const HeapMeter meter;
  saved.before_ticks(engine);
  for (int tick = 0; tick < 300; ++tick) {
    engine.step();
    saved.after_tick(engine);
    synthesiser.hear(engine);
    synthesiser.fill(samples);
  }
  CHECK(meter.allocations() == 0);
  CHECK(saved.has_changes());
}

TEST_CASE("render fills the caller's rows at any stride and alignment, and nothing else") {
  const Field field = game_field("flappy", 1080);
  constexpr int width = 101;
  constexpr int height = 117;
  for (const Kernel& kernel : available_kernels()) {
    Renderer renderer(field.picture, {.kernel = kernel});
    for (const PixelFormat format : {PixelFormat::bgra, PixelFormat::rgb, PixelFormat::rgba}) {
      for (const std::ptrdiff_t stride : {409, -409}) {
        Bytes expected(1 + 409 * height, 0xAB);
        Bytes actual = expected;
        const std::ptrdiff_t first = 1 + (stride < 0 ? 409 * (height - 1) : 0);
        CHECK_OK(render_reference(field.picture, field.inputs,
                                  {expected.data() + first, width, height, stride, format}));
        CHECK_OK(
            renderer.render(field.inputs, {actual.data() + first, width, height, stride, format}));
        CHECK(actual == expected);
      }
    }
  }
}

TEST_CASE("changed() says whether a frame can be skipped, and render draws regardless") {
  Engine engine(built_game("flappy"));
  Renderer renderer(engine.cartridge());
  Image first(48, 64);
  Image second(48, 64);
  CHECK(renderer.changed(engine.view()));
  renderer.render(engine.view(), first);
  engine.step();
  CHECK_FALSE(renderer.changed(engine.view()));
  renderer.render(engine.view(), second);
  CHECK(first.bytes() == second.bytes());
  engine.set_paused(true);
  CHECK(renderer.changed(engine.view()));
}

TEST_CASE("a wrong frame is refused") {
  const Field field = sample_field("town");
  Renderer renderer(field.picture);
  Image image(8, 8);
  ImageView narrow = image;
  narrow.stride = 31;
  CHECK_FAILS(renderer.render(field.inputs, narrow), "stride of 31");
  CHECK_FAILS(renderer.render(field.inputs, {nullptr, 8, 8}), "no pixels");
  CHECK_FAILS(renderer.render(field.inputs, {&image, 0, 8}), "not 0x8");
  CHECK_FAILS(renderer.render({}, image), "5 inputs, not 0");
  CHECK_FAILS(renderer.render(std::array{0.0F, 0.0F, NAN, 0.0F, 0.0F}, image),
              "\"hero_y\" cannot be nan");
  CHECK_FAILS(Renderer(counter()).render({}, image), "no picture");
}

TEST_CASE("a host's job system can take the tiles") {
  const Field field = sample_field("town");
  Image expected(300, 400);
  Image image(300, 400);
  Renderer(field.picture).render(field.inputs, expected);
  Renderer renderer(field.picture, {.host_workers = 2});
  const int jobs = *renderer.begin_frame(field.inputs, image);
  const auto work = [&](int worker) {
    for (int job = jobs - 1 - worker; job >= 0; job -= 2) renderer.run_job(job, worker);
  };
  std::thread helper(work, 1);
  work(0);
  helper.join();
  CHECK(image.bytes() == expected.bytes());
  CHECK_FAILS(renderer.run_job(0, 2), "no worker 2");
  CHECK_FAILS(renderer.run_job(jobs, 0), "no job");
}

TEST_CASE("no thread starts unless asked for" *
          doctest::skip(!std::filesystem::exists("/proc/self/task"))) {
  const auto threads = [] {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
  };
  const Field field = sample_field("town");
  const Renderer warm_up(field.picture,
                         {.threads = 2});  // A sanitizer starts a thread with the first.
  const auto before = threads();
  Image image(300, 400);
  Renderer alone(field.picture, {.kernel = best_kernel()});
  alone.render(field.inputs, image);
  CHECK(threads() <= before);
  const Renderer crewed(field.picture, {.threads = 5});
  CHECK(threads() > before);
}

TEST_CASE("one cartridge serves many engines on many threads") {
  const Cartridge flappy = built_game("flappy");
  const auto play = [&](std::uint64_t ticks) {
    Engine engine(flappy);
    Image image(90, 120);
    engine.hold("autopilot");
    engine.step(ticks);
    Renderer(flappy).render(engine.view(), image);
    return hash_bytes(image.bytes());
  };
  std::array<std::uint64_t, 4> hashes{};
  std::array<std::thread, hashes.size()> threads;
  for (std::size_t i = 0; i < hashes.size(); ++i)
    threads[i] = std::thread([&, i] { hashes[i] = play(500 + i); });
  for (std::thread& thread : threads) thread.join();
  for (std::size_t i = 0; i < hashes.size(); ++i) CHECK(hashes[i] == play(500 + i));
}

TEST_CASE("generated text ignores the locale") {
  struct Commas : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    std::string do_grouping() const override { return "\3"; }
  };
  const Network picture = sample_field("town").picture;
  const std::string expected = network_to_json(picture);
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Commas));
  CHECK(network_to_json(*network_from_json(expected)) == expected);
  std::locale::global(before);
}

TEST_CASE("worlds step on threads, and allocate nothing") {
  const Cartridge flappy = built_game("flappy");
  Worlds worlds =
      *Worlds::make(flappy, 1'000, {.threads = 3, .compiler = back_ends().front().compiler});
  std::ranges::fill(worlds.control(*flappy.find_control("autopilot")), 1.0F);
  const Bytes mask(1'000, 1);
  const HeapMeter meter;
  worlds.reset(mask);
  for (int tick = 0; tick < 200; ++tick) worlds.step();
  CHECK(meter.peak_bytes() == 0);
  CHECK(std::ranges::count(worlds.state(*flappy.find_state("score")), 1.0F) == 1'000);
}

}  // namespace
}  // namespace neuralengine::testing
