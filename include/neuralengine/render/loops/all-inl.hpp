// Every inner loop, written once for vectors of any width. It is included once for each instruction
// set, inside a namespace that has that set's Pack, and after kernel.hpp.
// NOLINTBEGIN(readability-duplicate-include)
#include "neuralengine/render/loops/specialise-inl.hpp"
// The next uses that.
#include "neuralengine/render/loops/bound-inl.hpp"
#include "neuralengine/render/loops/evaluate-inl.hpp"
#include "neuralengine/render/loops/flatten-inl.hpp"
#include "neuralengine/render/loops/put-inl.hpp"
#include "neuralengine/render/loops/sweep-inl.hpp"
// NOLINTEND(readability-duplicate-include)

inline constexpr Loops loops = {
    Pack<float>::lanes,
    {bound<float>, specialise<float>, flatten<float>, shade<float>, compare<float>},
    {bound<double>, specialise<double>, flatten<double>, shade<double>, compare<double>},
    put,
    sweep};
