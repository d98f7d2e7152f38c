#include "neuralengine/environment.hpp"

#include <algorithm>

#include "neuralengine/model/split_mix.hpp"

namespace neuralengine {
namespace {

constexpr std::uint32_t reward_readout = 0, end_readout = 1, observation_readout = 2;

Status check_length(std::string_view things, std::size_t length, std::size_t wanted,
                    bool may_be_empty = false) {
  if (length == wanted || (may_be_empty && length == 0)) return {};
  return make_error(ErrorCode::bad_call, "there must be ", wanted, " ", things, ", not ", length);
}

std::uint32_t next_seed(const Episode& episode, SeedRange seeds) {
  const std::uint64_t drawn =
      episode.number == 0
          ? episode.origin
          : SplitMix64::scrambled(SplitMix64{episode.origin}.next() + episode.number);
  return seeds.first + static_cast<std::uint32_t>(drawn % seeds.count);
}

}  // namespace

Result<EnvironmentOptions> EnvironmentOptions::settled(const GameTask& task) const {
  const std::uint32_t total = task.seed_count();
  if (seeds.first >= total || seeds.count > total - seeds.first) {
    return make_error(ErrorCode::bad_value, "the task's seeds are 0 to ", total - 1,
                      ", so there is no seed ",
                      std::uint64_t{seeds.first} + std::max(seeds.count, 1U) - 1);
  }
  if (frame_skip < 1 || frame_skip > limits::step_ticks)
    return make_error(ErrorCode::bad_value, "the frame skip is 1 to ", limits::step_ticks, ", not ",
                      frame_skip);
  EnvironmentOptions options = *this;
  if (seeds.count == 0) options.seeds.count = total - seeds.first;
  options.time_limit = time_limit.value_or((task.time_limit + frame_skip - 1) / frame_skip);
  return options;
}

Environment::Environment(PreparedTask task, Worlds worlds, const EnvironmentOptions& options)
    : task_(std::move(task)),
      worlds_(std::move(worlds)),
      options_(options),
      episodes_(worlds_.size()),
      steps_(worlds_.size()),
      start_(task_.starts().first.size()),
      is_aside_(worlds_.size()) {
  for (const Input& seen : task_.task().observation())
    scales_.push_back(options.scaled ? ObservationScale::of(seen) : ObservationScale());
}

Result<Environment> Environment::make(const PreparedTask& task, std::size_t count,
                                      const EnvironmentOptions& options) {
  const Result<EnvironmentOptions> settled = options.settled(task.task());
  if (!settled) return settled.error();
  Result<Worlds> worlds =
      Worlds::make(options.traced ? task.tracer() : task.stepper(), count, options.worlds);
  if (!worlds) return worlds.error();
  Environment environment(task, *std::move(worlds), *settled);
  environment.seed(0);
  environment.reset();
  return environment;
}

void Environment::seed(std::uint64_t origin) {
  for (Episode& episode : episodes_) episode = {origin++, 0, episode.seed};
}

Status Environment::reset(std::span<const std::uint8_t> mask, std::span<float> observations,
                          std::span<const std::int64_t> seeds) {
  const std::size_t count = worlds_.size();
  Status status = check_length("entries in the mask", mask.size(), count, true);
  if (status)
    status = check_length("observed values", observations.size(), count * scales_.size(), true);
  if (status) status = check_length("seeds", seeds.size(), count, true);
  if (!status) return status;
  for (const std::int64_t seed : seeds) {
    if (const std::uint32_t total = task_.task().seed_count(); seed < 0 || seed >= total)
      return make_error(ErrorCode::bad_value, "the task's seeds are 0 to ", total - 1,
                        ", so there is no seed ", seed);
  }
  for (std::size_t world = 0; world < count; ++world) {
    if (!mask.empty() && mask[world] == 0) continue;
    Episode& episode = episodes_[world];
    episode.seed = seeds.empty() ? next_seed(episode, options_.seeds)
                                 : static_cast<std::uint32_t>(seeds[world]);
    ++episode.number;
    steps_[world] = 0;
    task_.starts().fill(episode.seed, start_);
    put(world, start_, observations);
  }
  return {};
}

/// The values are the states, and then the unscaled observation.
void Environment::put(std::size_t world, std::span<const float> values,
                      std::span<float> observations) {
  const std::size_t states = values.size() - scales_.size();
  for (std::uint32_t i = 0; i < states; ++i) worlds_.state({i})[world] = values[i];
  for (std::size_t i = 0; i < scales_.size() && !observations.empty(); ++i)
    observations[world * scales_.size() + i] =
        (values[states + i] - scales_[i].middle) * scales_[i].factor;
}

Status Environment::check_actions(std::span<const std::int64_t> actions) const {
  const auto last = static_cast<std::int64_t>(task_.task().actions.size()) - 1;
  std::uint64_t signs = 0;  // With no branch, so that it is vectorised.
  for (const std::int64_t action : actions)
    signs |= static_cast<std::uint64_t>(action) |
             (static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(action));
  if (signs >> 63U == 0) return check_length("actions", actions.size(), worlds_.size());
  const auto wrong = std::ranges::find_if(
      actions, [last](std::int64_t action) { return action < 0 || action > last; });
  return make_error(ErrorCode::bad_value, "world ", wrong - actions.begin(),
                    ": the actions are 0 to ", last, ", not ", *wrong);
}

Status Environment::tick(std::span<const std::int64_t> actions, bool is_first,
                         const StepResults& results, bool adds) {
  const std::size_t count = actions.size();
  const auto offset = static_cast<std::int32_t>(is_first ? 0 : task_.task().actions.size());
  float* const moves = worlds_.control({0}).data();
  for (std::size_t i = 0; i < count; ++i)
    moves[i] = static_cast<float>(static_cast<std::int32_t>(actions[i]) + offset);
  if (Status status = worlds_.step(); !status) return status;
  // Plain pointers, since a store of a byte could otherwise change a span.
  const float* const paid = worlds_.readout({reward_readout}).data();
  const float* const ends = worlds_.readout({end_readout}).data();
  float* const rewards = results.rewards.data();
  std::uint8_t* const terminated = results.terminated.data();
  if (adds) {
    for (std::size_t i = 0; i < count; ++i)
      rewards[i] += paid[i] * static_cast<float>(1 - terminated[i]);
    for (std::size_t i = 0; i < count; ++i) terminated[i] |= ends[i] != 0 ? 1U : 0U;
  } else {
    std::copy_n(paid, count, rewards);
    for (std::size_t i = 0; i < count; ++i) terminated[i] = ends[i] != 0 ? 1 : 0;
  }
  return {};
}

// All worlds tick together, so one that has ended plays on, and is put back afterwards.
void Environment::set_aside_ended(std::span<const std::uint8_t> terminated) {
  const std::size_t states = task_.game().states().size();
  for (std::size_t world = 0; world < terminated.size(); ++world) {
    if (terminated[world] <= is_aside_[world]) continue;
    is_aside_[world] = 1;
    aside_.push_back(world);
    for (std::uint32_t i = 0; i < states; ++i) aside_values_.push_back(worlds_.state({i})[world]);
    for (std::uint32_t i = 0; i < scales_.size(); ++i)
      aside_values_.push_back(worlds_.readout({observation_readout + i})[world]);
  }
}

Result<std::size_t> Environment::step(std::span<const std::int64_t> actions,
                                      const StepResults& results,
                                      const std::function<Status()>& after_each_tick) {
  const std::size_t count = worlds_.size();
  Status status = check_actions(actions);
  if (status)
    status =
        check_length("observed values", results.observations.size(), count * scales_.size(), true);
  for (const std::size_t length :
       {results.rewards.size(), results.terminated.size(), results.truncated.size()}) {
    if (status) status = check_length("places for each result", length, count);
  }
  for (const std::size_t world : aside_) is_aside_[world] = 0;
  aside_.clear();
  aside_values_.clear();
  const std::uint32_t ticks = task_.task().ticks_per_step;
  for (std::uint32_t done = 0; status && done < ticks * options_.frame_skip; ++done) {
    if (done > 0 && done % ticks == 0) set_aside_ended(results.terminated);
    status = tick(actions, done % ticks == 0, results, done > 0);
    if (status && after_each_tick) status = after_each_tick();
  }
  if (!status) return status.error();
  scale(worlds_, observation_readout, results.observations);
  for (std::size_t i = 0; i < aside_.size(); ++i)
    put(aside_[i], std::span(aside_values_).subspan(i * start_.size(), start_.size()),
        results.observations);

  const std::uint32_t last = options_.time_limit.value_or(0) - 1;  // With no limit, the greatest.
  std::uint32_t* const steps = steps_.data();
  const std::uint8_t* const terminated = results.terminated.data();
  std::uint8_t* const truncated = results.truncated.data();
  std::uint32_t ended = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint8_t is_over = (++steps[i] > last ? 1U : 0U) | terminated[i];
    truncated[i] = is_over ^ terminated[i];
    ended += is_over;
  }
  return std::size_t{ended};
}

// A few worlds at a time, so that their rows stay in the cache while each column passes.
void Environment::scale(const Worlds& from, std::uint32_t first_readout,
                        std::span<float> observations) const {
  constexpr std::size_t batch = 64;
  const std::size_t width = scales_.size();
  for (std::size_t first = 0; first < from.size() && !observations.empty(); first += batch) {
    const std::size_t count = std::min(batch, from.size() - first);
    for (std::uint32_t i = 0; i < width; ++i) {
      const float* const column = &from.readout({first_readout + i})[first];
      float* const rows = &observations[first * width + i];
      const auto [middle, factor] = scales_[i];
      for (std::size_t world = 0; world < count; ++world)
        rows[world * width] = (column[world] - middle) * factor;
    }
  }
}

Status Environment::view() {
  if (!viewer_) {
    Result<Worlds> viewer =
        Worlds::make(task_.viewer(), worlds_.size(),
                     {.kernel = options_.worlds.kernel, .compiler = options_.worlds.compiler});
    if (!viewer) return viewer.error();
    viewer_.emplace(*std::move(viewer));
  }
  const auto states = static_cast<std::uint32_t>(task_.game().states().size());
  for (std::uint32_t i = 0; i < states; ++i)
    std::ranges::copy(worlds_.state({i}), viewer_->control({i}).begin());
  std::ranges::transform(episodes_, viewer_->control({states}).begin(),
                         [](const Episode& episode) { return static_cast<float>(episode.seed); });
  return viewer_->step();
}

Status Environment::observe(std::span<float> observations) {
  Status status =
      check_length("observed values", observations.size(), worlds_.size() * scales_.size());
  if (status) status = view();
  if (status) scale(viewer_.value(), 0, observations);
  return status;
}

Status Environment::pilot(std::span<std::int64_t> actions) {
  if (!task_.task().find_output(task_ports::pilot))
    return Error{"the game's task has no pilot", ErrorCode::unsupported};
  Status status = check_length("actions", actions.size(), worlds_.size());
  if (status) status = view();
  if (!status) return status;
  std::ranges::transform(viewer_.value().readout({static_cast<std::uint32_t>(scales_.size())}),
                         actions.begin(),
                         [](float action) {  // A task that was edited may give anything.
                           return std::abs(action) < 1e9F ? static_cast<std::int64_t>(action) : -1;
                         });
  return {};
}

}  // namespace neuralengine
