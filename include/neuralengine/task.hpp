// A game's task: reading it, checking it, and putting it into a cartridge. It is header-only.
#pragma once

#include "neuralengine/neuralengine.hpp"
#include "neuralengine/task/chunk.hpp"
