// Rollouts: playing a group, and the directory that receives the shards.
#include "neuralengine/recorder.hpp"
#include "common.hpp"

namespace neuralengine::python {
namespace {

/// Its name, NumPy's name for its type, its shape and its bytes.
using ArrayTuple = std::tuple<std::string, std::string, std::vector<std::size_t>, nb::bytearray>;
/// From the number of the group's first world, its observations and its frames to its actions.
using Policy = std::function<Array<const std::int64_t>(std::uint64_t, nb::bytearray, nb::bytearray,
                                                       std::size_t)>;

template <class T>
nb::bytearray copy_of_bytes(std::span<const T> values) {
  return nb::bytearray(values.data(), values.size_bytes());
}

Status ask(const Policy& policy, const PolicyView& view, std::span<std::int64_t> actions) {
  const nb::gil_scoped_acquire held;
  const Array<const std::int64_t> chosen =
      policy(view.first_world, copy_of_bytes(view.observations), copy_of_bytes(view.frames),
             actions.size());
  if (chosen.size() != actions.size())
    return make_error(ErrorCode::bad_value, "the policy gave ", chosen.size(), " actions, for ",
                      actions.size(), " worlds");
  std::ranges::copy(span_of(chosen), actions.begin());
  return {};
}

void make_recorder(Recorder* self, const Cartridge& game, std::uint64_t worlds, std::uint64_t ticks,
                   const std::string& name, const std::optional<Policy>& policy, bool plays_task,
                   std::uint64_t seed, std::pair<std::uint32_t, std::uint32_t> seeds,
                   std::optional<std::pair<int, int>> size, std::uint64_t shard_mebibytes,
                   int threads) {
  RecordingPlan plan = {
      worlds, ticks, name, {}, {}, plays_task, seed, {seeds.first, seeds.second}, shard_mebibytes};
  if (policy) plan.act = std::bind_front(ask, *policy);
  if (size) raise_if(check_image_size(size->first, size->second));
  const auto [width, height] = size.value_or(std::pair(0, 0));
  new (self)
      Recorder(value_of(Recorder::make(game, plan, {width, height, worlds_options(threads)})));
}

void play_group(const Recorder& recorder, std::uint64_t group,
                const std::function<void(std::string, std::vector<ArrayTuple>)>& take) {
  constexpr std::array<const char*, 4> type_names = {"float32", "int32", "uint8", "bool"};
  const nb::gil_scoped_release released;
  raise_if(recorder.play(group, [&](const std::string& number, std::span<const ShardArray> arrays) {
    const nb::gil_scoped_acquire held;
    std::vector<ArrayTuple> copies;
    for (const auto& [name, type, shape, bytes] : arrays)
      copies.emplace_back(name, type_names.at(static_cast<std::size_t>(type)), shape,
                          copy_of_bytes(bytes));
    take(number, std::move(copies));
    return Status();
  }));
}

struct RolloutFolder {
  std::optional<OutputFolder> folder;  // until it is closed

  void write(const std::vector<std::pair<std::string, nb::bytes>>& files) const {
    std::vector<FileContent> contents;
    contents.reserve(files.size());
    for (const auto& [name, bytes] : files) contents.push_back({name, view_of(bytes)});
    const nb::gil_scoped_release released;
    raise_if(folder ? folder->write(contents)
                    : Error{"the directory is closed", ErrorCode::bad_call});
  }
};

}  // namespace

void bind_recorder(nb::module_& module) {
  nb::class_<Recorder>(module, "Recorder")
      .def("__init__", make_recorder, "game"_a, "worlds"_a, "ticks"_a, "name"_a, "policy"_a.none(),
           "plays_task"_a, "seed"_a, "seeds"_a, "size"_a.none(), "shard_mebibytes"_a, "threads"_a)
      .def_prop_ro("groups", &Recorder::groups)
      .def("play", play_group, "group"_a, "take"_a)
      .def("index", &Recorder::index);

  nb::class_<RolloutFolder>(module, "RolloutFolder")
      .def(
          "__init__",
          [](RolloutFolder* self, const std::filesystem::path& directory) {
            new (self) RolloutFolder{value_of(open_rollout_folder(directory))};
          },
          "directory"_a)
      .def("write", &RolloutFolder::write, "files"_a)
      .def("close", [](RolloutFolder& self) { self.folder.reset(); });
}

}  // namespace neuralengine::python
