// `neuralengine rollout`: plays many worlds, and writes them as .npy shards.
#include "commands.hpp"

namespace neuralengine::tools {
namespace {

struct RolloutCommand {
  host::PlayOptions start;
  host::RolloutOptions options;

  Status operator()(const Cartridge& cartridge) const {
    return host::rollout(cartridge, start, options);
  }
};

}  // namespace

void add_rollout(CLI::App& app) {
  const auto rollout = std::make_shared<RolloutCommand>();
  host::RolloutOptions& options = rollout->options;
  CLI::App& command = add_on_target(
      app, "rollout", "Play many worlds, and write them as .npy shards", rollout->start.target);
  host::add_path(command, "-o,--output", options.directory, "The directory to write")
      ->type_name("DIR")
      ->required();
  host::add_count(command, "--worlds", options.plan.worlds, 1, UINT32_MAX,
                  "How many play; default: 64");
  host::add_count(command, "--ticks", options.plan.ticks, 1, UINT32_MAX, "Of each; default: 600");
  command.add_option("--policy", options.plan.policy, "Who plays; default: random")
      ->transform(CLI::IsMember({"random", "pilot"}, CLI::ignore_case));
  host::add_count(command, "--seed", options.plan.seed, 0, UINT64_MAX, "Default: 1");
  CLI::Option* const seeds =
      command
          .add_option_function<std::pair<std::uint32_t, std::uint32_t>>(
              "--seeds",
              [&options](const std::pair<std::uint32_t, std::uint32_t>& range) {
                if (range.first >= range.second)
                  throw CLI::ValidationError("--seeds", "the range is empty");
                options.plan.seeds = {range.first, range.second - range.first};
              },
              "Start every episode from one of the task's seeds, from A to just below B")
          ->delimiter(':')
          ->type_name("A:B");
  command
      .add_flag_callback(
          "--no-task", [&options] { options.plan.plays_task = false; },
          "Play the controls freely, with no actions, rewards or restarts")
      ->excludes(seeds);
  host::add_start_options(command, rollout->start);
  command
      .add_option("--vary", options.vary,
                  "Start each world with a random value of this state; repeatable")
      ->type_name("NAME")
      ->allow_extra_args(false)
      ->delimiter(',');
  host::add_frame_options(command, options.frame);
  command.get_option("--set")->description("Set starting state; repeatable");
  command.get_option("--size")->description("Also write frames, of this size");
  host::add_count(command, "--shard-mib", options.plan.shard_mebibytes, 1, 4096,
                  "The size of a shard; default: 64");
  host::on_run(command, [rollout] { return with_target(rollout->start, {}, *rollout); });
}

}  // namespace neuralengine::tools
