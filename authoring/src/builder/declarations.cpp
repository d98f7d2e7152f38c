// Checks and records what the author declares.
#include <algorithm>
#include <cmath>

#include "builder/game.hpp"
#include "neuralengine/model/keys.hpp"
#include "neuralengine/task/default_task.hpp"

namespace neuralengine::detail {
namespace {

Input checked_input(const std::string& name, Range range, double step,
                    std::optional<Constant> initial) {
  const std::string declared = concat(quote(name), " is declared ", range.text());
  if (!is_power_of_two(step) || step < finest_step) {
    const double nearest = is_finite(step) && step > 0
                               ? larger(std::ldexp(1.0, std::ilogb(step)), finest_step)
                               : 1.0 / 16;
    complain(
        concat(quote(name), " has a step of ", step_text(step), "."),
        concat("Use a power of two, such as ", step_code(nearest), ", and no finer than 1/65536."));
    step = nearest;
  }
  if (!is_finite(range.min) || !is_finite(range.max) || range.width() <= 0) {
    refuse(declared + ".", "Give it a .min and a greater .max.");
  }
  // Half of float32's steps, since the reset gate needs as many again.
  if (range.size() > float_exact_steps / 2 * step) {
    refuse(concat(declared, " in steps of ", step_text(step), ", over the limit of ",
                  float_exact_steps / 2, " steps from 0."),
           concat("Narrow it, split it into two values, or give it .step = ",
                  step_code(power_of_two_from(range.size() / (float_exact_steps / 2))), "."));
  }
  if (step_of(range.min) < step || step_of(range.max) < step) {
    range = {step * std::floor(range.min / step), step * std::ceil(range.max / step)};
    complain(concat(declared, ", whose ends are not multiples of its step, ", step_text(step), "."),
             concat("Give it .min = ", range.min, " and .max = ", range.max, "."));
  }
  double start = initial.value_or(clamped(0.0, range.min, range.max));
  if (!is_finite(start) || !range.contains({start, start}) || step_of(start) < step) {
    const double nearest =
        clamped(is_finite(start) ? rounded(start, step) : 0, range.min, range.max);
    complain(concat(declared, " in steps of ", step_text(step), ", but starts at ", start, "."),
             concat("Give it .initial = ", nearest, ", or change its declaration."));
    start = nearest;
  }
  return {name, static_cast<float>(range.min), static_cast<float>(range.max), step,
          static_cast<float>(start)};
}

Port add_port(Graph& graph, const Input& input, bool is_pixel = false) {
  return {input, graph.add_input(input.name, {input.min, input.max}, input.step, is_pixel)};
}

Input button_input(const std::string& name) { return {name, 0, 1, 1, 0}; }

void check_keys(const Input& control, const std::vector<std::string>& keys) {
  for (const std::string& written : keys) {
    const std::string name = key_name(written);
    const bool is_axis = axis_named(name).has_value();
    if (is_key(name) || (is_axis && !control.is_button())) continue;
    std::string known = "Use a letter, a digit or a punctuation mark";
    for (const std::string_view key : named_keys) known += concat(", ", key);
    known += "; or, for a number";
    for (const std::string_view axis : named_axes) known += concat(", ", axis);
    complain(concat(quote(control.name), " has the key ", quote(written), ", which is ",
                    is_axis ? "for a number, not a button." : "unknown."),
             known + ".");
  }
}

void check_role(const std::string& name, const NumberOptions& options,
                std::span<const ControlInfo> earlier) {
  if (options.player < 1 || options.player > limits::players) {
    complain(concat(quote(name), " is for player ", options.player, "."),
             concat("Number the players from 1 to ", limits::players, "."));
  }
  if (options.role == ControlRole::reset) {
    complain(
        concat(quote(name), " has the role of the reset, which every game already has."),
        "Use game.reset_button() to label that, or game.reset_when() to restart from the rules.");
  }
  for (const ControlInfo& other : earlier) {
    if (options.role == ControlRole::pilot && other.role == options.role &&
        other.player == options.player) {
      complain(concat(quote(name), " and ", quote(other.name), " are both the pilot of player ",
                      other.player, "."),
               "Give one of them another .player, or another .role.");
    }
  }
}

void check_spelling(const std::string& name) {
  if (!name.empty() && name.find_first_of(" \t\r\n,=#") == std::string::npos && is_utf8(name))
    return;
  complain(concat("the name ", quote(name), " could not be typed on a command line."),
           "Use letters, digits and underscores.");
}

Value value_now(const Signal& signal) { return {signal.form(), signal.range(), Site::current()}; }

}  // namespace

Game::Game(const GameOptions& options)
    : manifest_{options.id,
                options.title.empty() ? options.id : options.title,
                options.revision,
                true,
                {}},
      on_remark_(options.on_remark),
      reset_(add_port(*rules_, button_input("reset"))) {}

void Game::require_rules(const std::string& what) const {
  if (function_graph_) {
    refuse(concat(what, " is inside the ", function_name_, ", which cannot change the game."),
           function_name_ == "task"
               ? "Move it among the rules; or, for the start of an episode, use task.start."
               : "Move it among the rules.");
  }
  if (picture_) {
    refuse(what + " comes after the Painter was made, and the picture cannot change the game.",
           "Move it up, among the rules.");
  }
  if (resetting_) refuse(what + " is inside on_reset.", "Move it out of the block.");
}

void Game::claim_name(const std::string& name) {
  require_rules(quote(name));
  check_spelling(name);
  if (name == "reset") {
    refuse("every game already has a \"reset\" control.",
           "Use game.reset_button() to label it, or game.reset_when() to restart from the rules.");
  }
  if (!names_.insert(name).second) {
    complain(concat("the name ", quote(name), " is used twice."), "Rename one of them.");
  }
}

std::size_t Game::add_state(const std::string& name, const StateOptions& options) {
  const Input declared = checked_input(declaring.prefix + name, {options.min, options.max},
                                       options.step, options.initial);
  if (declaring.as_locals) return add_local(declared.initial);
  claim_name(declared.name);
  const Port port = add_port(*rules_, declared);
  slots_.push_back({.value = value_now(node_signal(rules_, port.node)),
                    .port = port,
                    .kept = options.kept || options.saved});
  if (options.saved) manifest_.saved.push_back(declared.name);
  return slots_.size() - 1;
}

std::size_t Game::add_local(const Signal& initial) {
  slots_.push_back({.value = value_now(initial)});
  return slots_.size() - 1;
}

Signal Game::add_control(const std::string& name, const NumberOptions& options) {
  claim_name(name);
  controls_.push_back(add_port(
      *rules_, checked_input(name, {options.min, options.max}, options.step, options.initial)));
  check_keys(controls_.back().declared, options.keys);
  check_role(name, options, manifest_.controls);
  manifest_.controls.push_back({name, options.label, options.keys, options.role, options.player});
  return node_signal(rules_, controls_.back().node);
}

void Game::place_reset(const ButtonOptions& options) {
  require_rules("reset_button");
  if (reset_placed_) refuse("reset_button is called twice.", "Remove one call.");
  check_keys(reset_.declared, options.keys);
  reset_placed_ = true;
  controls_.push_back(reset_);
  manifest_.controls.push_back({"reset", options.label, options.keys, ControlRole::reset});
}

// The memory follows the button every tick, even if this is called inside a block.
Bit Game::pressed(const Bit& button) {
  require_rules("pressed");
  const auto control = std::ranges::find_if(
      controls_, [&](const Port& port) { return same(button, node_signal(rules_, port.node)); });
  if (control == controls_.end()) {
    refuse(concat("pressed takes a button, not ", describe(button), "."),
           "For the edge of anything else, keep its last value in a flag.");
  }
  if (!presses_.contains(control->node)) {
    const std::size_t slot =
        add_state(memory_of_button(control->declared.name), {.min = 0, .max = 1});
    presses_.emplace(control->node, button && !plain_bit(read(slot)));
    slots_[slot].value = value_now(button);
    slots_[slot].follows_button = true;
  }
  return presses_.at(control->node);
}

void Game::add_report(const std::string& name, const Signal& value, bool is_event) {
  require_rules(quote(name));
  common_graph(rules_, value.form()->graph);
  if (const auto earlier = events_.find(name); is_event && earlier != events_.end()) {
    Value& happened = reports_[earlier->second].value;
    happened = value_now(plain_bit(happened.signal()) || plain_bit(value));
    return;
  }
  claim_name(name);
  if (is_event) events_.emplace(name, reports_.size());
  reports_.push_back({name, value_now(value), is_event});
}

void Game::add_watch(const std::string& name, const std::string& suffix, const Signal& value) {
  if (function_graph_) require_rules("watch");
  check_spelling(name);
  common_graph(graph(), value.form()->graph);
  watches_.push_back({name, suffix, value_now(picture_ ? value : gate(applies(), value))});
}

void Game::add_restart(const Bit& condition) {
  require_rules("reset_when");
  restarts_.push_back(applies() && condition);
}

void Game::add_freeze(const Bit& condition, const FreezeOptions& options) {
  require_rules("freeze_when");
  freezes_.emplace_back(applies() && condition, options);
}

Picture& Game::begin_picture(Canvas canvas) {
  if (picture_) refuse("this game already has a Painter.", "Draw everything with that one.");
  if (resetting_ || function_graph_ || !blocks_.empty())
    refuse("this Painter is made inside a block.", "Move it out.");
  if (canvas.width < 1 || canvas.height < 1 || canvas.margin_x < 0 || canvas.margin_y < 0) {
    refuse("the canvas has no area, or a negative margin.", "Give it a .width and a .height.");
  }
  if (canvas.pixel_art && (canvas.margin_x > 0 || canvas.margin_y > 0))
    complain("pixel art is shown at its own size, so margins would never be seen.", "Remove them.");
  if (canvas.pixel_art) canvas.step = 1;
  manifest_.pixel_art = canvas.pixel_art;
  Picture picture = {canvas, std::make_shared<Graph>(), {}, {}};
  picture.graph->scope = rules_->scope;
  // State keeps its name, and may well be called "x".
  const auto unused = [&](std::string name) {
    while (names_.contains(name)) name.insert(0, "pixel_");
    return name;
  };
  const auto add_axis = [&](const char* name, double size, double margin) {
    Input axis = checked_input(unused(name), {-margin, size + margin}, canvas.step, {});
    axis.min -= static_cast<float>(canvas.step);  // All that lies before the canvas samples this.
    picture.inputs.push_back(add_port(*picture.graph, axis, true));
  };
  add_axis("x", canvas.width, canvas.margin_x);
  add_axis("y", canvas.height, canvas.margin_y);
  for (Slot& slot : slots_) {
    final_values_.push_back(slot.value);
    if (!slot.port) continue;
    if (const std::string& name = slot.port->declared.name; name == "debug" || name == "paused") {
      refuse(concat("the state ", quote(name), " has the name of one of the host's switches."),
             "Rename the state.");
    }
    picture.inputs.push_back(add_port(*picture.graph, slot.port->declared));
    slot.value = value_now(node_signal(picture.graph, picture.inputs.back().node));
  }
  for (const char* name : {"debug", "paused"}) {
    picture.inputs.push_back(add_port(*picture.graph, button_input(name)));
  }
  return picture_.emplace(std::move(picture));
}

}  // namespace neuralengine::detail
