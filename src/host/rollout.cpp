// Writes a Recorder's shards as they come, so that one is in memory at a time.
#include "neuralengine/host/rollout.hpp"

#include "host/npy.hpp"
#include "host/play_steps.hpp"
#include "neuralengine/kernels.hpp"
#include "neuralengine/output_folder.hpp"
#include "neuralengine/program.hpp"
#include "neuralengine/progress.hpp"

namespace neuralengine::host {
namespace {

/// Where worlds start when the options say so: after a save, some play, or given and varied states.
class GivenStart {
 public:
  explicit GivenStart(const Cartridge& game) : game_(game), start_(game) {}

  Status prepare(const PlayOptions& play_options, const std::vector<std::string>& vary) {
    for (const std::string& name : vary) {
      const Result<StateHandle> state = game_.find_state(name);
      if (!state) return state.error().within("--vary");
      varied_.push_back(*state);
    }
    const Result<Settings> settings = settings_of(game_, play_options);
    if (!settings) return settings.error();
    if (settings->debug || settings->paused)
      return Error{"--set: a rollout sets only state, not debug or paused", ErrorCode::bad_call};
    Status status = play(start_, play_options);
    if (play_options.load.empty() && start_.tick() == 0) {
      given_ = settings->state;
      new_game_.emplace(game_);
    }
    return status;
  }

  [[nodiscard]] bool is_given() const { return !new_game_ || !given_.empty() || !varied_.empty(); }

  Status place(Worlds& worlds, std::size_t world, RandomPolicy& chance) {
    Status status = worlds.set(world, start_.state());
    if (!status || varied_.empty()) return status;
    std::vector<GivenState> given = given_;
    for (const StateHandle state : varied_)
      given.push_back({state, chance.any_value(game_.states()[state.index], world)});
    for (const auto [state, value] : given) worlds.state(state)[world] = value;
    if (!new_game_) return {};
    const Result<std::vector<float>> start = new_game_->start(given);
    status = start ? worlds.set(world, *start) : start.error();
    return status ? HeldSignals::check() : status;
  }

 private:
  const Cartridge& game_;
  Engine start_;
  std::optional<NewGame> new_game_;  // unless a save, or play, comes before the start
  std::vector<GivenState> given_;
  std::vector<StateHandle> varied_;
};

Status write_shards(const Recorder& recorder, const OutputFolder& folder,
                    const RolloutOptions& options) {
  Progress progress(options.plan.worlds * options.plan.ticks, "world-ticks");
  std::uint64_t world_ticks = 0;
  std::size_t shards = 0;
  std::string
      file;  // It serves each array in turn, since fresh memory takes longer to get than to fill.
  const ShardSink write = [&](const std::string& number, std::span<const ShardArray> arrays) {
    FileBatch batch;
    std::size_t ticks = options.plan.ticks;
    for (const ShardArray& array : arrays) {
      Status status = to_npy(array, file);
      if (status)
        status =
            batch.add({folder / strings::concat(array.name, "-", number, ".npy"), as_bytes(file)});
      if (!status) return status;
      ticks = std::min(ticks, array.shape[1]);
    }
    ++shards;
    if (!arrays.empty()) progress.reach(world_ticks += arrays[0].shape[0] * ticks);
    return batch.commit();
  };
  for (std::uint64_t group = 0; group < recorder.groups(); ++group) {
    if (Status status = recorder.play(group, write); !status) return status;
  }
  // Last, so that a rollout that was cut short has none.
  const std::string index = recorder.index();
  Status status = folder.write({{rollout_index_name, as_bytes(index)}});
  if (status)
    std::fprintf(stderr, "Wrote %s, in %zu %s\n", options.directory.c_str(), shards,
                 shards == 1 ? "shard" : "shards");
  return status;
}

}  // namespace

Status rollout(const Cartridge& cartridge, const PlayOptions& start,
               const RolloutOptions& options) {
  const HeldSignals held;  // First, so that a signal waits until the folder is unlocked.
  if (options.directory.empty()) return Error{"a rollout needs a directory", ErrorCode::bad_call};
  const Size size = options.frame.size.value_or(Size{});
  if (options.frame.size) {
    if (Status status = check_image_size(size.width, size.height); !status) return status;
  }
  GivenStart given(cartridge);
  if (Status status = given.prepare(start, options.vary); !status) return status;
  if (given.is_given() && (options.plan.seeds.first > 0 || options.plan.seeds.count > 0))
    return Error{"the task's seeds are not used with --load, --set or --vary", ErrorCode::bad_call};
  RecorderOptions recording = {.frame_width = static_cast<int>(size.width),
                               .frame_height = static_cast<int>(size.height),
                               .worlds = {.kernel = best_kernel(),
                                          .threads = options.frame.threads,
                                          .compiler = best_compiler()},
                               .check = HeldSignals::check};
  if (given.is_given()) recording.place = std::bind_front(&GivenStart::place, &given);
  const Result<Recorder> recorder = Recorder::make(cartridge, options.plan, recording);
  if (!recorder) return recorder.error().in_file(start.target);
  const Result<OutputFolder> folder = open_rollout_folder(options.directory);
  return folder ? write_shards(*recorder, *folder, options).in_file(start.target) : folder.error();
}

}  // namespace neuralengine::host
