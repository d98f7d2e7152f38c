// By induction over k ticks: the claims hold in the first k ticks of any play from the start; and
// from any state at all, k ticks in which they hold are followed by another. The claims are the
// lemmas and the parts of the property.
//
// Searches of the play itself take turns with that. They find counterexamples that are far too long
// for Z3, and one that runs dry has proved the claims too.
#include "over_time.hpp"

#include <map>
#include <numeric>

#include "goals.hpp"
#include "neuralengine/stopwatch.hpp"
#include "questions/cone.hpp"
#include "solve/question.hpp"

namespace neuralengine::detail {
namespace {

struct Claim {
  Expression holds;
  std::string lemma;  // its text; empty for a part of the property
  bool is_of_state;   // It reads only the state before the tick.
};

using Claims = std::vector<const Claim*>;

/// Groups the claims that read states which have to do with each other. A control, such as the
/// reset, joins nothing.
std::vector<Claims> independent_groups(const Network& rules, std::size_t states,
                                       std::span<const Claim> claims) {
  const std::size_t rows = rules.value_count() + rules.outputs().size();
  std::vector<std::size_t> leaders(rows + claims.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](std::size_t item) {
    while (leaders[item] != item) item = leaders[item] = leaders[leaders[item]];
    return item;
  };
  std::vector<bool> reads_state(leaders.size());
  std::fill_n(reads_state.begin(), states, true);
  const auto add_read = [&](std::size_t reader, std::size_t source) {
    if (!reads_state[source]) return;
    reads_state[reader] = true;
    leaders[leader_of(reader)] = leader_of(source);
  };
  for (std::size_t row = rules.inputs().size(); row < rows; ++row) {
    for (const Weight& weight : rules.sum_of(row).weights) add_read(row, weight.source);
  }
  for (std::size_t i = 0; i < states; ++i) add_read(rules.value_count() + i, i);
  for (std::size_t i = 0; i < claims.size(); ++i) {
    for (const std::size_t place : places_in(claims[i].holds))
      add_read(rows + i, row_at(rules, place));
  }
  std::map<std::size_t, std::size_t> places;
  std::vector<Claims> groups;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    const auto [place, is_new] = places.try_emplace(leader_of(rows + i), groups.size());
    (is_new ? groups.emplace_back() : groups[place->second]).push_back(&claims[i]);
  }
  return groups;
}

class PlayProver {
 public:
  PlayProver(const Cartridge& game, std::vector<Claim> claims, std::vector<float> start,
             const ProofOptions& options)
      : game_(game),
        options_(options),
        claims_(std::move(claims)),
        start_(std::move(start)),
        open_(independent_groups(game.rules(), start_.size(), claims_)),
        model_(game.rules(), !options.z3_alone),
        any_(context_, model_),
        from_start_(context_, model_, start_) {}

  /// The quickest ways first.
  Proof run() {
    constexpr std::uint64_t glance = 20'000;  // positions
    constexpr double first_try = 4;           // seconds
    is_fault(record_play(game_, start_, {}));
    search(seconds_left() / 10, glance);
    induct(smaller(seconds_left() / 10, first_try));
    search(seconds_left() * 3 / 4, UINT64_MAX);
    induct(options_.within ? seconds_left() / 4 : seconds_left());
    if (options_.within) first_ticks_hold(std::size_t{*options_.within} + 1, options_.seconds);
    return proof_;
  }

 private:
  using Verdict = Proof::Verdict;

  [[nodiscard]] double seconds_left() const { return options_.seconds - watch_.seconds(); }

  [[nodiscard]] static std::string name_of(const Claim& claim) {
    return claim.lemma.empty() ? "the property" : "the lemma " + quote(claim.lemma);
  }

  /// The same claim, of the state after the tick.
  [[nodiscard]] Expression after(Expression claim) const {
    if (claim.kind == Expression::Kind::value) claim.place += game_.rules().inputs().size();
    for (Expression& part : claim.parts) part = after(std::move(part));
    return claim;
  }

  /// As a search and a recording have it: a claim of the state is of the one that a tick leaves.
  [[nodiscard]] Expression as_played(const Claim& claim) const {
    return claim.is_of_state ? after(claim.holds) : claim.holds;
  }

  /// The first that is false in the last tick, or in the state that this leaves.
  const Claim* false_claim(const Recording& play) {
    for (const Claim& claim : claims_) {
      const bool applies = claim.is_of_state ? bool(play.status) : play.replay.ticks() > 0;
      if (applies && is_false_in(context_, as_played(claim), play)) return &claim;
    }
    return nullptr;
  }

  /// For play from the start. If a claim is false at its end, that is the answer.
  bool is_fault(const Recording& play) {
    const Claim* const claim = false_claim(play);
    if (claim == nullptr) return false;
    const std::uint64_t ticks = play.replay.ticks();
    const std::string when =
        ticks == 0 ? "at the start" : concat(claim->is_of_state ? "after" : "in", " tick ", ticks);
    proof_ = with_play(claim->lemma.empty() ? Verdict::refuted : Verdict::unknown,
                       concat(name_of(*claim), " is false ", when), play);
    return is_settled_ = true;
  }

  void search(double seconds, std::uint64_t most_positions) {
    if (options_.z3_alone || is_settled_) return;
    Question question = {.goal = {Expression::Kind::any},
                         .start = start_,
                         .ignored = std::vector<bool>(start_.size()),
                         .within = options_.within.value_or(UINT32_MAX),
                         .explorers_turns = 1'000};
    for (const Claims& group : open_) {
      for (const Claim* claim : group)
        question.goal.parts.push_back(
            Expression::of(Expression::Kind::opposite, as_played(*claim)));
    }
    const std::vector<bool> matters = question.inputs_that_matter(game_);
    const Moves moves =
        moves_of_a_tick(game_, {matters.begin() + std::ssize(start_), matters.end()});
    const Result<Finding> found = search_for(game_, question, moves,
                                             {.seconds = seconds,
                                              .worlds = options_.worlds,
                                              .on_progress = [&](const SolveProgress& progress) {
                                                return progress.positions < most_positions;
                                              }});
    if (!found || (!found->play.empty() && is_fault(record_play(game_, start_, found->play))))
      return;
    if (found->verdict == Solution::Verdict::none && moves.is_complete && found->was_exact &&
        check_network(game_.rules()).is_exact)
      conclude(concat("by trying all play, through ", found->positions, " positions"));
  }

  void conclude(const std::string& method) {
    proof_ = proof_by(method, rounds_);
    is_settled_ = true;
  }

  /// Shows the claims of the ticks before `end`. With a bound, going past it settles the question.
  bool first_ticks_hold(std::size_t end, double deadline) {
    for (; shown_ticks_ < end && !is_settled_; ++shown_ticks_) {
      const bool is_past_bound = shown_ticks_ == options_.within;
      std::deque<Goal> goals;
      for (const Claims& group : open_) {
        for (const Claim* claim : group) {
          if (claim->is_of_state || !is_past_bound)
            goals.push_back(
                goal_for(*claim, from_start_, shown_ticks_, context_.bool_val(true), {}));
        }
      }
      const Settlement found = settle(
          from_start_, std::move(goals), deadline - watch_.seconds(),
          [&](const z3::model& choice, bool) {
            return is_fault(from_start_.play(game_, choice, shown_ticks_)) ||
                   (!is_past_bound && is_fault(from_start_.play(game_, choice, shown_ticks_ + 1)));
          });
      if (!found.doubt.empty() && (!proof_.replay || options_.within))
        proof_ = {Verdict::unknown,
                  concat(found.doubt, ", for tick ", shown_ticks_ + 1, " of the play")};
      if (!found.holds()) return false;
      rounds_ |= found.rounds;
      if (is_past_bound) conclude("by Z3, tick by tick");
    }
    return true;
  }

  Goal goal_for(const Claim& claim, Unrolling& unrolling, std::size_t tick, const z3::expr& given,
                std::vector<TickValue> roots) {
    const z3::expr holds = unrolling.holds(claim.holds, tick, roots);
    for (const TickValue root : roots) rounds_ |= unrolling.tick(root.tick).is_rounded(root.value);
    return {name_of(claim), given && !holds, std::move(roots)};
  }

  /// Closes each group whose claims, after k ticks of holding, hold again. One may lean on those
  /// before it in that tick too.
  /// Returns whether Z3 gave an answer for each.
  bool close_groups(std::size_t k, double deadline) {
    bool has_answers = true;
    std::erase_if(open_, [&](const Claims& group) {
      z3::expr given = context_.bool_val(true);
      std::vector<TickValue> roots;
      for (std::size_t tick = 0; tick < k; ++tick) {
        for (const Claim* claim : group) given = given && any_.holds(claim->holds, tick, roots);
      }
      std::deque<Goal> goals;
      for (const Claim* claim : group) {
        goals.push_back(goal_for(*claim, any_, k, given, roots));
        given = given && any_.holds(claim->holds, k, roots);
      }
      const Settlement found = settle(any_, std::move(goals), deadline - watch_.seconds(),
                                      [&](const z3::model& choice, bool is_whole) {
                                        if (is_whole && !proof_.replay) note_failed_step(choice, k);
                                        return is_whole;
                                      });
      if (!found.doubt.empty() && !proof_.replay) proof_ = {Verdict::unknown, found.doubt};
      rounds_ |= found.holds() && found.rounds;
      has_answers = has_answers && found.doubt.empty();
      return found.holds();
    });
    return has_answers;
  }

  /// Goes on from the k at which the time ran out before.
  void induct(double seconds) {
    const double deadline = watch_.seconds() + seconds;
    for (; k_ <= options_.depth && first_ticks_hold(k_, deadline) && !is_settled_; ++k_) {
      const bool has_answers = close_groups(k_, deadline);
      if (open_.empty()) conclude(concat("by induction over ", k_, k_ == 1 ? " tick" : " ticks"));
      if (!has_answers) return;
    }
  }

  /// What a lemma would have to rule out.
  void note_failed_step(const z3::model& choice, std::size_t k) {
    Recording play = any_.play(game_, choice, k);
    if (false_claim(play) == nullptr) play = any_.play(game_, choice, k + 1);
    const Claim* const claim = false_claim(play);
    if (claim == nullptr) return;
    proof_ = with_play(
        Verdict::unknown,
        concat("no play was found that breaks it, but ", name_of(*claim),
               " fails from a state that may not be reachable; a lemma could rule that state out"),
        play);
  }

  const Stopwatch watch_;
  const Cartridge& game_;
  const ProofOptions& options_;
  std::vector<Claim> claims_;
  std::vector<float> start_;
  std::vector<Claims> open_;
  z3::context context_;
  RulesModel model_;
  Unrolling any_;
  Unrolling from_start_;
  std::size_t shown_ticks_ = 0;
  std::size_t k_ = smaller(options_.depth, 1U);
  bool rounds_ = false;
  bool is_settled_ = false;
  Proof proof_ = {Verdict::unknown, "the time ran out"};
};

}  // namespace

Result<Proof> prove_over_time(const Cartridge& game, const Expression& property,
                              const ProofOptions& options) {
  Result<std::vector<float>> start = starting_state(game, options.start);
  if (!start) return start.error();
  std::vector<Claim> claims;
  const auto add = [&](const Expression& whole, const std::string& lemma) {
    for (Expression& part : conjuncts_of(whole)) {
      const std::vector<std::size_t> places = places_in(part);
      claims.push_back({std::move(part), lemma, places.empty() || places.back() < start->size()});
    }
  };
  const Vocabulary names = Vocabulary::of_a_tick(game);
  for (const std::string& text : options.lemmas) {
    const Result<Expression> lemma = parse_expression(text, names);
    if (!lemma) return lemma.error().within("the lemma " + quote(text));
    add(*lemma, text);
  }
  add(property, "");
  return PlayProver(game, std::move(claims), *std::move(start), options).run();
}

}  // namespace neuralengine::detail
