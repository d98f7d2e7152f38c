// The picture of Cup Pong: the documented 128 x 96 view, five times the size.
#include "cup_pong.hpp"

namespace cup_pong {
namespace {

constexpr int margin = 240;  // to each side: enough for a 21:9 window
constexpr std::uint32_t ink = 0x161326;
constexpr std::uint32_t gold = 0xFFD23F;
constexpr std::uint32_t dim = 0x9A94C2;

// With t = y / 100, the table spans 640 (0.84 - 0.52 t), about the middle; a point on it is at
// 480 (0.90 - 0.62 t); and height lifts that by 2.88 z (1 - 0.45 t).
double across_scale(double y) { return 640 * (0.84 - 0.52 * y / 100) / 60; }
double row_of(double y) { return 480 * (0.90 - 0.62 * y / 100); }
double lift_scale(double y) { return 2.88 * (1 - 0.45 * y / 100); }

Point project(double x, double y, double z) {
  return {std::round(320 + (x - 30) * across_scale(y)), std::round(row_of(y) - z * lift_scale(y))};
}

/// The same for signals, in quarters of a table unit.
Point project(const Signal& x, const Signal& y, const Signal& z) {
  constexpr int fine = 128;
  const auto linear = [&](double (*function)(double), double scale) {
    return round_div(std::round(function(0) * scale * 256) +
                         std::round((function(0.25) - function(0)) * scale * 256) * y,
                     256);
  };
  return {320 + round_div((x - 120) * linear(across_scale, fine), 4 * fine),
          linear(row_of, 1) - round_div(z * linear(lift_scale, fine), 4 * fine)};
}

Bit in_ellipse(const Painter& paint, const Point& centre, const Signal& radius) {
  return within_radius(paint.x() - centre.x, 2 * (paint.y() - centre.y), radius);
}

void draw_room(Painter& paint) {
  paint.gradient({-margin, 0, 640 + 2 * margin, 481}, 0x1B1733, 0x4A3157);
  const auto quad = [&](double left, double from, double right, double to, const Color& color) {
    paint.polygon({project(left, from, 0), project(right, from, 0), project(right, to, 0),
                   project(left, to, 0)},
                  color);
  };
  const Point corner = project(0.0, 0.0, 0.0);
  paint.rect({corner.x, corner.y, 2 * (320 - corner.x), 18}, 0x0F4F49);
  quad(0, 0, 60, 100, 0xE8F1EE);
  quad(0.75, 1, 59.25, 99, 0x1E8A7C);
  quad(0.75, 49.5, 59.25, 50.5, 0x7CC4B9);
}

void draw_cups(Painter& paint, const World& world) {
  for (std::size_t i = 0; i < cup_spots.size(); ++i) {
    const auto [x, y] = cup_spots[i];
    const Point base = project(x, y, 0);
    const Point rim = project(x, y, rim_height);
    const double radius = std::round(4 * across_scale(y));
    const double foot = std::round(0.7 * radius);
    paint.when(world.cups[i], [&] {
      paint.fill(in_ellipse(paint, base, foot), 0xD42F3A);
      paint.polygon({{rim.x - radius, rim.y},
                     {rim.x + radius, rim.y},
                     {base.x + foot, base.y},
                     {base.x - foot, base.y}},
                    0xD42F3A);
      paint.fill(in_ellipse(paint, rim, radius), 0xFFFFFF);
      paint.fill(in_ellipse(paint, rim, radius - 3), 0x7A1620);
    });
  }
}

/// Where the throw would come down through the rims, or the table's edge if that is nearer.
void draw_reticle(Painter& paint, const World& world) {
  const Signal carry = tabulate(world.power, [](double power) { return 4 * carry_of(power); });
  const Signal sine =
      round_div(tabulate(round_div(world.aim, 4),
                         [](double aim) { return 1024 * std::sin(heading_of(4 * aim)); }),
                2);
  const Signal versine = round_div(abs(sine) * abs(sine), 1024);
  const Point spot =
      project(clamp(120 + round_div(carry * sine, 512), 0, 240),
              clamp(24 + carry - round_div(carry * versine, 512), 0, 400), Signal(4 * rim_height));
  paint.fill(in_ellipse(paint, spot, 14) && !in_ellipse(paint, spot, 10), gold);
  paint.rect({spot.x - 1, spot.y - 13, 2, 26}, gold);
}

void draw_hud(Painter& paint, const World& world) {
  paint.text({20, 20}, "CUPS", {.color = dim});
  paint.number({20, 42}, world.score, {.scale = 4});
  paint.text({620, 20}, "THROWS", {.color = dim, .align = Align::right});
  paint.number({620, 42}, world.throws, {.scale = 4, .align = Align::right});
  paint.rect({596, 136, 24, full_power + 8}, ink);
  paint.rect({600, 140 + full_power - world.power, 16, world.power},
             Color(255, 230 - world.power, 60));

  const TextStyle banner = {.color = gold, .scale = 5, .align = Align::center};
  paint.when(world.phase == Phase::result, [&] {
    paint.when(world.sunk, [&] { paint.text({320, 40}, "SUNK!", banner); }).otherwise([&] {
      paint.text({320, 40}, "MISS", banner);
    });
  });
  paint.when(world.phase == Phase::over, [&] {
    paint.when(world.score == 6, [&] { paint.text({320, 40}, "CLEARED!", banner); }).otherwise([&] {
      paint.text({320, 40}, "GAME OVER", banner);
    });
  });
}

}  // namespace

void add_picture(ReLUBuilder& game, const World& world) {
  Painter paint(game, {.width = 640, .height = 480, .margin_x = margin, .outside = 0x1B1733});
  paint.scope("room", [&] { draw_room(paint); });
  paint.scope("ball", [&] {
    const auto quarters = [](const Signal& length) { return round_div(length, unit / 4.0); };
    const Signal x = quarters(world.at.x);
    const Signal y = quarters(world.at.y);
    const Signal radius = 14 - round_div(y, 13) / 4;
    const Bit shown = !(world.phase == Phase::result && world.sunk);
    paint.fill(shown && in_ellipse(paint, project(x, y, Signal(0)), radius), 0x136057);
    paint.scope("cups", [&] { draw_cups(paint, world); });
    paint.scope("reticle", [&] {
      paint.when(world.phase == Phase::aim, [&] { draw_reticle(paint, world); });
    });
    const Point ball = project(x, y, quarters(world.z));
    paint.when(shown, [&] {
      paint.circle(ball, radius, 0xF29A38);
      paint.circle({ball.x - 1, ball.y - 1}, radius - 2, 0xFFC978);
    });
  });
  paint.scope("hud", [&] { draw_hud(paint, world); });
}

}  // namespace cup_pong
