// The authoring DSL: write a game in C++, and get a cartridge of proved-exact weights.
#pragma once

// A host's min and max macros would break the standard headers that we include.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

#include "neuralengine/authoring/builder.hpp"
#include "neuralengine/authoring/certify.hpp"
#include "neuralengine/authoring/circuits.hpp"
#include "neuralengine/authoring/level.hpp"
#include "neuralengine/authoring/material.hpp"
#include "neuralengine/authoring/maths.hpp"
#include "neuralengine/authoring/painter.hpp"
#include "neuralengine/authoring/physics3d.hpp"
#include "neuralengine/authoring/pool.hpp"
#include "neuralengine/authoring/scene3d.hpp"
#include "neuralengine/authoring/scene_language.hpp"
#include "neuralengine/authoring/scene_program.hpp"
#include "neuralengine/authoring/screen.hpp"
#include "neuralengine/authoring/terrain.hpp"
#include "neuralengine/authoring/trained.hpp"
#include "neuralengine/authoring/write_cartridge.hpp"
#include "neuralengine/neuralengine.hpp"

#pragma pop_macro("max")
#pragma pop_macro("min")
