#include "export/play_sample.hpp"

#include <algorithm>

#include "neuralengine/model/split_mix.hpp"

namespace neuralengine::detail {
namespace {

constexpr std::size_t sampled_moves = 1'000;
constexpr std::size_t moves_in_a_game = 200;
constexpr std::size_t patience_ticks = 240;

class PlaySampler {
 public:
  explicit PlaySampler(const Cartridge& cartridge)
      : engine_(cartridge), peaks_(cartridge.rules().neurons().size()) {}

  Result<PlaySample> run(std::span<const ControlHandle> buttons, const TileScreen* screen) && {
    const Cartridge& game = engine_.cartridge();
    if (const auto ticks = come_to_rest("as it starts"); !ticks) return ticks.error();
    const std::vector start(engine_.state().begin(), engine_.state().end());
    const Bytes saved_start = engine_.save();
    std::vector<std::size_t> lengths;
    SplitMix64 dice;
    while (!buttons.empty() && lengths.size() < sampled_moves) {
      const ControlHandle button = buttons[dice.next() % buttons.size()];
      Status status = engine_.pulse(button);
      if (status) status = tick();
      if (!status) return status.error();
      const auto ticks =
          come_to_rest("after a press of " + quote(game.controls()[button.index].name));
      if (!ticks) return ticks.error();
      lengths.push_back(1 + *ticks);
      if (lengths.size() % moves_in_a_game == 0 ||
          (screen != nullptr && shows_ending(*screen, shown_at(*screen, game, engine_.state()))))
        status = engine_.restore(saved_start);
      if (!status) return status.error();
    }
    std::ranges::sort(lengths);
    if (lengths.empty()) return PlaySample{start, 0, 0, std::move(peaks_)};
    return PlaySample{start, lengths[lengths.size() / 2], lengths.back(), std::move(peaks_)};
  }

 private:
  Status tick() {
    if (Status status = engine_.step(); !status) return status.within("in a sample of play");
    std::ranges::transform(peaks_, engine_.activations(), peaks_.begin(), larger<double>);
    return {};
  }

  /// Gives the count of ticks, of which the last changed nothing.
  Result<std::size_t> come_to_rest(const std::string& when) {
    for (std::size_t ticks = 1;; ++ticks) {
      const std::vector before(engine_.state().begin(), engine_.state().end());
      if (const Status status = tick(); !status) return status.error();
      const auto changed = std::ranges::mismatch(before, engine_.state()).in1;
      if (changed == before.end()) return ticks;
      if (ticks < patience_ticks) continue;
      const auto index = static_cast<std::size_t>(changed - before.begin());
      return make_error(ErrorCode::unsupported, "it does not rest between presses: ", when, ", ",
                        quote(engine_.cartridge().states()[index].name), " is still changing ",
                        patience_ticks, " ticks later");
    }
  }

  Engine engine_;
  std::vector<double> peaks_;
};

}  // namespace

Result<PlaySample> sample_play(const Cartridge& cartridge, std::span<const ControlHandle> buttons,
                               const TileScreen* screen) {
  return PlaySampler(cartridge).run(buttons, screen);
}

std::vector<float> shown_at(const TileScreen& screen, const GameDeclaration& game,
                            std::span<const float> state) {
  const std::vector<std::uint32_t> states = *screen_states(screen, game);
  std::vector<double> values(screen.network.value_count());
  for (std::size_t i = 0; i < states.size(); ++i) values[i] = state[states[i]];
  std::vector<float> shown(screen.network.outputs().size());
  evaluate(screen.network, values, shown);
  return shown;
}

bool shows_ending(const TileScreen& screen, std::span<const float> shown) {
  for (std::size_t i = 0; i < screen.messages.size(); ++i) {
    if (screen.messages[i].is_ending && shown[screen.message_output(i)] > 0) return true;
  }
  return false;
}

}  // namespace neuralengine::detail
