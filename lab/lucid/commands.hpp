// What each of the program's commands does, given its options.
#pragma once

#include "crew.hpp"
#include "lift.hpp"
#include "neuralengine/host/frames.hpp"

namespace neuralengine::lucid {

struct LiftCommand {
  std::string input;
  std::string depth;
  std::optional<float> focal;
  int gaussians = static_cast<int>(LiftOptions().gaussians);
  std::string light;
  std::string description;
  std::string output;
  ModelOptions models;

  [[nodiscard]] Status run() const;
};

struct RenderCommand {
  std::string input;
  host::FrameOptions frame;
  std::optional<float> focal;
  std::vector<float> eye;
  std::optional<Pose> pose;
  bool is_reference = false;
  std::string output;

  [[nodiscard]] Status run() const;
};

struct AskCommand {
  std::string input;
  Request request;
  std::vector<float> at;
  std::optional<float> radius;
  std::string output;

  [[nodiscard]] Status run(const CrewOptions& options) const;
};

Status convert_worlds(const std::vector<std::string>& files, const std::string& output);

/// The worlds in those files; or with none, the ones that come with the project.
Result<std::vector<NamedWorld>> open_shelf(const std::vector<std::string>& files);

}  // namespace neuralengine::lucid
