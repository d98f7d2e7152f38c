// Each shape against a test of the pixel's centre in ordinary code, over random states.
#include <cmath>
#include <set>

#include "neuralengine/authoring.hpp"
#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

constexpr int side = 64;
constexpr std::uint32_t red = 0xFF0000;
constexpr std::uint32_t green = 0x00FF00;

using Draw = std::function<void(Painter&, const Signal& a, const Signal& b)>;
/// The colour at (x, y), or nothing where it is too close to call.
using Oracle = std::function<std::optional<std::uint32_t>(double x, double y, int a, int b)>;

/// a is in -20..43, and b in 0..31.
Engine drawing(const Draw& draw) {
  ReLUBuilder game;
  const State a = game.state("a", {.min = -20, .max = 43});
  const State b = game.state("b", {.min = 0, .max = 31});
  Painter paint(game, {.width = side, .height = side});
  draw(paint, a, b);
  return Engine(game.build());
}

void check(const Draw& draw, const Oracle& oracle, int levels = 0) {
  Engine engine = drawing(draw);
  Dice dice(1);
  int wrong = 0;
  std::set<std::uint32_t> colors;
  for (int trial = 0; trial < 40; ++trial) {
    randomise_state(engine, dice);
    const Image image = frame_of(engine, side, side);
    for (int i = 0; i < side * side; ++i) {
      const auto [row, column] = std::div(i, side);
      const auto expected = oracle(column + 0.5, row + 0.5, static_cast<int>(engine.state()[0]),
                                   static_cast<int>(engine.state()[1]));
      if (!expected) continue;
      colors.insert(*expected);
      for (const unsigned shift : {0U, 8U, 16U}) {
        const auto channel = [&](std::uint32_t color) {
          return static_cast<int>((color >> shift) & 255U);
        };
        wrong +=
            std::abs(channel(color_at(image, column, row)) - channel(*expected)) > levels ? 1 : 0;
      }
    }
  }
  CHECK(wrong == 0);
  CHECK(colors.size() > 1);
}

bool inside(double x, double y, double left, double top, double width, double height) {
  return x >= left && x < left + width && y >= top && y < top + height;
}

std::optional<std::uint32_t> red_within(double distance, double doubt) {
  if (std::abs(distance) < doubt) return std::nullopt;
  return distance <= 0 ? red : 0;
}

TEST_CASE("later shapes cover earlier ones; position, size, colour and visibility are signals") {
  check(
      [](Painter& paint, const auto& a, const auto& b) {
        paint.clear(0x000010);
        paint.rect({a, 5, 30, b}, Color(b * 8, 7, 255 - b));
        paint.when(a > 0, [&] { paint.rect({10, b, 20, 20}, red); }).otherwise([&] {
          paint.outline({10, b, 20, 20}, 3, green);
        });
        paint.at({b, a}, [&] {
          paint.fill(paint.in_rect({0, 0, 9, 9}) && paint.x() > paint.y(), 0x0000FF);
        });
      },
      [](double x, double y, int a, int b) -> std::uint32_t {
        if (inside(x, y, b, a, 9, 9) && x - b > y - a) return 0x0000FF;
        if (inside(x, y, 10, b, 20, 20) && a > 0) return red;
        if (inside(x, y, 10, b, 20, 20) && !inside(x, y, 13, b + 3, 14, 14)) return green;
        return static_cast<std::uint32_t>(
            inside(x, y, a, 5, 30, b) ? b * 8 * 65'536 + 7 * 256 + 255 - b : 0x10);
      });
}

TEST_CASE("octagons, circles and repeats") {
  check([](Painter& paint, const auto& a,
           const auto& b) { paint.octagon({a, 9, 40, 30}, b / 2, red); },
        [](double x, double y, int a, int b) {
          return inside(x, y, a, 9, 40, 30) &&
                         std::abs(x - a - 20) + std::abs(y - 24) <= 35 - b / 2.0
                     ? red
                     : 0;
        });
  check([](Painter& paint, const auto& a, const auto& b) { paint.circle({a, 30}, b, red); },
        [](double x, double y, int a, int b) {
          return red_within(std::hypot(x - a, y - 30) - b, 1.0 / 3);
        });
  check([](Painter& paint, const auto& a,
           const auto&) { paint.repeat(10, a, [&] { paint.rect({0, 0, 3, 9}, red); }); },
        [](double x, double y, int a, int) {
          return std::fmod(x - a + 100, 10) < 3 && y < 9 ? red : 0;
        });
}

TEST_CASE("polygons, rigid and with moving corners") {
  const auto triangle = [](double x, double y, std::array<std::array<int, 2>, 3> c) {
    Range sides;
    for (std::size_t i = 0; i < 3; ++i) {
      const auto [px, py] = c[i];
      const auto [qx, qy] = c[(i + 1) % 3];
      const double turn = (qx - px) * (y - py) - (qy - py) * (x - px);
      sides = hull(sides, {turn, turn});
    }
    return (sides.min == 0) != (sides.max == 0) ? red : 0;
  };
  check([](Painter& paint, const auto& a,
           const auto& b) { paint.polygon({{a, b}, {a + 6, b + 33}, {a + 30, b + 4}}, red); },
        [&](double x, double y, int a, int b) {
          return triangle(x, y, {{{a, b}, {a + 6, b + 33}, {a + 30, b + 4}}});
        });
  check([](Painter& paint, const auto& a,
           const auto& b) { paint.polygon({{a, 3}, {20, b}, {9, 60}}, red); },
        [&](double x, double y, int a, int b) {
          return triangle(x, y, {{{a, 3}, {20, b}, {9, 60}}});
        });
}

TEST_CASE("a polygon whose corners move is filled while it is not convex") {
  // An arrowhead, whose notch passes through the base and out as b grows.
  check([](Painter& paint, const Signal&,
           const Signal& b) { paint.polygon({{8, 8}, {32, 24 - b}, {56, 8}, {32, 56}}, red); },
        [](double x, double y, int, int b) -> std::optional<std::uint32_t> {
          const double inward = 1 - std::abs(x - 32) / 24;
          const double room = std::min(y - 8 - inward * (16 - b), 8 + inward * 48 - y);
          if (std::abs(room) < 1e-6) return std::nullopt;
          return room > 0 ? red : 0;
        });
}

TEST_CASE("the advice on a shape that outgrows float32 is advice that helps") {
  const auto refusal_of = [](double canvas_step, bool rounded) -> std::string {
    ReLUBuilder game;
    const State x = game.state("x", {.min = 0, .max = 320, .step = 0.0625});
    const State y = game.state("y", {.min = 0, .max = 240, .step = 0.0625});
    const State angle = game.state("angle", {.min = 0, .max = 63});
    Painter paint(game, {.width = 320, .height = 240, .step = canvas_step});
    const Signal c = tabulate(angle, [](double a) { return 64 * std::cos(a / 10); }) / 64;
    const Signal s = tabulate(angle, [](double a) { return 64 * std::sin(a / 10); }) / 64;
    const auto corner = [&](int u, int v) {
      const Point exact = {x + u * c - v * s, y + u * s + v * c};
      return rounded ? Point{floor(exact.x), floor(exact.y)} : exact;
    };
    paint.polygon({corner(10, 0), corner(-6, 6), corner(-6, -6)}, red);
    try {
      (void)game.build();
      return "";
    } catch (const AuthorError& error) {
      return error.what();
    }
  };
  CHECK_SAYS(refusal_of(1, false), "Round the signals that place this shape");
  CHECK_SAYS(refusal_of(1.0 / 1024, true), "canvas .step = 1.0 / 8,");
  CHECK(refusal_of(1.0 / 8, true) == "");
  CHECK(refusal_of(1, true) == "");
}

TEST_CASE("outside the canvas and its margins there is one plain colour, on all four sides") {
  for (const int margin : {0, 4}) {
    for (const std::optional<std::uint32_t> chosen : {std::optional<std::uint32_t>(), {0x123456}}) {
      ReLUBuilder game;
      const Flag night = game.flag("night", {.initial = true});
      Painter paint(game, {.width = 16,
                           .height = 16,
                           .margin_x = margin,
                           .margin_y = margin,
                           .step = 1,
                           .outside = chosen});
      paint.clear(red);
      paint.when(night, [&] { paint.clear(green); });
      paint.when(paint.x() < 8, [&] { paint.clear(0xFFFFFF); });
      // It is refused if x or y can seem to lie before the canvas.
      paint.fill(true, {paint.x() + margin, paint.y() + margin, 255});
      Engine engine(game.build());
      for (const auto [width, height] : {std::array{48, 16}, {16, 48}}) {
        const Image image = frame_of(engine, width, height);
        for (int i = 0; i < width * height; ++i) {
          const int x = i % width - (width - 16) / 2 + margin;
          const int y = i / width - (height - 16) / 2 + margin;
          const bool is_inside = std::min(x, y) >= 0 && std::max(x, y) < 16 + 2 * margin;
          REQUIRE(color_at(image, i % width, i / width) ==
                  (is_inside ? x * 0x10000U + y * 0x100U + 255 : chosen.value_or(green)));
        }
      }
    }
  }
}

TEST_CASE("an opacity is not rounded to sixteenths") {
  check(
      [](Painter& paint, const Signal& a, const Signal&) {
        paint.gradient({0, 0, side, side}, 0, 0);
        for (const double opacity : {0.03, 0.1, 0.7}) paint.blend(paint.x() >= a, red, opacity);
      },
      [](double x, double, int a, int) {
        return x >= a ? to_byte(255 * (1 - 0.97 * 0.9 * 0.3)) * 0x10000U : 0;
      },
      1);
}

TEST_CASE("lines, rigid and with moving ends") {
  const auto stroke = [](double x, double y, double dx, double dy) -> std::optional<std::uint32_t> {
    const double length = std::hypot(dx, dy);
    const double along = (x * dx + y * dy) / length;
    if (std::abs(along) < 5 || std::abs(along - length) < 5) return std::nullopt;
    return along < 0 || along > length ? 0
                                       : red_within(std::abs(x * dy - y * dx) / length - 2, 0.2);
  };
  check([](Painter& paint, const auto& a,
           const auto& b) { paint.line({a, b}, {a + 40, b + 25}, 4, red); },
        [&](double x, double y, int a, int b) { return stroke(x - a, y - b, 40, 25); });
  check([](Painter& paint, const auto& a, const auto& b) { paint.line({a, b}, {30, 60}, 4, red); },
        [&](double x, double y, int a, int b) { return stroke(x - a, y - b, 30 - a, 60 - b); });
}

TEST_CASE("long lines and polygons at any angle fit a full canvas") {
  Dice dice(4);
  const auto corner = [&] {
    return Point{dice.between(0, 480 * 64) / 64.0, dice.between(0, 640 * 64) / 64.0};
  };
  ReLUBuilder game;
  Painter paint(game, {.margin_x = 500});
  for (int i = 0; i < 100; ++i) {
    paint.line(corner(), corner(), 2, red);
    paint.polygon({corner(), corner(), corner()}, red);
  }
  paint.line({0, 0}, {479, 639}, 2, green);
  Engine engine(game.build());
  const Image image = frame_of(engine, 480, 640);
  for (int row = 2; row < 638; ++row) {
    REQUIRE(color_at(image, row * 479 / 639, row) == green);
    REQUIRE(color_at(image, row * 479 / 639 + (row < 320 ? 3 : -3), row) != green);
  }
}

TEST_CASE("a long shallow side keeps its slope, however far the level scrolls") {
  for (const int reach : {7, 4'000, 30'000, 100'000}) {
    for (const int rise : {1, 4, 10, 37, 299}) {
      CAPTURE(reach);
      CAPTURE(rise);
      ReLUBuilder game;
      const State scroll = game.state("scroll", {.min = 0, .max = reach});
      Painter paint(game, {.width = 640, .height = 480});
      paint.at({-scroll, 0}, [&] {
        paint.polygon({{10, 100}, {610, 100 + rise}, {10, 100 + rise}}, red);
        paint.line({10, 20}, {610, 20 + rise}, 2, 0x00FF00);
      });
      Engine engine(game.build());
      constexpr int scrolled = 7;
      engine.set_state("scroll", scrolled);
      const Image frame = frame_of(engine, 640, 480);
      int wrong = 0;
      for (int i = 0; i < 640 * 480; ++i) {
        const int row = i / 640;
        const double along = i % 640 + scrolled - 9.5;
        const double fall = row + 0.5 - along * rise / 600;
        const double from_line = std::abs(fall - 20) * 600 / std::hypot(600, rise);
        if (std::abs(fall - 100) < 0.25 || std::abs(from_line - 1) < 0.25 ||
            (from_line < 2 && std::abs(std::abs(along - 300) - 300) < 2))
          continue;
        const bool is_between = along > 0 && along < 600;
        const std::uint32_t below_line = is_between && fall > 100 && row < 100 + rise ? red : 0;
        const std::uint32_t expected = is_between && from_line < 1 ? 0x00FF00 : below_line;
        wrong += color_at(frame, i % 640, row) == expected ? 0 : 1;
      }
      CHECK(wrong == 0);
    }
  }
}

TEST_CASE("splines, gradients and blends") {
  check(
      [](Painter& paint, const auto&, const auto& b) {
        paint.at({0, b}, [&] { paint.spline({{8, 5}, {29, 30}, {50, 10}}, red); });
      },
      [](double x, double y, int, int b) {
        const double top =
            5 + std::clamp(x - 8, 0.0, 21.0) * 25 / 21 - std::clamp(x - 29, 0.0, 21.0) * 20 / 21;
        return red_within(top + b - y, 0.2);
      });
  check(
      [](Painter& paint, const auto& a, const auto& b) {
        paint.gradient({a, 0, 50, 40}, Color(0, 0, b), 0x0000FA, Direction::right);
      },
      [](double x, double y, int a, int b) {
        return inside(x, y, a, 0, 50, 40)
                   ? static_cast<std::uint32_t>(std::lround(b + (250 - b) * (x - a) / 50))
                   : 0;
      },
      2);
  check(
      [](Painter& paint, const auto& a, const auto&) {
        paint.rect({0, 0, 32, 64}, 0x0000C8);
        for (int i = 0; i < 6; ++i) paint.blend(paint.y() >= a + 4 * i, 0x000020, 0.1875);
      },
      [](double x, double y, int a, int) {
        double blue = x < 32 ? 200 : 0;
        for (int i = 0; i < 6; ++i) blue += y >= a + 4 * i ? (32 - blue) * 0.1875 : 0;
        return static_cast<std::uint32_t>(std::lround(blue));
      },
      1);
}

TEST_CASE("random sprites, chosen and scaled by signals, and in a grid") {
  Dice dice(2);
  std::vector<Sprite> tiles(3, Sprite(5));
  for (Sprite& tile : tiles) {
    for (std::string& row : tile) {
      while (row.size() < 6) row += dice.one_of<char>({'.', 'r', 'r', 'g'});
    }
  }
  const Palette palette = {{'r', red}, {'g', green}};
  const auto pixel = [&](int tile, double x, double y) -> std::uint32_t {
    if (tile < 0 || tile > 2 || !inside(x, y, 0, 0, 6, 5)) return 0;
    const char ink = tiles.begin()[tile][static_cast<std::size_t>(y)][static_cast<std::size_t>(x)];
    return ink == '.' ? 0 : (ink == 'r' ? red : green);
  };
  check([&](Painter& paint, const auto& a,
            const auto& b) { paint.sprite_choice({a, 3}, mod(a, 5) - 1, tiles, palette, b + 1); },
        [&](double x, double y, int a, int b) {
          return pixel((a + 20) % 5 - 1, (x - a) / (b + 1), (y - 3) / (b + 1));
        });
  check(
      [&](Painter& paint, const auto& a, const auto& b) {
        std::vector<Signal> cells(12);
        for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = mod(b + i * i, 5) - 1;
        paint.grid({a, 7}, 4, cells, tiles, palette, 2);
      },
      [&](double x, double y, int a, int b) -> std::uint32_t {
        if (!inside(x, y, a, 7, 48, 30)) return 0;
        const int i = static_cast<int>((y - 7) / 10) * 4 + static_cast<int>((x - a) / 12);
        return pixel((b + i * i) % 5 - 1, std::fmod(x - a, 12) / 2, std::fmod(y - 7, 10) / 2);
      });
}

Bytes text_frame(const std::string& text, const TextStyle& style) {
  Engine engine =
      drawing([&](Painter& paint, const auto&, const auto&) { paint.text({32, 4}, text, style); });
  return frame_of(engine, side, side).bytes();
}

TEST_CASE("a number looks like its text") {
  for (const Align align : {Align::left, Align::center, Align::right}) {
    const TextStyle style = {.scale = 1, .align = align, .shadow = red};
    Engine engine = drawing([&](Painter& paint, const auto& a, const auto& b) {
      paint.number({32, 4}, a * 32 + b, style);
    });
    for (const int value : {-640, -100, -99, -7, -1, 0, 9, 10, 100, 258, 1000, 1367}) {
      engine.set_state("a", std::floor(static_cast<float>(value) / 32));
      engine.set_state("b", static_cast<float>((value + 640) % 32));
      CHECK_MESSAGE(
          frame_of(engine, side, side).bytes() == text_frame(std::to_string(value), style), value);
    }
  }
}

TEST_CASE("each printable character has a glyph of its own") {
  std::set<Bytes> glyphs;
  for (char character = ' '; character <= '~'; ++character)
    glyphs.insert(text_frame({character}, {}));
  CHECK(glyphs.size() == 95);
  check([](Painter& paint, const auto& a,
           const auto& b) { paint.text({a, b}, "\n L", {.color = red, .scale = 2}); },
        [](double x, double y, int a, int b) {
          return inside(x, y, a + 12, b + 18, 2, 14) || inside(x, y, a + 12, b + 30, 10, 2) ? red
                                                                                            : 0;
        });
}

TEST_CASE("state may be called x and y") {
  ReLUBuilder game;
  const State x = game.state("x", {.min = 0, .max = 9, .initial = 3});
  Painter paint(game, {.width = 8, .height = 8});
  paint.rect({x, 0, 1, 8}, red);
  Engine engine(game.build());
  CHECK(color_at(frame_of(engine, 8, 8), 3, 0) == red);
  CHECK(color_at(frame_of(engine, 8, 8), 4, 0) == 0);
}

}  // namespace
}  // namespace neuralengine::testing
