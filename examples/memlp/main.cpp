// `memlp`: a terrain that a MeMLP model decorates, and the commands that train and measure it.
#include <algorithm>
#include <ctime>

#include "commands.hpp"
#include "garden.hpp"

namespace {

using namespace neuralengine;
using namespace neuralengine::memlp;
using tools::Option;

/// The files that several subcommands take.
struct Sources {
  std::string model;
  std::string bundle;
  std::vector<std::string> climate_files;

  [[nodiscard]] std::vector<Option> options(const std::string& otherwise) {
    return {{"--model", "Start from this checkpoint; default: " + otherwise, Option::Path{&model}},
            {"--bundle", "Or from this bundle", Option::Path{&bundle}}};
  }
  [[nodiscard]] Option climate_option() {
    return {"--climate", "A saved reply of Open-Meteo; repeatable", &climate_files};
  }

  [[nodiscard]] bool names_a_model() const { return !model.empty() || !bundle.empty(); }

  [[nodiscard]] Model load() const {
    if (!model.empty() && !bundle.empty())
      throw std::runtime_error("give --model or --bundle, not both");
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

tools::Subcommand with(tools::Subcommand command, const std::vector<Option>& more) {
  command.options.insert(command.options.end(), more.begin(), more.end());
  return command;
}

std::string time_now() {
  const std::time_t now = std::time(nullptr);
  std::array<char, 32> text{};
  return {text.data(),
          std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", std::gmtime(&now))};
}

}  // namespace

int main(int argc, char** argv) {
  Sources sources;
  const std::vector<Option> shipped_model = sources.options("the one that is shipped");
  std::uint64_t seed = 1;
  const Option seed_option = {"--seed", "Default: 1", Option::Count{&seed}};
  std::string samples_output = "memlp-samples.json";
  std::string picture_output = "memlp.png";
  std::string bundle_output = "memlp-bundle.json";

  std::uint64_t rows = 10'000;
  const auto record = [&] {
    const std::vector<Climate> climate = sources.climate();
    learning::Rng rng(seed);
    std::vector<Sample> samples(rows);
    for (Sample& sample : samples) {
      sample.features = random_features(rng, climate);
      sample.target = plant_rule(sample.features);
    }
    return uninterrupted([&] { return save_samples(samples, samples_output); });
  };

  std::string data;
  const auto train = [&](lab::Experiment& experiment) {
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
  };

  lab::Staging staging;
  std::string checkpoint;
  const auto play = [&] {
    // What an earlier game learned is carried on, and never written over.
    if (!checkpoint.empty() && std::filesystem::exists(checkpoint)) {
      if (sources.names_a_model() && sources.model != checkpoint)
        throw std::runtime_error(checkpoint + " exists, and another model would replace it");
      sources.model = checkpoint;
    }
    return garden::play(sources.load(), {.checkpoint = checkpoint, .climate = sources.climate()},
                        seed, staging);
  };

  std::string plant = "fern";
  const auto demo = [&] {
    const auto index = std::ranges::find(garden::plant_names, plant) - garden::plant_names.begin();
    return garden::demonstrate(sources.load(), seed, static_cast<Plant>(index), picture_output);
  };

  std::vector<std::string> authors;
  std::vector<std::string> descriptions;
  const auto share = [&] {
    Bundle bundle = {sources.load()};
    if (!sources.bundle.empty()) bundle = lab::must(load_bundle(sources.bundle));
    if (!authors.empty()) bundle.author = authors.back();
    if (!descriptions.empty()) bundle.description = descriptions.back();
    bundle.exported_at = time_now();
    return uninterrupted([&] { return save_bundle(bundle, bundle_output); });
  };
  const auto bench = [&] {
    garden::bench(sources.load());
    return Status();
  };

  const auto output_option = [](const Option::Path& path) {
    return Option{"-o,--output", "Default: " + *path.value, path};
  };
  return tools::program_main(
      argc, argv, "memlp", "A terrain that learns what you plant.",
      {{"record",
        "Write a dataset of plants",
        {output_option({&samples_output, "FILE", &samples_file}),
         {"--rows", "Default: 10000", Option::Count{&rows, 1, 1'000'000}},
         seed_option,
         sources.climate_option()},
        record},
       with(with(lab::experiment_command("train", "Train the three heads", train, "memlp"),
                 sources.options("a fresh model")),
            {sources.climate_option(),
             {"--data", "A dataset, for the plants to learn from too", Option::Path{&data}}}),
       {"bench", "Time predictions and training", shipped_model, bench},
       with(with({"play", "Tend the terrain, while it learns", staging.options(), play},
                 shipped_model),
            {seed_option,
             sources.climate_option(),
             {"--checkpoint", "Keep what is learned here, and carry on from it",
              Option::Path{&checkpoint, "FILE", &model_file}}}),
       with({"demo", "Draw the terrain before and after a player plants", shipped_model, demo},
            {seed_option,
             output_option(lab::picture_path(picture_output)),
             {"--plant", "Default: fern", Option::Choice{&plant, garden::plant_names}}}),
       with({"export", "Write a model as a bundle, to share", shipped_model, share},
            {output_option({&bundle_output, "FILE", &bundle_file}),
             {"--author", "Who made it", &authors},
             {"--description", "What it is like", &descriptions}})});
}
