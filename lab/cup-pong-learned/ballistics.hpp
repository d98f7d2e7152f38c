// The engine: Cup Pong's published rules, in ordinary code. The modes called learned never call it.
#pragma once

#include "table.hpp"

namespace learned_pong {

/// Gives the ball its speed, from the aim and the power.
void launch(State& state);
void tick_engine(State& state, const Action& action, Events& events);
Events step_engine(State& state, const Action& action);

/// Where a throw falls through the height of the rims, as if the table had no edge.
std::array<float, 2> landing_of(float aim, float power);

}  // namespace learned_pong
