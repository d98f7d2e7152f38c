#include "solve/search_worlds.hpp"

#include <bit>
#include <set>

#include "neuralengine/task/composer.hpp"
#include "questions/cone.hpp"

namespace neuralengine::detail {
namespace {

/// The rules for these inputs alone, with a readout for each of the places.
Result<Cartridge> part_of(const Cartridge& game, const std::vector<bool>& matters,
                          std::span<const std::size_t> places) {
  const Network& rules = game.rules();
  std::vector<Input> inputs;
  std::vector<std::string> states;
  for (std::size_t i = 0; i < matters.size(); ++i) {
    if (matters[i]) inputs.push_back(rules.inputs()[i]);
    if (matters[i] && i < game.states().size()) states.push_back(inputs.back().name);
  }
  std::set<std::string, std::less<>> wanted(states.begin(), states.end());
  for (const std::size_t place : places) {
    if (place >= matters.size()) wanted.insert(rules.output_names()[place - matters.size()]);
  }
  Composer composer(NetworkKind::rules, inputs);
  const Composer::Values next = composer.append(
      rules, "", [&](const Input& input) { return composer.inputs().at(input.name); },
      [&](std::string_view output) { return wanted.contains(output); });
  for (const std::string& state : states) composer.output(state, next.at(state));
  for (const std::size_t place : places) {
    composer.output(concat("the search's readout ", place),
                    place < matters.size() ? composer.inputs().at(rules.inputs()[place].name)
                                           : next.at(rules.output_names()[place - matters.size()]));
  }
  const Result<Network> part = std::move(composer).finish();
  if (!part) return part.error();
  return Cartridge::make({.id = game.manifest().id, .title = "", .controls = {}}, *part);
}

}  // namespace

std::vector<std::size_t> Question::places() const {
  return places_in({Expression::Kind::all, {goal, keeping}});
}

std::vector<bool> Question::inputs_that_matter(const Cartridge& game) const {
  return inputs_bearing_on(game.rules(), places(), game.states().size());
}

Result<SearchWorlds> SearchWorlds::make(const Cartridge& game, const Question& question,
                                        const Moves& moves, const WorldsOptions& options) {
  const std::vector<bool> matters = question.inputs_that_matter(game);
  std::vector<std::size_t> places = question.places();
  const bool counts_ticks = std::erase(places, Vocabulary::tick_place(game.rules())) > 0;
  const Result<Cartridge> part = part_of(game, matters, places);
  if (!part) return part.error();
  Result<Worlds> worlds = Worlds::make(*part, count, options);
  if (!worlds) return worlds.error();
  SearchWorlds lanes(*std::move(worlds), question, moves);
  lanes.counts_ticks_ = counts_ticks;
  for (std::uint32_t i = 0; i < places.size(); ++i) lanes.readouts_[places[i]] = {i};
  std::vector<float> start;
  std::vector<bool> ignored;
  for (std::size_t i = 0; i < matters.size(); ++i) {
    if (!matters[i]) continue;
    if (i >= game.states().size()) {
      lanes.controls_.push_back(i - game.states().size());
      continue;
    }
    start.push_back(question.start[i]);
    ignored.push_back(question.ignored[i]);
  }
  lanes.lay_out(ignored);
  lanes.start_.resize(lanes.words_);
  lanes.packed_.resize(lanes.words_ * count);
  if (const Status status = lanes.worlds_.set(0, start); !status) return status.error();
  lanes.store(0, 1, lanes.start_.data());
  return lanes;
}

void SearchWorlds::lay_out(const std::vector<bool>& ignored) {
  constexpr unsigned word_bits = 32;
  fields_.resize(ignored.size());
  for (const bool is_ignored : {false, true}) {
    unsigned used = 0;
    key_words_ = words_++;
    for (std::size_t i = 0; i < ignored.size(); ++i) {
      if (ignored[i] != is_ignored) continue;
      const Input& state = declared().states()[i];
      const bool is_counted = state.step > 0 && state.step == step_of(state.step) &&
                              larger(-state.min, state.max) <= float_exact_steps / 2 * state.step;
      const float least = is_counted ? state.nearest(state.min) : 0;
      const unsigned bits =
          is_counted ? std::bit_width(static_cast<Word>((state.max - least) / state.step) | 1U)
                     : word_bits;
      if (used + bits > word_bits) {
        ++words_;
        used = 0;
      }
      fields_[i] = {words_ - 1, used, bits, least, is_counted ? static_cast<float>(state.step) : 0,
                    is_ignored};
      used += bits;
    }
    if (is_ignored && used == 0) --words_;
  }
}

void SearchWorlds::load(std::size_t first, std::size_t copies, const Word* position,
                        std::uint32_t ticks) {
  for (std::uint32_t state = 0; state < fields_.size(); ++state) {
    const Field& field = fields_[state];
    const Word code = field.in(position);
    std::fill_n(worlds_.state({state}).data() + first, copies,
                field.step > 0 ? field.least + static_cast<float>(code) * field.step
                               : std::bit_cast<float>(code));
  }
  std::fill_n(ticks_.data() + first, copies, static_cast<float>(ticks));
}

// A word at a time, in a column of its own, so that the compiler can use vectors.
void SearchWorlds::store(std::size_t first, std::size_t copies, Word* positions) {
  for (std::size_t word = 0; word < words_; ++word) std::fill_n(&packed_[word * count], copies, 0);
  for (std::uint32_t state = 0; state < fields_.size(); ++state) {
    const auto [word, shift, bits, least, step, is_ignored] = fields_[state];
    const float* const column = &worlds_.state({state})[first];
    Word* const packed = &packed_[word * count];
    if (step == 0) {
      std::transform(column, column + copies, packed, canonical_bits);
      continue;
    }
    const float per_step = 1 / step;
    for (std::size_t i = 0; i < copies; ++i)
      packed[i] |= static_cast<Word>(static_cast<std::int32_t>((column[i] - least) * per_step))
                   << shift;
  }
  for (std::size_t i = 0; i < copies; ++i) {
    for (std::size_t word = 0; word < words_; ++word) *positions++ = packed_[word * count + i];
  }
}

void SearchWorlds::hold(std::size_t lane, std::size_t move, bool is_first_tick) {
  const std::vector<float>& values = (is_first_tick ? moves_->first : moves_->later)[move];
  for (std::uint32_t i = 0; i < controls_.size(); ++i)
    worlds_.control({i})[lane] = values[controls_[i]];
}

Status SearchWorlds::tick() {
  if (Status status = worlds_.step(); !status) return status;
  for (float& ticks : ticks_) ++ticks;
  Evaluator evaluator(count, [this](std::size_t place) {
    const auto found = readouts_.find(place);
    return found == readouts_.end() ? std::span<const float>(ticks_)
                                    : worlds_.readout(found->second);
  });
  meets_goal = evaluator.truths(question_->goal);
  keeps_on = evaluator.truths(question_->keeping);
  was_exact_ = was_exact_ && evaluator.was_exact();
  return {};
}

}  // namespace neuralengine::detail
