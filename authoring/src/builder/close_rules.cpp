// Closes the rules: proves that the state stays as declared, and wires the reset and the readouts.
#include <utility>

#include "builder/circuit.hpp"

namespace neuralengine::detail {
namespace {

void prove_closed(const std::string& which, const Input& declared, const Value& value,
                  Range range) {
  const std::string subject = concat("the ", which, " value of ", quote(declared.name));
  const Range allowed = {declared.min, declared.max};
  // A wider or finer declaration is no advice: a state that reads itself would outgrow that too.
  if (!range.empty() && !allowed.contains(range)) {
    const double period = allowed.width() + declared.step;
    const std::string wrapped =
        allowed.min == 0
            ? concat("mod(value, ", period, ")")
            : concat("mod(value", allowed.min < 0 ? " + " : " - ", std::abs(allowed.min), ", ",
                     period, ")", allowed.min < 0 ? " - " : " + ", std::abs(allowed.min));
    complain(
        concat(subject, " can be ", range.text(), ", but it is declared ", allowed.text(), "."),
        concat("Assign clamp(value, ", allowed.min, ", ", allowed.max, ") in its place; or ",
               wrapped, ", if it wraps as an angle or a clock does."),
        value.assigned);
  }
  if (value.form->step < declared.step) {
    complain(
        concat(subject, " (", range.text(), ") moves in steps of ", step_text(value.form->step),
               ", but it is declared in steps of ", step_text(declared.step), "."),
        concat("Assign round_to(value, ", step_code(declared.step), ") in its place."),
        value.assigned);
  }
}

/// A signal of the picture, worked out again by the rules from the state that they leave.
Signal in_rules(const Signal& drawn, const Picture& picture,
                const std::vector<Signal>& next_state) {
  std::map<std::uint32_t, Signal> copies;
  constexpr std::size_t coordinates = 2;
  for (std::size_t i = 0; i < next_state.size(); ++i)
    copies.emplace(picture.inputs[coordinates + i].node, shared(next_state[i]));
  return with_inputs_replaced(drawn, [&](std::uint32_t input) {
    if (!copies.contains(input))
      refuse("this watches a signal that depends on the pixel or on the host's switches.",
             "Draw it, as with paint.fill(value > 0, 0xFF00FF).");
    return copies.at(input);
  });
}

}  // namespace

class RulesCloser {
 public:
  explicit RulesCloser(const Game& game)
      : game_(game),
        reset_(plain_bit(node_signal(game.rules_, game.reset_.node))),
        controls_(game.controls_) {
    if (!game.reset_placed_) controls_.push_back(game.reset_);
  }

  Circuit close(const std::vector<Report>& reports) {
    std::string outer_scope = std::exchange(game_.rules_->scope, "reset");
    const Finally restore([&] { game_.rules_->scope = std::move(outer_scope); });
    for (const Bit& condition : game_.restarts_) restart_ = restart_ || condition;
    for (const auto& [condition, options] : game_.freezes_) {
      frozen_ = frozen_ || (condition && !reset_);
      if (options.presses) presses_frozen_ = presses_frozen_ || (condition && !reset_);
    }
    at_start_ = evaluate(false);
    from_zero_ = evaluate(true);
    Circuit circuit = {game_.rules_, {}, {}};
    std::vector<Signal> next_state;
    for (std::size_t i = 0; i < game_.slots_.size(); ++i) {
      const Slot& slot = game_.slots_[i];
      if (!slot.port) continue;
      const Value& value = game_.picture_ ? game_.final_values_[i] : slot.value;
      Port& port = circuit.inputs.emplace_back(*slot.port);
      const Signal next = next_value(slot, value, port);
      const Signal now = node_signal(game_.rules_, port.node);
      const Bit& frozen = slot.follows_button ? presses_frozen_ : frozen_;
      next_state.push_back(slot.kept ? next : unless(frozen, next, now));
      circuit.add_output(port.declared.name, next_state.back(), value.assigned,
                         Range{port.declared.min, port.declared.max});
    }
    for (const auto& [name, value, is_event] : reports) {
      const Signal reported = is_event ? plain_bit(value.signal()) && !reset_ : value.signal();
      circuit.add_output(name, unless(frozen_, reported, 0), value.assigned);
    }
    add_watches(circuit, next_state);
    circuit.inputs.insert(circuit.inputs.end(), controls_.begin(), controls_.end());
    return circuit;
  }

 private:
  void add_watches(Circuit& circuit, const std::vector<Signal>& next_state) const {
    game_.rules_->scope = "watch";
    std::map<std::string, std::size_t> totals;
    for (const Watch& watch : game_.watches_) ++totals[watch.name + watch.suffix];
    std::map<std::string, std::size_t> counts;
    std::set<std::string> taken = game_.names_;
    for (const auto& [stem, suffix, value] : game_.watches_) {
      const Site site(value.assigned);
      std::string name =
          concat(stem, totals[stem + suffix] > 1 ? concat(counts[stem + suffix]++) : "", suffix);
      while (!taken.insert(name).second) name += ".watched";
      const bool is_drawn = game_.picture_ && value.form->graph == game_.picture_->graph;
      circuit.add_output(
          name, is_drawn ? in_rules(value.signal(), *game_.picture_, next_state) : value.signal(),
          value.assigned);
    }
  }

  /// Every node's range on a reset: at the declared start, or from an all-zero state.
  [[nodiscard]] std::vector<Range> evaluate(bool from_zero) const {
    std::vector<Range> ranges(game_.rules_->nodes().size());
    const auto at_rest = [](const Port& port) {
      return Range{port.declared.initial, port.declared.initial};
    };
    for (const Slot& slot : game_.slots_) {
      if (slot.port && !from_zero) ranges[slot.port->node] = at_rest(*slot.port);
    }
    for (const Port& control : controls_) {
      ranges[control.node] =
          from_zero ? Range{control.declared.min, control.declared.max} : at_rest(control);
    }
    ranges[game_.reset_.node] = {1, 1};
    game_.rules_->propagate(ranges);
    return ranges;
  }

  static Signal unless(const Bit& frozen, const Signal& value, const Signal& frozen_value) {
    return frozen.range().max == 0 ? value : select(frozen, frozen_value, value);
  }

  /// `after` on a reset, and otherwise `value`, which is then within `running`.
  [[nodiscard]] Signal last_gate(const Bit& reset, const Signal& after, const Signal& value,
                                 Range running) const {
    // An all-zero state may lie outside the declarations, and so outside the proved ranges. The
    // gate closes on that too, unless it would take so large an M as to spoil exactness.
    const Signal change = combine({{value}, {after, -1}});
    const double highest = range_over(change.form()->sum, from_zero_).max;
    const bool affordable = highest <= float_exact_steps / 4 * change.form()->parts.step;
    return known(after + gate(1 - reset, change, affordable ? highest : change.range().max),
                 hull(after.range(), running), reset);
  }

  /// Also sets the port's initial value to what a reset gives.
  Signal next_value(const Slot& slot, const Value& value, Port& port) const {
    Input& declared = port.declared;
    if (slot.follows_button) return value.signal();
    if (slot.kept) {
      prove_closed("next", declared, value, value.form->range);
      return last_gate(reset_, node_signal(game_.rules_, port.node), value.signal(),
                       value.form->range);
    }
    const Range running = narrowed(value.signal(), logic_of(restart_).if_false);
    prove_closed("next", declared, value, running);
    if (!slot.on_reset)
      return last_gate(reset_ || restart_, declared.initial, value.signal(), running);
    prove_closed("reset", declared, *slot.on_reset, slot.on_reset->form->range);
    declared.initial = static_cast<float>(range_over(slot.on_reset->form->sum, at_start_).min);
    return last_gate(reset_ || restart_, slot.on_reset->signal(), value.signal(), running);
  }

  const Game& game_;
  Bit reset_;
  Bit restart_;
  Bit frozen_;
  Bit presses_frozen_;
  std::vector<Port> controls_;
  std::vector<Range> at_start_;
  std::vector<Range> from_zero_;
};

Circuit close_rules(const Game& game, const std::vector<Report>& reports) {
  return RulesCloser(game).close(reports);
}

}  // namespace neuralengine::detail
