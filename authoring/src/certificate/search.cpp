#include "certificate/search.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace neuralengine::detail::certifier {
namespace {

// These keep the time for one item within a constant.
constexpr std::size_t longest_rewritten = 64;
constexpr std::size_t longest_fact = 32;
constexpr std::size_t most_case_facts = 16;
constexpr std::size_t widest_window = 96;
constexpr int most_rewrites = 10;
constexpr std::size_t subjects_tried = 2;

// What rounding leaves of a factor such as 1/3, where it should have cancelled.
constexpr double negligible = 0x1p-34;

Side opposite(Side side) { return side == low_side ? high_side : low_side; }
double end_of(Range range, Side side) { return side == low_side ? range.min : range.max; }
bool is_tighter(double a, double b, Side side) { return side == low_side ? a > b : a < b; }

double weight_in(const Affine& sum, std::uint32_t source) {
  const auto found = std::ranges::lower_bound(sum.edges, source, {}, &Edge::source);
  return found != sum.edges.end() && found->source == source ? found->weight : 0;
}

void add_once(std::vector<std::uint32_t>& items, std::uint32_t item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(item);
}

}  // namespace

Range Search::range_of(std::uint32_t item) const {
  return overlap(item == goal_ ? shown_ : outline_[item].range, known_[item].range);
}

Range Search::range_of(Term term) const { return outline_.range_of(term, range_of(term.item)); }

Range Search::range_of(const Affine& sum) const {
  Range range = {sum.bias, sum.bias};
  for (const Edge& edge : sum.edges) range = range + range_of(Term::of(edge)) * edge.weight;
  return range;
}

bool Search::has_changed(std::uint32_t item) const {
  return known_[item].why != std::array{given, given};
}

bool Search::is_done() const { return contradiction_ != given || aim_.contains(range_of(goal_)); }

Search::Premise Search::premise_on(std::uint32_t item, Side side) const {
  return {{item, side, end_of(range_of(item), side)}, known_[item].why[side]};
}

std::vector<Search::Premise> Search::premises_of(const Affine& sum, Side side) const {
  std::vector<Premise> premises;
  for (const Edge& edge : sum.edges) {
    const Term term = Term::of(edge);
    const Side own = edge.weight > 0 ? side : opposite(side);
    const bool is_relu =
        outline_[term.item].kind == Item::Kind::neuron && term.kind != Quantity::Kind::sum;
    const double end = end_of(range_of(term), own);
    if (is_relu && own == low_side && end == 0) continue;  // That goes without saying.
    const bool is_gap = term.kind == Quantity::Kind::gap;
    Premise& premise = premises.emplace_back(premise_on(term.item, is_gap ? opposite(own) : own));
    premise.need.bound = is_gap ? -end : end;
    const double given_end = end_of(outline_[term.item].range, premise.need.side);
    if (!is_tighter(premise.need.bound, given_end, premise.need.side)) premise.why = given;
  }
  return premises;
}

std::size_t Search::cost_of(std::span<const Premise> premises) const {
  std::size_t cost = 1;
  for (const Premise& premise : premises) {
    if (premise.why != given) cost += deductions_[static_cast<std::size_t>(premise.why)].cost;
  }
  return cost;
}

std::size_t Search::add_hint(Hint hint) {
  hints_.push_back(std::move(hint));
  return hints_.size() - 1;
}

void Search::restrict(std::uint32_t item, Side side, double bound, Deduction deduction) {
  bound = end_of(on_lattice({bound, bound}, outline_[item].step), side);
  const Range old = range_of(item);
  if (contradiction_ != given || !is_tighter(bound, end_of(old, side), side)) return;
  const auto why = static_cast<int>(deductions_.size());
  if (is_tighter(bound, end_of(old, opposite(side)), side)) {
    deduction.premises.push_back(premise_on(item, opposite(side)));
    contradiction_ = why;
  } else {
    Known& known = known_[item];
    trail_.emplace_back(item, known);
    (side == low_side ? known.range.min : known.range.max) = bound;
    known.why[side] = why;
  }
  deduction.cost = cost_of(deduction.premises);
  deductions_.push_back(std::move(deduction));
}

// `sum` is another way to write the target.
bool Search::deduce(Term target, const Affine& sum, std::initializer_list<Side> sides) {
  const Range found = range_of(sum);
  const bool is_relu =
      outline_[target.item].kind == Item::Kind::neuron && target.kind == Quantity::Kind::value;
  std::optional<std::size_t> hint;
  for (const Side side : sides) {
    if (!is_tighter(end_of(found, side), end_of(range_of(target), side), side)) continue;
    if (!hint) {
      hint = add_hint({Hint::Kind::narrow, outline_.quantity_of(target)});
      for (const Edge& edge : sum.edges) {
        // The checker finds plain values by itself. An input that a case has narrowed is named
        // even so, since a Composer may hold one that can be negative in two neurons.
        const Term term = Term::of(edge);
        const Item& item = outline_[term.item];
        if (std::abs(edge.weight) < negligible) continue;
        if (term.kind != Quantity::Kind::value || item.kind == Item::Kind::lemma ||
            (item.kind == Item::Kind::input && item.range.min < 0 && has_changed(term.item)))
          hints_.back().terms.push_back({outline_.quantity_of(term), edge.weight});
      }
    }
    Deduction deduction = {{*hint}, premises_of(sum, side)};
    if (is_relu && side == high_side && found.max < -outline_[target.item].step / 2) {
      contradiction_ = static_cast<int>(deductions_.size());
      deductions_.push_back(std::move(deduction));
      return true;
    }
    restrict(target.item, side, end_of(found, side), std::move(deduction));
  }
  return hint.has_value();
}

Affine Search::expanded(Affine sum, Edge edge) const {
  const std::uint32_t item = Term::of(edge).item;
  sum.edges.push_back({edge.source, -edge.weight});
  if (outline_[item].kind == Item::Kind::neuron)
    sum.edges.push_back(Term{item, Quantity::Kind::gap}.times(edge.weight));
  sum.append(outline_[item].terms, edge.weight);
  sum.normalise();
  return sum;
}

// One that narrows the sum; failing that, of the last item that the case bears on, or of the last.
std::optional<Affine> Search::best_expansion(const Affine& sum) const {
  const double width = range_of(sum).width();
  std::optional<Affine> best;
  std::pair<double, bool> best_merit;
  for (const Edge& edge : std::views::reverse(sum.edges)) {
    const Term term = Term::of(edge);
    const Item& item = outline_[term.item];
    const bool is_on = item.kind == Item::Kind::neuron && range_of(term.item).min >= 0;
    if (term.kind != Quantity::Kind::value || (item.kind != Item::Kind::lemma && !is_on) ||
        item.terms.edges.size() > longest_rewritten || range_of(term).width() == 0)
      continue;
    Affine other = expanded(sum, edge);
    const std::pair merit = {larger(width - range_of(other).width(), 0.0), has_changed(term.item)};
    if (best && merit <= best_merit) continue;
    best = std::move(other);
    best_merit = merit;
  }
  return best;
}

void Search::consider(std::uint32_t item, const Affine& sum, Best& best) const {
  const Range found = on_lattice(range_of(sum), outline_[item].step);
  for (const Side side : {low_side, high_side}) {
    double bound = end_of(found, side);
    // Of two ways that both reach the aim, the shorter is the better.
    if (item == goal_ && is_tighter(bound, end_of(aim_, side), side)) bound = end_of(aim_, side);
    if (!is_tighter(bound, end_of(range_of(item), side), side)) continue;
    std::optional<Candidate>& old = best[side];
    if (old && is_tighter(old->bound, bound, side)) continue;
    const std::size_t cost = cost_of(premises_of(sum, side));
    if (!old || bound != old->bound || cost < old->cost) old = {sum, bound, cost};
  }
}

void Search::bound(std::uint32_t item) {
  if (contradiction_ != given) return;
  Best best;
  const auto has_reached = [&](Side side) {
    const double reached = best[side] ? best[side]->bound : end_of(range_of(item), side);
    return !is_tighter(end_of(aim_, side), reached, side);
  };
  if (item == goal_) consider(item, outline_[item].plain, best);
  std::optional<Affine> sum = outline_[item].terms;
  for (int rewrites = 0; sum; ++rewrites) {
    consider(item, *sum, best);
    if (sum->edges.size() > longest_rewritten) break;
    for (const std::uint32_t fact : facts_) {
      // Each term that the two share suggests how much of the fact is in the sum.
      double last_share = 0;
      for (const Edge& edge : outline_[fact].terms.edges) {
        const double share = weight_in(*sum, edge.source) / edge.weight;
        if (fact == item || share == 0 || share == std::exchange(last_share, share)) continue;
        Affine other = *sum;
        other.append(outline_[fact].terms, -share);
        other.edges.push_back(outline_.own_term(fact).times(share));
        other.normalise();
        consider(item, other, best);
      }
    }
    if (item != goal_ || rewrites == most_rewrites ||
        (has_reached(low_side) && has_reached(high_side)))
      break;
    sum = best_expansion(*sum);
  }
  const Term own = outline_.own_term(item);
  const auto& [low, high] = best;
  if (low && high && low->sum == high->sum) {
    deduce(own, low->sum, {low_side, high_side});
    return;
  }
  if (low) deduce(own, low->sum, {low_side});
  if (high) deduce(own, high->sum, {high_side});
}

// Each term of a sum is that sum less the others. Those that this narrows become facts in turn.
void Search::carry_down(std::uint32_t fact) {
  const Affine& terms = outline_[fact].terms;
  for (const Edge& edge : terms.edges) {
    if (Term::of(edge).kind == Quantity::Kind::gap) continue;
    Affine rest = {{edge, outline_.own_term(fact).times(1)}};
    rest.append(terms, -1);
    rest.normalise();
    Affine alone;
    alone.append(rest, 1 / edge.weight);
    if (deduce(Term::of(edge), alone, {low_side, high_side})) add_fact(Term::of(edge).item);
  }
}

void Search::add_fact(std::uint32_t item) {
  const std::size_t length = outline_[item].terms.edges.size();
  if (length > 0 && length <= longest_fact && facts_.size() < most_case_facts)
    facts_.push_back(item);
}

// A level at a time, since the first way that reaches the aim is mostly the shortest.
void Search::follow_from(std::size_t first_fact) {
  for (std::size_t next = first_fact;;) {
    carry_up();
    bound(goal_);
    if (is_done() || next == facts_.size()) return;
    for (const std::size_t end = facts_.size(); next < end; ++next) carry_down(facts_[next]);
    bound(goal_);
    if (is_done()) return;
  }
}

void Search::carry_up() {
  const auto is_changed = [this](const Edge& edge) { return has_changed(Term::of(edge).item); };
  const auto is_in_a_fact = [this](const Edge& edge) {
    return std::ranges::any_of(facts_, [&](std::uint32_t fact) {
      return weight_in(outline_[fact].terms, edge.source) != 0;
    });
  };
  for (const std::uint32_t item : window_) {
    const std::vector<Edge>& edges = outline_[item].terms.edges;
    if (std::ranges::any_of(edges, is_changed) || std::ranges::any_of(edges, is_in_a_fact))
      bound(item);
  }
}

void Search::find_window() {
  window_ = {goal_};
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
  for (std::size_t i = 0; i < window_.size(); ++i) {
    for (const Edge& edge : std::views::reverse(outline_[window_[i]].terms.edges)) {
      const Item& source = outline_[Term::of(edge).item];
      if (window_.size() > widest_window) break;
      if (source.kind != Item::Kind::input && source.terms.edges.size() <= longest_rewritten)
        add_once(window_, Term::of(edge).item);
    }
  }
  std::ranges::sort(window_);
  window_.pop_back();
}

// The bit that a gate opens on; or the neuron itself.
std::uint32_t Search::switch_of(std::uint32_t neuron) const {
  const std::vector<Edge>& edges = outline_[neuron].terms.edges;
  for (const Edge& edge : edges) {
    const Term term = Term::of(edge);
    const double width = range_of(term).width();
    if (edges.size() > 1 && range_of(neuron).max > outline_[neuron].step &&
        width == outline_[term.item].step && std::abs(edge.weight) * width >= range_of(neuron).max)
      return term.item;
  }
  return neuron;
}

// What to split on: what the builder did, or else what is still open nearest to the goal.
std::vector<std::uint32_t> Search::subjects() const {
  std::vector<std::uint32_t> found;
  const auto offer = [&](std::uint32_t item) {
    if (range_of(Term{item}).width() > 0) add_once(found, item);
  };
  std::vector<std::uint32_t> linear = {goal_};
  for (std::size_t i = 0; i < smaller(linear.size(), widest_window); ++i) {
    if (const auto subject = outline_[linear[i]].subject) offer(*subject);
    if (found.size() >= subjects_tried) break;
    for (const Edge& edge : std::views::reverse(outline_[linear[i]].terms.edges)) {
      const std::uint32_t item = Term::of(edge).item;
      const Item::Kind kind = outline_[item].kind;
      if (range_of(Term::of(edge)).width() == 0 || kind == Item::Kind::input ||
          outline_[item].terms.edges.size() > longest_rewritten)
        continue;
      if (kind == Item::Kind::neuron && range_of(item).min < 0)
        offer(switch_of(item));
      else
        add_once(linear, item);
    }
  }
  found.resize(smaller(found.size(), subjects_tried));
  return found;
}

void Search::undo(std::size_t trail_size) {
  for (; trail_.size() > trail_size; trail_.pop_back())
    known_[trail_.back().first] = trail_.back().second;
  contradiction_ = given;
}

void Search::split(std::uint32_t subject, int depth) {
  const double threshold = range_of(Term{subject}).min;
  std::array<Deduction, 2> joined;
  std::vector<std::size_t> hints = {add_hint({Hint::Kind::suppose,
                                              outline_.quantity_of(outline_.own_term(goal_)),
                                              {},
                                              outline_.quantity_of(outline_.own_term(subject)),
                                              threshold})};
  Range whole = {huge, -huge};
  for (const Side side : {high_side, low_side}) {
    const std::size_t trail_size = trail_.size();
    const std::size_t fact_count = facts_.size();
    restrict(subject, side, threshold + (side == low_side ? outline_[subject].step : 0), {});
    add_fact(subject);
    follow_from(fact_count);
    settle(depth - 1);
    if (contradiction_ == given) whole = hull(whole, range_of(goal_));
    for (const Side end : {low_side, high_side}) {
      Premise& premise = joined[end].premises.emplace_back(premise_on(goal_, end));
      if (contradiction_ != given) premise.why = contradiction_;
    }
    undo(trail_size);
    facts_.resize(fact_count);
    hints.push_back(add_hint({side == high_side ? Hint::Kind::otherwise : Hint::Kind::conclude}));
  }
  for (const Side side : {low_side, high_side}) {
    joined[side].hints = hints;
    // Where neither case is possible, the bounds cross, and so the case around them is not either.
    const bool is_wanted = is_tighter(end_of(aim_, side), end_of(range_of(goal_), side), side);
    if (is_wanted) restrict(goal_, side, end_of(whole, side), std::move(joined[side]));
  }
}

void Search::settle(int depth) {
  if (is_done() || depth == 0 || outline_[goal_].terms.edges.size() > longest_rewritten) return;
  if (window_.empty()) find_window();
  for (const std::uint32_t subject : subjects()) {
    if (!is_done() && splits_left_-- > 0) split(subject, depth);
  }
}

// Only the hints that the result rests on, for the sides on which it is wanted.
Plan Search::gather() const {
  Plan plan = {{}, {}, range_of(goal_)};
  std::vector<bool> is_used(deductions_.size());
  std::vector<bool> is_kept(hints_.size());
  const auto use = [&](const Premise& premise) {
    if (premise.why != given)
      is_used[static_cast<std::size_t>(premise.why)] = true;
    else if (premise.need.item != goal_)
      plan.needs.push_back(premise.need);
  };
  for (const Side side : {low_side, high_side}) {
    if (is_tighter(end_of(aim_, side), end_of(shown_, side), side)) use(premise_on(goal_, side));
  }
  for (std::size_t i = deductions_.size(); i-- > 0;) {
    if (!is_used[i]) continue;
    for (const std::size_t hint : deductions_[i].hints) is_kept[hint] = true;
    std::ranges::for_each(deductions_[i].premises, use);
  }
  for (std::size_t i = 0; i < hints_.size(); ++i) {
    if (is_kept[i]) plan.hints.push_back(hints_[i]);
  }
  return plan;
}

Plan Search::plan(std::uint32_t goal, Range shown, Range aim, Effort effort) {
  goal_ = goal;
  shown_ = shown;
  aim_ = aim;
  splits_left_ = effort.splits;
  window_.clear();
  hints_.clear();
  deductions_.clear();
  bound(goal);
  settle(effort.depth);
  Plan plan = gather();
  undo(0);
  return plan;
}

}  // namespace neuralengine::detail::certifier
