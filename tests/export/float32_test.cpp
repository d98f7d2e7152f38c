// What the weights show of float32, against summing in float32 at every input.
#include "neuralengine/eval/float32.hpp"

#include "neuralengine/authoring/certify.hpp"
#include "neuralengine/export.hpp"
#include "neuralengine/shader.hpp"
#include "support/checks.hpp"
#include "support/counter.hpp"
#include "support/fields.hpp"

namespace neuralengine::testing {
namespace {

/// Its sums come near 2^24, and many are remainders and maxima, which the bounds see through.
Network network_near_the_limit(Dice& dice) {
  NetworkSpec spec;
  spec.inputs = {{"a", -8, 23, 1, 0}, {"b", 0, 3, 0.25, 0}};
  std::vector<Weight> carried = {{0, 1}};
  const auto latest = [&] { return static_cast<std::uint32_t>(1 + spec.neurons.size()); };
  for (int round = 0; round < 4; ++round) {
    const auto threshold = static_cast<float>(dice.between(-4, 16));
    const float sign = dice.one_in(2) ? 1 : -1;
    std::vector<Weight> inner = carried;
    for (Weight& weight : inner) weight.coefficient *= sign;
    if (dice.one_in(3)) inner.push_back({static_cast<std::uint32_t>(dice.below(latest() + 1)), -1});
    spec.neurons.add(-sign * threshold, inner);
    if (dice.one_in(2)) spec.neurons.add(1, std::array{Weight{latest(), -1}});
    carried.push_back({latest(), dice.one_of<float>({-threshold, -1, 1, 2})});
  }
  spec.neurons.add(static_cast<float>(dice.between(0, 9)), carried);
  const auto large = static_cast<float>(dice.between(1, 1 << dice.between(15, 21)) | 1);
  spec.neurons.add(1, std::array{Weight{latest(), large}, Weight{1, 1}});
  spec.outputs.add(0, std::array{Weight{latest(), 1}, Weight{latest() - 1, -large}});
  spec.output_names = {"y"};
  return *Network::make(spec);
}

float output_in_float32(const Network& network, std::vector<float> values) {
  while (values.size() <= network.value_count()) {
    const Sum sum = network.sum_of(values.size());
    float total = sum.bias;
    for (const auto [source, weight] : sum.weights) total += weight * values[source];
    values.push_back(values.size() < network.value_count() ? std::max(total, 0.0F) : total);
  }
  return values.back();
}

TEST_CASE("what is called exact is exact at every input, and lies within its intervals") {
  Dice dice(1);
  std::array<int, 2> verdicts = {};
  for (int trial = 0; trial < sample_size(400, 20'000); ++trial) {
    const Network network = network_near_the_limit(dice);
    const bool is_exact = float32_fit(network) == Float32Fit::exact;
    ++verdicts[is_exact ? 1 : 0];
    const auto intervals = detail::TightIntervals::of(network, detail::input_intervals(network));
    Cell cell(network);
    int wrong = 0;
    for (int point = 0; point < 32 * 13; ++point) {
      const auto [a, quarters] = std::div(point, 13);
      const std::vector<float> inputs = {a - 8.0F, quarters / 4.0F};
      const float expected = cell.run(inputs)[0];
      wrong += is_exact && output_in_float32(network, inputs) != expected ? 1 : 0;
      for (std::size_t i = 0; i < network.neurons().size(); ++i) {
        const double value = cell.activations()[i];
        wrong += value < intervals[2 + i].low || value > intervals[2 + i].high ? 1 : 0;
      }
    }
    REQUIRE(wrong == 0);
  }
  CHECK(std::ranges::min(verdicts) > 40);
}

TEST_CASE("every shipped game, the samples and a trained picture keep their shaders") {
  for (const auto& entry : std::filesystem::directory_iterator(NEURALENGINE_CARTRIDGES)) {
    if (entry.path().extension() != ".cart") continue;
    CAPTURE(entry.path());
    const Cartridge game = *load_cartridge(entry.path());
    CHECK(float32_fit(game.rules()) == Float32Fit::exact);
    CHECK(float32_fit(picture_as_played(game)) ==
          (game.manifest().proved ? Float32Fit::exact : Float32Fit::within_a_level));
  }
  for (const char* name : {"blocks", "town"}) {
    const Cartridge sample = *cartridge_around(sample_field(name).picture, name);
    CHECK(float32_fit(*sample.picture()) == Float32Fit::within_a_level);
    CHECK(float32_fit(*with_certificates(sample).picture()) == Float32Fit::exact);
  }
  CHECK(float32_fit(trained_field().picture) == Float32Fit::within_a_level);
}

TEST_CASE("a picture that float32 would spoil gets no shader, on a lattice or off one") {
  const std::string json(as_text(*read_file(NEURALENGINE_DATA "/cases/glpic.json")));
  for (const std::string& text : {json, replaced(json, "16]", "16.1]")}) {
    const Network picture = *network_from_json(text);
    CHECK_FAILS(PictureShader::make(picture), "float32");
    CHECK_FAILS(to_glsl(*cartridge_around(picture, "picture")), "the CPU draws it");
    CHECK_SAYS(*to_c_header(*cartridge_around(picture, "picture"), "g"), "typedef double");
  }
}

TEST_CASE("a picture's check does not cover a state that the rules alone have widened") {
  const Cartridge game = built_game("flappy");
  NetworkSpec rules = game.rules().spec();
  rules.inputs[0].max = 1e9F;
  const Cartridge widened =
      *Cartridge::make(game.manifest(), *Network::make(rules), *game.picture());
  CHECK_FAILS(to_glsl(widened), "the CPU draws it");
  Engine engine(widened);
  PictureShader shader = *PictureShader::make(*widened.picture());
  CHECK_FALSE(shader.uniforms(engine.view()).empty());
  CHECK_OK(engine.set_state("bird_y", 1e9F));
  CHECK(shader.uniforms(engine.view()).empty());
}

}  // namespace
}  // namespace neuralengine::testing
