// Lesson 7: sounds, a tune, and a best score that is still there tomorrow.
// Press Space as the pendulum passes the bell. Hear it with: chimes -o chimes.wav
#include <neuralengine/authoring.hpp>

using namespace neuralengine;

constexpr int swing = 256;  // steps of the phase, there and back

Cartridge chimes() {
  ReLUBuilder game({.id = "chimes", .title = "Chimes"});
  const State phase = game.state("phase", {.max = swing - 1, .initial = swing / 4});
  const State score = game.state("score", {.max = 99});
  // The window and the page store saved state, and bring it back even in a later version of the
  // game.
  const State best = game.state("best", {.max = 99, .saved = true});
  const Bit strike = game.pressed(game.button("strike", {.keys = {"Space"}}));

  // An angle is in radians, unless you say how much a whole turn is.
  const auto side = [&] { return sin(phase, {.turn = swing, .step = 1.0 / 128}); };
  phase = (phase + minimum(1 + floor_div(score, 4), 4)) % swing;

  // A sound is an event with a voice. Any of its values may be a signal.
  const Bit on_bell = abs(side()) < 0.25;
  game.when(strike && on_bell, [&] {
    const Signal pitch = lookup(notes_of("C5 D5 E5 G5 A5 C6 D6 E6"), score % 8);
    game.sound("rang", {.wave = Waveform::triangle, .pitch = pitch, .volume = 0.9, .release = 40});
    game.when(score < 99, [&] { ++score; });
  });
  game.when(strike && !on_bell, [&] {
    game.sound("missed", {.wave = Waveform::noise, .pitch = 300, .sweep = -200, .pan = side()});
    score = 0;
  });
  best = maximum(best, score);

  // A tune plays while its condition holds. "-" makes a note longer, and "." is a rest.
  game.tune("bass", notes_of("C3 - . G2 | A2 - . G2"), {.ticks_per_note = 16, .volume = 0.15},
            score > 0);

  Painter paint(game, {.width = 320, .height = 240});
  paint.clear(0x1D2B53);
  paint.octagon({136, 196, 48, 24}, 8, 0xFFD23F);
  paint.rotated({160, 30}, -side() / 2, {.reach = 170}, [&] {
    paint.rect({-1, 0, 2, 150}, 0xC9D6FF);
    paint.rect({-9, 142, 18, 18}, 0xFF7847);
  });
  paint.number({10, 10}, score, {.scale = 3});
  paint.number({310, 10}, best, {.color = 0xFFD23F, .scale = 3, .align = Align::right});
  return game.build();
}

int main(int argc, char** argv) { return write_cartridge(argc, argv, chimes); }
