// `parkour-learned`: records the teacher, trains on it, measures the models, and plays them.
#include "bench.hpp"
#include "parkour_cart.hpp"
#include "play.hpp"
#include "recording.hpp"
#include "training.hpp"

int main(int argc, char** argv) {
  using namespace learned_parkour;
  using namespace neuralengine;
  using tools::Option;
  const Cartridge exact = *load_cartridge(parkour_cart);
  const auto shipped = [](const std::string& size) {
    return TRAINED_DIRECTORY "/" + file_of(size);
  };

  std::uint64_t rows = 500'000;
  std::uint64_t seed = 1;
  std::string data = "parkour.vpck";
  const tools::Subcommand record_command = {
      "record",
      "Write rows of the teacher's random play",
      {{"-o,--output", "Default: parkour.vpck", Option::Path{&data, "FILE", &recording_file}},
       {"--rows", "Default: 500000", Option::Count{&rows, 1, most_rows}},
       {"--seed", "Default: 1", Option::Count{&seed}}},
      [&] {
        const Bytes recorded = record(static_cast<int>(rows), seed);
        return uninterrupted([&] { return write_file(data, recorded, recording_file); });
      }};

  std::string given_data;
  std::string size;
  tools::Subcommand train_command = lab::experiment_command(
      "train", "Train int8 models of each size",
      [&](lab::Experiment& experiment) {
        if (!size.empty()) experiment.name_sheet("parkour-" + size);
        const int own_rows = std::max(10'000, experiment.share_of(static_cast<int>(rows)));
        train_models(
            experiment,
            lab::must(given_data.empty() ? decode_recording(record(own_rows, seed))
                                         : detail::decode_file(given_data, decode_recording)),
            size.empty() ? swept_sizes : std::vector{size});
      },
      "parkour");
  train_command.options.push_back(
      {"--data", "A recording; default: what `record` would write", Option::Path{&given_data}});
  train_command.options.push_back(
      {"--hidden", "Only this size", Option::Choice{&size, swept_sizes}});

  std::vector<std::string> models;
  std::string plot;
  const tools::Subcommand bench_command = {
      "bench",
      "Compare the teacher, trained models and the compiled rules",
      {{"MODEL", "Model files; default: those that are shipped", &models},
       {"-o,--output", "Plot the drift", lab::picture_path(plot)}},
      [&] {
        if (models.empty())
          std::ranges::transform(swept_sizes, std::back_inserter(models), shipped);
        Image sheet = bench(exact, models).draw();
        return plot.empty() ? Status() : lab::save_picture(sheet, plot);
      }};

  lab::Staging staging;
  std::string physics = "trained";
  std::string model = shipped("24");
  tools::Subcommand play_command = {
      "play", "Play; Tab changes the physics, and N reloads the model", staging.options(),
      [&] { return play(exact, physics, model, staging); }};
  play_command.options.push_back(
      {"--mode", "Default: trained", Option::Choice{&physics, physics_names}});
  play_command.options.push_back({"--model", "Default: the shipped 39-24-7", Option::Path{&model}});

  return tools::program_main(argc, argv, "parkour-learned", "Voxel parkour with trained physics.",
                             {record_command, train_command, bench_command, play_command});
}
