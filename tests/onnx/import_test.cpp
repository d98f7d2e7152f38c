// What a program sees of an import. tests/python compares the values with ONNX Runtime.
#include "neuralengine/onnx.hpp"
#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

const std::filesystem::path exported_models = NEURALENGINE_DATA "/onnx";

TEST_CASE("a program is told which outputs became scores") {
  const ImportedOnnx classifier = *load_onnx_with_notes(exported_models / "sklearn_binary.onnx");
  CHECK(std::ranges::equal(classifier.network.output_names(), std::array{"scores"}));
  REQUIRE(classifier.notes.size() == 2);
  CHECK_SAYS(classifier.notes[0], "\"label\" is imported as \"scores\"");
  CHECK(load_onnx_with_notes(exported_models / "sklearn_regressor.onnx")->notes.empty());
}

TEST_CASE("a damaged export of another tool is refused or read, and never crashes") {
  const TempDirectory work;
  Dice dice(1);
  for (const char* name :
       {"torch_9", "torch_dynamo", "sklearn_named_classes", "sb3_ppo_discrete"}) {
    CAPTURE(name);
    const Bytes whole = *read_file(exported_models / strings::concat(name, ".onnx"));
    const int trials = sample_size(200, 10'000);
    int refused = 0;
    for (int trial = 0; trial < trials; ++trial) {
      Bytes damaged = whole;
      // Small numbers keep more of the file readable, as other axes, sides and types.
      damaged[dice.below(damaged.size())] = static_cast<std::uint8_t>(dice.below(8));
      CHECK_OK(write_file(work.path / "damaged.onnx", damaged));
      refused += load_onnx(work.path / "damaged.onnx") ? 0 : 1;
    }
    CHECK(refused > 0);
    CHECK(refused < trials);
  }
}

}  // namespace
}  // namespace neuralengine::testing
