// Each kind of failure has its code, and the position that its message names.
#include "neuralengine/authoring.hpp"
#include "neuralengine/inputs_file.hpp"
#include "support/checks.hpp"
#include "support/counter.hpp"
#include "support/reseal.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("a binary file's errors") {
  const Bytes file = encode_cartridge(counter());
  CHECK(load_cartridge(file).error().code == ErrorCode::none);
  CHECK(load_cartridge(ByteView(file).first(40)).error().code == ErrorCode::corrupt);
  CHECK(load_cartridge(as_bytes("hello")).error().code == ErrorCode::invalid);
  Bytes changed = file;
  changed[4] = 9;
  CHECK(load_cartridge(changed).error().code == ErrorCode::newer_version);
  changed = file;
  changed[18] = 0x7F;  // the length of the id, inside the first chunk
  const Error error = load_cartridge(resealed(changed)).error();
  CHECK(error.position.byte == 19);
  CHECK_SAYS(error.message, "at byte 19");
  const Error missing = load_cartridge("nowhere.cart").error();
  CHECK((missing.code == ErrorCode::file && missing.position.file == "nowhere.cart"));
}

TEST_CASE("a text's errors have its file, line and column") {
  const TempDirectory directory;
  CHECK_OK(save_cartridge_json(counter(), directory.path));
  CHECK_OK(write_file(directory.path / "rules.json", as_bytes("{\n  \"format\": oops")));
  const Error json = open_cartridge(directory.path).error();
  CHECK(json.position.file == (directory.path / "rules.json").string());
  CHECK((json.code == ErrorCode::invalid && json.position.line == 2 && json.position.column == 13));
  CHECK_SAYS(json.message, "line 2, column 13");
  CHECK(network_from_json(std::string(100, '[')).error().code == ErrorCode::over_limit);

  const Error inputs = parse_inputs("1 up\n\n2 jump", counter()).error();
  CHECK((inputs.code == ErrorCode::unknown_name && inputs.position.line == 3));
  CHECK(parse_inputs("boost=5", counter()).error().code == ErrorCode::bad_value);
  const Error scene = Scene().apply("\n  explode()").error();
  CHECK((scene.position.line == 2 && scene.position.column == 3));
}

TEST_CASE("a running game's errors") {
  Engine engine(counter(replaced(counter_json, "-9,", "-19,")));
  CHECK(engine.hold("jump").error().code == ErrorCode::unknown_name);
  CHECK(engine.hold("up", 2).error().code == ErrorCode::bad_value);
  CHECK(engine.hold(ControlHandle{7}).error().code == ErrorCode::bad_call);
  CHECK(engine.restore(Engine(built_game("pong")).save()).error().code == ErrorCode::mismatch);
  CHECK(Renderer(counter()).render({}, {}).error().code == ErrorCode::unsupported);
  engine.hold("up");
  const Error tick = engine.step(20).error();
  CHECK((tick.code == ErrorCode::rules && tick.position.tick == 7));

  Worlds worlds = *Worlds::make(engine.cartridge(), 100);
  worlds.control({1})[70] = 4;
  const Error world = worlds.step(2).error();
  CHECK((world.code == ErrorCode::rules && world.position.world == 70));
}

TEST_CASE("an author's mistake has the author's line") {
  ReLUBuilder game;
  Error error;
  const std::size_t line = Where::current().line() + 2;
  try {
    game.button("two words");
  } catch (const AuthorError& mistake) {
    error = mistake.error();
  }
  CHECK((error.position.file.ends_with("error_test.cpp") && error.position.line == line));
}

}  // namespace
}  // namespace neuralengine::testing
