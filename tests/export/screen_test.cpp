// Tile screens: as the builder makes them, and as files hold them. tests/python/test_css.py plays
// their pages.
#include "neuralengine/authoring.hpp"
#include "neuralengine/export.hpp"
#include "neuralengine/tile_screen.hpp"
#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

struct Dial {
  ReLUBuilder game;
  State turn = game.state("turn", {.min = 0, .max = 9});

  Dial() { turn = mod(turn + game.pressed(game.button("next")), 10); }

  void show(ScreenBuilder& screen) const {
    screen.grid(2, {turn, turn > 4}, {{"x"}, {".x"}}, {{'x', 0x123456}}, 0xABCDEF);
  }
  Cartridge build() {
    game.screen([&](ScreenBuilder& screen) { show(screen); });
    return game.build();
  }
};

std::string screen_mistake(const std::function<void(Dial&, ScreenBuilder&)>& declare) {
  try {
    Dial dial;
    dial.game.screen([&](ScreenBuilder& screen) { declare(dial, screen); });
    (void)dial.game.build();
  } catch (const AuthorError& error) {
    return error.what();
  }
  return "it was accepted";
}

TEST_CASE("a screen gives its cells, counters and messages, in whatever order they are declared") {
  Dial dial;
  Painter(dial.game, {.width = 8, .height = 8}).clear(0);
  dial.game.screen([&](ScreenBuilder& screen) {
    screen.ending("Nine", dial.turn == 9);
    screen.counter("Left", 20 - dial.turn);
    dial.show(screen);
  });
  const Cartridge game = *load_cartridge(encode_cartridge(dial.game.build()));
  const TileScreen screen = *screen_of(game);
  CHECK((screen.columns == 2 && screen.rows == 1 && screen.background == 0xABCDEF));
  CHECK((screen.palette.at('x') == 0x123456 && screen.messages.at(0).is_ending));
  REQUIRE(screen.network.inputs().back().name == "state.turn");
  std::vector<double> values(screen.network.value_count());
  values[screen.network.inputs().size() - 1] = 9;
  std::vector<float> shown(4);
  evaluate(screen.network, values, shown);
  CHECK(shown == std::vector<float>{9, 1, 11, 1});
  CHECK(game.rules_fingerprint() == Dial().game.build().rules_fingerprint());
}

// clang-format off
TEST_CASE("mistakes in a screen") {
  using Screen = ScreenBuilder;
  CHECK_SAYS(screen_mistake([](Dial&, Screen&) {}), "has no grid");
  CHECK_SAYS(screen_mistake([](Dial& d, Screen& s) { d.show(s); d.show(s); }), "already has a grid");
  CHECK_SAYS(screen_mistake([](Dial& d, Screen& s) { s.grid(2, {d.turn}, {{""}}, {}); }), "do not make rows of 2");
  CHECK_SAYS(screen_mistake([](Dial& d, Screen& s) { s.grid(1, {d.turn}, {{"y"}}, {}); }), "not in the palette");
  CHECK_SAYS(screen_mistake([](Dial& d, Screen& s) { s.grid(1, {d.turn}, {{""}}, {}, {d.turn, 0, 0}); }), "is a signal");
  CHECK_SAYS(screen_mistake([](Dial& d, Screen& s) { d.show(s); s.counter("", d.turn / 2); }), "whole numbers");
  CHECK_SAYS(screen_mistake([](Dial& d, Screen& s) { d.show(s); s.counter("\xFF", 0); }), "not UTF-8");
  CHECK_SAYS(screen_mistake([](Dial& d, Screen& s) { d.show(s); s.buttons({"nxet"}); }), "\"nxet\"");
  CHECK_SAYS(screen_mistake([](Dial& d, Screen&) { d.turn = 0; }), "is inside the screen");
  CHECK_SAYS(screen_mistake([](Dial& d, Screen&) { d.game.task([](TaskBuilder&) {}); }), "inside a block");
}
// clang-format on

TEST_CASE("a screen that is cut short, or does not fit the rules, is refused when it is used") {
  const Cartridge game = Dial().build();
  Manifest cut = game.manifest();
  for (Bytes& bytes = cut.chunks.at(0).bytes; !bytes.empty();) {
    bytes.pop_back();
    CHECK_FAILS(to_css(*Cartridge::make(cut, game.rules())), "the screen");
  }
  NetworkSpec wider = game.rules().spec();
  wider.inputs[0].max = 12;
  CHECK_FAILS(to_css(*Cartridge::make(game.manifest(), *Network::make(wider))), "it can be 0..12");
}

TEST_CASE("a game with a number for an action needs its buttons listed") {
  Dial dial;
  dial.game.number("aim", {.min = 0, .max = 5});
  const Cartridge game = dial.build();
  CHECK_FAILS(to_css(game), "a click cannot give \"aim\" a number");
  TileScreen screen = *screen_of(game);
  screen.buttons = {"aim"};
  CHECK_FAILS(with_screen(game, screen), "is not a button");
  screen.buttons = {"next"};
  CHECK_OK(to_css(*with_screen(game, screen)));
}

}  // namespace
}  // namespace neuralengine::testing
