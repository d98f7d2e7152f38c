// The layers of Gaussians that a relief becomes, from the front to the back.
#pragma once

#include "lift.hpp"
#include "relief.hpp"

namespace neuralengine::lucid {

/// What the picture shows, in at most `count` Gaussians: more where colour or depth changes.
std::vector<Gaussian> visible_layer(const Relief& relief, std::size_t count, const IsFine& is_fine);

/// What moving uncovers, in at most `count` Gaussians: the far side of each edge, carried on behind
/// the near side; the picture's border, carried outward; and a backdrop behind them all.
std::vector<Gaussian> hidden_layers(const Relief& relief, std::size_t count);

/// Changes the colours so that, where the Gaussians overlap, their blend is nearest to the picture.
void fit_colors(Field& visible, const Relief& relief);

}  // namespace neuralengine::lucid
