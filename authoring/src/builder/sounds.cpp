// Sounds and tunes: an event for each, and a readout for each value that the rules decide.
#include <array>

#include "builder/game.hpp"

namespace neuralengine {
namespace detail {
namespace {

/// In the order of sound_fields.
constexpr std::array<SoundAmount SoundOptions::*, sound_fields.size()> sound_amounts = {
    &SoundOptions::pitch, &SoundOptions::sweep,  &SoundOptions::volume, &SoundOptions::pan,
    &SoundOptions::duty,  &SoundOptions::attack, &SoundOptions::hold,   &SoundOptions::release};

std::optional<double> constant_in(const SoundAmount& amount) {
  if (!amount.signal) return amount.constant;
  return amount.signal->is_constant() ? std::optional(amount.signal->range().min) : std::nullopt;
}

/// That of the latest cue that plays.
Signal chosen_amount(const std::vector<Cue>& cues, std::size_t field) {
  const double step = sound_fields[field].most > 1 ? 1.0 / 16 : 1.0 / 256;
  std::optional<Signal> chosen;
  for (const Cue& cue : cues) {
    const Site site(cue.where);
    const SoundAmount& amount = cue.options.*sound_amounts[field];
    const Signal value = amount.signal ? *amount.signal : real(amount.constant, step);
    chosen.emplace(chosen ? select(cue.plays, value, *chosen) : value);
  }
  return *chosen;
}

}  // namespace

void Game::add_sound(const std::string& name, const SoundOptions& options, const Bit& plays) {
  add_report(name, plays, true);
  for (std::size_t i = 0; i < sound_fields.size(); ++i) {
    const SoundField& field = sound_fields[i];
    const SoundAmount& amount = options.*sound_amounts[i];
    if (amount.signal) common_graph(rules_, amount.signal->form()->graph);
    const Range range =
        amount.signal ? guarded_range(*amount.signal) : Range{amount.constant, amount.constant};
    if (range.empty() || Range{field.least, field.most}.contains(range)) continue;
    return complain(concat("the ", field.name, " of ", quote(name), " can be ", range.text(), "."),
                    concat("Keep it within ", field.least, "..", field.most,
                           ", as with clamp(value, ", field.least, ", ", field.most, ")."));
  }
  auto voicing = std::ranges::find(voicings_, name, &Voicing::name);
  if (voicing == voicings_.end()) voicing = voicings_.insert(voicing, {name, {}});
  voicing->cues.push_back({plays, options, Site::current()});
  const SoundOptions& first = voicing->cues[0].options;
  if (options.wave != first.wave || options.sustained != first.sustained)
    complain(concat(quote(name), " has another .wave or .sustained elsewhere."),
             "Give one of them another name.");
}

// The clock runs, or goes back to 0, in every tick, even if this is called inside a block.
void Game::add_tune(const std::string& name, std::span<const double> notes,
                    const TuneOptions& options, const Bit& playing) {
  const double beat_ticks = options.ticks_per_note;
  if (notes.empty() || beat_ticks < 1 || options.release < 0)
    refuse(concat("the tune ", quote(name), " has no length."),
           "Give it notes, a positive .ticks_per_note, and a .release from 0.");
  std::vector<double> pitches(notes.size());
  std::vector<double> holds(notes.size());
  double beats = 0;
  for (std::size_t i = notes.size(); i-- > 0;) {
    if (notes[i] != tune_tie && !Range{0, 20'000}.contains({notes[i], notes[i]}))
      refuse(concat("note ", i + 1, " of ", quote(name), " is ", notes[i], "."),
             "Give it up to 20000 hertz, tune_rest or tune_tie.");
    ++beats;
    pitches[i] = rounded(larger(notes[i], 0.0), 1.0 / 16);
    // Where no note starts, any value will do, and that of the next entry costs nothing.
    holds[i] = pitches[i] == 0 && i + 1 < notes.size()
                   ? holds[i + 1]
                   : clamped(beats * beat_ticks - options.release, 0.0, 3600.0);
    if (notes[i] != tune_tie) beats = 0;
  }
  const double length = beat_ticks * static_cast<double>(notes.size());
  const std::size_t slot = add_state(name + "_clock", {.min = 0, .max = length});
  const Signal clock = read(slot);
  const Signal next =
      gate(playing, options.loops ? mod(clock + 1, length) : minimum(clock + 1, length));
  slots_[slot].value = {next.form(), next.range(), Site::current()};
  const Signal beat = floor_div(clock, beat_ticks);
  const Signal pitch = shared(lookup(pitches, beat));
  add_sound(name,
            {.wave = options.wave,
             .pitch = pitch,
             .volume = options.volume,
             .pan = options.pan,
             .duty = options.duty,
             .hold = lookup(holds, minimum(beat, notes.size() - 1)),
             .release = options.release},
            playing && mod(clock, beat_ticks) == 0 && pitch > 0);
}

std::vector<SoundInfo> Game::sounds_with(std::vector<Report>& reports) const {
  std::vector<SoundInfo> sounds;
  for (const auto& [name, cues] : voicings_) {
    SoundInfo& sound =
        sounds.emplace_back(SoundInfo{name, cues[0].options.wave, cues[0].options.sustained});
    for (std::size_t i = 0; i < sound_fields.size(); ++i) {
      const auto constant = [i](const Cue& cue) {
        return constant_in(cue.options.*sound_amounts[i]);
      };
      const std::optional<double> first = constant(cues[0]);
      SoundValue& value = sound.*sound_fields[i].value;
      if (first && std::cmp_equal(std::ranges::count(cues, first, constant), cues.size())) {
        value = {static_cast<float>(*first)};
        continue;
      }
      value = {0, concat(name, ".", sound_fields[i].name)};
      const Signal chosen = chosen_amount(cues, i);
      reports.push_back({value.readout, {chosen.form(), chosen.range(), cues[0].where}});
    }
  }
  return sounds;
}

}  // namespace detail

double hertz_of(std::string_view note, const Where& where) {
  constexpr std::string_view letters = "C.D.EF.G.A.Bc.d.ef.g.a.b";
  const std::size_t letter =
      note.empty() || note[0] == '.' ? std::string_view::npos : letters.find(note[0]);
  std::string_view rest = note.substr(note.empty() ? 0 : 1);
  int semitones = static_cast<int>(letter % 12) - 9;
  for (const auto& [sign, change] : {std::pair<std::string_view, int>{"#", 1},
                                     {"\u266F", 1},
                                     {"b", -1},
                                     {"B", -1},
                                     {"\u266D", -1}}) {
    if (!rest.starts_with(sign)) continue;
    rest.remove_prefix(sign.size());
    semitones += change;
  }
  if (letter == std::string_view::npos || rest.size() != 1 || rest[0] < '0' || rest[0] > '9') {
    detail::complain(
        strings::concat(strings::quote(note), " is not a note."),
        "Write a letter from A to G, any # or b, and an octave from 0 to 9, as in C#4.", where);
    return 440;
  }
  return detail::rounded(440 * std::exp2(rest[0] - '4' + semitones / 12.0), 1.0 / 16);
}

std::vector<double> notes_of(std::string_view text, const Where& where) {
  constexpr std::string_view gaps = " \t\r\n,;|";
  std::vector<double> notes;
  for (std::size_t start = 0;
       (start = text.find_first_not_of(gaps, start)) != std::string_view::npos;) {
    const std::string_view word = text.substr(start, text.find_first_of(gaps, start) - start);
    start += word.size();
    if (word.find_first_not_of(".-") != std::string_view::npos) {
      notes.push_back(hertz_of(word, where));
      continue;
    }
    for (const char mark : word) notes.push_back(mark == '.' ? tune_rest : tune_tie);
  }
  return notes;
}

}  // namespace neuralengine
