// Roles, players, events and the fingerprint of the rules, through the builder and both formats.
#include "neuralengine/authoring.hpp"
#include "neuralengine/control_layout.hpp"
#include "support/checks.hpp"
#include "support/counter.hpp"

namespace neuralengine::testing {
namespace {

Cartridge duel() {
  ReLUBuilder game({.id = "duel"});
  const State gap = game.state("gap", {.min = 0, .max = 9});
  const Bit one = game.button("one", {.keys = {"W"}});
  const Bit two = game.button("two", {.keys = {"Up"}, .player = 2});
  game.button("robot", {.role = ControlRole::pilot, .player = 2});
  game.button("autopilot", {.role = ControlRole::action});
  game.number("level", {.min = 0, .max = 3, .role = ControlRole::setting});
  gap = clamp(gap + one - two, 0, 9);
  game.event("tied", one && two);
  game.readout("lead", gap > 4);
  return game.build();
}

std::string roles_of(const GameDeclaration& game) {
  std::string text;
  for (const ControlInfo& control : game.manifest().controls)
    text += strings::concat(control_role_names[static_cast<std::size_t>(control.role)],
                            control.player, " ");
  return text;
}

TEST_CASE("roles, players and events survive both formats") {
  const TempDirectory directory;
  CHECK_OK(save_cartridge_json(duel(), directory.path));
  for (const Cartridge& game :
       {duel(), *load_cartridge(encode_cartridge(duel())), *open_cartridge(directory.path)}) {
    CHECK(roles_of(game) == "action1 action2 pilot2 action1 setting1 reset1 ");
    CHECK(game.player_count() == 2);
    CHECK((game.readouts()[0].is_event && !game.readouts()[1].is_event));
    CHECK(game.rules_fingerprint() == duel().rules_fingerprint());
  }
}

TEST_CASE("a role, a player or the events, as people mistype them") {
  const TempDirectory directory;
  CHECK_OK(save_cartridge_json(duel(), directory.path));
  const std::string manifest(as_text(*read_file(directory.path / "cartridge.json")));
  const auto opened = [&](const std::string& from, const std::string& to) {
    CHECK_OK(write_file(directory.path / "cartridge.json", as_bytes(replaced(manifest, from, to))));
    return open_cartridge(directory.path);
  };
  CHECK(roles_of(*opened("\"setting\"", "\"Setting\"")) == roles_of(duel()));
  CHECK_FAILS(opened("\"setting\"", "\"option\""), "is not action, reset, pilot or setting");
  CHECK_FAILS(opened("\"role\"", "\"roles\""), "is it \"role\"?");
  CHECK_FAILS(opened("\"player\"", "\"palyer\""), "is it \"player\"?");
  CHECK_FAILS(opened("\"events\"", "\"event\""), "is it \"events\"?");
}

TEST_CASE("a file with no roles gets those that its names had") {
  for (const char* name : {"/version_1/flappy.cart", "/version_1/json"})
    CHECK(roles_of(*open_cartridge(std::string(NEURALENGINE_DATA) + name)) ==
          "action1 reset1 pilot1 ");
}

TEST_CASE("hosts go by a control's role, and not by its name") {
  const std::string json = replaced(counter_json, "\"boost\"", "\"reset\"");
  const Cartridge game = *Cartridge::make({"c", "", 1, false, {{"up", "", {}, ControlRole::reset}}},
                                          *network_from_json(json));
  CHECK(roles_of(game) == "reset1 action1 ");
  Worlds worlds = *Worlds::make(game, 1);
  worlds.control({1})[0] = 4;
  CHECK_OK(worlds.reset(Bytes{1}));
  CHECK(worlds.state({0})[0] == 4);  // That tick held "up" alone.

  const std::vector<ControlUse> uses = control_layout(duel());
  CHECK((uses[2].toggles && !uses[3].toggles));
  CHECK((uses[1].label == "P2 two" && uses[4].label == "level" && uses[4].keys.empty()));
  for (const std::size_t control : {0, 1})  // Each player has a gamepad.
    CHECK(std::ranges::count(uses[control].keys, "pad up", &ControlKey::name) == 1);
}

TEST_CASE("roles that cannot be are refused") {
  const auto made = [](std::vector<ControlInfo> controls, std::vector<std::string> events = {}) {
    return Cartridge::make({"c", "", 1, false, std::move(controls), std::move(events)},
                           counter().rules());
  };
  CHECK_FAILS(made({{"up", "", {}, ControlRole::reset}, {"boost", "", {}, ControlRole::reset}}),
              "both the reset");
  CHECK_FAILS(made({{"up", "", {}, ControlRole::pilot}, {"boost", "", {}, ControlRole::pilot}}),
              "one player's pilot");
  CHECK_OK(made({{"up", "", {}, ControlRole::pilot}, {"boost", "", {}, ControlRole::pilot, 2}}));
  CHECK_FAILS(made({{"up", "", {}, ControlRole::action, 0}}), "players are 1 to 16");
  CHECK_FAILS(made({}, {"n"}), "the events: unknown readout \"n\"");
  ReLUBuilder game;
  CHECK_THROWS_WITH(game.button("again", {.role = ControlRole::reset}),
                    doctest::Contains("reset_button()"));
  CHECK_THROWS_WITH(game.button("far", {.player = 17}), doctest::Contains("from 1 to 16"));
}

TEST_CASE("the fingerprint follows the rules, and nothing else") {
  const auto after = [](const std::string& from, const std::string& to) {
    REQUIRE(strings::contains(counter_json, from));
    return counter(replaced(counter_json, from, to)).rules_fingerprint();
  };
  const std::uint64_t usual = counter().rules_fingerprint();
  CHECK(after("\"cap\"", "\"lid\"") == usual);
  CHECK(counter(counter_json, "other", 2).rules_fingerprint() == usual);
  CHECK(after("-8", "-7") != usual);
  CHECK(after("\"initial\": 3", "\"initial\": 4") != usual);
  CHECK(after("\"max\": 4", "\"max\": 5") != usual);
  CHECK(after("\"full\"", "\"brim\"") != usual);
  CHECK(built_game("isles-sunset").rules_fingerprint() == built_game("isles").rules_fingerprint());
}

}  // namespace
}  // namespace neuralengine::testing
