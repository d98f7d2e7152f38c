// Plays one group of a rollout's worlds onto a reel: freely, or as the game's task.
#pragma once

#include "task/reel.hpp"

namespace neuralengine::detail {

struct Group {
  const Cartridge& game;
  const RecordingPlan& plan;
  const RecorderOptions& options;
  std::uint64_t first_world;
  std::size_t size;
  Reel& reel;
};

Status play_freely(const Group& group);
Status play_task(const Group& group, const PreparedTask& task);

}  // namespace neuralengine::detail
