// The samples, against what the waves are by definition.
#include <cmath>

#include "neuralengine/authoring.hpp"
#include "neuralengine/json.hpp"
#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

using Samples = std::vector<std::int16_t>;
constexpr std::size_t tick_frames = Synthesiser::frames_per_tick;

Samples sound_of(Engine& engine, int ticks, std::size_t piece = 2 * tick_frames) {
  Synthesiser synthesiser(engine.declaration());
  Samples all(2 * tick_frames * static_cast<std::size_t>(ticks));
  for (std::size_t at = 0; at < all.size(); at += piece) {
    if (at % (2 * tick_frames) == 0) {
      engine.step();
      synthesiser.hear(engine);
    }
    synthesiser.fill(std::span(all).subspan(at, piece));
  }
  return all;
}

/// `write` is given the count of ticks before this one.
Samples sound_of(int ticks, const std::function<void(ReLUBuilder&, const Signal&)>& write) {
  ReLUBuilder game;
  const State clock = game.state("clock", {.max = 999});
  write(game, clock);
  clock = (clock + 1) % 1000;
  Engine engine(*load_cartridge(encode_cartridge(game.build())));
  return sound_of(engine, ticks);
}

Samples once(const SoundOptions& options) {
  return sound_of(
      80, [&](ReLUBuilder& game, const Signal& clock) { game.sound("s", options, clock == 0); });
}

/// From the first and the last upward crossing of 0, on the left, between two ticks.
double hertz_between(const Samples& samples, std::size_t from, std::size_t to) {
  std::vector<double> crossings;
  for (std::size_t frame = from * tick_frames + 1; frame < to * tick_frames; ++frame) {
    if (samples[2 * frame - 2] < 0 && samples[2 * frame] >= 0)
      crossings.push_back(static_cast<double>(frame));
  }
  return crossings.size() < 2 ? 0
                              : 48'000 * static_cast<double>(crossings.size() - 1) /
                                    (crossings.back() - crossings[0]);
}

int peak_in(const Samples& samples, std::size_t tick, std::size_t side = 0) {
  int peak = 0;
  for (std::size_t frame = tick * tick_frames; frame < (tick + 1) * tick_frames; ++frame)
    peak = std::max(peak, std::abs(samples[2 * frame + side]));
  return peak;
}

TEST_CASE("each wave has its shape, its pitch and its volume") {
  for (const Waveform wave : {Waveform::square, Waveform::triangle, Waveform::saw}) {
    const Samples samples =
        once({.wave = wave, .pitch = 375, .volume = 1, .duty = 0.25, .hold = 60});
    for (std::size_t frame = 128; frame < 40'000; ++frame) {
      const double phase = static_cast<double>(frame % 128) / 128;
      const double triangle =
          std::asin(std::sin(2 * std::numbers::pi * phase)) * 2 / std::numbers::pi;
      const double saw = phase < 0.5 ? 2 * phase : 2 * phase - 2;
      const double expected = wave == Waveform::square ? (phase < 0.25 ? 1 : -1)
                                                       : (wave == Waveform::saw ? saw : triangle);
      REQUIRE(std::abs(samples[2 * frame] - 8192 * expected) <= 1);
    }
  }
  const Samples noise = once({.wave = Waveform::noise, .pitch = 3000, .volume = 1, .hold = 80});
  double power = 0;
  double likeness = 0;
  for (std::size_t i = 32; i < noise.size(); ++i) {
    power += noise[i] * noise[i];
    likeness += noise[i] * noise[i - 32];
  }
  CHECK(std::sqrt(power / static_cast<double>(noise.size())) ==
        doctest::Approx(8192 / std::sqrt(3)).epsilon(0.02));
  CHECK(std::abs(likeness / power) < 0.02);
}

TEST_CASE("the envelope, the sweep and the pan") {
  const Samples samples = once({.pitch = 1000,
                                .sweep = 600,
                                .volume = 1,
                                .pan = -0.75,
                                .attack = 10,
                                .hold = 20,
                                .release = 30});
  for (const auto& [tick, level] :
       {std::pair{4U, 0.5}, {15U, 1.0}, {29U, 1.0}, {45U, 0.5}, {60U, 0.0}}) {
    CHECK(std::abs(peak_in(samples, tick) - 8192 * level) < 20);
    CHECK(std::abs(peak_in(samples, tick, 1) - 2048 * level) < 20);
  }
  CHECK(hertz_between(samples, 28, 32) == doctest::Approx(1300).epsilon(0.002));
}

TEST_CASE("signals give the pitch; a sustained sound follows them; one voice serves two places") {
  const Samples samples = sound_of(90, [](ReLUBuilder& game, const Signal& clock) {
    game.sound("hum", {.pitch = select(clock < 20, 500, 700), .attack = 5, .sustained = true},
               clock < 40);
    game.when(clock == 60, [&] { game.sound("beep", {.pitch = 1200.3}); });
    game.when(clock == 75, [&] { game.sound("beep", {.pitch = 2000}); });
  });
  for (const auto& [tick, hertz] :
       {std::pair{10U, 500}, {30U, 700}, {54U, 0}, {61U, 1200}, {76U, 2000}})
    CHECK(hertz_between(samples, tick, tick + 5) == doctest::Approx(hertz).epsilon(0.002));
  CHECK(peak_in(samples, 20) == 4096);
}

TEST_CASE("a tune plays its notes in time, and starts again when it is started again") {
  CHECK(notes_of("a4, C#5 | Bb3 -.") == std::vector{440.0, 554.375, 233.0625, tune_tie, tune_rest});
  CHECK_THROWS_WITH(notes_of("A4 H2"), doctest::Contains("\"H2\" is not a note"));
  for (const bool loops : {true, false}) {
    const Samples samples = sound_of(110, [loops](ReLUBuilder& game, const Signal& clock) {
      game.when(clock < 70 || clock >= 90, [&] {
        game.tune("t", notes_of("A4 A5 - . A3"), {.ticks_per_note = 10, .loops = loops});
      });
    });
    for (const auto& [tick, hertz] : {std::pair{1U, 440},
                                      {11U, 880},
                                      {21U, 880},
                                      {31U, 0},
                                      {41U, 220},
                                      {51U, loops ? 440 : 0},
                                      {81U, 0},
                                      {91U, 440}})
      CHECK(hertz_between(samples, tick, tick + 6) == doctest::Approx(hertz).epsilon(0.002));
  }
}

TEST_CASE(
    "the games' samples are the same everywhere, however they are asked for, and through JSON") {
  const TempDirectory folder;
  for (const auto& [name, hash] : {std::pair{"flappy", 0xe508612c1cb45a9ULL},
                                   {"pong", 0xbd468d4aa2ab416cULL},
                                   {"isles", 0xb616607581ab36a5ULL},
                                   {"rocks", 0x5a268156c0ff8d15ULL},
                                   {"platformer", 0xcd3a8d96312584e1ULL}}) {
    CHECK_OK(save_cartridge_json(built_game(name), folder.path));
    for (const std::size_t piece : {1600, 50}) {
      Engine engine(piece == 50 ? *open_cartridge(folder.path) : built_game(name));
      engine.hold("autopilot");
      const Samples samples = sound_of(engine, 300, piece);
      CHECK(std::ranges::max(samples) > 2000);
      CHECK_MESSAGE(hash_bytes({reinterpret_cast<const std::uint8_t*>(samples.data()),
                                2 * samples.size()}) == hash,
                    std::string(name));
    }
  }
}

TEST_CASE("another rate keeps the pitch, and a sound that nobody fetched goes stale") {
  Engine engine(built_game("pong"));
  Synthesiser synthesiser(engine.declaration());
  CHECK_FAILS(synthesiser.set_rate(0), "8000 to 192000");
  CHECK_OK(synthesiser.set_rate(24'000));
  engine.hold("autopilot");
  for (const int later : {0, 31}) {
    do engine.step();
    while (*engine.readout("returned") == 0);
    const float pitch = *engine.readout("returned.pitch");
    synthesiser.hear(engine);
    for (int tick = 0; tick < later; ++tick) synthesiser.hear(Engine(engine.cartridge()));
    Samples samples(4 * tick_frames);
    synthesiser.fill(samples);
    CHECK(hertz_between(samples, 0, 2) ==
          doctest::Approx(later == 0 ? 2 * pitch : 0).epsilon(0.002));
  }
}

TEST_CASE("a manifest's sounds and saved state must name what the game has") {
  const Cartridge pong = built_game("pong");
  const auto refusal = [&](const std::function<void(Manifest&)>& spoil) {
    Manifest manifest = pong.manifest();
    spoil(manifest);
    return Cartridge::make(manifest, pong.rules()).message();
  };
  CHECK_SAYS(refusal([](Manifest& m) { m.sounds[0].event = "x"; }), "unknown readout \"x\"");
  CHECK_SAYS(refusal([](Manifest& m) { m.sounds[0].pan.readout = "x"; }), "pan: unknown readout");
  CHECK_SAYS(refusal([](Manifest& m) { m.sounds[0].volume = {NAN}; }), "its volume is");
  CHECK_SAYS(refusal([](Manifest& m) { m.saved = {"x"}; }), "unknown state \"x\"");
}

}  // namespace
}  // namespace neuralengine::testing
