// Carries out a request: decides what kind it is, and hands it to the studio or to the models.
#pragma once

#include "models.hpp"
#include "studio/writer.hpp"

namespace neuralengine::lucid {

struct CrewOptions {
  bool has_director = false;
  bool has_painter = false;  // Otherwise the studio builds.
  ModelOptions models = {};
  std::function<Result<std::unique_ptr<studio::Writer>>()> load_writer = {};
};

/// A world, and where one stands in it.
struct Place {
  World world;
  Pose pose = {};
};

class Crew {
 public:
  /// Nothing is loaded until a request needs it.
  explicit Crew(CrewOptions options) : options_(std::move(options)), models_(options_.models) {}

  /// It may take minutes. An empty world stands for none.
  Result<Place> carry_out(const World& world, const Request& request, const Watch& watch);

 private:
  Order order_for(const World& world, const Request& request, const Watch& watch);

  CrewOptions options_;
  Models models_;
  std::unique_ptr<studio::Writer> writer_;
};

}  // namespace neuralengine::lucid
