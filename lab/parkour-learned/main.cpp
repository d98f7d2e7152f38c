// `parkour-learned`: records the teacher, trains on it, measures the models, and plays them.
#include "bench.hpp"
#include "common/options.hpp"
#include "parkour_cart.hpp"
#include "play.hpp"
#include "recording.hpp"
#include "training.hpp"

namespace learned_parkour {
namespace {

using namespace neuralengine;

std::string shipped_model(const std::string& size) { return TRAINED_DIRECTORY "/" + file_of(size); }

struct RecordCommand {
  std::string output = "parkour.vpck";
  int rows = 500'000;
  std::uint64_t seed = 1;

  void add_to(CLI::App& app) {
    CLI::App& command = *app.add_subcommand("record", "Write rows of the teacher's random play");
    host::add_path(command, "-o,--output", output, "Default: " + output);
    host::add_count(command, "--rows", rows, 1, most_rows, "Default: 500000");
    host::add_count(command, "--seed", seed, 0, UINT64_MAX, "Default: 1");
    host::on_run(command, [this] {
      lab::must(host::check_output(output, recording_file));
      const Bytes recorded = record(rows, seed);
      return uninterrupted([&] { return write_file(output, recorded, recording_file); });
    });
  }
};

struct TrainCommand {
  std::string data;
  std::string size;

  void add_to(CLI::App& app) {
    const auto train = [this](lab::Experiment& experiment) {
      if (!size.empty()) experiment.name_sheet("parkour-" + size);
      const RecordCommand usual;
      const int rows = std::max(10'000, experiment.share_of(usual.rows));
      train_models(experiment,
                   lab::must(data.empty() ? decode_recording(record(rows, usual.seed))
                                          : decode_file(data, decode_recording)),
                   size.empty() ? swept_sizes : std::vector{size});
    };
    CLI::App& command =
        lab::add_experiment(app, "train", "Train int8 models of each size", train, "parkour");
    host::add_path(command, "--data", data, "A recording; default: what `record` would write");
    lab::add_choice(command, "--hidden", size, swept_sizes, "Only this size");
  }
};

struct BenchCommand {
  std::vector<std::string> models;

  void add_to(CLI::App& app) {
    const auto compare = [this] {
      if (models.empty())
        std::ranges::transform(swept_sizes, std::back_inserter(models), shipped_model);
      return bench(*load_cartridge(parkour_cart), models).draw();
    };
    lab::add_drawing(app, "bench", "Compare the teacher, trained models and the compiled rules", "",
                     compare)
        .add_option("MODEL", models, "Model files; default: those that are shipped");
  }
};

struct PlayCommand {
  lab::Staging staging;
  std::string model = shipped_model("24");

  void add_to(CLI::App& app) {
    CLI::App& command =
        lab::add_play(app, "Play; Tab changes the physics, and N reloads the model", staging,
                      [this] { return play(*load_cartridge(parkour_cart), model, staging); });
    lab::add_mode_option(command, staging, physics_names, physics_names[usual_physics]);
    host::add_path(command, "--model", model, "Default: the shipped 39-24-7");
  }
};

}  // namespace
}  // namespace learned_parkour

int main(int argc, char** argv) {
  using namespace learned_parkour;
  CLI::App app("Voxel parkour with trained physics.", "parkour-learned");
  return lab::run_subcommands<RecordCommand, TrainCommand, BenchCommand, PlayCommand>(app, argc,
                                                                                      argv);
}
