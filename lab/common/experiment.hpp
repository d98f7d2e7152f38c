// What every training command has: a seed, files to keep, figures to report, and a sheet to draw.
// With --check the same code runs, but trains nothing and measures the weights that were kept.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <neuralengine/learning.hpp>
#include <neuralengine/neuralengine.hpp>
#include <neuralengine/program.hpp>
#include <optional>
#include <string>
#include <vector>

#include "figure.hpp"

namespace lab {

using namespace neuralengine;
using namespace neuralengine::learning;

/// A line of the report.
struct Finding {
  std::string what;
  double value = 0;
  std::optional<double> at_most = {};  // the target, if it has one
  std::optional<double> at_least = {};
};

/// Prints it. Returns whether it meets its target.
bool print(const Finding& finding);

class Experiment {
 public:
  struct Options {
    std::string output = "trained";
    std::string check;
    std::uint64_t seed = 1;
    std::uint64_t percent = 100;
  };

  Experiment(std::string name, Options options);

  [[nodiscard]] bool checking() const { return !options_.check.empty(); }
  /// For starting weights and training data. Held-out data has fixed seeds of its own.
  Rng& rng() { return rng_; }
  /// This count, less whatever --percent leaves out.
  [[nodiscard]] int share_of(int count) const;

  /// Adds the curve to the figure, under the options' name. It does nothing when checking.
  void train(Optimizer& optimizer, TrainingOptions options,
             const std::function<Tensor(Step&)>& loss);

  // Each keeps what was trained, and returns it as read back. When checking it returns the file's.
  Bytes keep(const std::string& file, Bytes trained, const FileKind& kind);
  Network keep(const std::string& file, const Network& trained);
  Checkpoint keep(const std::string& file, const Checkpoint& trained);

  /// A file that was read, and so is never replaced.
  void note_input(const std::string& path) { inputs_.push_back(path); }

  void report(const Finding& finding);
  Figure& figure() { return figure_; }
  /// So that training one part does not replace the sheet of the whole.
  void name_sheet(std::string name) { name_ = std::move(name); }

  /// Writes the files and NAME.png together. If they may not replace what is there, as when a
  /// target was missed, they go into a new directory inside, and it fails. When checking, it fails
  /// if a target was missed.
  Status finish();

 private:
  [[nodiscard]] std::string path_of(const std::string& file) const;

  [[nodiscard]] Status check_replacing(const std::vector<FileContent>& files) const;

  std::string name_;
  Options options_;
  Rng rng_;
  Figure figure_;
  std::map<std::string, std::pair<Bytes, FileKind>> files_;
  std::vector<std::string> inputs_;
  int missed_ = 0;
};

/// The value, or the error as an exception that a subcommand reports.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.message());
  return *std::move(result);
}
inline void must(const Status& status) {
  if (!status) throw std::runtime_error(status.message());
}

/// By the reference evaluator: a row of outputs for each row of inputs.
Matrix run_network(const Network& network, const Matrix& inputs);

/// The size of the game's file, less its picture.
double bytes_of_rules(const Cartridge& game);

/// The median time of a call, over some fifty milliseconds of them.
double seconds_each(const std::function<void()>& work);

/// As --set and --hold would: the frame after so many ticks of the pilot.
Image pilot_frame(const Cartridge& game, int ticks,
                  const std::map<std::string, float>& settings = {});

}  // namespace lab
