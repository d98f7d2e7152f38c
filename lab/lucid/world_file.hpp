// The .lucid file: a whole world, in 26 bytes a Gaussian. README.md has the format.
#pragma once

#include "neuralengine/model/file.hpp"
#include "world.hpp"

namespace neuralengine::lucid {

inline constexpr FileKind lucid_file = {
    "a lucid world", [](std::string_view head) { return head.starts_with("NELW"); }};

/// It rounds all but the positions. What was read from such a file is not rounded again.
Result<Bytes> encode_world(const World& world);

Result<World> decode_world(ByteView file);

}  // namespace neuralengine::lucid
