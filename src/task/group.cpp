#include "task/group.hpp"

namespace neuralengine::detail {
namespace {

constexpr Reel::Timing between = Reel::Timing::between_ticks;
constexpr Reel::Timing during = Reel::Timing::during_ticks;

/// Turns columns into a row for each world.
template <class ColumnOf>
void gather(std::vector<float>& rows, std::size_t width, const ColumnOf& column_of) {
  for (std::uint32_t i = 0; i < width; ++i) {
    const std::span<const float> column = column_of(i);
    for (std::size_t world = 0; world < column.size(); ++world)
      rows[world * width + i] = column[world];
  }
}

/// What every rollout records, as of the latest tick.
class GameValues {
 public:
  GameValues(const Group& group, Worlds& worlds)
      : states(group.size * group.game.states().size()),
        controls(group.size * group.game.controls().size()),
        readouts(group.size * group.game.readouts().size()),
        frames(group.size * 3 *
               static_cast<std::size_t>(group.options.frame_width * group.options.frame_height)),
        group_(group),
        worlds_(worlds) {
    const auto side = [](int pixels) { return static_cast<std::size_t>(pixels); };
    group.reel.follow("states", NumberType::float32, between, states, {group.game.states().size()});
    group.reel.follow("controls", NumberType::float32, during, controls,
                      {group.game.controls().size()});
    group.reel.follow("readouts", NumberType::float32, during, readouts,
                      {group.game.readouts().size()});
    group.reel.follow("frames", NumberType::uint8, between, frames,
                      {side(group.options.frame_height), side(group.options.frame_width), 3});
  }

  /// Takes the states and the frames.
  Status look() {
    gather(states, group_.game.states().size(),
           [&](std::uint32_t i) { return worlds_.state({i}); });
    return frames.empty()
               ? Status()
               : worlds_.render(frames, group_.options.frame_width, group_.options.frame_height);
  }

  /// Puts a tick on the reel, or says at which one the play failed.
  Status finish_tick(Status status) {
    ++ticks;
    if (status) status = look();
    if (!status) return status.within(concat("tick ", ticks));
    if (group_.options.check) status = group_.options.check();
    return status ? group_.reel.add_tick() : status;
  }

  std::vector<float> states;
  std::vector<float> controls;
  std::vector<float> readouts;
  Bytes frames;
  std::uint64_t ticks = 0;

 private:
  const Group& group_;
  Worlds& worlds_;
};

/// The step after an episode's end is spent on a restart, so that its last state has an entry. That
/// is the game's own reset, which `resets` works out, or with none the start of another seed.
class TaskPlay {
 public:
  TaskPlay(const Group& group, Environment& environment, std::optional<Worlds> resets)
      : group_(group),
        environment_(environment),
        worlds_(environment.worlds()),
        task_(environment.task().task()),
        values_(group, worlds_),
        chance_(worlds_, group.plan.seed, group.first_world),
        resets_(std::move(resets)),
        resetting_(group.game.controls_holding(ControlRole::reset)),
        observations_(group.size * environment.observation_size()) {
    group.reel.follow("observations", NumberType::float32, between, observations_,
                      {environment.observation_size()});
    group.reel.follow("seeds", NumberType::int32, between, seeds_);
    group.reel.follow("actions", NumberType::int32, during, actions_);
    group.reel.follow("rewards", NumberType::float32, during, rewards_);
    group.reel.follow("terminated", NumberType::boolean, during, terminated_);
    group.reel.follow("truncated", NumberType::boolean, during, truncated_);
  }

  Status play() {
    // Scrambled, so that the rollouts of neighbouring seeds do not share all but one of their
    // starts.
    environment_.seed((SplitMix64{group_.plan.seed}.next() >> 1U) + group_.first_world);
    Status status = start();
    if (status) status = environment_.observe(observations_);
    if (status) status = values_.look();
    group_.reel.begin();
    std::ranges::fill(is_restarting_, 0);
    while (status && !group_.reel.is_full()) status = step();
    return status;
  }

 private:
  Status start() {
    Status status = environment_.reset(is_restarting_);
    for (std::size_t world = 0; status && world < group_.size; ++world) {
      if (is_restarting_[world] == 0) continue;
      seeds_[world] = group_.options.place
                          ? -1
                          : static_cast<std::int32_t>(environment_.episodes()[world].seed);
      if (group_.options.place) status = group_.options.place(worlds_, world, chance_);
    }
    return status;
  }

  Status choose() {
    if (group_.plan.act)
      return group_.plan.act({group_.first_world, values_.ticks, observations_, values_.frames},
                             chosen_);
    if (group_.plan.policy == "pilot") return environment_.pilot(chosen_);
    chance_.choose(task_, chosen_);
    return {};
  }

  Status step() {
    if (Status status = choose(); !status) return status;
    std::ranges::fill(has_ended_, 0);
    const std::uint64_t first_tick = values_.ticks;
    // A step's last tick is taken once its results are known.
    const Result<std::size_t> stepped =
        environment_.step(chosen_, {{}, step_rewards_, step_terminated_, step_truncated_}, [&] {
          return values_.ticks + 1 - first_tick < task_.ticks_per_step
                     ? take_tick(values_.ticks == first_tick, false)
                     : Status();
        });
    if (!stepped) return stepped.error();
    if (Status status = take_tick(task_.ticks_per_step == 1, true); !status) return status;
    for (std::size_t world = 0; world < group_.size; ++world)
      is_restarting_[world] = terminated_[world] | truncated_[world];
    return {};
  }

  Status take_tick(bool is_first, bool is_last) {
    const std::size_t controls = resetting_.size();
    const std::size_t readouts = group_.game.readouts().size();
    const auto traced =
        static_cast<std::uint32_t>(worlds_.cartridge().readouts().size() - controls - readouts);
    gather(values_.controls, controls,
           [&](std::uint32_t i) { return worlds_.readout({traced + i}); });
    gather(values_.readouts, readouts, [&](std::uint32_t i) {
      return worlds_.readout({traced + static_cast<std::uint32_t>(controls) + i});
    });
    for (std::size_t world = 0; world < group_.size; ++world) {
      const bool plays = is_restarting_[world] == 0;
      actions_[world] = plays && is_first ? static_cast<std::int32_t>(chosen_[world]) : -1;
      rewards_[world] = plays && has_ended_[world] == 0 ? worlds_.readout({0})[world] : 0;
      has_ended_[world] = step_terminated_[world];
      terminated_[world] = plays && is_last ? step_terminated_[world] : 0;
      truncated_[world] = plays && is_last ? step_truncated_[world] : 0;
    }
    Status status = restart(is_last);
    return values_.finish_tick(status ? environment_.observe(observations_) : status);
  }

  /// Replaces the latest tick of each world that is restarting.
  Status restart(bool is_last) {
    const std::size_t states = group_.game.states().size();
    const std::size_t readouts = group_.game.readouts().size();
    const auto state_of = [&](std::size_t world) {
      return std::span(values_.states).subspan(world * states, states);
    };
    Status status;
    for (std::size_t world = 0; status && resets_ && world < group_.size; ++world) {
      if (is_restarting_[world] != 0) status = resets_->set(world, state_of(world));
    }
    if (status && resets_) status = resets_->reset(is_restarting_);
    if (status && is_last) status = resets_ ? environment_.reset(is_restarting_) : start();
    for (std::size_t world = 0; status && world < group_.size; ++world) {
      if (is_restarting_[world] == 0) continue;
      std::ranges::copy(resetting_, values_.controls.data() + world * resetting_.size());
      for (std::uint32_t i = 0; i < readouts; ++i)
        values_.readouts[world * readouts + i] = resets_ ? resets_->readout({i})[world] : 0;
      if (resets_) {
        seeds_[world] = -1;
        status = resets_->get(world, state_of(world));
      }
      // Otherwise it stays as it ended, until the step is over.
      if (status && (resets_ || !is_last)) status = worlds_.set(world, state_of(world));
    }
    return status;
  }

  const Group& group_;
  Environment& environment_;
  Worlds& worlds_;
  const GameTask& task_;
  GameValues values_;
  RandomPolicy chance_;
  std::optional<Worlds> resets_;
  std::vector<float> resetting_;  // the controls
  std::vector<float> observations_;
  // Of each world: in the latest step,
  std::vector<std::int64_t> chosen_ = std::vector<std::int64_t>(group_.size);
  std::vector<float> step_rewards_ = std::vector<float>(group_.size);
  Bytes step_terminated_ = Bytes(group_.size);
  Bytes step_truncated_ = Bytes(group_.size);
  Bytes is_restarting_ = Bytes(group_.size, 1);
  Bytes has_ended_ = Bytes(group_.size);
  // and in the latest tick.
  std::vector<std::int32_t> seeds_ = std::vector<std::int32_t>(group_.size);
  std::vector<std::int32_t> actions_ = std::vector<std::int32_t>(group_.size);
  std::vector<float> rewards_ = std::vector<float>(group_.size);
  Bytes terminated_ = Bytes(group_.size);
  Bytes truncated_ = Bytes(group_.size);
};

}  // namespace

Status play_freely(const Group& group) {
  Result<Worlds> made = Worlds::make(group.game, group.size, group.options.worlds);
  if (!made) return made.error();
  Worlds& worlds = *made;
  GameValues values(group, worlds);
  RandomPolicy chance(worlds, group.plan.seed, group.first_world);
  Status status;
  for (std::size_t world = 0; status && group.options.place && world < group.size; ++world)
    status = group.options.place(worlds, world, chance);
  if (status) status = values.look();
  group.reel.begin();
  while (status && !group.reel.is_full()) {
    if (group.plan.choose) {
      group.plan.choose(worlds, group.first_world);
    } else {
      group.plan.policy == "pilot" ? engage_pilots(worlds) : chance.choose();
    }
    gather(values.controls, group.game.controls().size(),
           [&](std::uint32_t i) { return worlds.control({i}); });
    status = worlds.step();
    gather(values.readouts, group.game.readouts().size(),
           [&](std::uint32_t i) { return worlds.readout({i}); });
    status = values.finish_tick(status);
  }
  return status;
}

Status play_task(const Group& group, const PreparedTask& task) {
  Result<Environment> environment = Environment::make(
      task, group.size,
      {.seeds = group.plan.seeds, .traced = true, .worlds = group.options.worlds});
  if (!environment) return environment.error();
  std::optional<Worlds> resets;
  if (group.plan.seeds.count == 0 && group.game.find_role(ControlRole::reset)) {
    Result<Worlds> made =
        Worlds::make(group.game, group.size, {.kernel = group.options.worlds.kernel});
    if (!made) return made.error();
    resets.emplace(*std::move(made));
  }
  return TaskPlay(group, *environment, std::move(resets)).play();
}

}  // namespace neuralengine::detail
