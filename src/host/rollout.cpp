// One shard is in memory at a time.
#include "neuralengine/host/rollout.hpp"

#include <algorithm>

#include "host/npy.hpp"
#include "host/play_steps.hpp"
#include "io/json_output.hpp"
#include "neuralengine/host/policy.hpp"
#include "neuralengine/kernels.hpp"
#include "neuralengine/output_folder.hpp"
#include "neuralengine/program.hpp"
#include "neuralengine/progress.hpp"

namespace neuralengine::host {
namespace {

using strings::concat;

/// It serves one shard after another, since fresh memory takes longer to get than to fill.
struct ShardMemory {
  std::vector<float> states;
  std::vector<float> controls;
  std::vector<float> readouts;
  Bytes frames;
  Bytes latest_frames;
  std::string file;
};

/// So many worlds over so many ticks, as [world][tick][value]. States and frames have one more
/// entry than there are ticks: entry t is before tick t.
class Shard {
 public:
  Shard(Worlds& worlds, std::size_t ticks, const std::optional<Size>& frame_size,
        ShardMemory& memory)
      : worlds_(worlds),
        game_(worlds.cartridge()),
        ticks_(ticks),
        size_(frame_size.value_or(Size{})),
        frame_bytes_(static_cast<std::size_t>(3 * size_.width * size_.height)),
        memory_(memory) {
    memory.states.resize(worlds.size() * (ticks + 1) * game_.states().size());
    memory.controls.resize(worlds.size() * ticks * game_.controls().size());
    memory.readouts.resize(worlds.size() * ticks * game_.readouts().size());
    memory.frames.resize(worlds.size() * (ticks + 1) * frame_bytes_);
    memory.latest_frames.resize(worlds.size() * frame_bytes_);
  }

  Status play(const std::function<void()>& choose) {
    Status status = observe(0);
    for (std::size_t tick = 0; status && tick < ticks_; ++tick) {
      choose();
      gather(memory_.controls, tick, ticks_, game_.controls().size(),
             [&](std::uint32_t i) { return worlds_.control({i}); });
      status = HeldSignals::check();
      if (status) status = worlds_.step();
      gather(memory_.readouts, tick, ticks_, game_.readouts().size(),
             [&](std::uint32_t i) { return worlds_.readout({i}); });
      status = status ? observe(tick + 1) : status.error().within(concat("tick ", tick + 1));
    }
    return status;
  }

  [[nodiscard]] Status write(const OutputFolder& folder, const std::string& number) const {
    FileBatch arrays;
    const auto write_array = [&](const char* kind, const auto& values,
                                 std::vector<std::size_t> shape) -> Status {
      if (values.empty()) return {};
      shape.insert(shape.begin(), worlds_.size());
      if (Status status = to_npy(values, shape, memory_.file); !status) return status;
      return arrays.add({folder / concat(kind, "-", number, ".npy"), as_bytes(memory_.file)});
    };
    Status status = write_array("states", memory_.states, {ticks_ + 1, game_.states().size()});
    if (status)
      status = write_array("controls", memory_.controls, {ticks_, game_.controls().size()});
    if (status)
      status = write_array("readouts", memory_.readouts, {ticks_, game_.readouts().size()});
    if (status) {
      status = write_array("frames", memory_.frames,
                           {ticks_ + 1, static_cast<std::size_t>(size_.height),
                            static_cast<std::size_t>(size_.width), 3});
    }
    return status ? arrays.commit() : status;
  }

 private:
  template <class ColumnOf>
  void gather(std::vector<float>& array, std::size_t tick, std::size_t length, std::size_t count,
              const ColumnOf& column_of) {
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::span<const float> column = column_of(i);
      for (std::size_t world = 0; world < column.size(); ++world)
        array[(world * length + tick) * count + i] = column[world];
    }
  }

  Status observe(std::size_t tick) {
    gather(memory_.states, tick, ticks_ + 1, game_.states().size(),
           [&](std::uint32_t i) { return worlds_.state({i}); });
    if (frame_bytes_ == 0) return {};
    Status status = worlds_.render(memory_.latest_frames, static_cast<int>(size_.width),
                                   static_cast<int>(size_.height));
    for (std::size_t world = 0; world < worlds_.size(); ++world) {
      std::copy_n(&memory_.latest_frames[world * frame_bytes_], frame_bytes_,
                  &memory_.frames[(world * (ticks_ + 1) + tick) * frame_bytes_]);
    }
    return status;
  }

  Worlds& worlds_;
  const Cartridge& game_;
  std::size_t ticks_;
  Size size_;
  std::size_t frame_bytes_;
  ShardMemory& memory_;
};

class Rollout {
 public:
  Rollout(const Cartridge& game, const RolloutOptions& options)
      : game_(game), options_(options), start_(game) {}

  Status run(const PlayOptions& play_options) {
    if (Status status = prepare(play_options); !status) return status;
    if (Status status = open_folder(); !status) return status;
    const Size size = options_.frame.size.value_or(Size{});
    const std::uint64_t entry_bytes =
        sizeof(float) * (game_.rules().inputs().size() + game_.readouts().size() + 1) +
        3 * size.width * size.height;
    // Whole episodes if they fit, and otherwise one world in stretches.
    const std::uint64_t entries =
        std::max<std::uint64_t>((options_.shard_mebibytes << 20U) / entry_bytes, 2);
    const std::uint64_t stretch = std::min(options_.ticks, entries - 1);
    const std::uint64_t group = entries / (stretch + 1);
    for (std::uint64_t first = 0; first < options_.worlds; first += group) {
      if (Status status = play_group(first, std::min(group, options_.worlds - first), stretch);
          !status)
        return status.error().in_file(play_options.target);
    }
    return write_index();
  }

 private:
  Status open_folder() {
    Result<OutputFolder> folder = OutputFolder::open(options_.directory, "a rollout");
    if (!folder) return folder.error();
    folder_ = *std::move(folder);
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(options_.directory, absent)) {
      if (entry.path().extension() != ".npy" && entry.path().filename() != "rollout.json") continue;
      return make_error(
          ErrorCode::file, entry.path().string(),
          " is already there, and would be mixed with this rollout; name a new directory");
    }
    return {};
  }

  [[nodiscard]] Status check_options() const {
    if (options_.directory.empty() || options_.worlds == 0 || options_.ticks == 0)
      return Error{"a rollout needs a directory, a world and a tick", ErrorCode::bad_call};
    if (options_.choose || options_.policy == "random") return {};
    if (options_.policy != "pilot")
      return make_error(ErrorCode::bad_call, "the policy is random or pilot, not ",
                        strings::quote(options_.policy));
    return game_.find_role(ControlRole::pilot)
               ? Status()
               : Error{"--policy pilot: the game has no pilot", ErrorCode::unsupported};
  }

  Status prepare(const PlayOptions& play_options) {
    if (options_.frame.size) {
      if (game_.picture() == nullptr) return detail::no_picture().in_file(play_options.target);
      if (Status status = check_image_size(options_.frame.size->width, options_.frame.size->height);
          !status)
        return status;
    }
    if (Status status = check_options(); !status) return status;
    for (const std::string& name : options_.vary) {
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

  Status vary(Worlds& worlds, RandomPolicy& chance) {
    for (std::size_t world = 0; world < worlds.size() && !varied_.empty(); ++world) {
      std::vector<GivenState> given = given_;
      for (const StateHandle state : varied_)
        given.push_back({state, chance.any_value(game_.states()[state.index], world)});
      for (const auto [state, value] : given) worlds.state(state)[world] = value;
      if (!new_game_) continue;
      const Result<std::vector<float>> start = new_game_->start(given);
      Status status = start ? worlds.set(world, *start) : start.error();
      if (status) status = HeldSignals::check();
      if (!status) return status;
    }
    return {};
  }

  Status play_group(std::uint64_t first_world, std::size_t count, std::uint64_t stretch) {
    Result<Worlds> worlds = Worlds::make(
        game_, count,
        {.kernel = best_kernel(), .threads = options_.frame.threads, .compiler = best_compiler()});
    if (!worlds) return worlds.error();
    for (std::uint32_t i = 0; i < game_.states().size(); ++i)
      std::ranges::fill(worlds->state({i}), start_.state()[i]);
    RandomPolicy chance(*worlds, options_.seed, first_world);
    if (Status status = vary(*worlds, chance); !status) return status;
    const auto choose = [&] {
      if (options_.choose) return options_.choose(*worlds, first_world);
      options_.policy == "pilot" ? engage_pilots(*worlds) : chance.choose();
    };
    for (std::uint64_t tick = 0; tick < options_.ticks; tick += stretch) {
      const std::uint64_t ticks = std::min(stretch, options_.ticks - tick);
      const std::string number = strings::padded_text(shards_.size(), 5);
      Shard shard(*worlds, ticks, options_.frame.size, memory_);
      if (Status status = shard.play(choose); !status)
        return status.error().within(concat("shard ", number));
      if (Status status = shard.write(*folder_, number); !status) return status;
      shards_.push_back({{"number", number},
                         {"first_world", first_world},
                         {"worlds", count},
                         {"first_tick", tick},
                         {"ticks", ticks}});
      progress_.reach(first_world * options_.ticks + count * (tick + ticks));
    }
    return {};
  }

  // Last, so that a rollout that was cut short has none.
  [[nodiscard]] Status write_index() const {
    namespace json = detail::json;
    json::FileWriter file(
        json::Document{{"game", game_.manifest().id},
                       {"fingerprint", strings::number_text(game_.rules_fingerprint())},
                       {"policy", options_.policy},
                       {"seed", options_.seed},
                       {"states", json::list_of(game_.states(), json::declaration_of)},
                       {"controls", json::controls_of(game_)},
                       {"readouts", json::list_of(game_.readouts(), std::mem_fn(&Readout::name))},
                       {"events", game_.manifest().events}});
    file.add_list("shards", shards_.size(),
                  [&](std::size_t i) { return json::one_line(shards_[i]); });
    const std::string index = file.finish();
    Status status = folder_->write({{"rollout.json", as_bytes(index)}});
    if (status)
      std::fprintf(stderr, "Wrote %s, in %zu %s\n", options_.directory.c_str(), shards_.size(),
                   shards_.size() == 1 ? "shard" : "shards");
    return status;
  }

  const HeldSignals held_;  // First, so that a signal waits until the folder is unlocked.
  const Cartridge& game_;
  const RolloutOptions& options_;
  std::optional<OutputFolder> folder_;
  Engine start_;
  std::optional<NewGame> new_game_;  // unless a save, or play, comes before the start
  std::vector<GivenState> given_;
  std::vector<StateHandle> varied_;
  ShardMemory memory_;
  std::vector<detail::json::Document> shards_;
  Progress progress_{options_.worlds * options_.ticks, "world-ticks"};
};

}  // namespace

Status rollout(const Cartridge& cartridge, const PlayOptions& start,
               const RolloutOptions& options) {
  return Rollout(cartridge, options).run(start);
}

}  // namespace neuralengine::host
