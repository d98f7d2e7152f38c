// Turns a game's readouts into sound. It allocates only when it is made. See docs/sound.md.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "neuralengine/engine/playable.hpp"
#include "neuralengine/engine/voice.hpp"

namespace neuralengine {

/// Plays the sounds that a game declares. It is for one thread at a time.
class Synthesiser {
 public:
  static constexpr int default_rate = 48'000;  ///< Frames a second. A frame is two samples.
  /// At the default rate.
  static constexpr std::size_t frames_per_tick = default_rate / Clock::ticks_per_second;

  /// Silent, and at the default rate.
  explicit Synthesiser(const GameDeclaration& game) : game_(game) {
    for (const SoundInfo& sound : game.manifest().sounds) {
      Channel& channel =
          channels_.emplace_back(Channel{detail::Voice(sound), *game.find_readout(sound.event)});
      for (std::size_t i = 0; i < sound_fields.size(); ++i) {
        const std::string& readout = (sound.*sound_fields[i].value).readout;
        if (!readout.empty()) channel.sources[i] = *game.find_readout(readout);
      }
    }
  }

  /// In frames a second, from 8,000 to 192,000. It silences what is sounding.
  Status set_rate(int rate) {
    if (rate < 8'000 || rate > 192'000)
      return make_error(ErrorCode::bad_value, "the sample rate must be 8000 to 192000, not ", rate);
    rate_ = rate;
    silence();
    return {};
  }

  /// Starts the sounds that the latest tick asked for. Call it once after each tick of a game with
  /// the same declaration. A sound is dropped if fill() has not come within 30 ticks.
  void hear(const Playable& game) {
    constexpr int stale_ticks = 30;
    if (game.readouts().size() != game_.readouts().size()) return;
    for (std::size_t i = 0; i < channels_.size(); ++i) {
      Channel& channel = channels_[i];
      if (game.readout(channel.event) != 0) {
        channel.voice.play(note_of(game_.manifest().sounds[i], channel, game), rate_);
        channel.ticks_unheard = 0;
      } else if (channel.voice.is_sounding() && ++channel.ticks_unheard > stale_ticks) {
        channel.voice.silence();
      }
    }
  }

  /// Writes the next frames: left, right, left, and so on. How they are split between calls makes
  /// no difference.
  void fill(std::span<std::int16_t> samples) {
    while (!samples.empty()) {
      std::array<std::int32_t, 256> block = {};
      const std::span mix(block.data(), detail::smaller(block.size(), samples.size()));
      for (Channel& channel : channels_) {
        channel.voice.add_to(mix);
        channel.ticks_unheard = 0;
      }
      std::ranges::transform(mix, samples.begin(), [](std::int32_t sum) {
        return static_cast<std::int16_t>(detail::clamped<std::int32_t>(sum, -INT16_MAX, INT16_MAX));
      });
      samples = samples.subspan(mix.size());
    }
  }

  /// Stops every sound at once, as after a restore.
  void silence() {
    for (Channel& channel : channels_) channel.voice.silence();
  }

 private:
  struct Channel {
    detail::Voice voice;
    ReadoutHandle event;
    std::array<std::optional<ReadoutHandle>, sound_fields.size()> sources = {};
    int ticks_unheard = 0;
  };

  static detail::Note note_of(const SoundInfo& sound, const Channel& channel,
                              const Playable& game) {
    detail::Note note = {};
    for (std::size_t i = 0; i < note.size(); ++i) {
      const SoundField& field = sound_fields[i];
      const float value =
          channel.sources[i] ? game.readout(*channel.sources[i]) : (sound.*field.value).constant;
      const double held =
          detail::clamped(detail::is_finite(value) ? value : 0, field.least, field.most);
      note[i] = static_cast<std::int64_t>(held * detail::Voice::one);
    }
    return note;
  }

  GameDeclaration game_;
  std::vector<Channel> channels_;
  int rate_ = default_rate;
};

}  // namespace neuralengine
