// A cartridge as a page with no script: the reasons to refuse one, and the page's parts put
// together. Its look is in web/.
#include "export/css_board.hpp"
#include "export/title.hpp"
#include "neuralengine/eval/float32.hpp"
#include "neuralengine/export.hpp"
#include "neuralengine/json.hpp"
#include "neuralengine/templates.hpp"

// Made by CMake from web/.
#include "css_page_css.hpp"
#include "css_page_html.hpp"

namespace neuralengine {
namespace detail {
namespace {

constexpr std::size_t css_move_weights = 1'000'000;  // Chromium takes over a second for so many.
constexpr std::size_t css_move_depth = 10'000;
constexpr std::size_t css_label_bytes = 200;  // Each stage repeats the labels.

std::vector<ControlHandle> action_buttons(const Cartridge& cartridge) {
  std::vector<ControlHandle> buttons;
  for (const ControlInfo& control : cartridge.manifest().controls) {
    const ControlHandle handle = *cartridge.find_control(control.name);
    if (control.role == ControlRole::action && cartridge.controls()[handle.index].is_button())
      buttons.push_back(handle);
  }
  return buttons;
}

Result<std::vector<ControlHandle>> move_buttons(const Cartridge& cartridge,
                                                const TileScreen& screen) {
  std::vector<ControlHandle> buttons;
  buttons.reserve(screen.buttons.size());
  for (const std::string& name : screen.buttons) buttons.push_back(*cartridge.find_control(name));
  const std::vector<ControlInfo>& controls = cartridge.manifest().controls;
  if (buttons.empty()) {
    for (std::size_t i = 0; i < controls.size(); ++i) {
      if (controls[i].role == ControlRole::action && !cartridge.controls()[i].is_button())
        return make_error(ErrorCode::unsupported, "a click cannot give ", quote(controls[i].name),
                          " a number; to leave it at rest, list the screen's buttons");
    }
    buttons = action_buttons(cartridge);
  }
  if (buttons.empty() || buttons.size() > limits::screen_items)
    return make_error(ErrorCode::unsupported, "a page has 1 to ", limits::screen_items,
                      " buttons for moves, and it has ", buttons.size());
  for (const ControlHandle button : buttons) {
    if (controls[button.index].label.size() > css_label_bytes)
      return make_error(ErrorCode::over_limit, "the label of ", quote(controls[button.index].name),
                        " is over ", css_label_bytes, " bytes");
  }
  return buttons;
}

Status check_move_size(const Network& rules, const Network& view, std::size_t ticks) {
  const std::size_t weights =
      ticks * (rules.weight_count() + rules.outputs().size()) + view.weight_count();
  const std::size_t depth = ticks * (depth_of(rules) + 1) + depth_of(view);
  if (weights <= css_move_weights && depth <= css_move_depth) return {};
  return make_error(ErrorCode::over_limit, "it is too large for a style sheet: a move of ", ticks,
                    " ticks has ", weights, " weights and a depth of ", depth,
                    ", and the limits are ", css_move_weights, " and ", css_move_depth);
}

Status check_steps(const CssGame& game) {
  const Network& rules = game.rules.network;
  const std::span<const Input> states = game.cartridge.states();
  const bool is_closed = check_network(rules).is_closed;
  for (std::size_t i = 0; !is_closed && i < states.size(); ++i) {
    const Interval held = interval_of(states[i]);
    if (held.step == 0 || CssCoding::of(held).needs_check ||
        !stays_on_lattice(game.rules.intervals[rules.value_count() + i], states[i]))
      return make_error(ErrorCode::unsupported, "a browser could round ", quote(states[i].name),
                        ": nothing shows that it keeps to steps of a power of two");
  }
  const Network& view = game.view.network;
  Checker checker(view);
  checker.run();
  for (std::size_t i = 0; i < view.outputs().size(); ++i) {
    const auto [low, high, step] =
        checker.bounds({Quantity::Kind::sum, static_cast<std::uint32_t>(view.value_count() + i)});
    const bool is_message = i >= game.screen.message_output(0);
    if (step < 1 || (is_message ? low < 0 || high > 1 : larger(-low, high) > limits::screen_count))
      return make_error(
          ErrorCode::unsupported, "the screen: nothing shows that ", quote(view.output_names()[i]),
          is_message ? " is 0 or 1"
                     : concat(" is a whole number within ", limits::screen_count, " of 0"));
  }
  return {};
}

Status check_peaks(const CssGame& game) {
  for (std::size_t i = 0; i < game.sample.peaks.size(); ++i) {
    if (game.rules.codings[i].fits(game.sample.peaks[i])) continue;
    return make_error(ErrorCode::unsupported, "a browser could round its numbers: ",
                      quote(neuron_id(game.rules.network, i)), " reaches ", game.sample.peaks[i],
                      " in steps of ", game.rules.codings[i].unit);
  }
  return {};
}

/// With the other reason, if a screen would not be enough.
Error no_screen_in(const Cartridge& cartridge, Error error) {
  if (cartridge.rules().weight_count() > css_move_weights) return error;
  const Result<PlaySample> sample = sample_play(cartridge, action_buttons(cartridge), nullptr);
  constexpr std::size_t unnoticed_ticks = 30;
  if (!sample) {
    error.message += ", and " + sample.message();
  } else if (sample->longest_ticks > unnoticed_ticks) {
    error.message += concat(", and it goes on by itself for up to ", sample->longest_ticks,
                            " ticks after a press");
  } else {
    error.message += "; game.screen does that";
  }
  return error;
}

Result<CssGame> checked_css_game(const Cartridge& cartridge) {
  const Result<TileScreen> screen = screen_of(cartridge);
  if (!screen)
    return has_screen(cartridge) ? screen.error() : no_screen_in(cartridge, screen.error());
  const Network& rules = cartridge.rules();
  const Result<std::vector<ControlHandle>> buttons = move_buttons(cartridge, *screen);
  if (!buttons) return buttons.error();
  if (const Status status = check_move_size(rules, screen->network, 2); !status)
    return status.error();
  for (const Network* network : {&rules, &screen->network}) {
    if (float32_fit(*network) != Float32Fit::exact)
      return make_error(ErrorCode::unsupported,
                        "a browser could round its numbers: nothing shows that its ",
                        network == &rules ? "rules are" : "screen is", " exact in float32");
  }
  const Result<PlaySample> sample = sample_play(cartridge, *buttons, &*screen);
  if (!sample) return sample.error();
  CssGame game = {cartridge,
                  *screen,
                  *buttons,
                  *sample,
                  CssNetwork(rules, sample->peaks),
                  CssNetwork(screen->network)};
  Status status = check_move_size(rules, screen->network, sample->longest_ticks);
  if (status) status = check_steps(game);
  if (status) status = check_peaks(game);
  return status ? Result(std::move(game)) : status.error();
}

}  // namespace
}  // namespace detail

Result<std::string> to_css(const Cartridge& cartridge) {
  const Result<detail::CssGame> game = detail::checked_css_game(cartridge);
  if (!game) return game.error();
  const Result<detail::CssMarkup> screen = detail::css_screen(*game);
  if (!screen) return screen.error();
  const detail::CssMarkup chain = detail::css_chain(*game);
  return strings::fill_template(
      as_text(css_page_html),
      {{"title", strings::html_text(detail::title_of(cartridge))},
       {"look", strings::concat(as_text(css_page_css), screen->css, chain.css)},
       {"rules", detail::css_move_rules(*game)},
       {"stages", chain.html},
       {"screen", screen->html},
       {"stage_ends", strings::join(detail::css_stages, "", [](std::size_t) { return "</div>"; })},
       {"neurons", strings::concat(cartridge.rules().neurons().size())}});
}

}  // namespace neuralengine
