// A prepared task, and the episodes that play it on the CPU.
#include "neuralengine/environment.hpp"
#include "common.hpp"

namespace neuralengine::python {
namespace {

using Episodes = Batch<Environment>;
using Mask = std::optional<Array<const bool>>;
using Observations = std::optional<Array<float>>;

template <class T>
View<const T> view_of_all(const std::vector<T>& values) {
  return {values.data(), {values.size()}};
}

template <class T>
auto member_of_each(T Episode::* member) {
  return [member](Episodes& episodes) -> View<T> {
    const std::span<Episode> all = episodes.fixed().episodes();
    return {&(all[0].*member), {all.size()}, {}, {sizeof(Episode) / sizeof(T)}};
  };
}

void bind_prepared_task(nb::module_& module) {
  nb::class_<PreparedTask>(module, "PreparedTask")
      .def_static(
          "of", [](const Cartridge& game) { return value_of(PreparedTask::make(game)); }, "game"_a,
          Unlocked())
      .def_prop_ro("stepper", &PreparedTask::stepper)
      .def_prop_ro("viewer", &PreparedTask::viewer)
      .def_prop_ro("first_start",
                   [](const PreparedTask& task) { return view_of_all(task.starts().first); })
      .def_prop_ro("varying", [](const PreparedTask& task) { return task.starts().varying; })
      .def_prop_ro("start_table",
                   [](const PreparedTask& task) { return view_of_all(task.starts().table); })
      .def(
          "scales",
          [](const PreparedTask& task, bool scaled) {
            std::vector<std::pair<float, float>> scales;
            for (const Input& seen : task.task().observation()) {
              const auto [middle, factor] =
                  scaled ? ObservationScale::of(seen) : ObservationScale();
              scales.emplace_back(middle, factor);
            }
            return scales;
          },
          "scaled"_a);

  nb::class_<EnvironmentOptions>(module, "EnvironmentOptions")
      .def(
          "__init__",
          [](EnvironmentOptions* self, const PreparedTask& task,
             std::pair<std::uint32_t, std::uint32_t> seeds, std::uint32_t frame_skip,
             std::optional<std::uint32_t> time_limit, bool scaled, int threads) {
            const EnvironmentOptions options = {
                {seeds.first, seeds.second}, frame_skip, time_limit, scaled, false,
                worlds_options(threads)};
            new (self) EnvironmentOptions(value_of(options.settled(task.task())));
          },
          "task"_a, "seeds"_a, "frame_skip"_a, "time_limit"_a.none(), "scaled"_a, "threads"_a)
      .def_prop_ro("seeds",
                   [](const EnvironmentOptions& options) {
                     return std::pair(options.seeds.first, options.seeds.count);
                   })
      .def_prop_ro("time_limit",
                   [](const EnvironmentOptions& options) { return options.time_limit.value_or(0); })
      .def_ro("frame_skip", &EnvironmentOptions::frame_skip)
      .def_ro("scaled", &EnvironmentOptions::scaled);
}

}  // namespace

void bind_environment(nb::module_& module) {
  bind_prepared_task(module);
  nb::class_<Episodes>(module, "Environment")
      .def(
          "__init__",
          [](Episodes* self, const PreparedTask& task, std::size_t count,
             const EnvironmentOptions& options) {
            new (self) Episodes(value_of(Environment::make(task, count, options)), options.worlds);
          },
          "task"_a, "count"_a, "options"_a)
      .def_prop_ro("columns",
                   [](Episodes& episodes) { return columns_of(episodes.fixed().worlds()); })
      .def_prop_ro("origins", member_of_each(&Episode::origin))
      .def_prop_ro("numbers", member_of_each(&Episode::number))
      .def_prop_ro("seeds", member_of_each(&Episode::seed))
      .def_prop_ro("steps",
                   [](Episodes& episodes) -> View<std::uint32_t> {
                     return {episodes.fixed().steps().data(), {episodes.fixed().steps().size()}};
                   })
      .def(
          "reset",
          [](Episodes& episodes, const Mask& mask, const Observations& observations,
             const std::optional<Array<const std::int64_t>>& seeds) {
            raise_if(episodes([&](Environment& all) {
              return all.reset(span_of(mask), span_of(observations), span_of(seeds));
            }));
          },
          "mask"_a.none(), "observations"_a.noconvert().none(), "seeds"_a.none())
      .def(
          "step",
          [](Episodes& episodes, const Array<const std::int64_t>& actions,
             const Observations& observations, const Array<float>& rewards,
             const Array<bool>& terminated, const Array<bool>& truncated) {
            const StepResults results = {span_of(observations), span_of(rewards),
                                         span_of(terminated), span_of(truncated)};
            return value_of(
                episodes([&](Environment& all) { return all.step(span_of(actions), results); }));
          },
          "actions"_a, "observations"_a.noconvert().none(), "rewards"_a.noconvert(),
          "terminated"_a.noconvert(), "truncated"_a.noconvert())
      .def(
          "observe",
          [](Episodes& episodes, const Array<float>& observations) {
            raise_if(
                episodes([&](Environment& all) { return all.observe(span_of(observations)); }));
          },
          "observations"_a.noconvert())
      .def(
          "pilot",
          [](Episodes& episodes, const Array<std::int64_t>& actions) {
            raise_if(episodes([&](Environment& all) { return all.pilot(span_of(actions)); }));
          },
          "actions"_a.noconvert())
      .def(
          "render",
          [](Episodes& episodes, const FrameFilter& filter, const Array<std::uint8_t>& frames,
             const Mask& mask) {
            episodes.render(episodes.fixed().worlds(), filter, span_of(frames), span_of(mask));
          },
          "filter"_a, "frames"_a.noconvert(), "mask"_a.none());
}

}  // namespace neuralengine::python
