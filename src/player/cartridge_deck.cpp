#include "cartridge_deck.hpp"

#include "neuralengine/json.hpp"
#include "neuralengine/kernels.hpp"

namespace neuralengine::player {

Status check_look(const Engine& engine, const Cartridge& look) {
  return Engine(look)
      .restore(engine.save())
      .within(strings::quote(look.manifest().title) + " is not a look of this game");
}

CartridgeDeck::CartridgeDeck(Engine& engine, const PlayerOptions& options)
    : engine_(engine),
      options_(options),
      watcher_(options.watch),
      looks_(options.looks.begin(), options.looks.end()) {
  open_picture();
}

void CartridgeDeck::open_picture() {
  picture_.emplace(engine_.cartridge(),
                   RendererOptions{.kernel = best_kernel(), .threads = options_.threads});
}

std::optional<Result<Cartridge>> CartridgeDeck::poll(double seconds_passed) {
  if (!watcher_.changed(seconds_passed)) return std::nullopt;
  return open_cartridge(options_.watch);
}

Result<RestoreReport> CartridgeDeck::insert(const Cartridge& cartridge) {
  Engine fresh(cartridge, engine_.options());
  Result<RestoreReport> kept = fresh.restore_by_name(engine_.save());
  fresh.set_paused(engine_.paused());
  fresh.set_speed(engine_.info().speed);
  fresh.set_debug(engine_.debug());
  replace(std::move(fresh));
  return kept;
}

std::optional<Engine> CartridgeDeck::replacement() const {
  return options_.hooks.replacement ? options_.hooks.replacement(engine_) : std::nullopt;
}

void CartridgeDeck::replace(Engine engine) {
  engine_ = std::move(engine);
  open_picture();
  ++generation_;
}

Status CartridgeDeck::next_look() {
  // A reload may have changed the game.
  if (Status status = check_look(engine_, looks_.front()); !status) return status;
  looks_.push_back(engine_.cartridge());
  Status status = insert(looks_.front()).status();
  looks_.pop_front();
  return status;
}

bool CartridgeDeck::changed(const Playable& game) {
  const bool was_hosts = hosts_picture_.has_value();
  if (options_.hooks.picture) hosts_picture_ = options_.hooks.picture(engine_);
  return was_hosts || hosts_picture_ || (logical_size()[0] > 0 && picture_->changed(game));
}

Status CartridgeDeck::draw(const Playable& game, const ImageView& image) {
  drew_hosts_picture_ = hosts_picture_.has_value();
  return hosts_picture_ ? draw_fitted(*hosts_picture_, image) : picture_->draw(game, image);
}

Status CartridgeDeck::redraw(const Playable& game, const ImageView& image) {
  return hosts_picture_ || drew_hosts_picture_ ? draw(game, image) : picture_->redraw(game, image);
}

}  // namespace neuralengine::player
