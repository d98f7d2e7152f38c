// The Python program that runs the models: `python -m neuralengine.lucid`. Each job and each reply
// is a line of JSON, and pictures pass through a folder. Its calls throw an Error if they fail.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "request.hpp"

namespace neuralengine::lucid {

class Worker {
 public:
  /// It starts at its first job, and again after one that was stopped.
  explicit Worker(std::string python) : python_(std::move(python)) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  /// A name in a private folder, which is removed with this.
  std::filesystem::path file(std::string_view name);

  /// Passes its progress on, and gives its result.
  nlohmann::json run(const nlohmann::json& job, const Watch& watch);

 private:
  void start();
  void end();
  std::string read_line(const Watch& watch);

  std::string python_;
  std::filesystem::path folder_;
  pid_t process_ = 0;
  int socket_ = -1;
  std::string unread_;
};

}  // namespace neuralengine::lucid
