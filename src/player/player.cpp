// The player's loop, and its own keys.
#include "neuralengine/player.hpp"

#include <algorithm>

#include "devices.hpp"
#include "inspector.hpp"
#include "neuralengine/stopwatch.hpp"
#include "overlay.hpp"
#include "widgets.hpp"
#include "window.hpp"

namespace neuralengine {
namespace player {
namespace {

/// All that is made anew when the cartridge is reloaded.
struct Views {
  Views(Playable& game, FrameSource& frames, CartridgeDeck* deck, bool coarsens)
      : keys(game),
        screen(frames, game.declaration().manifest().pixel_art, coarsens),
        inspector(game, deck != nullptr ? &deck->engine() : nullptr) {}

  Keys keys;
  Screen screen;
  Inspector inspector;
};

class Player {
 public:
  Player(Window& window, Playable& game, FrameSource& frames, CartridgeDeck* deck,
         const WindowOptions& options)
      : window_(window),
        game_(game),
        frames_(frames),
        deck_(deck),
        options_(options),
        session_(game, deck, options),
        views_(std::in_place, game, frames, deck, options.coarsens),
        shortcuts_(make_shortcuts()) {
    if (options.inspect || frames.logical_size()[0] == 0) toggle_inspector();
  }

  Status run() {
    for (Stopwatch frame; !session_.over();) {
      for (SDL_Event event; Window::poll(event);) handle(event);
      const std::uint64_t tick = game_.tick();
      session_.advance(frame.lap());
      renew_views();
      if (game_.tick() != tick) views_->keys.after_ticks();
      draw();
    }
    return session_.finish();
  }

 private:
  void renew_views() {
    if (deck_ == nullptr || std::exchange(generation_, deck_->generation()) == deck_->generation())
      return;
    views_.emplace(game_, frames_, deck_, options_.coarsens);
    window_.set_title(game_.declaration().manifest());
  }

  std::vector<Shortcut> make_shortcuts() {
    std::vector<Shortcut> shortcuts = {
        {{"f1", "h"}, "F1, H", "This help", [this] { helping_ = !helping_; }},
        {{"p", "pause", "pad start"}, "P", "Pause", [this] { session_.toggle_pause(); }},
        {{"m", "f8"}, "M, F8", "Sound off or on", [this] { session_.toggle_mute(); }},
        {{"."}, ".", "One tick", [this] { session_.single_step(); }, {}, true},
        {{"-", "keypad-"}, "-", "Slower", [this] { session_.scale_speed(0.5); }},
        {{"=", "+", "keypad+"}, "=", "Faster", [this] { session_.scale_speed(2); }},
        {{"backspace", "pad l"},
         "Backspace",
         "Rewind, while held",
         [this] { session_.set_rewinding(true); },
         [this] { session_.set_rewinding(false); }},
        {{"f2"}, "F2", "Inspector", [this] { toggle_inspector(); }},
        {{"f3"}, "F3", "Debug outlines", [this] { session_.toggle_debug(); }},
        {{"f5"}, "F5", "Save the state", [this] { session_.save_state(); }},
        {{"f9"}, "F9", "Load the latest save", [this] { session_.load_state(); }},
        {{"f11"}, "F11", "Full screen", [this] { window_.toggle_fullscreen(); }},
        {{"f12"}, "F12", "Screenshot", [this] { session_.screenshot(views_->screen.png(game_)); }},
        {{"escape"}, "Escape", "Close this, or quit", [this] {
           if (!Window::capture_pointer(false) && !std::exchange(helping_, false)) session_.quit();
         }}};
    if (options_.replays) {
      shortcuts.insert(
          std::ranges::find(shortcuts, std::string_view("F11"), &Shortcut::shown),
          {{{"f6"}, "F6", "Record, or stop", [this] { session_.toggle_recording(); }},
           {{"f7"}, "F7", "Replay the latest recording", [this] { session_.replay(); }}});
    }
    if (deck_ != nullptr && deck_->has_looks())
      shortcuts.push_back({{"f4"}, "F4", "Next look", [this] {
                             session_.next_look();
                             renew_views();
                           }});
    if (options_.hooks.on_text)
      shortcuts.push_back({{"enter"}, "Enter", "Type a line", [this] { line_.emplace(); }});
    return shortcuts;
  }

  void toggle_inspector() {
    inspecting_ = !inspecting_;
    Window::capture_pointer(false);
    if (!options_.hooks.panel)
      window_.widen(static_cast<int>(inspecting_ ? side_width : -side_width));
  }

  void handle(const SDL_Event& event) {
    const ImGuiIO& io = ImGui::GetIO();
    if (event.type == SDL_QUIT) session_.quit();
    if (event.type == SDL_DROPFILE) session_.open(event.drop.file);
    if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
    if (event.type == SDL_MOUSEMOTION && !io.WantCaptureMouse) {
      views_->keys.point(views_->screen.shares_at(
          {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)}));
      views_->keys.move({event.motion.xrel, event.motion.yrel});
    }
    if (event.type == SDL_CONTROLLERAXISMOTION)
      views_->keys.tilt(event.caxis.axis, event.caxis.value / 32767.0,
                        devices_.number_of(event.caxis.which));
    const bool is_typed = event.type == SDL_KEYDOWN && (io.WantTextInput || line_);
    if (line_) type(event);
    const bool is_on_panel =
        (event.type == SDL_MOUSEWHEEL && io.WantCaptureMouse) ||
        (event.type == SDL_MOUSEBUTTONDOWN &&
         (io.WantCaptureMouse || static_cast<float>(event.button.x) >= game_width()));
    if (is_typed || is_on_panel) return;
    if (event.type == SDL_MOUSEBUTTONDOWN && views_->keys.follows_motion() && !inspecting_ &&
        !Window::capture_pointer(true))
      session_.say("Escape lets go of the pointer");
    for (const KeyEvent& key : devices_.translate(event)) handle(key);
  }

  void type(const SDL_Event& event) {
    std::string& line = *line_;
    if (event.type == SDL_TEXTINPUT) line += event.text.text;
    if (event.type != SDL_KEYDOWN) return;
    const SDL_Keycode key = event.key.keysym.sym;
    if (key == SDLK_BACKSPACE && !line.empty()) {
      line.pop_back();
      while (!strings::is_utf8(line)) line.pop_back();
    } else if (key == SDLK_RETURN && event.key.repeat == 0) {
      if (std::string reply = options_.hooks.on_text(line); !reply.empty())
        session_.say(std::move(reply));
      line_.reset();
    } else if (key == SDLK_ESCAPE) {
      line_.reset();
    }
  }

  void handle(const KeyEvent& key) {
    const auto& on_key = options_.hooks.on_key;
    if (!key.repeat && on_key && on_key(key.name, key.down)) return;
    if (key.stick_axis >= 0 && views_->keys.follows_stick(key.stick_axis, key.pad)) return;
    bool is_games = false;
    for (const std::string& name : {key.name, key.exact}) {
      if (!views_->keys.is_used(name)) continue;
      is_games = true;
      if (!key.repeat)
        key.down ? views_->keys.press(name, key.pad) : views_->keys.release(name, key.pad);
    }
    if (is_games) {
      if (key.name == "escape") Window::capture_pointer(false);
      return;
    }
    for (const Shortcut& shortcut : shortcuts_) {
      if (std::ranges::find(shortcut.keys, key.name) == shortcut.keys.end()) continue;
      const auto& action = key.down ? shortcut.on_press : shortcut.on_release;
      if (action && (shortcut.repeats || !key.repeat)) action();
    }
  }

  [[nodiscard]] float game_width() const {
    return ImGui::GetIO().DisplaySize.x - (inspecting_ || options_.hooks.panel ? side_width : 0);
  }

  void draw() {
    Window::begin_frame();
    const float width = game_width();
    const ImVec2 size = {width, ImGui::GetIO().DisplaySize.y};
    views_->screen.show(game_, size);
    if (inspecting_ && views_->inspector.draw(views_->screen)) session_.stop_storing();
    if (!inspecting_ && options_.hooks.panel) {
      begin_side("Panel");
      options_.hooks.panel();
      ImGui::End();
    }
    draw_status(session_, views_->screen.divisor(), width);
    if (helping_) draw_help(game_.declaration(), views_->keys, shortcuts_, width);
    if (line_) draw_prompt(*line_, width);
    window_.end_frame();
  }

  Window& window_;
  Playable& game_;
  FrameSource& frames_;
  CartridgeDeck* deck_;
  const WindowOptions& options_;
  Session session_;
  std::optional<Views> views_;
  std::vector<Shortcut> shortcuts_;
  Devices devices_;
  std::optional<std::string> line_;  // while one is being typed
  int generation_ = 0;               // of the cartridge that the views show
  bool inspecting_ = false;
  bool helping_ = false;
};

Status open_and_play(Playable& game, FrameSource& frames, CartridgeDeck* deck,
                     const WindowOptions& options) {
  if (!options.replays && !options.record.empty())
    return Error{"there is a file to record into, but replays are turned off", ErrorCode::bad_call};
  Window window;
  const Status status = window.open(game.declaration().manifest(), frames.logical_size(), options);
  return status ? Player(window, game, frames, deck, options).run() : status;
}

/// Empty if the hook is.
template <class Outcome, class... Arguments>
std::function<Outcome(Arguments...)> given(
    Engine& engine, const std::function<Outcome(Engine&, Arguments...)>& hook) {
  if (!hook) return {};
  return [&engine, &hook](Arguments... arguments) { return hook(engine, arguments...); };
}

}  // namespace
}  // namespace player

Status play_in_window(Playable& game, FrameSource& frames, const WindowOptions& options) {
  return player::open_and_play(game, frames, nullptr, options);
}

Status play_in_window(Engine& engine, const PlayerOptions& options) {
  for (const Cartridge& look : options.looks) {
    if (Status status = player::check_look(engine, look); !status) return status;
  }
  player::CartridgeDeck deck(engine, options);
  const PlayerHooks& hooks = options.hooks;
  return player::open_and_play(
      engine, deck, &deck,
      {.width = options.width,
       .height = options.height,
       .inspect = options.inspect,
       .record = options.record,
       .directory = options.directory,
       .replays = options.replays,
       .hooks = {player::given(engine, hooks.on_tick), player::given(engine, hooks.on_key),
                 player::given(engine, hooks.on_text), hooks.caption, hooks.panel},
       .muted = options.muted,
       .saved_state = options.saved_state});
}

}  // namespace neuralengine
