# What docs/Doxyfile does to each header before reading it.
# A quote inside a raw string would hide the rest of the header.
s/R"(.*)"/""/
# The inner loops are fragments, with no public name.
s/^#include ".*-inl.hpp"//
