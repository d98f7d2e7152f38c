// Networks: their names, their activations for a batch, and their schedules.
#include "common.hpp"
#include "export/straight_line.hpp"
#include "neuralengine/eval/float32.hpp"
#include "neuralengine/json.hpp"
#include "neuralengine/onnx.hpp"

namespace neuralengine::python {
namespace {

using detail::StraightLine;

/// The reference's sums, for a few rows at a time. A patch takes the place of its neuron's value.
void evaluate_batch(const Network& network, const Array<const float>& inputs,
                    const Array<float>& outputs, const std::vector<std::size_t>& kept,
                    const Array<double>& activations, const std::vector<std::size_t>& patched,
                    const Array<const double>& patches) {
  constexpr std::size_t batch = 32;
  const std::size_t rows = inputs.shape(0);
  const std::size_t width = network.inputs().size();
  const std::size_t results = network.outputs().size();
  const auto is_no_neuron = [&](std::size_t neuron) { return neuron >= network.neurons().size(); };
  if (inputs.size() != rows * width || outputs.size() != rows * results ||
      activations.size() != rows * kept.size() || patches.size() != rows * patched.size() ||
      std::ranges::any_of(kept, is_no_neuron) || std::ranges::any_of(patched, is_no_neuron))
    throw Error{"the arrays do not fit the network", ErrorCode::bad_call};
  std::vector<std::optional<std::size_t>> patch_of(network.value_count());
  for (std::size_t i = 0; i < patched.size(); ++i) patch_of[width + patched[i]] = i;
  std::vector<std::array<double, batch>> values(network.value_count() + results);
  for (std::size_t first = 0; first < rows; first += batch) {
    const std::size_t count = std::min(batch, rows - first);
    for (std::size_t i = 0; i < count * width; ++i)
      values[i % width][i / width] = inputs.data()[first * width + i];
    for (std::size_t value = width; value < values.size(); ++value) {
      std::array<double, batch> sums = {};
      sums.fill(network.sum_of(value).bias);
      for (const auto [source, weight] : network.sum_of(value).weights) {
        for (std::size_t row = 0; row < batch; ++row) sums[row] += weight * values[source][row];
      }
      for (std::size_t row = 0; row < count && value < network.value_count(); ++row) {
        const std::optional<std::size_t> patch = patch_of[value];
        sums[row] = patch ? patches.data()[(first + row) * patched.size() + *patch]
                          : std::max(sums[row], 0.0);
      }
      values[value] = sums;
    }
    for (std::size_t row = 0; row < count; ++row) {
      for (std::size_t i = 0; i < results; ++i)
        outputs.data()[(first + row) * results + i] =
            static_cast<float>(values[network.value_count() + i][row]);
      for (std::size_t i = 0; i < kept.size(); ++i)
        activations.data()[(first + row) * kept.size() + i] = values[width + kept[i]][row];
    }
  }
}

using StepTuple = std::tuple<std::uint32_t, std::vector<std::pair<std::uint32_t, double>>, double,
                             std::optional<double>, std::optional<double>>;

/// The steps, the outputs, and whether float32 will do.
std::tuple<std::vector<StepTuple>, std::vector<std::uint32_t>, bool> straight_line_of(
    const Network& network) {
  const Float32Fit least =
      network.kind() == NetworkKind::picture ? Float32Fit::within_a_level : Float32Fit::exact;
  const StraightLine line = value_of(StraightLine::of(network, float32_fit(network) >= least));
  const auto bound = [](double value) {
    return std::abs(value) < detail::huge ? std::optional(value) : std::nullopt;
  };
  std::vector<StepTuple> steps;
  steps.reserve(line.steps.size());
  for (const StraightLine::Step& step : line.steps) {
    auto& links = std::get<1>(steps.emplace_back(
        StepTuple{step.value, {}, step.bias, bound(step.floor), bound(step.cap)}));
    for (const auto [source, weight] : step.links) links.emplace_back(source, weight);
  }
  return {std::move(steps), line.outputs, line.is_single};
}

Network open_network(const std::filesystem::path& path) {
  if (path.extension() == ".json") return value_of(load_network(path));
#ifdef NEURALENGINE_HAS_ONNX
  return value_of(load_onnx(path));
#else
  throw Error{
      "this package was built without ONNX; install libonnx-dev and libprotobuf-dev, and then the "
      "package again",
      ErrorCode::unsupported};
#endif
}

}  // namespace

void bind_network(nb::module_& module) {
  nb::class_<Input>(
      module, "Input",
      "The name of a value, and the multiples of `step` in `min..max` that it can be.")
      .def_ro("name", &Input::name)
      .def_ro("min", &Input::min)
      .def_ro("max", &Input::max)
      .def_ro("step", &Input::step)
      .def_ro("initial", &Input::initial)
      .def("__repr__", [](const Input& input) {
        return strings::concat("<", input.name, ": ", input.allowed_text(), ">");
      });

  nb::class_<Network>(module, "Network")
      .def_static("open", open_network, "path"_a, Unlocked())
      .def_prop_ro(
          "inputs", [](const Network& network) { return network.spec().inputs; },
          nb::rv_policy::move)
      .def_prop_ro("outputs", [](const Network& network) { return network.spec().output_names; })
      .def_prop_ro("coordinate_inputs",
                   [](const Network& network) { return network.spec().coordinate_inputs; })
      .def_prop_ro("logical_size",
                   [](const Network& network) { return network.spec().logical_size; })
      .def_prop_ro("neurons",
                   [](const Network& network) {
                     std::vector<std::string> ids(network.neurons().size());
                     for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = neuron_id(network, i);
                     return ids;
                   })
      .def("evaluate", evaluate_batch, "inputs"_a, "outputs"_a.noconvert(), "kept"_a,
           "activations"_a.noconvert(), "patched"_a, "patches"_a, Unlocked())
      .def("straight_line", straight_line_of, Unlocked())
      .def(
          "coordinates",
          [](const Network& picture, int width, int height) {
            raise_if(picture.kind() == NetworkKind::picture ? check_image_size(width, height)
                                                            : detail::no_picture());
            std::pair<std::vector<float>, std::vector<float>> samples;
            samples.first.resize(static_cast<std::size_t>(width));
            samples.second.resize(static_cast<std::size_t>(height));
            sample_coordinates(picture, samples.first, samples.second);
            return samples;
          },
          "width"_a, "height"_a);
}

}  // namespace neuralengine::python
