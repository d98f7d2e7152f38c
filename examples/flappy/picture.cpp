// The picture of Flappy, from the back to the front.
#include <array>

#include "flappy.hpp"

namespace flappy {
namespace {

constexpr int margin = 528;  // to each side: enough for a 21:9 window
constexpr int left = -margin;
constexpr int full_width = width + 2 * margin;

constexpr std::uint32_t ink = 0x33283F;
constexpr std::uint32_t white = 0xFFFFFF;
constexpr std::uint32_t cream = 0xFFF4D6;
constexpr std::uint32_t gold = 0xFFD23F;
constexpr std::uint32_t orange = 0xF2762E;

void draw_sky(Painter& paint) {
  paint.gradient({left, 0, full_width, ground}, 0x3D9BE9, 0xC9F1F5);
  paint.circle({392, 196}, 38, 0xFFF3B8);
}

void draw_clouds(Painter& paint) {
  constexpr std::array<std::array<int, 2>, 7> clouds = {
      {{-500, 170}, {-290, 90}, {-130, 250}, {28, 130}, {290, 232}, {560, 110}, {730, 260}}};
  for (const auto& [x, y] : clouds) paint.octagon({x, y + 8, 124, 28}, 10, 0xD5ECFA);
  for (const auto& [x, y] : clouds) {
    paint.octagon({x, y, 124, 28}, 10, white);
    paint.octagon({x + 26, y - 22, 60, 50}, 16, white);
  }
}

void draw_hills(Painter& paint, const World& world) {
  paint.spline({{-528, 430},
                {-430, 372},
                {-330, 446},
                {-210, 352},
                {-90, 450},
                {-10, 410},
                {70, 456},
                {200, 362},
                {310, 448},
                {400, 398},
                {500, 452},
                {640, 356},
                {770, 444},
                {880, 390},
                {1008, 450}},
               0x86B6DC);
  paint.spline(smooth({{-528, 492},
                       {-330, 456},
                       {-120, 500},
                       {90, 462},
                       {330, 504},
                       {560, 458},
                       {790, 498},
                       {1008, 466}}),
               0x8AD3A8);
  // The bushes pass at half the speed of the pipes.
  paint.repeat(pipe_spacing / 2.0, -world.phase / 2, [&] {
    paint.octagon({0, 516, 68, 80}, 18, 0x57B97C);
    paint.octagon({56, 530, 64, 80}, 14, 0x57B97C);
  });
}

void draw_pipe(Painter& paint, const Signal& x, const Signal& gap) {
  constexpr int cap_height = 28;
  constexpr int edge = 3;
  const Signal depth = abs(paint.y() - gap) - gap_height / 2;  // into the pipe, from its mouth
  const auto stripe = [&](const Bit& along, int from, int to, const Color& color) {
    paint.fill(along && paint.x() >= x + from && paint.x() < x + to, color);
  };
  const Bit cap = depth >= edge && depth < cap_height - edge;
  const Bit body = depth >= cap_height;
  stripe(body, 4, pipe_width - 4, ink);
  stripe(depth >= 0 && !body, 0, pipe_width, ink);
  stripe(body, 7, 65, 0x3F9B3A);
  stripe(cap, 3, 69, 0x3F9B3A);
  stripe(body, 7, 51, 0x6CCB47);
  stripe(cap, 3, 55, 0x6CCB47);
  stripe(body, 13, 21, 0xB8F07A);
  stripe(cap, 9, 17, 0xB8F07A);
}

// The state holds three pipes, and a wide window shows more. Since the gaps are one run of the
// generator, stepping it on gives the pipes to come, and stepping it back those that have gone.
void draw_pipes(Painter& paint, const World& world) {
  Signal first = world.pipes[0].x;
  for (const Pipe& pipe : world.pipes) {
    draw_pipe(paint, pipe.x, pipe.gap);
    first = minimum(first, pipe.x);
  }
  Signal coming = world.random;
  for (int i = 0; i < 2; ++i) {
    coming = world.course.next(coming);
    draw_pipe(paint, first + (pipe_count + i) * pipe_spacing, world.course.gap(coming));
  }
  // The score counts the pipes that have left, and the first if the bird got past it alive.
  const Signal past_first = bird_x - bird_half_width - (first + pipe_width);
  const Signal departed = world.score - (past_first > select(world.alive, 0, pipe_speed));
  Signal gone = world.course.previous(world.course.previous(world.random));
  for (int i = 1; i <= 3; ++i) {
    gone = world.course.previous(gone);
    paint.when(departed >= i,
               [&] { draw_pipe(paint, first - i * pipe_spacing, world.course.gap(gone)); });
  }
}

void draw_ground(Painter& paint, const World& world) {
  const Signal depth = paint.y() - ground;
  paint.fill(depth >= 0, ink);
  paint.fill(depth >= 3, 0x8FDC52);
  paint.fill(depth >= 6 && mod(paint.x() + world.phase + depth, 48) < 24, 0x6CBF3F);
  paint.fill(depth >= 18, 0x3F8A35);
  paint.fill(depth >= 22, 0xD9A95B);
  paint.fill(depth >= 28, 0xEED994);
}

void draw_bird(Painter& paint, const World& world) {
  paint.at({bird_x, world.bird_y / subpixels}, [&] {
    paint.polygon({{-14, -4}, {-27, -11}, {-24, 5}, {-14, 7}}, ink);
    paint.polygon({{-14, -1}, {-23, -6}, {-22, 3}, {-14, 4}}, orange);
    paint.octagon({-19, -15, 38, 30}, 10, ink);
    paint.octagon({-16.5, -12.5, 33, 25}, 8.5, 0xF7A928);
    paint.octagon({-16.5, -12.5, 33, 19}, 8, gold);
    // The wing beats down on a flap, and lifts as the bird falls.
    const Signal wing = clamp(floor_div(-world.velocity, 16), -6, 4) - 3;
    paint.octagon({-17, wing, 18, 12}, 4, ink);
    paint.octagon({-15, wing + 2, 14, 8}, 3, cream);
    paint.octagon({2, -14, 16, 16}, 5, ink);
    paint.octagon({4, -12, 12, 12}, 4, white);
    paint.when(world.alive, [&] { paint.rect({10, -9, 4, 6}, ink); }).otherwise([&] {
      paint.line({7, -9}, {13, -3}, 2, ink);
      paint.line({7, -3}, {13, -9}, 2, ink);
    });
    paint.polygon({{9, -1}, {20, -2}, {29, 4}, {20, 10}, {9, 9}}, ink);
    paint.polygon({{11, 1}, {19.5, 0}, {25, 4}, {19.5, 8}, {11, 7}}, orange);
  });
}

void draw_card(Painter& paint, int top, int card_height) {
  paint.octagon({96, top, 288, card_height + 6}, 14, ink);
  paint.octagon({100, top + 4, 280, card_height - 8}, 12, cream);
}

void draw_cards(Painter& paint, const World& world) {
  constexpr int middle = width / 2;
  paint.when(world.alive && !world.started, [&] {
    draw_card(paint, 96, 132);
    paint.text({middle, 120}, "FLAPPY", {.color = orange, .scale = 6, .align = Align::center});
    paint.text({middle, 186}, "TAP TO FLY", {.color = ink, .scale = 3, .align = Align::center});
  });
  paint.when(!world.alive, [&] {
    draw_card(paint, 156, 156);
    paint.text({middle, 180}, "GAME OVER", {.color = orange, .scale = 4, .align = Align::center});
    paint.text({150, 230}, "BEST", {.color = ink, .scale = 3});
    paint.number({330, 230}, world.best, {.color = ink, .scale = 3, .align = Align::right});
    paint.text({middle, 274}, "TAP TO RETRY",
               {.color = 0x8A7A66, .scale = 2, .align = Align::center});
  });
}

void draw_pause(Painter& paint) {
  paint.octagon({416, 20, 44, 44}, 8, ink);
  paint.rect({428, 30, 7, 24}, white);
  paint.rect({441, 30, 7, 24}, white);
}

void draw_hit_boxes(Painter& paint, const World& world) {
  constexpr std::uint32_t color = 0xFF2D78;
  paint.outline({bird_x - bird_half_width, world.bird_y / subpixels - bird_half_height,
                 2 * bird_half_width, 2 * bird_half_height},
                2, color);
  for (const Pipe& pipe : world.pipes) {
    const Signal mouth = pipe.gap + gap_height / 2;
    paint.outline({pipe.x, -2, pipe_width, mouth - gap_height + 2}, 2, color);
    paint.outline({pipe.x, mouth, pipe_width, ground - mouth}, 2, color);
  }
  paint.rect({left, ground, full_width, 2}, color);
}

}  // namespace

void add_picture(ReLUBuilder& game, const World& world,
                 const std::function<void(Painter&)>& on_top) {
  Painter paint(game, {.width = width, .height = height, .margin_x = margin, .outside = ink});
  paint.scope("sky", [&] { draw_sky(paint); });
  paint.scope("clouds", [&] { draw_clouds(paint); });
  paint.scope("hills", [&] { draw_hills(paint, world); });
  paint.scope("pipes", [&] { draw_pipes(paint, world); });
  paint.scope("ground", [&] { draw_ground(paint, world); });
  paint.scope("bird", [&] { draw_bird(paint, world); });
  paint.scope("debug", [&] { paint.when(paint.debug(), [&] { draw_hit_boxes(paint, world); }); });
  paint.scope("score", [&] {
    paint.when(world.started, [&] {
      paint.number({width / 2, 48}, world.score,
                   {.scale = 7, .align = Align::center, .shadow = ink});
    });
  });
  paint.scope("cards", [&] { draw_cards(paint, world); });
  paint.scope("pause", [&] { paint.when(paint.paused(), [&] { draw_pause(paint); }); });
  on_top(paint);
}

}  // namespace flappy
