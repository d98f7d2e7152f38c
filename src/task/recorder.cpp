// Checks a plan, cuts it into groups and shards, and describes them.
#include "neuralengine/recorder.hpp"

#include "io/json_output.hpp"
#include "io/json_task.hpp"
#include "task/group.hpp"

namespace neuralengine {
namespace {

Status check_plan(const Cartridge& game, const RecordingPlan& plan,
                  const RecorderOptions& options) {
  if (plan.worlds == 0 || plan.ticks == 0 || plan.worlds > UINT32_MAX || plan.ticks > UINT32_MAX)
    return make_error(ErrorCode::bad_call, "a rollout has 1 to ", UINT32_MAX,
                      " worlds, and as many ticks");
  if (plan.act && (plan.choose || !plan.plays_task))
    return Error{"a policy that takes actions needs the task, and no other policy",
                 ErrorCode::bad_call};
  if (!plan.act && !plan.choose && plan.policy != "random" && plan.policy != "pilot")
    return make_error(ErrorCode::bad_call, "the policy is random or pilot, not ",
                      strings::quote(plan.policy));
  if (options.frame_width == 0 && options.frame_height == 0) return {};
  return game.picture() != nullptr ? check_image_size(options.frame_width, options.frame_height)
                                   : detail::no_picture();
}

Status check_players(const Cartridge& game, const std::optional<PreparedTask>& task,
                     const RecordingPlan& plan) {
  const bool wants_pilot = plan.policy == "pilot" && !plan.act && !plan.choose;
  if (wants_pilot && !(task && task->task().find_output(task_ports::pilot))) {
    if (!game.find_role(ControlRole::pilot))
      return Error{"the game has no pilot", ErrorCode::unsupported};
    if (task) {
      return Error{
          "the game's task does not say which actions its pilot takes; declare them with "
          "task.pilot, or record it with no task",
          ErrorCode::unsupported};
    }
  }
  if (task) return EnvironmentOptions{.seeds = plan.seeds}.settled(task->task()).status();
  if (plan.seeds.first == 0 && plan.seeds.count == 0) return {};
  return Error{"only a task has seeds, and this rollout plays none", ErrorCode::bad_call};
}

}  // namespace

Result<OutputFolder> open_rollout_folder(const std::filesystem::path& directory) {
  Result<OutputFolder> folder = OutputFolder::open(directory, "a rollout");
  if (!folder) return folder;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(directory, absent)) {
    if (entry.path().extension() != ".npy" && entry.path().filename() != rollout_index_name)
      continue;
    return make_error(
        ErrorCode::file, entry.path().string(),
        " is already there, and would be mixed with this rollout; name a new directory");
  }
  return folder;
}

Recorder::Recorder(Cartridge game, std::optional<PreparedTask> task, RecordingPlan plan,
                   RecorderOptions options)
    : game_(std::move(game)),
      task_(std::move(task)),
      plan_(std::move(plan)),
      options_(std::move(options)) {
  const std::size_t task_values = task_ ? task_->task().observation().size() + 4 : 0;
  const std::uint64_t entry_bytes =
      sizeof(float) * (game_.rules().inputs().size() + game_.readouts().size() + task_values + 1) +
      3 * static_cast<std::uint64_t>(options_.frame_width * options_.frame_height);
  // Whole worlds if they fit, and otherwise one world in stretches.
  const std::uint64_t entries =
      std::max<std::uint64_t>((plan_.shard_mebibytes << 20U) / entry_bytes, 2);
  stretch_ = std::min(plan_.ticks, entries - 1);
  group_size_ = entries / (stretch_ + 1);
}

Result<Recorder> Recorder::make(const Cartridge& game, RecordingPlan plan,
                                RecorderOptions options) {
  if (const Status status = check_plan(game, plan, options); !status) return status.error();
  std::optional<PreparedTask> task;
  if (plan.act || (plan.plays_task && !plan.choose && has_task(game))) {
    const Result<PreparedTask> prepared = PreparedTask::make(game);
    if (!prepared)
      return make_error(prepared.error().code, prepared.message(),
                        "; mend it, or record with no task");
    task = *prepared;
  }
  if (const Status status = check_players(game, task, plan); !status) return status.error();
  return Recorder(game, std::move(task), std::move(plan), std::move(options));
}

Status Recorder::play(std::uint64_t group, const ShardSink& sink) const {
  if (group >= groups())
    return make_error(ErrorCode::bad_call, "there is no group ", group, ": there are ", groups());
  const std::uint64_t first = group * group_size_;
  const auto size = static_cast<std::size_t>(std::min(group_size_, plan_.worlds - first));
  detail::Reel reel(size, plan_.ticks, stretch_, group * stretches(), sink);
  const detail::Group worlds = {game_, plan_, options_, first, size, reel};
  const Status status = task_ ? detail::play_task(worlds, *task_) : detail::play_freely(worlds);
  return status.error().position.world
             ? status.within(strings::concat("the group from world ", first))
             : status;
}

std::string Recorder::index() const {
  namespace json = detail::json;
  json::Document head = {{"game", game_.manifest().id},
                         {"fingerprint", strings::number_text(game_.rules_fingerprint())},
                         {"policy", plan_.policy},
                         {"seed", plan_.seed},
                         {"states", json::list_of(game_.states(), json::declaration_of)},
                         {"controls", json::controls_of(game_)},
                         {"readouts", json::list_of(game_.readouts(), std::mem_fn(&Readout::name))},
                         {"events", game_.manifest().events}};
  if (task_) head["task"] = json::summary_of(task_->task());
  json::FileWriter file(head);
  file.add_list("shards", groups() * stretches(), [&](std::uint64_t shard) {
    const std::uint64_t first_world = shard / stretches() * group_size_;
    const std::uint64_t first_tick = shard % stretches() * stretch_;
    return json::one_line(
        json::Document{{"number", detail::shard_number(shard)},
                       {"first_world", first_world},
                       {"worlds", std::min(group_size_, plan_.worlds - first_world)},
                       {"first_tick", first_tick},
                       {"ticks", std::min(stretch_, plan_.ticks - first_tick)}});
  });
  return file.finish();
}

}  // namespace neuralengine
