// Sheets, maps, turned blocks and fonts, against pixels worked out in ordinary code.
#include <numbers>
#include <set>

#include "neuralengine/authoring.hpp"
#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

constexpr std::uint32_t backdrop = 0x123456;

SpriteSheet noisy_sheet(Dice& dice, int frames, int width, int height, int colours) {
  SpriteSheet sheet;
  for (int frame = 0; frame < frames; ++frame) {
    SpriteFrame& made = sheet.frames.emplace_back(SpriteFrame{width, height});
    for (int i = 0; i < width * height; ++i)
      made.pixels.push_back(frame % 2 == 0 && dice.one_in(4)
                                ? SpriteFrame::clear
                                : static_cast<std::uint32_t>(dice.between(0, colours - 1)) *
                                      40'503 % 0x100'0000);
  }
  return sheet;
}

std::uint32_t shown_at(const SpriteFrame& frame, double x, double y) {
  if (x < 0 || y < 0 || x >= frame.width || y >= frame.height) return backdrop;
  const std::uint32_t pixel =
      frame.pixels[static_cast<std::size_t>(std::floor(y) * frame.width + std::floor(x))];
  return pixel == SpriteFrame::clear ? backdrop : pixel;
}

/// Over random states, at `zoom` pixels to a unit. The oracle gives nothing where it is too close
/// to call.
void check_frames(const Cartridge& game, int zoom,
                  const std::function<std::optional<std::uint32_t>(std::span<const float>, double,
                                                                   double)>& oracle) {
  Engine engine(game);
  Dice dice(1);
  const auto [width, height] = game.picture()->spec().logical_size;
  const double step = game.picture()->inputs()[0].step;
  std::set<std::uint32_t> colours;
  for (int trial = 0; trial < 30; ++trial) {
    randomise_state(engine, dice);
    const Image image =
        frame_of(engine, zoom * static_cast<int>(width), zoom * static_cast<int>(height));
    const auto sample = [&](int pixel) { return step * std::floor((pixel + 0.5) / zoom / step); };
    for (int i = 0; i < image.width() * image.height(); ++i) {
      const auto [row, column] = std::div(i, image.width());
      const auto expected = oracle(engine.state(), sample(column), sample(row));
      if (expected && color_at(image, column, row) != *expected)
        FAIL("trial ", trial, ": pixel ", column, ", ", row);
      colours.insert(expected.value_or(backdrop));
    }
  }
  CHECK(colours.size() > 1);
}

TEST_CASE("a sheet's pixels are drawn as they are, flipped and scaled, with few colours or many") {
  for (const int colours : {2, 9, 400}) {
    Dice dice(1);
    const SpriteSheet sheet = noisy_sheet(dice, 4, 7, 9, colours);
    ReLUBuilder game;
    const StateVec2 at = game.vec2("at", {.min = {-10, -10}, .max = {30, 30}, .step = 0.25});
    const State frame = game.state("frame", {.min = -1, .max = 4});
    const State scale = game.state("scale", {.min = 1, .max = 2, .step = 0.5});
    const Flag flip_x = game.flag("flip_x");
    const Flag flip_y = game.flag("flip_y");
    Painter paint(game, {.width = 40, .height = 40, .pixel_art = colours == 2});
    paint.clear(backdrop);
    paint.sprite(at, sheet, frame, {flip_x, flip_y, scale});
    check_frames(game.build(), 3, [&](std::span<const float> state, double x, double y) {
      if (state[2] < 0 || state[2] > 3) return backdrop;
      const double across = std::floor((x - state[0]) / state[3]);
      const double down = std::floor((y - state[1]) / state[3]);
      return shown_at(sheet.frames[static_cast<std::size_t>(state[2])],
                      state[4] != 0 ? 6 - across : across, state[5] != 0 ? 8 - down : down);
    });
  }
}

TEST_CASE("a camera shows a map of plain integers, as a sheet's tiles or as noisy sprites") {
  Dice dice(2);
  const SpriteSheet sheet = noisy_sheet(dice, 5, 8, 8, 6);
  std::vector<int> cells(20 * 9UL);
  for (int& cell : cells) cell = dice.between(-1, 4);
  std::vector<Sprite> tiles;
  std::map<std::uint32_t, char> inks = {{SpriteFrame::clear, '.'}};
  Palette palette;
  for (const SpriteFrame& frame : sheet.frames) {
    Sprite& tile = tiles.emplace_back(8);
    for (std::size_t i = 0; i < 64; ++i) {
      if (inks.emplace(frame.pixels[i], 'a' + inks.size()).second)
        palette.emplace_back(inks[frame.pixels[i]], frame.pixels[i]);
      tile[i / 8] += inks[frame.pixels[i]];
    }
  }
  for (const bool from_sheet : {true, false}) {
    ReLUBuilder game;
    const StateVec2 focus = game.vec2("focus", {.min = {-20, -20}, .max = {180, 90}, .step = 0.5});
    const State clock = game.state("clock", {.max = 20});
    Painter paint(game, {.width = 48, .height = 32});
    paint.clear(backdrop);
    const TileMap map(20, cells, 8);
    const SpriteAnimation ripple = {{0, 3, 1}, {2, 1, 4}};
    paint.through({focus, map.area()}, [&] {
      from_sheet ? paint.tile_map(map, sheet, {.frames = {{2, ripple.frame_at(clock)}}})
                 : paint.grid({0, 0}, 20, cells, tiles, palette);
    });
    check_frames(game.build(), 2, [&](std::span<const float> state, double x, double y) {
      x += std::clamp(state[0] - 24.0, 0.0, 160.0 - 48);
      y += std::clamp(state[1] - 16.0, 0.0, 72.0 - 32);
      int tile = cells[static_cast<std::size_t>(std::floor(y / 8) * 20 + std::floor(x / 8))];
      if (tile == 2 && from_sheet)
        tile = std::array{0, 0, 3, 1, 1, 1, 1}.at(static_cast<std::size_t>(state[2]) % 7);
      return tile < 0 ? backdrop
                      : shown_at(sheet.frames[static_cast<std::size_t>(tile)], std::fmod(x, 8),
                                 std::fmod(y, 8));
    });
  }
}

TEST_CASE("a turned block is within half a unit of its place") {
  for (const double turn : {64.0, 2 * std::numbers::pi}) {
    ReLUBuilder game;
    const StateVec2 at = game.vec2("at", {.max = {96, 96}, .step = 1.0 / 256});
    const State angle =
        game.state("angle", {.min = -70, .max = 70, .step = turn == 64 ? 1 : 1.0 / 64});
    const State scale = game.state("scale", {.min = 1, .max = 2});
    Painter paint(game, {.width = 96, .height = 96});
    paint.clear(backdrop);
    paint.rotated(at, angle, {.reach = 50, .turn = turn, .scale = scale},
                  [&] { paint.rect({-5, 2, 28, 7}, 0xFF0000); });
    check_frames(
        game.build(), 1,
        [&](std::span<const float> state, double x, double y) -> std::optional<std::uint32_t> {
          const double radians = 2 * std::numbers::pi * state[2] / turn;
          const double along =
              ((x - state[0]) * std::cos(radians) + (y - state[1]) * std::sin(radians)) / state[3];
          const double aside =
              ((y - state[1]) * std::cos(radians) - (x - state[0]) * std::sin(radians)) / state[3];
          const double depth = std::min({along + 5, 23 - along, aside - 2, 9 - aside}) * state[3];
          if (std::abs(depth) < 0.5) return std::nullopt;
          return depth > 0 ? 0xFF0000 : backdrop;
        });
  }
}

TEST_CASE("pixel art turns by quarters with no pixel moved or lost") {
  Dice dice(1);
  const SpriteSheet sheet = noisy_sheet(dice, 1, 8, 8, 50);
  ReLUBuilder game;
  const State quarters = game.state("quarters", {.max = 3});
  Painter paint(game, {.width = 20, .height = 20, .pixel_art = true});
  paint.clear(backdrop);
  paint.rotated({10, 10}, quarters, {.reach = 6, .turn = 4},
                [&] { paint.sprite({-4, -4}, sheet); });
  check_frames(game.build(), 1, [&](std::span<const float> state, double x, double y) {
    for (int i = 0; i < static_cast<int>(state[0]); ++i) x = std::exchange(y, 19 - x);
    return shown_at(sheet.frames[0], x - 6, y - 6);
  });
}

TEST_CASE("the far end of a large turned block is within half a unit too") {
  for (const int reach : {60, 170, 700, 2048}) {
    CAPTURE(reach);
    const int arm = reach - 48;
    ReLUBuilder game;
    const State angle = game.state("angle", {.min = -4, .max = 4, .step = 1.0 / 512});
    Painter paint(game, {.width = 96, .height = 96});
    const Point origin = Vec2{48, 48} - arm * unit_at(angle, {.step = 1.0 / 1024});
    game.watch("origin", origin);
    paint.clear(backdrop);
    paint.rotated(origin, angle, {.reach = static_cast<double>(reach)}, [&] {
      paint.rect({arm - 20, 2, 40, 15}, 0xFF0000);
      paint.circle({arm, 9}, 4, 0xFF0000);
    });
    const Cartridge cartridge = game.build();
    Engine engine(cartridge);
    check_frames(
        cartridge, 1,
        [&](std::span<const float> state, double x, double y) -> std::optional<std::uint32_t> {
          if (x < 1 && y < 1) {
            REQUIRE(engine.set_state("angle", state[0]));
            engine.step();
          }
          const double across = x - *engine.readout("origin_x");
          const double down = y - *engine.readout("origin_y");
          const double radians = state[0];
          const double along = across * std::cos(radians) + down * std::sin(radians) - arm;
          const double aside = down * std::cos(radians) - across * std::sin(radians);
          const double depth = std::min({along + 20, 20 - along, aside - 2, 17 - aside});
          if (std::abs(depth) < 0.5) return std::nullopt;
          return depth > 0 ? 0xFF0000 : backdrop;
        });
  }
}

/// Rows of '#' and '.', from two above the text.
std::string lettering(const std::string& text, const BitmapFont& font = {}, int width = 6,
                      int height = 10) {
  ReLUBuilder game;
  game.flag("unused");
  Painter paint(game, {.width = width, .height = height});
  paint.text({0, 2}, text, {.scale = 1, .font = font});
  Engine engine(game.build());
  const Image image = frame_of(engine, width, height);
  std::string rows;
  for (int i = 0; i < width * height; ++i)
    rows += color_at(image, i % width, i / width) != 0 ? '#' : '.';
  return rows;
}

TEST_CASE("every character of Latin-1 has a glyph of its own") {
  std::set<std::string> glyphs;
  for (int code = 0x21; code <= 0xFF; code = code == 0x7E ? 0xA1 : code + 1) {
    const std::string text = code < 0x80 ? std::string(1, static_cast<char>(code))
                                         : std::string{static_cast<char>(0xC0 + code / 64),
                                                       static_cast<char>(0x80 + code % 64)};
    CAPTURE(text);
    CHECK((glyphs.insert(lettering(text)).second || code == 0xAD));  // A soft hyphen is a hyphen.
  }
  CHECK(lettering("é") ==
        "......"
        "...#.."
        "..#..."
        "......"
        ".###.."
        "#...#."
        "#####."
        "#....."
        ".####."
        "......");
}

TEST_CASE("a font of one's own has its own widths, and falls back on the built-in one") {
  const BitmapFont font("Ж猫", {{"x.x.", ".x.."}, {"xx.", "xx."}});
  CHECK(lettering("猫Ж\nЖ", font, 7, 6) ==
        "......."
        "......."
        "##.#.#."
        "##..#.."
        "#.#...."
        ".#.....");
  CHECK(lettering("é", font) == lettering("é"));
  CHECK_THROWS_WITH(lettering("Ж"), doctest::Contains("U+0416"));
  CHECK_THROWS_WITH(lettering("\xE9"), doctest::Contains("not UTF-8"));
  const SpriteSheet sheet = {{{2, 1, {0xFFFFFF, SpriteFrame::clear}}, {2, 1, {0xFFFFFF, 0}}}};
  CHECK(lettering("€€", BitmapFont::from_sheet("€", sheet), 4, 3) == "........#.#.");
  CHECK_THROWS_WITH(BitmapFont::from_sheet("€$", sheet), doctest::Contains("2 colours"));
}

}  // namespace
}  // namespace neuralengine::testing
