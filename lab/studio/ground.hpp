// Finds free ground, so that nothing new is built inside what is there.
#pragma once

#include "draft.hpp"

namespace neuralengine::studio {

/// Moves these objects together to the nearest place where they are clear of all others, unless
/// they are already. Those that are `unsettled` will make room in their turn, and are not in the
/// way.
void make_room(Draft& draft, const Names& objects, const Names& unsettled = {});

/// Moves an object along x (axis 0) or z (2), as little as will clear it of all others.
void step_aside(Draft& draft, const std::string& name, std::size_t axis);

/// The first of the target's right, left, front and back where `name` would be clear of all others.
std::string_view free_side(const Draft& draft, const std::string& name, const std::string& target,
                           double gap);

}  // namespace neuralengine::studio
