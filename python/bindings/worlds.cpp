// Batches of worlds, and their frames.
#include "common.hpp"
#include "neuralengine/jit.hpp"
#include "neuralengine/kernels.hpp"

namespace neuralengine::python {

WorldsOptions worlds_options(int threads) {
  if (threads < 1 || threads > limits::threads)
    throw make_error(ErrorCode::bad_value, "there can be 1 to ", limits::threads, " threads, not ",
                     threads);
  WorldsOptions options = {.kernel = best_kernel(), .threads = threads};
#ifdef NEURALENGINE_HAS_JIT
  options.compiler = jit_compiler();
#endif
  return options;
}

View<float> columns_of(Worlds& worlds) {
  const Cartridge& game = worlds.cartridge();
  const std::size_t columns = game.rules().inputs().size() + game.readouts().size();
  if (game.rules().inputs().empty())
    throw Error{"the game has neither state nor controls", ErrorCode::unsupported};
  float* const first = (game.states().empty() ? worlds.control({0}) : worlds.state({0})).data();
  return {first, {columns, worlds.size()}, {}, {static_cast<std::int64_t>(worlds.stride()), 1}};
}

void bind_worlds(nb::module_& module) {
  nb::class_<FrameFilter>(module, "FrameFilter")
      .def(
          "__init__",
          [](FrameFilter* self, const Cartridge& game, int width, int height, int samples,
             bool grey) {
            new (self)
                FrameFilter(value_of(FrameFilter{width, height, samples, grey}.settled(game)));
          },
          "game"_a, "width"_a, "height"_a, "samples"_a, "grey"_a)
      .def_ro("width", &FrameFilter::width)
      .def_ro("height", &FrameFilter::height)
      .def_ro("samples", &FrameFilter::samples)
      .def_ro("grey", &FrameFilter::grey);

  using Plain = Batch<Worlds>;
  nb::class_<Plain>(module, "Worlds")
      .def(
          "__init__",
          [](Plain* self, const Cartridge& game, std::size_t count, int threads) {
            const WorldsOptions options = worlds_options(threads);
            new (self) Plain(value_of(Worlds::make(game, count, options)), options);
          },
          "game"_a, "count"_a, "threads"_a)
      .def_prop_ro("columns", [](Plain& batch) { return columns_of(batch.fixed()); })
      .def(
          "step",
          [](Plain& batch, std::uint64_t ticks) {
            raise_if(batch([&](Worlds& worlds) { return worlds.step(ticks); }));
          },
          "ticks"_a)
      .def(
          "reset",
          [](Plain& batch, const Array<const bool>& mask) {
            raise_if(batch([&](Worlds& worlds) { return worlds.reset(span_of(mask)); }));
          },
          "mask"_a)
      .def(
          "render",
          [](Plain& batch, const FrameFilter& filter, const Array<std::uint8_t>& frames) {
            batch.render(batch.fixed(), filter, span_of(frames));
          },
          "filter"_a, "frames"_a.noconvert());
}

}  // namespace neuralengine::python
