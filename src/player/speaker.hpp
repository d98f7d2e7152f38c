// Plays a game's sounds on the default device. With no device, it does nothing.
#pragma once

#include <SDL.h>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::player {

class Speaker {
 public:
  /// It opens the device only for a game that has sounds.
  explicit Speaker(const GameDeclaration& game);
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  /// Why a game that has sounds is silent.
  [[nodiscard]] const Status& status() const { return status_; }

  /// Queues one tick's sound, which is as long as the tick is at the game's speed.
  void after_tick(const Playable& game, bool muted);
  /// Each frame. It lets sounds ring out when ticks stop or come late.
  void keep_fed(bool muted);

 private:
  [[nodiscard]] std::size_t queued_frames() const;
  void queue(std::size_t frames, bool muted);

  Synthesiser synthesiser_;
  std::vector<std::int16_t> samples_;
  Status status_;
  bool started_ = false;
  SDL_AudioDeviceID device_ = 0;
};

}  // namespace neuralengine::player
