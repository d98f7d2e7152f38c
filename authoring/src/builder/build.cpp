// Closes a game: proves that its state stays as declared, wires the reset, and compiles.
#include <utility>

#include "builder/game.hpp"
#include "neuralengine/authoring/circuits.hpp"
#include "passes/netlist.hpp"

namespace neuralengine::detail {
namespace {

Node output_of(const std::string& name, const Signal& value, const Where& where) {
  return {value.form()->sum, value.range(), value.step(), false, false, name, where};
}

Network compile_graph(const Graph& graph, const std::vector<Port>& inputs,
                      std::vector<Node> outputs, NetworkSpec spec) {
  std::vector<std::uint32_t> input_nodes;
  for (const Port& input : inputs) {
    input_nodes.push_back(input.node);
    spec.inputs.push_back(input.declared);
  }
  return compile(netlist_of(graph.nodes(), std::move(input_nodes), std::move(outputs)),
                 std::move(spec));
}

void prove_closed(const std::string& which, const Input& declared, const Value& value,
                  Range range) {
  const std::string subject = concat("the ", which, " value of ", quote(declared.name));
  const Range allowed = {declared.min, declared.max};
  if (!range.empty() && !allowed.contains(range)) {
    refuse(concat(subject, " can be ", range.text(), ", but it is declared ", allowed.text(), "."),
           "Clamp it, or widen the declaration.", value.assigned);
  }
  if (value.form->step < declared.step) {
    refuse(concat(subject, " (", range.text(), ") moves in steps of ", value.form->step,
                  ", but it is declared in steps of ", declared.step, "."),
           "Round it with floor or floor_div, or declare a finer .step.", value.assigned);
  }
}

Network compile_picture(const Picture& picture, const Where& where) {
  const auto [color, uncovered] = picture.composite();
  NetworkSpec spec;
  spec.logical_size = {static_cast<float>(picture.canvas.width),
                       static_cast<float>(picture.canvas.height)};
  std::vector<Node> outputs = {output_of("r", color.r, where), output_of("g", color.g, where),
                               output_of("b", color.b, where)};
  if (!picture.head) {
    spec.kind = NetworkKind::picture;
    return compile_graph(*picture.graph, picture.inputs, std::move(outputs), std::move(spec));
  }
  outputs.push_back(output_of("uncovered", uncovered, where));
  for (const NetworkInput& input : picture.head->inputs) {
    outputs.push_back(
        output_of(concat("head_", outputs.size()), input.value - input.value.range().min, where));
  }
  return join_head(
      compile_graph(*picture.graph, picture.inputs, std::move(outputs), std::move(spec)),
      *picture.head);
}

}  // namespace

class RulesCompiler {
 public:
  explicit RulesCompiler(const Game& game)
      : game_(game),
        reset_(plain_bit(node_signal(game.rules_, game.reset_.node))),
        controls_(game.controls_) {
    if (!game.reset_placed_) controls_.push_back(game.reset_);
  }

  Network compile() {
    std::string outer_scope = std::exchange(game_.rules_->scope, "reset");
    const Finally restore([&] { game_.rules_->scope = std::move(outer_scope); });
    for (const Bit& condition : game_.restarts_) restart_ = restart_ || condition;
    for (const auto& [condition, options] : game_.freezes_) {
      frozen_ = frozen_ || (condition && !reset_);
      if (options.presses) presses_frozen_ = presses_frozen_ || (condition && !reset_);
    }
    at_start_ = evaluate(false);
    from_zero_ = evaluate(true);
    std::vector<Port> inputs;
    std::vector<Node> outputs;
    for (std::size_t i = 0; i < game_.slots_.size(); ++i) {
      const Slot& slot = game_.slots_[i];
      if (!slot.port) continue;
      const Value& value = game_.picture_ ? game_.final_values_[i] : slot.value;
      Port& port = inputs.emplace_back(*slot.port);
      const Signal next = next_value(slot, value, port);
      const Signal now = node_signal(game_.rules_, port.node);
      const Bit& frozen = slot.follows_button ? presses_frozen_ : frozen_;
      outputs.push_back(output_of(port.declared.name, slot.kept ? next : unless(frozen, next, now),
                                  value.assigned));
    }
    for (const auto& [name, value, is_event] : game_.reports_) {
      const Signal reported = is_event ? plain_bit(value.signal()) && !reset_ : value.signal();
      outputs.push_back(output_of(name, unless(frozen_, reported, 0), value.assigned));
    }
    inputs.insert(inputs.end(), controls_.begin(), controls_.end());
    NetworkSpec spec;
    spec.kind = NetworkKind::rules;
    return compile_graph(*game_.rules_, inputs, std::move(outputs), std::move(spec));
  }

 private:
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

  /// `after` on a reset, and `value` otherwise.
  [[nodiscard]] Signal last_gate(const Bit& reset, const Signal& after, const Signal& value) const {
    // An all-zero state may lie outside the declarations, and so outside the proved ranges. The
    // gate closes on that too, unless it would take so large an M as to spoil exactness.
    const Signal change = combine({{value}, {after, -1}});
    const double highest = range_over(change.form()->sum, from_zero_).max;
    const bool affordable = highest <= float_exact_steps / 4 * change.form()->parts.step;
    return after + gate(1 - reset, change, affordable ? highest : change.range().max);
  }

  /// Also sets the port's initial value to what a reset gives.
  Signal next_value(const Slot& slot, const Value& value, Port& port) const {
    Input& declared = port.declared;
    if (slot.follows_button) return value.signal();
    if (slot.kept) {
      prove_closed("next", declared, value, value.form->range);
      return last_gate(reset_, node_signal(game_.rules_, port.node), value.signal());
    }
    prove_closed("next", declared, value, narrowed(value.signal(), logic_of(restart_).if_false));
    if (!slot.on_reset) return last_gate(reset_ || restart_, declared.initial, value.signal());
    prove_closed("reset", declared, *slot.on_reset, slot.on_reset->form->range);
    declared.initial = static_cast<float>(range_over(slot.on_reset->form->sum, at_start_).min);
    return last_gate(reset_ || restart_, slot.on_reset->signal(), value.signal());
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

Cartridge Game::build() const {
  if (resetting_ || !blocks_.empty()) refuse("build is called inside a block.", "Call it last.");
  for (const auto& [owner, omission] : omissions)
    refuse(omission.problem, omission.advice, omission.where);
  Manifest manifest = manifest_;
  if (!reset_placed_) manifest.controls.push_back({"reset", "Restart", {"R"}, ControlRole::reset});
  for (const Report& report : reports_) {
    if (report.is_event) manifest.events.push_back(report.name);
  }
  const Network rules = RulesCompiler(*this).compile();
  std::optional<Network> picture;
  if (picture_) picture = compile_picture(*picture_, Site::current());
  Result<Cartridge> cartridge = Cartridge::make(std::move(manifest), rules, picture);
  if (!cartridge) refuse(cartridge.message() + ".", "Mend the game's options.");
  return *cartridge;
}

}  // namespace neuralengine::detail
