// What the check says of the games that we ship, and of edits to them.
#include "neuralengine/authoring.hpp"
#include "neuralengine/check/hint_writer.hpp"
#include "neuralengine/eval/float32.hpp"
#include "support/checks.hpp"
#include "support/counter.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("every shipped game passes, with certificates that at most double its file") {
  int heads = 0;
  for (const auto& entry : std::filesystem::directory_iterator(NEURALENGINE_CARTRIDGES)) {
    if (entry.path().extension() != ".cart") continue;
    CAPTURE(entry.path());
    const Cartridge game = *load_cartridge(entry.path());
    const CartridgeCheck check = check_cartridge(game);
    CHECK((check.passes() && check.rules.is_closed));
    CHECK(check.is_proved() == game.manifest().proved);
    const Cartridge stripped = without_certificates(game);
    CHECK(entry.file_size() <= 2 * encode_cartridge(stripped).size());
    CHECK(stripped.rules_fingerprint() == game.rules_fingerprint());
    if (check.is_proved()) continue;
    ++heads;
    const std::size_t first = check.picture.value().exact_neurons;
    CHECK(game.picture()->neuron_name(first) == color_head_part);
    CHECK(first > game.picture()->neurons().size() / 2);
  }
  CHECK(heads > 0);
}

TEST_CASE("a certificate survives both file formats, and the check needs it") {
  const Cartridge game = built_game("parkour");
  const TempDirectory directory;
  CHECK_OK(save_cartridge_json(game, directory.path));
  CHECK(encode_cartridge(*open_cartridge(directory.path)) == encode_cartridge(game));
  const Cartridge stripped = *load_cartridge(encode_cartridge(without_certificates(game)));
  CHECK_SAYS(check_cartridge(stripped).rules.failure, "nodes[");
  CHECK(float32_fit(stripped.rules()) == Float32Fit::unknown);
}

TEST_CASE("an edit fails the check at its row, unless it does no harm") {
  const std::string json = network_to_json(built_game("flappy").rules());
  const auto failure_after = [&](const std::string& from, const std::string& to) {
    REQUIRE(strings::contains(json, from));
    return check_network(*network_from_json(replaced(json, from, to))).failure;
  };
  CHECK(failure_after("flight/pipes", "tubes").empty());
  CHECK_SAYS(failure_after(R"("max": 9000)", R"("max": 8000)"),
             R"(outputs[0] "bird_y": it may be)");
  CHECK_SAYS(failure_after(R"("max": 9000)", R"("max": 90000000)"), "exact only to 16777216");
  CHECK_SAYS(failure_after(", -1]", ", -1.1]"), "not all multiples of 1/65536");
  CHECK_SAYS(failure_after(R"("certificate": ")", R"("certificate": "04)"), "does not fit");
  CHECK_FAILS(network_from_json(replaced(json, R"("certificate": ")", R"("certificate": "xy)")),
              "certificate: expected pairs of hexadecimal digits");
}

TEST_CASE("a weight off the lattice before a colour head is not taken for the head") {
  const Cartridge game = built_game("isles-sunset");
  REQUIRE(check_network(*game.picture()).stops_at_head);
  const Network edited =
      *network_from_json(replaced(network_to_json(*game.picture()), ", -1]", ", -1.1]"));
  CHECK_FALSE(check_network(edited).passes());
}

TEST_CASE("a file's own word that it is proved counts for nothing") {
  const Cartridge liar = *open_cartridge(NEURALENGINE_DATA "/cases/claim");
  CHECK(liar.manifest().proved);
  CHECK_FALSE(check_cartridge(liar).passes());
  CHECK_FALSE(check_cartridge(with_certificates(liar)).passes());
  CHECK(float32_fit(liar.rules()) == Float32Fit::unknown);
}

TEST_CASE("a cartridge of version 1, and one made by hand, can be given certificates") {
  const Network counter = *network_from_json(R"({"format": "sparse-relu-rnn-v1",
      "inputs": [{"name": "n", "min": 0, "max": 9, "step": 1}, {"name": "up", "min": 0, "max": 1, "step": 1}],
      "nodes": [{"bias": -9, "weights": [[0, 1], [1, 1]]}],
      "outputs": [{"name": "n", "weights": [[0, 1], [1, 1], [2, -1]]}]})");
  for (const Cartridge& old : {*load_cartridge(NEURALENGINE_DATA "/version_1/flappy.cart"),
                               *cartridge_around(counter, "counter")}) {
    CHECK_FALSE(check_cartridge(old).passes());
    CHECK(check_cartridge(with_certificates(old)).is_proved());
  }
}

TEST_CASE("what no certificate shows is clamped, which changes no result") {
  ReLUBuilder game;
  const State x = game.state("x", {.min = 0, .max = 400});
  const Signal a = game.number("a", {.min = -20, .max = 20});
  x = a * a;
  game.readout("root", 100'000 * sqrt(x));
  Engine engine(game.build());
  CHECK(check_cartridge(engine.cartridge()).is_proved());
  for (int value = -20; value <= 20; ++value) {
    CHECK_OK(engine.step(std::array{static_cast<float>(value), 0.0F}));
    CHECK(
        (engine.state()[0] == value * value && engine.readouts()[0] == 100'000 * std::abs(value)));
  }
}

TEST_CASE("a game with no room for a clamp is built all the same, with a note") {
  std::string remarks;
  ReLUBuilder game(
      {.id = "full", .on_remark = [&](const std::string& remark) { remarks += remark; }});
  const StateArray cells = game.array("cell", 16, {.min = 0, .max = 1'000'000, .initial = 7});
  const Signal picked = cells[game.number("at", {.min = 0, .max = 15})];
  game.readout("total", picked + 15'000'000 * game.button("go"));
  Engine engine(game.build());
  CHECK_SAYS(remarks, "`check` cannot show it");
  CHECK_OK(engine.step(std::array{3.0F, 1.0F, 0.0F}));
  CHECK(engine.readouts()[0] == 15'000'007);
}

TEST_CASE("rules whose certificate would outgrow them get clamps in its place") {
  ReLUBuilder game;
  const State x = game.state("x", {.min = 0, .max = 9});
  const Bit up = game.button("up");
  for (int i = 0; i < 200; ++i) x = select(up, 9 - x, minimum(x + 1, 9));
  const Cartridge built = game.build();
  CHECK(check_cartridge(built).is_proved());
  CHECK(encode_cartridge(built).size() <= 2 * encode_cartridge(without_certificates(built)).size());
}

TEST_CASE("hints cannot make the check do more than a fixed amount of work for each weight") {
  NetworkSpec spec;
  spec.inputs = {{"x", 0, 1, 1}};
  spec.neurons.add(0, std::vector<Weight>(1'000, {0, 1}));
  const auto is_followed = [&](std::size_t count) {
    const std::vector<detail::Hint> hints(count, {.target = {detail::Quantity::Kind::sum, 1}});
    spec.certificate = detail::encode_hints(hints, 1);
    const Network network = *Network::make(spec);
    return detail::Checker(network).run();
  };
  CHECK(is_followed(100));
  CHECK_FALSE(is_followed(200));
}

}  // namespace
}  // namespace neuralengine::testing
