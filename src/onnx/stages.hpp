// Cuts a network into stages, each of which is one dense product.
#pragma once

#include <vector>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::detail {

/// Under this key a model has its network's names, ranges and lattices: the network as JSON, with a
/// neuron for each element of each Relu, and no weights.
inline constexpr std::string_view onnx_metadata_key = "neuralengine.network";

/// The neurons of each stage, which reads only inputs and earlier stages. Each is as late as it can
/// be, and so near its readers. Neurons that no output reads are left out.
std::vector<std::vector<std::uint32_t>> stages_of(const Network& network);

struct Layered {
  Network network;
  std::vector<std::vector<std::uint32_t>> stages;
};

/// The same function, in which each stage reads only the one before. What is read later is carried
/// along by neurons of its own.
Result<Layered> as_chain(const Network& network, std::size_t most_cells);

}  // namespace neuralengine::detail
