// Trains Cup Pong's three models, a file each, and measures them on held-out games.
#pragma once

#include "common/experiment.hpp"
#include "decoder.hpp"
#include "games.hpp"
#include "simulation.hpp"

namespace learned_pong {

/// Each part is kept in this file, as one group of its name.
inline std::string file_of(const std::string& part) { return "cup-pong-" + part + ".checkpoint"; }

/// Keeps the tensors, or when checking gives them the values that were kept.
inline void keep(lab::Experiment& experiment, const std::string& part, const Tensors& tensors) {
  neuralengine::learning::Checkpoint checkpoint;
  checkpoint.put(part, tensors);
  lab::must(experiment.keep(file_of(part), checkpoint).get(part, tensors).within(file_of(part)));
}

Dynamics train_dynamics(lab::Experiment& experiment, const Games& games);
Arc train_arc(lab::Experiment& experiment, const Games& games);
void train_decoder(lab::Experiment& experiment, const Games& games,
                   const neuralengine::Cartridge& exact);

/// How each mode does with the scripted thrower at its best.
void report_sinking(lab::Experiment& experiment, const WorldModel& model,
                    const neuralengine::Cartridge& exact);

}  // namespace learned_pong
