#include "support/checks.hpp"
#include "support/counter.hpp"
#include "support/fields.hpp"

namespace neuralengine::testing {
namespace {

Result<Network> edited(const std::string& from, const std::string& to) {
  REQUIRE(counter_json.find(from) != std::string::npos);
  return network_from_json(replaced(counter_json, from, to));
}

TEST_CASE("a mistake in a network gets its place and cause") {
  CHECK_FAILS(edited("[[0, 1]]}]", "[[4, 1]]}]"),
              "nodes[1]: it reads value 4, but a source must come earlier");
  CHECK_FAILS(edited("-8", "NaN"), "nodes[1]: bias: expected a number, found NaN");
  CHECK_FAILS(edited("-8", "8-"), "line 7, column 24");
  CHECK_FAILS(edited("-8", "1e39"), "nodes[1]: bias: expected a number that fits float32");
  CHECK_FAILS(edited("-8", "null"), "nodes[1]: bias: expected a number, found null");
  CHECK_FAILS(edited("[3, -1]", "[-3, 1]"), "outputs[0]: weights[3]: expected a whole number");
  CHECK_FAILS(edited("[3, -1]", "[3]"), "expected a list of two numbers");
  CHECK_FAILS(edited("\"initial\": 3", "\"initial\": 3.5"),
              "\"n\": it starts at 3.5, but takes 0..9");
  CHECK_FAILS(edited("boost", "up"), "the name \"up\" is used twice");
  CHECK_FAILS(edited("full", "boost"), "state must come first");
  CHECK_FAILS(edited("rnn-v1", "rnn-v2"), "newer than this library");
  CHECK_FAILS(edited("rnn-v1", "field-v1"), "the key \"coordinateInputs\" is missing");
  CHECK_FAILS(network_from_json(counter_json.substr(0, 200)), "not valid JSON");
  CHECK_FAILS(network_from_json("[]"), "expected an object");
  CHECK_FAILS(network_from_json("\xFF\xFE{"), "UTF-16");
}

TEST_CASE("JSON past the limits is refused") {
  const auto nested = [](std::size_t depth) {
    return edited("\"nodes\"",
                  "\"x\": " + std::string(depth, '[') + std::string(depth, ']') + ", \"nodes\"");
  };
  CHECK_OK(nested(63));
  CHECK_FAILS(nested(64), "nested over the limit of 64");
  std::string nodes = R"({"nodes": [)";
  for (std::size_t i = 0; i <= limits::neurons; ++i) nodes += "{},";
  CHECK_FAILS(network_from_json(nodes), "over the limit of 4000000 neurons");
}

TEST_CASE("a byte-order mark, Windows line ends and unknown keys change nothing") {
  const std::string saved = "\xEF\xBB\xBF" + replaced(replaced(counter_json, "\n", "\r\n"),
                                                      "\"bias\"", R"("x": {}, "bias")");
  CHECK(network_to_json(*network_from_json(saved)) ==
        network_to_json(*network_from_json(counter_json)));
}

TEST_CASE("a key in another letter case counts, and one that would change the meaning is refused") {
  const std::string clean = network_to_json(*network_from_json(counter_json));
  for (const auto& [from, to] :
       {std::pair{"bias", "Bias"},
        {"nodes", "NODES"},
        {"initial", "Initial"},
        {R"("bias": -8)", R"("activation": "ReLU", "loss": [NaN, -Infinity], "bias": -8)"},
        {R"("bias": 0)", R"("activation": null, "biased": "a \" nan, b", "bias": 0)"}}) {
    CAPTURE(to);
    CHECK(network_to_json(*edited(from, to)) == clean);
  }
  CHECK(load_network(NEURALENGINE_DATA "/cases/typo.json")->outputs()[0].bias == 5);
  CHECK_FAILS(edited(R"("bias": -8)", R"("activation": "tanh")"),
              R"(nodes[1]: activation: "tanh" cannot be run)");
  CHECK_FAILS(edited(R"("bias": 0)", R"("Activation": "relu")"),
              R"(outputs[0]: activation: "relu")");
  CHECK_FAILS(edited(R"("nodes")", R"("output_activation": "softmax", "nodes")"),
              R"("softmax" cannot be run)");
  CHECK_FAILS(edited(R"("bias": -8)", R"("bias": -8, "Bias": 1)"),
              R"(nodes[1]: the key "bias" is given twice)");
  for (const char* misspelt : {"bais", "biases", "bia"})
    CHECK_FAILS(edited("bias", misspelt), strings::concat("nodes[0]: the key \"", misspelt,
                                                          R"(" would be ignored; is it "bias"?)"));
  CHECK_FAILS(edited("max", "maximum"), R"(inputs[0]: the key "maximum" would be ignored)");
}

TEST_CASE("an input starts at the allowed value nearest 0") {
  const auto initial = [](const std::string& declaration) {
    return edited(R"("min": 0, "max": 4, "step": 1)", declaration)->inputs()[2].initial;
  };
  CHECK(initial(R"("min": 2.5, "max": 9, "step": 2)") == 4);
  CHECK(initial(R"("min": -9, "max": -0.5, "step": 1)") == -1);
  CHECK(initial(R"("min": 0.3, "max": 1, "step": 0.1)") == 0.3F);
  CHECK(initial(R"("min": 1.5)") == 1.5F);
  CHECK(initial(R"("step": 3)") == 0);
}

TEST_CASE("JSON keeps every bit of a cartridge") {
  const TempDirectory directory;
  const std::string awkward =
      replaced(replaced(counter_json, "-8", "0.1234567"), "cap", R"(\"c\\\né)");
  for (const Cartridge& cartridge : {built_game("flappy"), counter(awkward)}) {
    CHECK_OK(save_cartridge_json(cartridge, directory.path / "out"));
    CHECK(encode_cartridge(*open_cartridge(directory.path / "out/cartridge.json")) ==
          encode_cartridge(cartridge));
  }
}

TEST_CASE("a cartridge.json reads only the files beside it") {
  const TempDirectory directory;
  CHECK_OK(write_file(
      directory.path / "cartridge.json",
      as_bytes(R"({"format": "neuralengine-cartridge-v1", "id": "a", "rules": "../r.json"})")));
  CHECK_FAILS(open_cartridge(directory.path), "must be a file beside this one");
}

TEST_CASE("a picture that reads unknown state is refused, with the known names") {
  CHECK_FAILS(
      Cartridge::make({"a", "A", 1, false, {}}, counter().rules(), sample_field("town").picture),
      "unknown state \"hero_y\"; known: \"n\"");
}

TEST_CASE("a plain function's inputs are controls, and its outputs readouts") {
  Engine engine(*cartridge_around(*edited("rnn-v1", "net-v1"), "f"));
  CHECK_OK(engine.step(std::array{9.0F, 0.0F, 0.0F}));
  CHECK(engine.state().empty());
  CHECK(*engine.readout("full") == 1);
}

}  // namespace
}  // namespace neuralengine::testing
