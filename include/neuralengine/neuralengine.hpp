// The header-only runtime: load a cartridge, step it, and draw it.
#pragma once

// A host's min and max macros would break the standard headers that we include.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

#include "neuralengine/check/check.hpp"
#include "neuralengine/engine/custom_game.hpp"
#include "neuralengine/engine/engine.hpp"
#include "neuralengine/engine/frame_source.hpp"
#include "neuralengine/engine/new_game.hpp"
#include "neuralengine/engine/saved_state.hpp"
#include "neuralengine/engine/synthesiser.hpp"
#include "neuralengine/engine/worlds.hpp"
#include "neuralengine/model/cart_codec.hpp"
#include "neuralengine/model/cost.hpp"
#include "neuralengine/render/fitting.hpp"
#include "neuralengine/render/renderer.hpp"

#ifndef NEURALENGINE_NO_FILES
#include "neuralengine/engine/replay_file.hpp"
#include "neuralengine/model/cart_file.hpp"
#endif

#pragma pop_macro("max")
#pragma pop_macro("min")
