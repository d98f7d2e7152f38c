#include "session.hpp"

#include <algorithm>
#include <charconv>

#include "neuralengine/output_folder.hpp"
#include "neuralengine/templates.hpp"

namespace neuralengine::player {
namespace {

using strings::concat;

constexpr std::size_t most_history_ticks = std::size_t{60} * Clock::ticks_per_second;
constexpr std::size_t most_history_bytes = std::size_t{64} << 20U;
constexpr std::uint64_t recording_ticks = std::uint64_t{3600} * Clock::ticks_per_second;

}  // namespace

Session::Session(Playable& game, CartridgeDeck* deck, const WindowOptions& options)
    : game_(game),
      deck_(deck),
      options_(options),
      record_to_(options.record),
      muted_(options.muted) {
  say("Press F1 for the keys");
  if (!options.saved_state.store) stop_storing();
  open_devices();
  if (options.saved_state.resume && game.tick() == 0 && !game.replaying())
    report(saved_->resume(game));
  remember();
  if (!record_to_.empty()) toggle_recording();
}

void Session::stop_storing() {
  if (std::exchange(storing_, false) && !game_.declaration().manifest().saved.empty())
    say("The state was edited, so this play changes no saved state");
}

void Session::open_devices() {
  if (saved_) report(saved_->write());
  report(speaker_.emplace(game_.declaration()).status());
  report(saved_.emplace(game_.declaration(), options_.saved_state.file).mend());
}

void Session::say(std::string message) {
  std::fprintf(stderr, "%s\n", message.c_str());
  message_ = std::move(message);
  message_seconds_ = 3 + static_cast<double>(message_.size()) / 20;
}

bool Session::report(const Status& status) {
  if (!status) say(status.message());
  return bool{status};
}

void Session::advance(double seconds) {
  message_seconds_ -= std::min(seconds, 0.1);
  if (const auto changed = deck_ != nullptr ? deck_->poll(seconds) : std::nullopt) reload(*changed);
  if (auto next = deck_ != nullptr ? deck_->replacement() : std::nullopt) {
    if (recording_) end_recording();
    deck_->replace(*std::move(next));
    begin_anew();
  }
  saved_->state().before_ticks(game_);
  if (rewinding_) {
    rewind(seconds);
  } else if (!report(game_.advance(seconds, [this] { after_tick(); }))) {
    game_.set_paused(true);
    divergence_told_ = true;
  }
  // A replay that plays on does not fail.
  if (!std::exchange(divergence_told_, !game_.divergence())) report(game_.divergence());
  speaker_->keep_fed(muted_);
  report(saved_->write_soon(seconds));
  // It is full, or the state has jumped.
  if (recording_ && !game_.info().recording) end_recording();
}

Status Session::finish() {
  if (recording_) end_recording();
  const Status kept = saved_->write();
  return record_status_ ? kept : record_status_;
}

void Session::after_tick() {
  if (options_.hooks.on_tick && !options_.hooks.on_tick()) {
    game_.set_paused(true);  // No more of the ticks that are due.
    quit();
  }
  speaker_->after_tick(game_, muted_);
  if (storing_) saved_->state().after_tick(game_);
  remember();
}

void Session::remember() {
  history_.push_back(game_.save());
  if (history_.size() >
      std::clamp<std::size_t>(most_history_bytes / game_.save_size(), 2, most_history_ticks)) {
    history_.pop_front();
  }
}

void Session::rewind(double seconds) {
  rewind_clock_.set_speed(game_.info().speed);
  for (int due = rewind_clock_.advance(seconds); due > 0 && history_.size() > 1; --due) {
    history_.pop_back();
    report(restore(history_.back()));
  }
}

// What the player holds now stays held, whatever was held when the save was made.
Status Session::restore(ByteView save) {
  std::vector<float> held(game_.declaration().controls().size());
  for (std::uint32_t i = 0; i < held.size(); ++i) held[i] = game_.held(ControlHandle{i});
  Status status = game_.restore(save);
  for (std::uint32_t i = 0; i < held.size(); ++i) game_.hold(ControlHandle{i}, held[i]);
  return status;
}

void Session::begin_anew() {
  open_devices();
  history_.clear();
  remember();
}

void Session::reload(const Result<Cartridge>& cartridge) {
  if (!cartridge) return say("Still playing the game as it was. " + cartridge.message());
  if (recording_) end_recording();
  const Result<RestoreReport> kept = deck_->insert(*cartridge);
  begin_anew();
  if (!kept) {
    report(saved_->resume(game_));
    return say("Reloaded. It is another game, so it starts afresh.");
  }
  const std::size_t skipped = kept->skipped.size();
  if (skipped == 0) return say("Reloaded, with all of the state");
  say(concat("Reloaded. ", kept->skipped[0],
             skipped > 1 ? concat(", and ", skipped - 1, " more changed") : ""));
}

// Saves fit every look, so the history stays.
void Session::next_look() {
  if (recording_) end_recording();
  if (!report(deck_->next_look())) return;
  open_devices();
  say(game_.declaration().manifest().title);
}

void Session::single_step() {
  game_.set_paused(true);
  saved_->state().before_ticks(game_);
  if (report(game_.step())) after_tick();
}

void Session::scale_speed(double factor) {
  game_.set_speed(std::clamp(game_.info().speed * factor, 1.0 / 8, Clock::fastest));
}

void Session::save_state() { write_next(".save", game_.save()); }

void Session::load_state() {
  const int number = last_number(".save");
  number > 0 ? open(numbered(".save", number)) : say("There is no save yet");
}

void Session::toggle_recording() {
  if (recording_) return end_recording();
  // A game with very many controls has room for less.
  recording_ = game_.start_recording(recording_ticks) || report(game_.start_recording());
}

void Session::end_recording() {
  recording_ = false;
  const Result<Replay> made = game_.stop_recording();
  if (!made) return;  // A hook took it.
  latest_replay_ = *made;
  const Bytes file = encode_replay(*made);
  if (!record_to_.empty()) {
    record_status_ = write(std::exchange(record_to_, {}), file);
    if (record_status_) return;
  }
  write_next(".replay", file);
}

void Session::replay() {
  if (recording_) end_recording();
  if (latest_replay_) {
    report(game_.play(*latest_replay_));
    return;
  }
  const int number = last_number(".replay");
  number > 0 ? open(numbered(".replay", number)) : say("There is no recording yet");
}

void Session::open(const std::filesystem::path& file) {
  if (recording_) end_recording();
  const Status status = decode_file(file, [this](ByteView bytes) -> Status {
    if (!detail::replay_format.starts(bytes)) return restore(bytes);
    if (!options_.replays) return Error{"this game takes no replays", ErrorCode::unsupported};
    const Result<Replay> opened = load_replay(bytes);
    return opened ? game_.play(*opened) : opened.error();
  });
  if (!report(status)) return;
  remember();
  say("Opened " + file.string());
}

void Session::screenshot(const Result<Bytes>& png) {
  png ? static_cast<void>(write_next(".png", *png)) : say(png.message());
}

std::filesystem::path Session::numbered(std::string_view extension, int number) const {
  const std::string id = strings::plain_name(game_.declaration().manifest().id.substr(0, 100), '-');
  return (options_.directory / concat(id, "-", number, extension)).lexically_normal();
}

int Session::last_number(std::string_view extension) const {
  int last = 0;
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(options_.directory, unreadable)) {
    const std::string stem = entry.path().stem().string();
    int number = 0;
    std::from_chars(stem.data() + (stem.rfind('-') + 1), stem.data() + stem.size(), number);
    if (number < INT32_MAX && numbered(extension, number).filename() == entry.path().filename())
      last = std::max(last, number);
  }
  return last;
}

Status Session::write(const std::filesystem::path& file, ByteView bytes) {
  Status status = write_file(file, bytes, replay_file);  // The others are always new.
  say(status ? "Wrote " + file.string() : status.message());
  return status;
}

Status Session::write_next(std::string_view extension, ByteView bytes) {
  // Another window may be about to take the same number.
  const Result<OutputFolder> folder = OutputFolder::open(options_.directory, "a numbered file");
  if (!folder) say(folder.message());
  return !folder ? folder.error() : write(numbered(extension, last_number(extension) + 1), bytes);
}

}  // namespace neuralengine::player
