// `cup-pong-learned`: records the engine, trains a world model on it, measures it, and plays it.
#include "common/options.hpp"
#include "cup_pong_cart.hpp"
#include "play.hpp"
#include "training.hpp"

namespace learned_pong {
namespace {

using namespace neuralengine;

void add_weights_option(CLI::App& command, std::string& directory) {
  directory = TRAINED_DIRECTORY;
  host::add_path(command, "--weights", directory, "Default: those that are shipped")
      ->type_name("DIR");
}

struct RecordCommand {
  std::string output = "cup-pong.npy";
  int games = 2000;
  std::uint64_t seed = 1;

  void add_to(CLI::App& app) {
    CLI::App& command = *app.add_subcommand("record", "Write games of the scripted thrower");
    host::add_path(command, "-o,--output", output, "Default: " + output)->type_name("F.npy");
    host::add_count(command, "--games", games, 1, 2500, "Default: 2000");
    host::add_count(command, "--seed", seed, 0, UINT64_MAX, "Default: 1");
    host::on_run(command, [this] {
      lab::must(host::check_output(output, learning::npy_file));
      const learning::Matrix rows = rows_of(record_games(games, seed));
      return uninterrupted([&] { return learning::save_npy(rows, output); });
    });
  }
};

struct TrainCommand {
  std::string data;
  std::string part;

  void train(lab::Experiment& experiment) const {
    const Cartridge exact = *load_cartridge(cup_pong_cart);
    const RecordCommand usual;
    const Games recorded =
        data.empty()
            ? record_games(experiment.checking() ? 2 : experiment.share_of(usual.games), usual.seed)
            : lab::must(games_of(lab::must(learning::load_npy(data))).in_file(data));
    if (!part.empty()) experiment.name_sheet("cup-pong-" + part);
    if (part != "decoder") {
      const Dynamics dynamics = train_dynamics(experiment, recorded);
      report_sinking(experiment, {dynamics, train_arc(experiment, recorded)}, exact);
    }
    if (part != "world") train_decoder(experiment, recorded, exact);
  }

  void add_to(CLI::App& app) {
    CLI::App& command = lab::add_experiment(
        app, "train", "Train the dynamics, the arc and the decoder",
        [this](lab::Experiment& experiment) { train(experiment); }, "cup-pong");
    host::add_path(command, "--data", data, "A recording; default: what `record` would write");
    lab::add_choice(command, "--part", part, {"world", "decoder"},
                    "Only the dynamics and the arc, or only the decoder");
  }
};

struct BenchCommand {
  std::string weights;

  void add_to(CLI::App& app) {
    const auto compare = [this] {
      return bench(*load_cartridge(cup_pong_cart), Weights(weights)).draw();
    };
    add_weights_option(lab::add_drawing(app, "bench", "Compare the modes", "", compare), weights);
  }
};

struct PlayCommand {
  lab::Staging staging;
  std::string weights;

  void add_to(CLI::App& app) {
    CLI::App& command = lab::add_play(app, "Play; Tab changes the mode", staging, [this] {
      return play(*load_cartridge(cup_pong_cart), Weights(weights), staging);
    });
    add_weights_option(command, weights);
    lab::add_mode_option(command, staging, mode_names, mode_names[usual_mode]);
  }
};

}  // namespace
}  // namespace learned_pong

int main(int argc, char** argv) {
  using namespace learned_pong;
  CLI::App app("Cup Pong as a learned world model.", "cup-pong-learned");
  return lab::run_subcommands<RecordCommand, TrainCommand, BenchCommand, PlayCommand>(app, argc,
                                                                                      argv);
}
