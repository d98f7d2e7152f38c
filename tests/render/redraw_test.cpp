// A redraw against a whole frame, through whatever a host may do between the two.
#include <algorithm>

#include "neuralengine/kernels.hpp"
#include "random_field.hpp"
#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

/// Redraws into one buffer, whose shape it sometimes changes, and compares each frame.
class RedrawCheck {
 public:
  RedrawCheck(const Network& picture, Dice& dice, int longest_side)
      : dice_(dice),
        longest_side_(longest_side),
        kernel_(dice.one_of(available_kernels())),
        redrawing_(picture, {.kernel = kernel_, .threads = dice.one_of<int>({1, 1, 2, 9})}),
        whole_(picture, {.kernel = kernel_}),
        pixels_(std::size_t{4} * static_cast<std::size_t>(longest_side * longest_side)) {
    reshape();
  }

  void frame(std::span<const float> inputs) {
    if (dice_.one_in(25)) reshape();
    if (dice_.one_in(40)) {
      Image elsewhere(view_.width, view_.height, view_.format);
      CHECK_OK(redrawing_.redraw(inputs, elsewhere));
    }
    if (dice_.one_in(40)) {
      std::ranges::fill(pixels_, 7);
      CHECK_OK(redrawing_.render(inputs, view_));
    }
    if (dice_.one_in(10)) give_up_a_frame(inputs);
    CHECK_OK(redrawing_.redraw(inputs, view_));
    Image expected(view_.width, view_.height, view_.format);
    CHECK_OK(whole_.render(inputs, expected));
    REQUIRE(std::equal(expected.bytes().begin(), expected.bytes().end(), pixels_.begin()));
  }

 private:
  void give_up_a_frame(std::span<const float> inputs) {
    const int jobs = *redrawing_.begin_redraw(inputs, view_);
    const int left_out = dice_.between(0, jobs - 1);
    for (int job = 0; job < jobs; ++job) {
      if (job != left_out && dice_.one_in(2)) CHECK_OK(redrawing_.run_job(job, 0));
    }
    CHECK(redrawing_.changed(inputs));
  }

  void reshape() {
    view_ = {pixels_.data(), dice_.between(1, longest_side_), dice_.between(1, longest_side_), 0,
             static_cast<PixelFormat>(dice_.between(0, 2))};
  }

  Dice& dice_;
  int longest_side_;
  Kernel kernel_;
  Renderer redrawing_;
  Renderer whole_;
  Bytes pixels_;
  ImageView view_;
};

TEST_CASE("a redraw equals a whole frame over random play, restores and resizes") {
  Dice dice(1);
  for (const std::string& name :
       sample_of_games({"flappy", "isles", "pong", "cup-pong", "sokoban", "snake", "parkour"})) {
    CAPTURE(name);
    Engine engine(built_game(name));
    Masher masher(engine.cartridge(), 2);
    RedrawCheck check(*engine.cartridge().picture(), dice, sample_size(700, 2000));
    std::vector<Bytes> saves = {engine.save()};
    for (int frame = 0; frame < sample_size(80, 600); ++frame) {
      for (int ticks = dice.one_of<int>({0, 1, 1, 1, 30}); ticks > 0; --ticks)
        engine.step(masher.next());
      if (dice.one_in(10)) saves.push_back(engine.save());
      if (dice.one_in(15)) CHECK_OK(engine.restore(dice.one_of(saves)));
      if (dice.one_in(30)) randomise_state(engine, dice);
      engine.set_paused(dice.one_in(20));
      engine.set_debug(dice.one_in(20));
      check.frame(engine.view());
    }
  }
}

TEST_CASE("a redraw equals a whole frame on random networks, in and out of their range") {
  Dice dice(2);
  for (int seed = 0; seed < sample_size(60, 1500); ++seed) {
    CAPTURE(seed);
    Field field = RandomField(static_cast<std::uint64_t>(seed)).make("");
    RedrawCheck check(field.picture, dice, 500);
    for (int frame = 0; frame < 12; ++frame) {
      field.inputs[1] = static_cast<float>(dice.between(-9, 9));
      check.frame(field.inputs);
    }
  }
}

TEST_CASE("a redraw leaves most of a frame in play alone") {
  for (const char* name : {"pong", "isles"}) {
    Engine engine(built_game(name));
    engine.hold("autopilot");
    engine.step(100);
    Renderer renderer(engine.cartridge());
    Image image(1280, 720);
    CHECK_OK(renderer.redraw(engine.view(), image));
    std::memset(image.view().pixels, 0, image.bytes().size());  // No frame has an alpha of 0.
    engine.step();
    CHECK_OK(renderer.redraw(engine.view(), image));
    std::size_t written = 0;
    for (std::size_t alpha = 3; alpha < image.bytes().size(); alpha += 4)
      written += image.bytes()[alpha] / 255;
    CAPTURE(std::string(name));
    CHECK(written > 0);
    CHECK(written < 1280 * 720 / 5);
  }
}

}  // namespace
}  // namespace neuralengine::testing
