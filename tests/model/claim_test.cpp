// The builder's claim holds for the weights that it was made for, and for no others.
#include "neuralengine/eval/float32.hpp"
#include "support/checks.hpp"
#include "support/counter.hpp"
#include "support/reseal.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("a claim survives both file formats, and no edit in memory") {
  const Cartridge game = built_game("parkour");
  const TempDirectory directory;
  CHECK_OK(save_cartridge_json(game, directory.path));
  for (const Cartridge& copy :
       {*load_cartridge(encode_cartridge(game)), *open_cartridge(directory.path)}) {
    CHECK(copy.manifest().proved);
    CHECK(float32_fit(copy.rules()) == Float32Fit::exact);
    CHECK(float32_fit(*copy.picture()) == Float32Fit::exact);
  }
  const Network remade = *Network::make(game.rules().spec());
  CHECK(float32_fit(remade) == Float32Fit::unknown);  // So the weights alone do not show it.
  CHECK_FALSE(Cartridge::make(game.manifest(), remade, *game.picture())->manifest().proved);
}

TEST_CASE("an edit of a number in JSON ends the claim, and one of a name does not") {
  const std::string json = network_to_json(built_game("flappy").rules());
  const auto claim_after = [&](const std::string& from, const std::string& to) {
    REQUIRE(strings::contains(json, from));
    return network_from_json(replaced(json, from, to))->claim();
  };
  CHECK(claim_after("flight/pipes", "tubes") == Claim::exact);
  CHECK(claim_after(R"("max": 9000)", R"("max": 9001)") == Claim::none);
  CHECK(claim_after(R"("bias": 1,)", R"("bias": 2,)") == Claim::none);
  CHECK(claim_after(", -1]", ", -2]") == Claim::none);
  CHECK(claim_after("rnn-v1", "net-v1") == Claim::none);
  CHECK(claim_after(R"("exact")", R"("within a level")") == Claim::none);
  CHECK_FALSE(open_cartridge(NEURALENGINE_DATA "/cases/claim")->manifest().proved);
}

TEST_CASE("no changed byte of a .cart keeps the claim for other weights") {
  const Cartridge game = built_game("counter");
  const Bytes file = encode_cartridge(*Cartridge::make(game.manifest(), game.rules()));
  const auto numbers_of = [](const Network& network) {
    std::vector<double> numbers;
    for (const Input& input : network.inputs())
      numbers.insert(numbers.end(), {input.min, input.max, input.step});
    for (std::size_t i = network.inputs().size();
         i < network.value_count() + network.outputs().size(); ++i) {
      numbers.push_back(network.sum_of(i).bias);
      for (const auto [source, weight] : network.sum_of(i).weights)
        numbers.insert(numbers.end(), {1.0 * source, weight});
    }
    return numbers;
  };
  int edits = 0;
  for (std::size_t i = detail::header_bytes; i < file.size(); ++i) {
    Bytes changed = file;
    changed[i] ^= 2U;
    const Result<Cartridge> edited = load_cartridge(resealed(changed));
    if (!edited || numbers_of(edited->rules()) == numbers_of(game.rules())) continue;
    ++edits;
    CHECK(edited->rules().claim() == Claim::none);
    CHECK_FALSE(edited->manifest().proved);
  }
  CHECK(edits > 20);
}

TEST_CASE("a version 1 claim is reported, and never relied on") {
  const Cartridge edited = *open_cartridge(NEURALENGINE_DATA "/cases/claim");
  Manifest manifest = edited.manifest();
  manifest.proved = true;
  const Cartridge old = *load_cartridge(detail::seal({"NECT", "", 1}, [&](binary::ByteWriter& out) {
    detail::write_game(out, manifest);
    out.varint(0);  // controls
    detail::write_network(out, edited.rules());
    out.u8(0);
  }));
  CHECK(old.manifest().proved);
  CHECK(float32_fit(old.rules()) == Float32Fit::unknown);
  CHECK(float32_fit(load_cartridge(encode_cartridge(old))->rules()) == Float32Fit::unknown);

  const Cartridge flappy = *load_cartridge(NEURALENGINE_DATA "/version_1/flappy.cart");
  CHECK(flappy.manifest().proved);
  CHECK(float32_fit(*flappy.picture()) == Float32Fit::exact);
}

}  // namespace
}  // namespace neuralengine::testing
