// `memlp`: a terrain that a MeMLP model decorates, and the commands that train and measure it.
#include <algorithm>
#include <ctime>

#include "commands.hpp"
#include "common/options.hpp"
#include "garden.hpp"

namespace {

using namespace neuralengine;
using namespace neuralengine::memlp;

/// The files that several subcommands take.
struct Sources {
  std::string model;
  std::string bundle;
  std::vector<std::string> climate_files;

  void add_model_options(CLI::App& command,
                         const std::string& otherwise = "the one that is shipped") {
    host::add_path(command, "--model", model, "Start from this checkpoint; default: " + otherwise);
    host::add_path(command, "--bundle", bundle, "Or from this bundle")->excludes("--model");
  }
  void add_climate_option(CLI::App& command) {
    command.add_option("--climate", climate_files, "A saved reply of Open-Meteo; repeatable")
        ->allow_extra_args(false);
  }

  [[nodiscard]] bool names_a_model() const { return !model.empty() || !bundle.empty(); }

  [[nodiscard]] Model load() const {
    if (!bundle.empty()) return lab::must(load_bundle(bundle)).model;
    return lab::must(load_model(model.empty() ? TRAINED_DIRECTORY "/memlp.json" : model));
  }

  [[nodiscard]] std::vector<Climate> climate() const {
    std::vector<Climate> all;
    for (const std::string& file : climate_files)
      std::ranges::copy(lab::must(load_climate(file)), std::back_inserter(all));
    return all;
  }
};

void add_seed_option(CLI::App& command, std::uint64_t& seed) {
  host::add_count(command, "--seed", seed, 0, UINT64_MAX, "Default: 1");
}

std::string time_now() {
  const std::time_t now = std::time(nullptr);
  std::array<char, 32> text{};
  return {text.data(),
          std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", std::gmtime(&now))};
}

struct RecordCommand {
  Sources sources;
  std::string output = "memlp-samples.json";
  std::uint64_t rows = 10'000;
  std::uint64_t seed = 1;

  [[nodiscard]] Status record() const {
    lab::must(host::check_output(output, samples_file));
    const std::vector<Climate> climate = sources.climate();
    learning::Rng rng(seed);
    std::vector<Sample> samples(rows);
    for (Sample& sample : samples) {
      sample.features = random_features(rng, climate);
      sample.target = plant_rule(sample.features);
    }
    return uninterrupted([&] { return save_samples(samples, output); });
  }

  void add_to(CLI::App& app) {
    CLI::App& command = *app.add_subcommand("record", "Write a dataset of plants");
    host::add_path(command, "-o,--output", output, "Default: " + output);
    host::add_count(command, "--rows", rows, 1, 1'000'000, "Default: 10000");
    add_seed_option(command, seed);
    sources.add_climate_option(command);
    host::on_run(command, [this] { return record(); });
  }
};

struct TrainCommand {
  Sources sources;
  std::string data;

  void train(lab::Experiment& experiment) const {
    for (const std::string& input : {sources.model, sources.bundle, data})
      experiment.note_input(input);
    const Samples given = data.empty() ? Samples() : lab::must(load_samples(data));
    if (!data.empty()) {
      experiment.report({"rows of the dataset", static_cast<double>(given.samples.size())});
      experiment.report({"  and skipped, as not finite", static_cast<double>(given.skipped)});
    }
    garden::train(experiment,
                  sources.names_a_model() ? sources.load() : Model::fresh(experiment.rng().next()),
                  sources.climate(), given.samples);
  }

  void add_to(CLI::App& app) {
    CLI::App& command = lab::add_experiment(
        app, "train", "Train the three heads",
        [this](lab::Experiment& experiment) { train(experiment); }, "memlp");
    sources.add_model_options(command, "a fresh model");
    sources.add_climate_option(command);
    host::add_path(command, "--data", data, "A dataset, for the plants to learn from too");
  }
};

struct BenchCommand {
  Sources sources;

  void add_to(CLI::App& app) {
    CLI::App& command = *app.add_subcommand("bench", "Time predictions and training");
    sources.add_model_options(command);
    command.callback([this] { garden::bench(sources.load()); });
  }
};

struct PlayCommand {
  Sources sources;
  lab::Staging staging;
  std::string checkpoint;
  std::uint64_t seed = 1;

  Status play() {
    lab::must(host::check_output(checkpoint, model_file));
    // What an earlier game learned is carried on, and never written over.
    if (!checkpoint.empty() && std::filesystem::exists(checkpoint)) {
      if (sources.names_a_model() && sources.model != checkpoint)
        return make_error(ErrorCode::file, checkpoint,
                          " exists, and another model would replace it");
      sources.model = checkpoint;
    }
    return garden::play(sources.load(), {.checkpoint = checkpoint, .climate = sources.climate()},
                        seed, staging);
  }

  void add_to(CLI::App& app) {
    CLI::App& command =
        lab::add_play(app, "Tend the terrain, while it learns", staging, [this] { return play(); });
    sources.add_model_options(command);
    sources.add_climate_option(command);
    add_seed_option(command, seed);
    host::add_path(command, "--checkpoint", checkpoint,
                   "Keep what is learned here, and carry on from it");
  }
};

struct DemoCommand {
  Sources sources;
  std::string plant = "fern";
  std::uint64_t seed = 1;

  void add_to(CLI::App& app) {
    CLI::App& command = lab::add_drawing(
        app, "demo", "Draw the terrain before and after a player plants", "memlp.png", [this] {
          const auto index =
              std::ranges::find(garden::plant_names, plant) - garden::plant_names.begin();
          return garden::demonstrate(sources.load(), seed, static_cast<Plant>(index));
        });
    sources.add_model_options(command);
    add_seed_option(command, seed);
    lab::add_choice(command, "--plant", plant, garden::plant_names, "Default: fern");
  }
};

struct ExportCommand {
  Sources sources;
  std::string output = "memlp-bundle.json";
  std::optional<std::string> author;
  std::optional<std::string> description;

  [[nodiscard]] Status share() const {
    host::refuse_overwrites(
        {}, {{sources.model, "read"}, {sources.bundle, "read"}, {output, "written", true}});
    Bundle bundle =
        sources.bundle.empty() ? Bundle{sources.load()} : lab::must(load_bundle(sources.bundle));
    bundle.author = author.value_or(bundle.author);
    bundle.description = description.value_or(bundle.description);
    bundle.exported_at = time_now();
    return uninterrupted([&] { return save_bundle(bundle, output); });
  }

  void add_to(CLI::App& app) {
    CLI::App& command = *app.add_subcommand("export", "Write a model as a bundle, to share");
    sources.add_model_options(command);
    host::add_path(command, "-o,--output", output, "Default: " + output);
    command.add_option_function<std::string>(
        "--author", [this](const std::string& text) { author = text; }, "Who made it");
    command.add_option_function<std::string>(
        "--description", [this](const std::string& text) { description = text; },
        "What it is like");
    host::on_run(command, [this] { return share(); });
  }
};

}  // namespace

int main(int argc, char** argv) {
  CLI::App app("A terrain that learns what you plant.", "memlp");
  return lab::run_subcommands<RecordCommand, TrainCommand, BenchCommand, PlayCommand, DemoCommand,
                              ExportCommand>(app, argc, argv);
}
