#include "export/css_moves.hpp"

#include <cmath>

namespace neuralengine::detail {
namespace {

// A property cannot read its own inherited value. So a stage copies what it inherits from `even`
// or `odd` to `from`, works out `to`, and hands that on under the other name.
class MoveRules {
 public:
  explicit MoveRules(const CssGame& game) : game_(game), states_(game.cartridge.states()) {
    for (const Input& state : states_) codings_.push_back(CssCoding::of(interval_of(state)));
    for (std::size_t i = 0; i < states_.size(); ++i)
      carried_.push_back({concat(i), codings_[i], game.sample.start[i]});
    carried_.push_back({"-moves", {}, css_moves});
    carried_.push_back({"-stages", {}, css_stages});
  }

  // With these counts, no move that the sample knows takes more than two stages.
  [[nodiscard]] std::string text() const {
    const PlaySample& sample = game_.sample;
    const CssCircuit press = stage(sample.usual_ticks, true);
    const CssCircuit more =
        stage(larger<std::size_t>(sample.longest_ticks - sample.usual_ticks, 1), false);
    std::set<std::string> names = press.own_names();
    names.insert(more.own_names().begin(), more.own_names().end());
    std::string css = registrations();
    for (const std::string& name : names) css += css_registration(name, false);
    for (std::size_t i = 0; i < game_.buttons.size(); ++i)
      css += concat(css_registration(concat("--press", i), false), ".b", i,
                    ":checked~.stage{--press", i, ":1}\n");
    return concat(css, stage_rules(":checked~.stage", press), "@container style(--status:1){\n",
                  stage_rules(".stage", more), "}\n");
  }

 private:
  /// A number that each stage hands to the next.
  struct Carried {
    std::string suffix;
    CssCoding coding;
    double start;
  };

  [[nodiscard]] std::string registrations() const {
    std::string css;
    for (const auto& [suffix, coding, start] : carried_) {
      for (const char* name : {"--even", "--odd"})
        css += css_registration(name + suffix, coding, true, start);
      for (const char* name : {"--from", "--to"})
        css += css_registration(name + suffix, coding, false);
    }
    const std::vector<float> shown = shown_at(game_.screen, game_.cartridge, game_.sample.start);
    for (std::size_t i = 0; i < shown.size(); ++i)
      css += css_registration(CssGame::shown_name(i), game_.shown_coding(i), true, shown[i]);
    return concat(css, css_registration("--live", false), css_registration("--status", true),
                  css_registration("--left", true, css_moves),
                  css_registration("--ended", true, shows_ending(game_.screen, shown) ? 1 : 0));
  }

  [[nodiscard]] std::string stage_rules(const std::string& selector,
                                        const CssCircuit& circuit) const {
    std::string css = concat(selector, "{--live:1;\n", circuit.declarations(), "}\n");
    for (const auto& [own, other] : {std::pair{"odd", "even"}, {"even", "odd"}}) {
      css += concat(selector, ".", own, "{");
      for (const Carried& one : carried_) {
        for (const std::string& suffix : one.coding.names(one.suffix))
          css += concat("--from", suffix, ":var(--", other, suffix, ");--", own, suffix,
                        ":var(--to", suffix, ");");
      }
      css += "}\n";
    }
    return css;
  }

  [[nodiscard]] CssCircuit stage(std::size_t ticks, bool starts_move) const {
    CssCircuit circuit;
    std::vector<CssValue> state(states_.size());
    for (std::size_t i = 0; i < states_.size(); ++i)
      state[i] = CssValue::held_in(concat("--from", i), codings_[i]);
    std::vector<CssValue> before;
    std::vector<std::string> strays;
    for (std::size_t i = 0; i < ticks; ++i) {
      before = std::exchange(state, tick(circuit, state, starts_move && i == 0));
      add_strays(state, strays);
    }
    std::vector<std::string> changes;
    for (std::size_t i = 0; i < states_.size(); ++i) {
      circuit.declare(concat("--to", i), state[i], codings_[i]);
      const std::string now = state[i].count_text(codings_[i].unit);
      const std::string then = before[i].count_text(codings_[i].unit);
      changes.insert(changes.end(), {concat(now, " - ", then), concat(then, " - ", now)});
    }
    show(circuit, state);
    const std::string is_moving = circuit.any_above(0, changes);
    const std::string has_strayed = circuit.any_above(0, strays);
    const std::string is_too_large = circuit.any_too_large();
    circuit.declare("--status",
                    {concat("max(", is_moving, ",2*", has_strayed, ",2*", is_too_large, ")")});
    circuit.declare("--to-stages", {"(var(--from-stages) - 1)"});
    circuit.declare("--to-moves", {concat("min(var(--from-moves) - ", starts_move ? 1 : 0,
                                          ",var(--to-stages))")});
    circuit.declare("--left", CssValue::held_in("--to-moves"));
    return circuit;
  }

  std::vector<CssValue> tick(CssCircuit& circuit, std::vector<CssValue> inputs,
                             bool is_pressed) const {
    for (const Input& control : game_.cartridge.controls())
      inputs.push_back({.constant = control.initial});
    for (std::size_t i = 0; is_pressed && i < game_.buttons.size(); ++i) {
      CssValue& button = inputs[states_.size() + game_.buttons[i].index];
      if (button.constant == 0) button = CssValue::held_in(concat("--press", i));
    }
    std::vector<CssValue> next = circuit.append(game_.rules, inputs, codings_);
    for (std::size_t i = 0; i < next.size(); ++i) next[i] = circuit.hold(next[i], codings_[i]);
    return next;
  }

  /// How far each state is outside its range, where nothing shows that it stays within. The engine
  /// stops such a game.
  void add_strays(std::span<const CssValue> state, std::vector<std::string>& strays) const {
    const Network& rules = game_.cartridge.rules();
    if (check_network(rules).is_closed) return;
    for (std::size_t i = 0; i < state.size(); ++i) {
      const Interval& next = game_.rules.intervals[rules.value_count() + i];
      const double unit = codings_[i].unit;
      const std::string count = state[i].count_text(unit);
      if (next.high > states_[i].max)
        strays.push_back(concat(count, " - ", std::floor(states_[i].max / unit)));
      if (next.low < states_[i].min)
        strays.push_back(concat(std::ceil(states_[i].min / unit), " - ", count));
    }
  }

  void show(CssCircuit& circuit, std::span<const CssValue> state) const {
    const TileScreen& screen = game_.screen;
    std::vector<CssValue> inputs;
    for (const std::uint32_t index : *screen_states(screen, game_.cartridge))
      inputs.push_back(state[index]);
    std::vector<CssCoding> codings(screen.network.outputs().size());
    for (std::size_t i = 0; i < codings.size(); ++i) codings[i] = game_.shown_coding(i);
    const std::vector<CssValue> shown = circuit.append(game_.view, inputs, codings);
    for (std::size_t i = 0; i < shown.size(); ++i)
      circuit.declare(CssGame::shown_name(i), shown[i], codings[i]);
    std::vector<std::string> endings;
    for (std::size_t i = 0; i < screen.messages.size(); ++i) {
      if (screen.messages[i].is_ending)
        endings.push_back(CssValue::held_in(CssGame::shown_name(screen.message_output(i))).text);
    }
    circuit.declare("--ended", {circuit.any_above(0, endings)});
  }

  const CssGame& game_;
  std::span<const Input> states_;
  std::vector<CssCoding> codings_;  // of the states
  std::vector<Carried> carried_;
};

}  // namespace

CssCoding CssGame::shown_coding(std::size_t output) const {
  const Interval& range = view.intervals[screen.network.value_count() + output];
  const bool is_counter = output >= screen.cell_count() && output < screen.message_output(0);
  return {.is_split = is_counter && CssCoding::of({range.low, range.high, 1}).is_split};
}

std::string css_move_rules(const CssGame& game) { return MoveRules(game).text(); }

}  // namespace neuralengine::detail
