// `cup-pong-learned`: records the engine, trains a world model on it, measures it, and plays it.
#include "cup_pong_cart.hpp"
#include "play.hpp"
#include "training.hpp"

int main(int argc, char** argv) {
  using namespace learned_pong;
  using namespace neuralengine;
  using tools::Option;
  const Cartridge exact = *load_cartridge(cup_pong_cart);

  std::uint64_t games = 2000;
  std::uint64_t seed = 1;
  std::string data = "cup-pong.npy";
  const tools::Subcommand record_command = {
      "record",
      "Write games of the scripted thrower",
      {{"-o,--output", "Default: cup-pong.npy", Option::Path{&data, "F.npy", &learning::npy_file}},
       {"--games", "Default: 2000", Option::Count{&games, 1, 2500}},
       {"--seed", "Default: 1", Option::Count{&seed}}},
      [&] {
        const learning::Matrix rows = rows_of(record_games(static_cast<int>(games), seed));
        return uninterrupted([&] { return learning::save_npy(rows, data); });
      }};

  std::string given_data;
  std::string part;
  const auto train = [&](lab::Experiment& experiment) {
    const Games recorded =
        given_data.empty()
            ? record_games(experiment.checking() ? 2 : experiment.share_of(static_cast<int>(games)),
                           seed)
            : lab::must(games_of(lab::must(learning::load_npy(given_data))).within(given_data));
    if (!part.empty()) experiment.name_sheet("cup-pong-" + part);
    if (part != "decoder") {
      const Dynamics dynamics = train_dynamics(experiment, recorded);
      report_sinking(experiment, {dynamics, train_arc(experiment, recorded)}, exact);
    }
    if (part != "world") train_decoder(experiment, recorded, exact);
  };
  tools::Subcommand train_command = lab::experiment_command(
      "train", "Train the dynamics, the arc and the decoder", train, "cup-pong");
  train_command.options.push_back(
      {"--data", "A recording; default: what `record` would write", Option::Path{&given_data}});
  train_command.options.push_back({"--part", "Only the dynamics and the arc, or only the decoder",
                                   Option::Choice{&part, {"world", "decoder"}}});

  std::string directory = TRAINED_DIRECTORY;
  const Option weights_option = {"--weights", "Default: those that are shipped",
                                 Option::Path{&directory, "DIR"}};
  std::string plot;
  const tools::Subcommand bench_command = {
      "bench",
      "Compare the modes",
      {weights_option, {"-o,--output", "Plot the drift", lab::picture_path(plot)}},
      [&] {
        Image sheet = bench(exact, Weights(directory)).draw();
        return plot.empty() ? Status() : lab::save_picture(sheet, plot);
      }};

  lab::Staging staging;
  std::string mode = "arc";
  tools::Subcommand play_command = {
      "play", "Play; Tab changes the mode", staging.options(), [&] {
        const auto index = std::ranges::find(mode_names, mode) - mode_names.begin();
        return play(exact, Weights(directory), static_cast<Mode>(index), staging);
      }};
  play_command.options.insert(
      play_command.options.end(),
      {weights_option, {"--mode", "Default: arc", Option::Choice{&mode, mode_names}}});

  return tools::program_main(argc, argv, "cup-pong-learned", "Cup Pong as a learned world model.",
                             {record_command, train_command, bench_command, play_command});
}
