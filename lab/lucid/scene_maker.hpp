// Makes and changes worlds with no image model: the studio builds a scene, which is drawn and
// lifted.
#pragma once

#include "lift.hpp"
#include "request.hpp"
#include "studio/writer.hpp"

namespace neuralengine::lucid {

/// It is called only once a request needs the studio's model.
using GetWriter = std::function<studio::Writer&()>;

World world_of_scene(const SceneSource& source, const LiftOptions& options = {});

/// Any order but for a new world needs one that has a source.
World make_with_scene(const World& world, const Order& order, const GetWriter& writer,
                      const Watch& watch);

}  // namespace neuralengine::lucid
