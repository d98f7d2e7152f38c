// A sound as a cartridge declares it. The rules say when it plays, and may give any of its values.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace neuralengine {

/// The shape of a sound's wave. Files store these numbers.
enum class Waveform : std::uint8_t {
  square,    ///< Hollow and bright.
  triangle,  ///< Soft, as for a bass.
  saw,       ///< Buzzing.
  noise      ///< A hiss at a high pitch, and a rumble at a low one.
};

/// The waves as JSON and `info` write them, in the order of Waveform.
inline constexpr std::array<std::string_view, 4> wave_names = {"square", "triangle", "saw",
                                                               "noise"};

/// One of a sound's values: a constant, or what a readout is in the tick that plays the sound.
struct SoundValue {
  float constant = 0;        ///< It counts only if no readout is named.
  std::string readout = {};  ///< The name of one of the game's.
};

/// One voice. It rises for `attack`, stays for `hold`, and fades for `release`.
struct SoundInfo {
  std::string event;  ///< The readout that plays it, in each tick in which it is not 0.
  Waveform wave = Waveform::square;  ///< Its shape.
  bool sustained = false;      ///< Played again before it fades, it goes on instead of restarting.
  SoundValue pitch = {440};    ///< In hertz.
  SoundValue sweep = {};       ///< The hertz by which the pitch has moved when the sound ends.
  SoundValue volume = {0.5F};  ///< From 0 to 1.
  SoundValue pan = {};         ///< From -1 on the left to 1 on the right.
  SoundValue duty = {0.5F};    ///< The share of a square wave's period that is high.
  SoundValue attack = {};      ///< In ticks, as are the next two.
  SoundValue hold = {4};       ///< At full volume.
  SoundValue release = {6};    ///< Down to silence.
};

/// What is known of one of a SoundInfo's values.
struct SoundField {
  const char* name;               ///< As JSON writes it.
  SoundValue SoundInfo::* value;  ///< Which member it is.
  float least;                    ///< A readout below this counts as this.
  float most;                     ///< A readout above this counts as this.
};

/// Every value of a SoundInfo, in the order of a .cart.
inline constexpr std::array<SoundField, 8> sound_fields = {
    {{"pitch", &SoundInfo::pitch, 0, 20'000},
     {"sweep", &SoundInfo::sweep, -20'000, 20'000},
     {"volume", &SoundInfo::volume, 0, 1},
     {"pan", &SoundInfo::pan, -1, 1},
     {"duty", &SoundInfo::duty, 0, 1},
     {"attack", &SoundInfo::attack, 0, 3600},
     {"hold", &SoundInfo::hold, 0, 3600},
     {"release", &SoundInfo::release, 0, 3600}}};

}  // namespace neuralengine
