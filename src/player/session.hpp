// All that the player does to a game, apart from the window: time, sound, rewinding, files and
// reloading. Whatever fails is said to the user, and play goes on. No numbered file is written
// over.
#pragma once

#include <deque>
#include <optional>

#include "cartridge_deck.hpp"
#include "saved_file.hpp"
#include "speaker.hpp"

namespace neuralengine::player {

class Session {
 public:
  /// `deck` is null unless the game is a cartridge.
  Session(Playable& game, CartridgeDeck* deck, const WindowOptions& options);

  [[nodiscard]] Playable& game() const { return game_; }
  [[nodiscard]] bool over() const { return over_; }
  [[nodiscard]] bool rewinding() const { return rewinding_; }
  [[nodiscard]] bool muted() const { return muted_; }
  /// The latest message, for a few seconds.
  [[nodiscard]] std::string_view message() const {
    return message_seconds_ > 0 ? message_ : std::string_view();
  }

  [[nodiscard]] std::string caption() const {
    return options_.hooks.caption ? options_.hooks.caption() : "";
  }

  void say(std::string message);
  void advance(double seconds);
  /// Ends a recording. It fails if PlayerOptions::record or the saved state could not be written.
  Status finish();

  void quit() { over_ = true; }
  void set_rewinding(bool rewinding) { rewinding_ = rewinding; }
  void toggle_pause() { game_.set_paused(!game_.paused()); }
  void toggle_debug() { game_.set_debug(!game_.debug()); }
  void toggle_mute() { muted_ = !muted_; }
  /// For when the user has edited the state, after which a score is no achievement.
  void stop_storing();
  void next_look();
  void single_step();
  void scale_speed(double factor);
  void save_state();
  void load_state();
  void toggle_recording();
  void replay();
  void screenshot(const Result<Bytes>& png);
  /// A save or a replay.
  void open(const std::filesystem::path& file);

 private:
  bool report(const Status& status);
  void open_devices();
  void after_tick();
  void remember();
  void rewind(double seconds);
  /// For a new cartridge, which the old saves do not fit.
  void begin_anew();
  void reload(const Result<Cartridge>& cartridge);
  void end_recording();
  Status restore(ByteView save);

  [[nodiscard]] std::filesystem::path numbered(std::string_view extension, int number) const;
  [[nodiscard]] int last_number(std::string_view extension) const;
  Status write(const std::filesystem::path& file, ByteView bytes);
  Status write_next(std::string_view extension, ByteView bytes);

  Playable& game_;
  CartridgeDeck* deck_;
  const WindowOptions& options_;
  std::deque<Bytes> history_;  // a save for each recent tick, the present last
  std::optional<SavedFile> saved_;
  std::optional<Speaker> speaker_;
  Clock rewind_clock_;
  std::optional<Replay> latest_replay_;
  std::filesystem::path record_to_;
  Status record_status_;
  std::string message_;
  double message_seconds_ = 0;
  bool muted_;
  bool storing_ = true;
  bool divergence_told_ = false;
  bool recording_ = false;
  bool rewinding_ = false;
  bool over_ = false;
};

}  // namespace neuralengine::player
