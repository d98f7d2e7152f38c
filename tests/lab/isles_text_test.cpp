#include <fstream>
#include <sstream>

#include "experiments/palettes.hpp"
#include "isles-text/reader.hpp"
#include "learning/samples.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("under any edits, Isles with weather is plain Isles, and the weather is as it was told") {
  Engine plain(built_game("isles"));
  Engine dressed(built_game("isles-text"));
  const Cartridge& game = dressed.cartridge();
  Masher masher(plain.cartridge(), 1);
  Dice dice(2);
  std::array<float, 5> weather = {};  // the settings, then the clock
  while (plain.tick() < 20'000) {
    std::vector<float> controls(game.controls().size());
    const std::span<const float> played = masher.next();
    std::ranges::copy(played, controls.begin());
    const bool resets = played[game.find_control("reset")->index] == 1;
    const bool edit_only = dice.one_in(10);
    controls[game.find_control("edit_only")->index] = edit_only ? 1 : 0;
    for (std::size_t i = 0; i < isles::settings.size(); ++i) {
      if (!dice.one_in(edit_only ? 8 : 400)) continue;
      const std::size_t value = dice.below(isles::settings[i].buttons.size());
      controls[game.find_control(isles::settings[i].buttons[value])->index] = 1;
      if (!resets) weather[i] = static_cast<float>(value);
    }
    if (!edit_only && !resets && weather[0] + weather[1] > 0)
      weather[4] = std::fmod(weather[4] + 1, 512.0F);
    if (!edit_only || resets) plain.step(played);
    REQUIRE(dressed.step(controls).message() == "");
    REQUIRE(std::ranges::equal(dressed.state().first(plain.state().size()), plain.state()));
    REQUIRE(std::ranges::equal(dressed.state().last(5), weather));
    const std::vector<float> silence(plain.readouts().size());
    REQUIRE(
        std::ranges::equal(dressed.readouts(), edit_only ? std::span(silence) : plain.readouts()));
  }
}

TEST_CASE("the weather's colours are their teacher's, under an unchanged HUD") {
  Engine plain(built_game("isles"));
  Engine dressed(built_game("isles-text"));
  const Image before = frame_of(plain, 120, 160);
  for (int setting = 0; setting < 3 * isles::look_count; ++setting) {
    const auto [look, fog] = std::div(setting, 3);
    dressed.set_state("palette", static_cast<float>(look));
    dressed.set_state("fog", static_cast<float>(fog));
    const Image after = frame_of(dressed, 120, 160);
    CHECK(color_at(after, 7, 9) == color_at(before, 7, 9));
    double error = 0;
    for (std::size_t i = std::size_t{4} * 120 * 16; i < before.bytes().size(); i += 4) {
      const auto level = [&](std::size_t c) {
        return static_cast<float>(before.bytes()[i + c]) / 255;
      };
      const lab::Rgb wanted =
          lab::in_fog(static_cast<isles::Look>(look), {level(0), level(1), level(2)},
                      static_cast<float>(fog) / 2);
      for (std::size_t c = 0; c < 3; ++c)
        error += std::abs(255.0 * wanted[c] - after.bytes()[i + c]);
    }
    CHECK(error / (3 * 120 * 144) < 4);
  }
}

TEST_CASE("snow and rain move with the weather's clock, and only while they fall") {
  for (const std::string falling : {"snow", "rain", "fog"}) {
    Engine engine(built_game("isles-text"));
    engine.set_state(falling, 1);
    const Image first = frame_of(engine, 240, 320);
    engine.set_state("weather_clock", 9);
    CHECK((frame_of(engine, 240, 320).bytes() == first.bytes()) == (falling == "fog"));
  }
}

const isles::Reader& shipped_reader() {
  static const isles::Reader reader = *isles::Reader::load(
      *load_checkpoint(std::filesystem::path(NEURALENGINE_TRAINED "/words.checkpoint")));
  return reader;
}

/// As in the audit's file.
std::string verdict_of(std::string_view prompt) {
  const isles::Reading reading = shipped_reader().read(prompt);
  if (!reading.refusal.empty()) return "refuse";
  std::string text;
  for (std::size_t i = 0; i < reading.edit.size(); ++i) {
    const std::optional<int> value = reading.edit[i];
    text += !value                ? "-"
            : i == isles::palette ? std::string(isles::look_names[*value])
                                  : strings::concat(*value);
    text += i == isles::palette ? "" : "\t";
  }
  return text;
}

TEST_CASE("case, punctuation and politeness do not change a prompt") {
  for (const char* prompt :
       {"snow at night", "a snowy night", "  SNOW,   at Night!!\r\n",
        "\xEF\xBB\xBF“Snow at night…”", "Could you please make it a snowy night? Thank you.",
        "I’d like snow at night"})
    CHECK_MESSAGE(verdict_of(prompt) == "1\t-\t-\tnight", std::string(prompt));
  CHECK(verdict_of("warm sunset") == "-\t-\t-\tsunset");
  CHECK(verdict_of("neon with rain") == "-\t1\t-\tneon");
  CHECK(verdict_of("light fog") == "-\t-\t1\t-");
  CHECK(verdict_of("no snow") == "0\t-\t-\t-");
  CHECK(verdict_of("original world") == "0\t0\t0\toriginal");

  CHECK_SAYS(shipped_reader().read("snow dragons").refusal, "the word \"dragons\"");
  CHECK_SAYS(shipped_reader().read("?!").refusal, "no words");
  CHECK_SAYS(shipped_reader().read("snow \xFF").refusal, "not UTF-8");
  std::string endless;
  while (endless.size() < 1000) endless += "snow ";
  CHECK_SAYS(shipped_reader().read(endless).refusal, "over 40 words");
}

TEST_CASE("the reader handles 28 of the audit's 30 prompts, and accepts no wrong edit") {
  std::ifstream file(NEURALENGINE_DATA "/prompt_audit.tsv");
  int prompts = 0;
  int handled = 0;
  for (std::string prompt, wanted; std::getline(file, prompt, '\t') && std::getline(file, wanted);
       ++prompts) {
    const std::string verdict = verdict_of(prompt);
    CHECK_MESSAGE((verdict == wanted || verdict == "refuse"), prompt);
    handled += verdict == wanted ? 1 : 0;
  }
  CHECK(prompts == 30);
  CHECK(handled >= 28);
}

}  // namespace
}  // namespace neuralengine::testing
