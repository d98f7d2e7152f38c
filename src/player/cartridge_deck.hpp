// What the player can do only because its game is a cartridge: draw its picture, reload it, and
// change its look.
#pragma once

#include <deque>
#include <optional>

#include "neuralengine/player.hpp"
#include "watcher.hpp"

namespace neuralengine::player {

/// Whether the game could go on under that cartridge.
Status check_look(const Engine& engine, const Cartridge& look);

/// It draws whichever cartridge the engine has now, or the host's own image in its place.
class CartridgeDeck : public FrameSource {
 public:
  CartridgeDeck(Engine& engine, const PlayerOptions& options);

  [[nodiscard]] Engine& engine() const { return engine_; }
  /// Rises whenever the cartridge is replaced.
  [[nodiscard]] int generation() const { return generation_; }
  [[nodiscard]] bool has_looks() const { return !looks_.empty(); }

  /// The watched cartridge, once for each change of its file.
  std::optional<Result<Cartridge>> poll(double seconds_passed);
  /// Plays on in that cartridge, with the state that fits. It fails if this is another game, which
  /// then starts afresh.
  Result<RestoreReport> insert(const Cartridge& cartridge);
  Status next_look();
  /// The engine that the host wants in play from now on, if it has one.
  [[nodiscard]] std::optional<Engine> replacement() const;
  void replace(Engine engine);

  [[nodiscard]] std::array<float, 2> logical_size() const override {
    return picture_->logical_size();
  }
  Status draw(const Playable& game, const ImageView& image) override;
  Status redraw(const Playable& game, const ImageView& image) override;
  bool changed(const Playable& game) override;

 private:
  void open_picture();

  Engine& engine_;
  const PlayerOptions& options_;
  Watcher watcher_;
  std::deque<Cartridge> looks_;  // those not in use, the next first
  std::optional<PictureSource> picture_;
  std::optional<ImageView> hosts_picture_;
  bool drew_hosts_picture_ = false;
  int generation_ = 0;
};

}  // namespace neuralengine::player
