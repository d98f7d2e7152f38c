// The pose as a game's state, which keys move, and the world as that game's frames.
// With these two, the player gives the window, gamepads, rewinding and screenshots.
#pragma once

#include "neuralengine/neuralengine.hpp"
#include "renderer.hpp"
#include "workshop.hpp"

namespace neuralengine::lucid {

class Walker : public CustomGame {
 public:
  Walker();

  [[nodiscard]] Pose pose() const;
  /// To the nearest pose that is within the bounds.
  void move_to(const Pose& pose);
};

class WorldFrames : public FrameSource {
 public:
  WorldFrames(const Workshop& workshop, const Walker& walker, int threads)
      : workshop_(workshop), walker_(walker), threads_(threads) {}

  [[nodiscard]] std::array<float, 2> logical_size() const override { return {1280, 720}; }
  Status draw(const Playable& game, const ImageView& image) override;
  bool changed(const Playable& /*game*/) override {
    return field_ != workshop_.place().world.field || pose_ != walker_.pose();
  }

 private:
  const Workshop& workshop_;
  const Walker& walker_;
  int threads_;
  std::shared_ptr<const Field> field_;  // of the latest frame
  Pose pose_;
  std::optional<FieldRenderer> renderer_;
};

}  // namespace neuralengine::lucid
