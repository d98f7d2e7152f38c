// One sound's oscillator and envelope, in whole numbers, so that every machine gives the same
// samples.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "neuralengine/engine/clock.hpp"
#include "neuralengine/model/sound.hpp"

namespace neuralengine::detail {

/// A sound's values in 65536ths, in the order of sound_fields.
using Note = std::array<std::int64_t, sound_fields.size()>;

class Voice {
 public:
  static constexpr std::int64_t one = 65'536;

  explicit Voice(const SoundInfo& sound) : wave_(sound.wave), sustained_(sound.sustained) {}

  [[nodiscard]] bool is_sounding() const { return open_ > 0 || level_ > 0; }
  void silence() { open_ = level_ = 0; }

  /// The phase and the level carry on from where they are, so that there is no click.
  void play(const Note& note, std::int64_t rate) {
    const auto [pitch, sweep, volume, pan, duty, attack, hold, release] = note;
    const auto samples_in = [rate](std::int64_t ticks) {
      return ticks * rate / Clock::ticks_per_second / one;
    };
    const auto stride_of = [rate](std::int64_t hertz) { return hertz * one / rate * one; };
    const std::int64_t quickest = rate / 1000;
    const std::int64_t rising = larger(samples_in(attack), quickest);
    const std::int64_t falling = larger(samples_in(release), quickest);
    // A host's ticks come unevenly, so a sustained sound waits at least two for the next.
    const std::int64_t holding = samples_in(sustained_ ? larger(hold, 2 * one) : hold);
    if (sustained_ && open_ > 0) {
      open_ = larger(open_, holding);
    } else {
      if (!is_sounding()) phase_ = 0;
      open_ = larger(samples_in(attack) + holding, rising);
      sweeping_ = open_ + falling;
      swept_ = 0;
      slide_ = stride_of(larger(sweep, -pitch)) / sweeping_;
    }
    stride_ = stride_of(pitch);
    rise_ = full / rising + 1;
    fall_ = full / falling + 1;
    duty_ = duty;
    gains_ = {volume * smaller(one, one - pan) / one, volume * smaller(one, one + pan) / one};
  }

  /// Adds to pairs of samples, left and then right. Full volume takes a quarter of 16 bits.
  void add_to(std::span<std::int32_t> mix) {
    for (std::size_t i = 0; i + 1 < mix.size() && is_sounding(); i += 2) {
      level_ = open_ > 0 ? smaller(level_ + rise_, full) : larger<std::int64_t>(level_ - fall_, 0);
      if (open_ > 0) --open_;
      const std::int64_t sample = height() * level_ / full;
      mix[i] += static_cast<std::int32_t>(sample * gains_[0] / (8 * one));
      mix[i + 1] += static_cast<std::int32_t>(sample * gains_[1] / (8 * one));
      advance();
    }
  }

 private:
  static constexpr std::int64_t full = std::int64_t{1} << 36U;

  /// From -one to one.
  [[nodiscard]] std::int64_t height() const {
    const std::int64_t along = phase_ / one;
    switch (wave_) {
      case Waveform::square:
        return along < duty_ ? one : -one;
      case Waveform::triangle:
        return one - std::abs((4 * along + one) % (4 * one) - 2 * one);
      case Waveform::saw:
        return (2 * along + one) % (2 * one) - one;
      case Waveform::noise:
        break;
    }
    return std::int64_t{noise_ >> 15U} - one;
  }

  void advance() {
    constexpr unsigned eighth = 29;  // Noise takes a new value eight times a period.
    const std::uint32_t before = phase_;
    phase_ += static_cast<std::uint32_t>(larger<std::int64_t>(stride_ + swept_, 0) / one);
    if (before >> eighth != phase_ >> eighth) noise_ = noise_ * 1'664'525U + 1'013'904'223U;
    if (sweeping_ == 0) return;
    --sweeping_;
    swept_ += slide_;
  }

  Waveform wave_;
  bool sustained_;
  std::uint32_t phase_ = 0;  // A period is 2^32.
  std::uint32_t noise_ = 1;
  std::int64_t stride_ = 0;    // what a sample adds to the phase, in 65536ths
  std::int64_t swept_ = 0;     // what the sweep has added to that
  std::int64_t slide_ = 0;     // and what it adds each sample
  std::int64_t sweeping_ = 0;  // for so many more
  std::int64_t open_ = 0;      // samples until the release
  std::int64_t level_ = 0;     // of `full`
  std::int64_t rise_ = 0;
  std::int64_t fall_ = 0;
  std::int64_t duty_ = 0;
  std::array<std::int64_t, 2> gains_ = {};
};

}  // namespace neuralengine::detail
