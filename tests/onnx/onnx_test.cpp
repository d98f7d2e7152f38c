// Exports, imported again. tests/python has both against ONNX Runtime.
#include "neuralengine/onnx.hpp"

#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

void check_round_trip(const Network& network, const OnnxOptions& options) {
  const TempDirectory work;
  CHECK_OK(write_file(work.path / "model.onnx", *to_onnx(network, options)));
  const Network back = *load_onnx(work.path / "model.onnx");
  CHECK(std::ranges::equal(back.output_names(), network.output_names()));
  CHECK(std::ranges::equal(back.inputs(), network.inputs(), {}, &Input::allowed_text,
                           &Input::allowed_text));
  std::vector<PartCost> parts = cost_by_part(back);
  std::erase_if(
      parts, [](const PartCost& part) { return part.name.starts_with('('); });  // the export's own
  CHECK(
      std::ranges::equal(parts, cost_by_part(network), {}, &PartCost::neurons, &PartCost::neurons));
  Cell ours(network);
  Cell theirs(back);
  Dice dice(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<float> inputs;
    for (const Input& input : network.inputs()) inputs.push_back(random_value(input, dice));
    REQUIRE(std::ranges::equal(ours.run(inputs), theirs.run(inputs)));
  }
}

TEST_CASE("an export imports back to the same function, with its names and ranges") {
  for (const std::string& name : sample_of_games({"catch", "pong"})) {
    CAPTURE(name);
    const Cartridge game = built_game(name);
    if (name == "dungeon" || name == "maze") {  // Their pictures are too large as dense matrices.
      check_round_trip(game.rules(), {});
      continue;
    }
    for (const OnnxOptions options : {OnnxOptions{}, {.float32 = true}, {.chain = true}}) {
      check_round_trip(game.rules(), options);
      check_round_trip(*game.picture(), options);
    }
  }
}

TEST_CASE("a damaged model is refused or read, and never crashes") {
  const Bytes whole = *to_onnx(built_game("counter").rules());
  const TempDirectory work;
  Dice dice(1);
  int refused = 0;
  for (int trial = 0; trial < sample_size(500, 20'000); ++trial) {
    Bytes damaged = whole;
    damaged[dice.below(damaged.size())] = static_cast<std::uint8_t>(dice.below(128));
    CHECK_OK(write_file(work.path / "damaged.onnx", damaged));
    refused += load_onnx(work.path / "damaged.onnx") ? 0 : 1;
  }
  CHECK(refused > 100);
}

}  // namespace
}  // namespace neuralengine::testing
