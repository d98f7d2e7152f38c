// What a program does with a game: scripted play, frames, a window, rollouts, and a whole main().
// Link neuralengine::host. See docs/hosting.md.
#pragma once

#include "neuralengine/host/frames.hpp"
#include "neuralengine/host/game_main.hpp"
#include "neuralengine/host/output.hpp"
#include "neuralengine/host/play.hpp"
#include "neuralengine/host/rollout.hpp"
#include "neuralengine/host/window.hpp"
