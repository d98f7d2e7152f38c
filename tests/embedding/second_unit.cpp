// Linked beside hostile_host.cpp, so that a definition without `inline` fails to link.
#include <neuralengine/neuralengine.hpp>
