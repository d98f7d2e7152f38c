#include <neuralengine/authoring.hpp>

#include "commands.hpp"
#include "common/canvas.hpp"
#include "garden.hpp"

namespace garden {
namespace {

using namespace neuralengine;
using namespace neuralengine::memlp;

constexpr int width = Garden::columns * Garden::cell_pixels;
constexpr int height = Garden::rows * Garden::cell_pixels;

/// The cursor. Its readouts are a place for each plant, and then a break.
Cartridge build_cursor() {
  ReLUBuilder game({.id = "memlp", .title = "MeMLP garden"});
  const State column =
      game.state("column", {.min = 0, .max = Garden::columns - 1, .initial = Garden::columns / 2});
  const State row =
      game.state("row", {.min = 0, .max = Garden::rows - 1, .initial = Garden::rows / 2});
  const State wait = game.state("wait", {.min = 0, .max = 5});
  const Bit left = game.button("left");
  const Bit right = game.button("right");
  const Bit up = game.button("up");
  const Bit down = game.button("down");
  const Bit moves = wait == 0 && (left || right || up || down);
  game.when(moves, [&] {
    column = clamp(column + right - left, 0, Garden::columns - 1);
    row = clamp(row + down - up, 0, Garden::rows - 1);
  });
  wait = select(moves, 5, relu(wait - 1));
  for (std::size_t i = 0; i <= plant_names.size(); ++i) {
    const std::string name = i < plant_names.size() ? plant_names[i] : "break";
    const Bit button =
        game.button(name, {.keys = {i < plant_names.size() ? strings::concat(i + 1) : "X"}});
    game.event(name + "_here", game.pressed(button) || (button && moves));
  }
  return game.build();
}

std::string census_of(const Garden& garden) {
  std::string text;
  for (std::size_t i = 0; const int count : garden.count_plants())
    text += strings::concat(text.empty() ? "" : ", ", count, " ", plant_names[i++], "s");
  return text;
}

void place(Learner& learner, Patch& cell, Plant plant) {
  if (cell.is_water) return;
  learner.record_place(cell.features, plant);
  cell.is_tended = true;
  cell.plant = plant;
}

void tend(const Engine& cursor, Learner& learner, Garden& garden) {
  Patch& cell = garden.at(static_cast<int>(cursor.state()[0]), static_cast<int>(cursor.state()[1]));
  for (std::size_t i = 0; i < plant_names.size(); ++i) {
    if (cursor.readouts()[i] == 1) place(learner, cell, static_cast<Plant>(i));
  }
  if (cursor.readouts().back() == 1 && cell.plant) {
    learner.record_break(cell.features, *std::exchange(cell.plant, std::nullopt));
    cell.is_tended = true;
  }
}

class GardenFrames : public FrameSource {
 public:
  GardenFrames(const Garden& garden, const Model& model)
      : garden_(garden), ground_(garden.draw_ground(model)) {}

  [[nodiscard]] std::array<float, 2> logical_size() const override { return {width, height}; }

  Status draw(const Playable& cursor, const ImageView& image) override {
    Image frame = ground_;
    garden_.draw_plants(frame);
    const int side = Garden::cell_pixels;
    const int x = static_cast<int>(cursor.state()[0]) * side;
    const int y = static_cast<int>(cursor.state()[1]) * side;
    for (const int far : {0, side - 2}) {
      lab::Canvas(frame).rect(x + far, y, 2, side, 0xFFFFFF);
      lab::Canvas(frame).rect(x, y + far, side, 2, 0xFFFFFF);
    }
    return draw_fitted(frame, image);
  }

 private:
  const Garden& garden_;
  Image ground_;
};

}  // namespace

Status play(const Model& model, const LearnerOptions& options, std::uint64_t seed,
            lab::Staging staging) {
  // The window takes Ctrl-C for closing it. Without one, that waits for the last checkpoint.
  std::optional<HeldSignals> held;
  if (!staging.in_window()) held.emplace();
  Learner learner(model, options);
  Garden garden(seed);
  Engine cursor(build_cursor());
  GardenFrames frames(garden, model);
  staging.play.after_tick = [&] {
    tend(cursor, learner, garden);
    // With no window there is no clock either, so the epochs keep step with the ticks.
    if (!staging.in_window() && cursor.tick() % 3 == 0) learner.run_epoch();
    if (cursor.tick() % 30 == 1) learner.read([&](const Model& now) { garden.grow(now); });
    return Status();
  };
  const auto caption = [&] {
    return "1 to 4 place, and X breaks. " + census_of(garden) + ". " + learner.status().message();
  };
  learner.read([&](const Model& now) { garden.grow(now); });
  if (staging.in_window()) learner.start();
  const Status played = staging.run(cursor, frames, {.caption = caption});
  const Status stopped = learner.stop();
  return played ? stopped : played;
}

Image demonstrate(const Model& model, std::uint64_t seed, Plant plant) {
  constexpr int margin = 30;
  Learner learner(model);
  Garden garden(seed);
  Image sheet(2 * width + 8, height + margin, PixelFormat::rgb);
  const auto show = [&](int left, const std::string& when) {
    const Model now = learner.model();
    garden.grow(now);
    Image frame = garden.draw_ground(now);
    garden.draw_plants(frame);
    for (int y = 0; y < height; ++y)
      std::copy_n(frame.view().at(0, y), 3 * width, sheet.view().at(left, margin + y));
    lab::Canvas(sheet).text(left + 6, 8, when + census_of(garden), 0xFFFFFF);
    std::printf("%s%s\n", when.c_str(), census_of(garden).c_str());
  };
  show(0, "Before: ");
  for (int i = 0; i < 40; ++i) place(learner, garden.at(16 + i % 8, 11 + i / 8), plant);
  for (int epoch = 0; epoch < 200; ++epoch) learner.run_epoch();
  show(width + 8, "After: ");
  return sheet;
}

}  // namespace garden
