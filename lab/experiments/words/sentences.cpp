#include "sentences.hpp"

#include <algorithm>
#include <neuralengine/neuralengine.hpp>
#include <sstream>

#include "patterns.hpp"

namespace lab {
namespace {

using isles::Edit;
using isles::Look;
using isles::Words;
using neuralengine::learning::Rng;

const Patterns& all_patterns() {
  static const Patterns all = [] {
    Patterns merged;
    for (const Patterns* some : {&weather_words, &palette_words, &clause_words, &other_words})
      merged.insert(some->begin(), some->end());
    return merged;
  }();
  return all;
}

constexpr std::optional<int> same;
constexpr int number_of(Look look) { return static_cast<int>(look); }

struct Kind {
  const char* pattern;
  int weight;
  Edit means = {};          // whatever its placeholders say
  bool is_general = false;  // A more particular clause may go against it.
};

const std::array<Kind, 17> kinds = {{
    {"$start", 40},
    {"$stop", 36},
    {"$recolor", 28},
    {"$describe", 36},
    {"$swap", 10},
    {"$keep", 5},
    {"$mind", 3},
    {"$uncolor", 6, {same, same, same, number_of(Look::original)}, true},
    {"$clear", 6, {0, 0, 0, same}, true},
    {"$clear_scene", 2, {0, 0, 0, same}, true},
    {"$sunny", 2, {0, 0, 0, number_of(Look::original)}, true},
    {"$reset", 7, {0, 0, 0, number_of(Look::original)}, true},
    {"$sun_sets", 1, {same, same, same, number_of(Look::sunset)}},
    {"$night_falls", 1, {same, same, same, number_of(Look::night)}},
    {"$colors_drain", 1, {same, same, same, number_of(Look::mono)}},
    {"$fog_thickens", 3, {same, same, 2, same}},
    {"$fog_thins", 2, {same, same, 1, same}},
}};

/// Writes one sentence, and keeps track of what it asks for.
class Writer {
 public:
  explicit Writer(Rng& rng) : rng_(rng) {}

  /// Nothing, if what came out is open to two readings or is not the contradiction intended.
  std::optional<Sentence> write() {
    const float choice = rng_.uniform();
    if (choice < 0.01F) return salad();
    may_clash_ = choice < 0.06F;
    const int clauses = choice < 0.24F
                            ? (rng_.chance(may_clash_ ? 0.6 : 0.3) ? 1 : 0) + (may_clash_ ? 1 : 0)
                            : rng_.one_of(std::array{1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 4});
    // Part of the request is beyond the game, so all of it is refused.
    const int stray = choice < 0.24F && !may_clash_ ? rng_.below(clauses + 1) : -1;
    while (rng_.chance(0.3)) say("$opener");
    for (int i = 0; i < clauses + (stray >= 0 ? 1 : 0); ++i) {
      if (i > 0) say(stray >= 0 ? "and|and then|but" : "$joiner");
      i == stray ? say(clauses > 0 ? "$unclear" : "$unclear|$chatter") : add_clause();
    }
    while (rng_.chance(0.25)) say("$closer");
    if (ambiguous_ || may_clash_ != clashes_) return std::nullopt;
    for (std::size_t i = 0; i < edit_.size(); ++i) edit_[i] = edit_[i] ? edit_[i] : general_[i];
    const bool refused = clashes_ || stray >= 0 || edit_ == Edit();
    if (rng_.chance(0.04)) return garbled();
    return Sentence{roughened(), refused ? std::nullopt : std::optional(edit_)};
  }

 private:
  Sentence salad() {
    static const Words vocabulary = sentence_vocabulary();
    Words words(rng_.between(3, 9));
    for (std::string& word : words) word = rng_.one_of(vocabulary);
    return {words, std::nullopt};
  }

  /// Teaches that a familiar word in a strange sentence is no request.
  Sentence garbled() {
    const Words strays = salad().words;
    const int at = rng_.below(static_cast<int>(words_.size()) + 1);
    words_.insert(words_.begin() + at, strays.begin(), strays.begin() + 3);
    return {words_, std::nullopt};
  }

  void add_clause() {
    int total = 0;
    for (const Kind& kind : kinds) total += kind.weight;
    int ticket = rng_.below(total);
    const Kind& kind =
        *std::ranges::find_if(kinds, [&](const Kind& k) { return (ticket -= k.weight) < 0; });
    for (std::size_t i = 0; i < edit_.size(); ++i) {
      if (!kind.means[i]) continue;
      if (!kind.is_general) ask(i, *kind.means[i]);
      // "Add snow, then reset everything" is not worth teaching.
      ambiguous_ |= kind.is_general && (is_kept_[i] || (edit_[i] && edit_[i] != kind.means[i]));
      if (kind.is_general) general_[i] = kind.means[i];
    }
    const std::size_t before = words_.size();
    say(kind.pattern);
    // In "no snow and rain" or "rain and snow off", one word governs both.
    const bool runs_on = before > 0 && (before == last_end_ || words_[before - 1] == "and" ||
                                        words_[before - 1] == "as" || words_[before - 1] == "with");
    const auto is_weather = [](char role) { return role == '+' || role == '-'; };
    ambiguous_ |=
        runs_on && is_weather(ends_with_) && is_weather(starts_with_) && ends_with_ != starts_with_;
    ends_with_ = latest_role_;
    last_end_ = words_.size();
  }

  void say(std::string_view pattern) {
    std::istringstream phrase(draw_phrase(pattern, all_patterns(), rng_));
    starts_with_ = latest_role_ = 0;
    bool is_first = true;
    for (std::string word; phrase >> word;) {
      latest_role_ =
          std::string_view("+-*~=").find(word[0]) == std::string_view::npos ? '\0' : word[0];
      if (is_first && !word.ends_with("+a")) starts_with_ = latest_role_;
      is_first = is_first && word == "the";
      const Words words =
          latest_role_ == 0
              ? Words{word}
              : isles::words_of(draw_phrase(fill(word[0], word[1]), all_patterns(), rng_));
      words_.insert(words_.end(), words.begin(), words.end());
    }
  }

  /// Chooses what a placeholder stands for, and gives the pattern of it.
  std::string fill(char role, char form) {
    const std::string suffix = {'_', form};
    if (role == '*' || role == '~') {
      int look = role == '~' ? rng_.between(1, isles::look_count - 1)
                             : rng_.one_of(std::array{0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 5});
      if (role == '*' && !may_clash_) look = edit_[isles::palette].value_or(look);
      if (role == '*') ask(isles::palette, look);
      if (role == '~') left_look_ = look;
      ambiguous_ |= left_look_ && left_look_ == edit_[isles::palette];
      return neuralengine::strings::concat("$", isles::look_names[look], suffix);
    }
    std::size_t which = rng_.below(3);
    const bool may_repeat = may_clash_ || rng_.chance(0.1);
    for (int tries = 0; tries < 8 && !may_repeat && (edit_[which] || is_kept_[which]); ++tries)
      which = rng_.below(3);
    std::string plain = "$" + isles::settings[which].state + suffix;
    if (role == '=') {
      ambiguous_ |= edit_[which] || general_[which];
      is_kept_[which] = true;
      return plain;
    }
    const bool is_thick = which == isles::fog && rng_.chance(role == '+' ? 0.35 : 0.05);
    ask(which, role == '-' ? 0 : is_thick ? 2 : 1);
    if (is_thick)
      return role == '-' && form == 'n' ? "(thick|dense|heavy) $fog_n"
             : role == '-'              ? plain
                                        : "$thick" + suffix;
    if (role == '-' || !rng_.chance(0.3)) return plain;
    if (form == 'n') return (which == isles::fog ? "$slight " : "($slight|$strong) ") + plain;
    if (form == 'a')
      return (which == isles::fog ? "$slightly " : "($slightly|very|really|super|more) ") + plain;
    return plain;
  }

  void ask(std::size_t setting, int value) {
    clashes_ |= edit_[setting] && edit_[setting] != value;
    ambiguous_ |=
        is_kept_[setting] || (setting == isles::fog && value * edit_[setting].value_or(0) == 2);
    edit_[setting] = value;
  }

  /// People leave out small words, and put others in.
  Words roughened() {
    Words words;
    for (const std::string& word : words_) {
      if (rng_.chance(0.025)) words.push_back(draw_phrase("$filler", all_patterns(), rng_));
      const bool is_small = word == "the" || word == "a" || word == "some";
      if (!is_small || !rng_.chance(0.1)) words.push_back(word);
    }
    return words;
  }

  Rng& rng_;
  Words words_;
  Edit edit_;
  Edit general_;
  std::array<bool, 4> is_kept_ = {};
  std::optional<int> left_look_;
  bool may_clash_ = false;
  bool clashes_ = false;
  bool ambiguous_ = false;
  // The roles of placeholders at the edges of clauses; 0 for a plain word.
  char starts_with_ = 0;
  char latest_role_ = 0;
  char ends_with_ = 0;
  std::size_t last_end_ = 0;
};

/// A tenth of the sentences of four words or more are kept for validation.
Sentence sentence_for(bool validation, Rng& rng) {
  for (;;) {
    const std::optional<Sentence> sentence = Writer(rng).write();
    if (!sentence || sentence->words.empty() || sentence->words.size() > isles::Reader::most_words)
      continue;
    std::string text;
    for (const std::string& word : sentence->words) text += word + " ";
    const bool is_kept_back =
        sentence->words.size() >= 4 &&
        (neuralengine::hash_bytes(neuralengine::as_bytes(text)) >> 20U) % 10 == 0;
    if (is_kept_back == validation) return *sentence;
  }
}

}  // namespace

Words sentence_vocabulary() {
  Words words = isles::words_of(literal_text(all_patterns()));
  // Two letters of the placeholders are no words.
  std::erase_if(words, [](const std::string& word) { return word == "v" || word == "g"; });
  std::ranges::sort(words);
  words.erase(std::ranges::unique(words).begin(), words.end());
  return words;
}

Sentence training_sentence(Rng& rng) { return sentence_for(false, rng); }
Sentence validation_sentence(Rng& rng) { return sentence_for(true, rng); }

}  // namespace lab
