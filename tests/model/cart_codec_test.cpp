#include "support/checks.hpp"
#include "support/counter.hpp"
#include "support/fields.hpp"
#include "support/reseal.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("the checksum is the CRC-32 of zip and PNG") {
  CHECK(detail::crc32(as_bytes("123456789")) == 0xCBF43926);
}

TEST_CASE("a .cart keeps everything") {
  for (const Cartridge& cartridge : {built_game("flappy"), counter(),
                                     *cartridge_around(sample_field("blocks").picture, "blocks")}) {
    const Cartridge loaded = *load_cartridge(encode_cartridge(cartridge));
    CHECK(network_to_json(loaded.rules()) == network_to_json(cartridge.rules()));
    CHECK(encode_cartridge(loaded) == encode_cartridge(cartridge));
    if (cartridge.picture() == nullptr) continue;
    CHECK(network_to_json(*loaded.picture()) == network_to_json(*cartridge.picture()));
  }
  CHECK(built_game("flappy").manifest().controls[0].keys ==
        std::vector<std::string>{"Space", "Up"});
}

TEST_CASE("every cut and every changed byte of a .cart is refused") {
  const Bytes file = encode_cartridge(counter());
  for (std::size_t i = 0; i < file.size(); ++i) {
    CHECK_FAILS(load_cartridge(ByteView(file).first(i)), i < 4 ? "not a cartridge" : "cut short");
    Bytes changed = file;
    changed[i] ^= 0x10;
    CHECK_FAILS(load_cartridge(changed), i < detail::header_bytes ? "cartridge" : "corrupted");
  }
}

TEST_CASE("a wrong .cart with a right checksum gets the place and the cause") {
  const Bytes file = encode_cartridge(counter());
  std::string messages;
  for (std::size_t i = detail::header_bytes; i < file.size(); ++i) {
    for (const int value : {0, 2, 0x21, 0x7F, 0xFF}) {
      Bytes changed = file;
      changed[i] = static_cast<std::uint8_t>(value);
      messages += load_cartridge(resealed(changed)).message() + "\n";
    }
  }
  for (const char* expected : {"the rules: nodes[0]: it reads value", "the manifest: at byte",
                               "a count exceeds the data", "is not UTF-8", "is above its max"}) {
    CHECK_MESSAGE(messages.find(expected) != std::string::npos, expected);
  }
}

TEST_CASE("a newer format, another kind of file and a missing file are named") {
  Bytes file = encode_cartridge(counter());
  file[4] = 3;
  CHECK_FAILS(load_cartridge(file), "format version 3, newer than this library's 2");
  CHECK_FAILS(load_cartridge(Engine(counter()).save()), "it is a save, not a cartridge");
  CHECK_FAILS(load_cartridge("nowhere.cart"), "nowhere.cart: cannot read");
}

TEST_CASE("files of format version 1 still open, whole") {
  const std::filesystem::path directory = NEURALENGINE_DATA "/version_1";
  for (const char* name : {"flappy.cart", "json"}) {
    Engine engine(*open_cartridge(directory / name));
    CHECK(engine.cartridge().manifest().controls[2].label == "Neural pilot");
    CHECK(hash_bytes(frame_of(engine, 120, 160).bytes()) == 0x3BA59981C3A0E8CDU);
    CHECK_OK(engine.restore(*read_file(directory / "flappy.save")));
    CHECK(engine.tick() == 400);
    CHECK(*engine.state("score") == 4);
    const std::uint64_t saved = engine.state_hash();
    CHECK_OK(engine.play(*load_replay(directory / "flappy.replay")));
    CHECK_OK(engine.step(400));
    CHECK(engine.state_hash() == saved);
  }
  Engine today(built_game("flappy"));
  CHECK_OK(today.restore(*read_file(directory / "flappy.save")));
  CHECK_OK(today.play(*load_replay(directory / "flappy.replay")));
  CHECK_OK(today.step(400));
}

TEST_CASE("a cartridge of format version 2 still opens, with its certificates") {
  Engine engine(*load_cartridge(NEURALENGINE_DATA "/version_2/flappy.cart"));
  CHECK(engine.cartridge().find_role(ControlRole::pilot)->index == 2);
  CHECK(engine.cartridge().manifest().events.size() == 3);
  CHECK(check_cartridge(engine.cartridge()).is_proved());
  CHECK(hash_bytes(frame_of(engine, 120, 160).bytes()) == 0x41262DA86A68AA6BU);
}

TEST_CASE("a chunk that this release does not know is passed over, and kept") {
  const Cartridge usual = built_game("counter");
  Bytes file = encode_cartridge(usual);
  const Bytes chunk = {3, 'n', 'e', 'w', 2, 7, 7};
  file.insert(file.begin() + detail::header_bytes, chunk.begin(), chunk.end());
  const Cartridge extended = *load_cartridge(encode_cartridge(*load_cartridge(resealed(file))));
  CHECK(extended.manifest().proved);
  CHECK(extended.rules_fingerprint() == usual.rules_fingerprint());
  REQUIRE(extended.manifest().chunks.size() == 1);
  CHECK((extended.manifest().chunks[0].tag == "new" &&
         extended.manifest().chunks[0].bytes == Bytes{7, 7}));

  Manifest manifest = usual.manifest();
  manifest.chunks = {{"rules", {}}};
  CHECK_FAILS(Cartridge::make(manifest, usual.rules()), "the format's own");
}

TEST_CASE("chunks may come in any order and may grow, and only two are needed") {
  const Cartridge usual = built_game("counter");
  const auto load = [](const std::vector<CartridgeChunk>& chunks) {
    return load_cartridge(detail::seal(detail::cart_format, [&](binary::ByteWriter& out) {
      for (const auto& [tag, bytes] : chunks) {
        out.text(tag);
        out.block(bytes);
      }
    }));
  };
  std::vector<CartridgeChunk> chunks = detail::own_chunks(usual);
  std::ranges::reverse(chunks);
  for (CartridgeChunk& chunk : chunks) chunk.bytes.push_back(9);
  CHECK(encode_cartridge(*load(chunks)) == encode_cartridge(usual));
  std::erase_if(chunks, [](const CartridgeChunk& chunk) {
    return chunk.tag != "game" && chunk.tag != "rules";
  });
  CHECK(load(chunks)->rules_fingerprint() == usual.rules_fingerprint());
  CHECK_FAILS(load({chunks[0]}), "no \"game\" chunk");
  CHECK_FAILS(load({chunks[1]}), "no \"rules\" chunk");
  CHECK_FAILS(load({chunks[0], chunks[1], chunks[0]}), "given twice");
}

TEST_CASE("each game still plays a replay that its first release recorded") {
  int played = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(NEURALENGINE_DATA "/version_1/replays")) {
    const std::string name = entry.path().stem().string();
    if (!std::filesystem::exists(NEURALENGINE_CARTRIDGES "/" + name + ".cart"))
      continue;  // an optional part
    CAPTURE(name);
    Engine engine(built_game(name));
    const Replay replay = *load_replay(entry.path());
    CHECK_OK(engine.play(replay));
    CHECK_OK(engine.step(replay.ticks()));
    ++played;
  }
  CHECK(played >= 23);
}

}  // namespace
}  // namespace neuralengine::testing
