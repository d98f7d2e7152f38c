// How a sound or a tune is described to the builder. See docs/sound.md.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "neuralengine/authoring/signal.hpp"
#include "neuralengine/model/sound.hpp"

namespace neuralengine {

/// One of a sound's values: any real number, or a signal.
struct SoundAmount {
  /// From a number, which need not be a binary fraction.
  SoundAmount(detail::Numeric auto value) : constant(static_cast<double>(value)) {}
  /// From a signal, or from the value that a state has now.
  template <class T>
    requires(!detail::Numeric<T> && std::is_convertible_v<const T&, Signal>)
  SoundAmount(const T& value) : signal(Operand(value)) {}

  double constant = 0;           ///< It counts only if there is no signal.
  std::optional<Signal> signal;  ///< What the rules give.
};

/// A voice. It rises for `attack`, stays for `hold`, and fades for `release`.
struct SoundOptions {
  Waveform wave = Waveform::square;  ///< Its shape.
  SoundAmount pitch = 440;           ///< In hertz, up to 20,000.
  SoundAmount sweep = 0;     ///< The hertz by which the pitch has moved when the sound ends.
  SoundAmount volume = 0.5;  ///< From 0 to 1.
  SoundAmount pan = 0;       ///< From -1 on the left to 1 on the right.
  SoundAmount duty = 0.5;    ///< The share of a square wave's period that is high.
  SoundAmount attack = 0;    ///< In ticks, up to 3,600, as are the next two.
  SoundAmount hold = 4;      ///< At full volume.
  SoundAmount release = 6;   ///< Down to silence.
  /// Played in tick after tick, it is one long sound that follows its signals, as an engine is.
  bool sustained = false;
};

/// The voice that plays a tune's notes.
struct TuneOptions {
  Waveform wave = Waveform::square;  ///< Its shape.
  int ticks_per_note = 8;            ///< How long each entry of the table lasts.
  bool loops = true;                 ///< Otherwise it plays once each time that it is started.
  SoundAmount volume = 0.3;          ///< As in SoundOptions.
  SoundAmount pan = 0;               ///< Likewise.
  SoundAmount duty = 0.5;            ///< Likewise.
  int release = 3;                   ///< The last so many ticks of a note fade.
};

/// In a table of notes, silence.
inline constexpr double tune_rest = 0;
/// In a table of notes, more of the entry before.
inline constexpr double tune_tie = -1;

/// The pitch of a note such as "A4", "C#5" or "Eb3", in hertz, to the nearest 1/16.
double hertz_of(std::string_view note, const Where& where = Where::current());

/// A table of notes from text such as "C4 E4 G4 - | . G4". `-` is a tie and `.` a rest; bars and
/// commas count as spaces.
std::vector<double> notes_of(std::string_view text, const Where& where = Where::current());

}  // namespace neuralengine
