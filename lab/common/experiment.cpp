#include "experiment.hpp"

#include <algorithm>
#include <cstdio>
#include <neuralengine/json.hpp>
#include <neuralengine/kernels.hpp>
#include <neuralengine/output_folder.hpp>
#include <neuralengine/png.hpp>
#include <neuralengine/stopwatch.hpp>

namespace lab {
namespace {

/// The first of NAME-1, NAME-2 and so on that is not there.
std::filesystem::path unused_directory(const OutputFolder& folder, const std::string& name) {
  int number = 1;
  while (exists(folder / strings::concat(name, "-", number))) ++number;
  return folder / strings::concat(name, "-", number);
}

}  // namespace

Experiment::Experiment(std::string name, Options options)
    : name_(std::move(name)), options_(std::move(options)), rng_(options_.seed) {
  if (checking()) return;
  const HeldSignals held;
  must(check_writable(must(OutputFolder::open(options_.output, "weights")) / (name_ + ".png"),
                      png_file));
}

int Experiment::share_of(int count) const {
  return std::max(1, static_cast<int>(count * options_.percent / 100));
}

void Experiment::train(Optimizer& optimizer, TrainingOptions options,
                       const std::function<Tensor(Step&)>& loss) {
  options.steps = share_of(options.steps);
  options.points = std::max(2, std::min(options.points, share_of(options.points)));
  options.seed = rng_.next();
  if (!checking()) figure_.curve(options.name, learning::train(optimizer, options, loss));
}

std::string Experiment::path_of(const std::string& file) const {
  return (std::filesystem::path(checking() ? options_.check : options_.output) / file).string();
}

Bytes Experiment::keep(const std::string& file, Bytes trained, const FileKind& kind) {
  if (checking()) return must(read_file(path_of(file)));
  files_[file] = {trained, kind};
  return trained;
}

Network Experiment::keep(const std::string& file, const Network& trained) {
  const std::string text = network_to_json(trained);
  const Bytes bytes = keep(file, Bytes(text.begin(), text.end()), json_file(trained.kind()));
  Network kept = must(network_from_json(as_text(bytes)).in_file(path_of(file)));
  if (kept.inputs().size() != trained.inputs().size() ||
      kept.outputs().size() != trained.outputs().size())
    must(Error{"it has other inputs or outputs than this experiment's"}.in_file(path_of(file)));
  return kept;
}

Checkpoint Experiment::keep(const std::string& file, const Checkpoint& trained) {
  const Bytes bytes = keep(file, must(encode_checkpoint(trained)), checkpoint_file);
  return must(load_checkpoint(ByteView(bytes)).in_file(path_of(file)));
}

bool print(const Finding& finding) {
  const auto& [what, value, at_most, at_least] = finding;
  const int decimals =
      !std::isfinite(value) || value == std::floor(value)
          ? 0
          : std::clamp(3 - static_cast<int>(std::floor(std::log10(std::abs(value)))), 0, 9);
  std::printf("%-72s %10.*f", what.c_str(), decimals, value);
  const bool met = value <= at_most.value_or(value) && value >= at_least.value_or(value);
  if (at_most || at_least) {
    std::printf("   target %s %g: %s", at_most ? "at most" : "at least",
                at_most ? *at_most : *at_least, met ? "met" : "MISSED");
  }
  std::printf("\n");
  std::fflush(stdout);
  return met;
}

void Experiment::report(const Finding& finding) { missed_ += print(finding) ? 0 : 1; }

Status Experiment::check_replacing(const std::vector<FileContent>& files) const {
  for (const FileContent& file : files) {
    const std::string path = path_of(file.path.string());
    std::error_code absent;
    if (missed_ > 0 && std::filesystem::exists(path, absent))
      return make_error(path, " is not replaced, since this run missed a target");
    for (const std::string& input : inputs_) {
      if (std::filesystem::equivalent(path, input, absent))
        return make_error(path, " is not replaced, since this run read it");
    }
    if (Status status = check_writable(path, file.kind); !status) return status;
  }
  return {};
}

Status Experiment::finish() {
  if (checking()) return missed_ == 0 ? Status() : make_error("targets missed: ", missed_);
  Image sheet = figure_.draw();
  keep(name_ + ".png", must(encode_png(sheet)), png_file);
  std::vector<FileContent> contents;
  contents.reserve(files_.size());
  for (const auto& [file, content] : files_)
    contents.push_back({file, content.first, content.second});

  const HeldSignals held;
  const OutputFolder output = must(OutputFolder::open(options_.output, "weights"));
  const Status replaces = check_replacing(contents);
  const std::filesystem::path aside = replaces ? "" : unused_directory(output, name_);
  const OutputFolder folder = replaces ? output : must(OutputFolder::open(aside, "weights"));
  must(folder.write(contents));
  for (const FileContent& file : contents)
    std::fprintf(stderr, "Wrote %s\n", (folder / file.path).string().c_str());
  if (!replaces) return make_error(replaces.message(), ". The new files are in ", aside.string());
  if (missed_ > 0) std::fprintf(stderr, "These weights miss %d of their targets\n", missed_);
  return {};
}

Matrix run_network(const Network& network, const Matrix& inputs) {
  Cell cell(network);
  Matrix outputs(inputs.rows(), static_cast<int>(network.outputs().size()));
  for (int i = 0; i < inputs.rows(); ++i)
    std::ranges::copy(cell.run(inputs.row(i)), outputs.row(i).begin());
  return outputs;
}

double bytes_of_rules(const Cartridge& game) {
  return static_cast<double>(
      encode_cartridge(must(Cartridge::make(game.manifest(), game.rules(), {}))).size());
}

double seconds_each(const std::function<void()>& work) {
  int calls = 1;
  const auto batch = [&] {
    for (int i = 0; i < calls; ++i) work();
    return Status();
  };
  for (Stopwatch watch; batch() && watch.lap() < 0.005;) calls *= 2;
  return must(median_seconds(0.05, [] { return Status(); }, batch)) / calls;
}

Image pilot_frame(const Cartridge& game, int ticks, const std::map<std::string, float>& settings) {
  Engine engine(game);
  for (const auto& [name, value] : settings) must(engine.set_state(name, value));
  must(engine.hold(game.find_role(ControlRole::pilot).value()));
  must(engine.step(ticks));
  Image image(Figure::picture_width, Figure::picture_height, PixelFormat::rgb);
  must(Renderer(game, {.kernel = best_kernel()}).render(engine.view(), image));
  return image;
}

}  // namespace lab
