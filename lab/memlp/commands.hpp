// What the subcommands of `memlp` do.
#pragma once

#include <neuralengine/memlp.hpp>

#include "common/stage.hpp"

namespace garden {

using neuralengine::Status;
using neuralengine::memlp::Climate;
using neuralengine::memlp::Model;
using neuralengine::memlp::Sample;

/// Trains all three heads, with `samples` among what the plants learn from. Keeps memlp.json.
void train(lab::Experiment& experiment, Model model, std::span<const Climate> climate,
           std::span<const Sample> samples);

void bench(const Model& model);

Status play(const Model& model, const neuralengine::memlp::LearnerOptions& options,
            std::uint64_t seed, lab::Staging staging);

/// One picture: the terrain before a player places 40 of a plant, and 200 epochs after.
neuralengine::Image demonstrate(const Model& model, std::uint64_t seed,
                                neuralengine::memlp::Plant plant);

}  // namespace garden
