// The .ply files of 3D Gaussian splatting. README.md has the conventions.
#pragma once

#include "neuralengine/model/file.hpp"
#include "world.hpp"

namespace neuralengine::lucid {

inline constexpr FileKind ply_file = {"a .ply of Gaussians", [](std::string_view head) {
                                        return head.starts_with("ply") &&
                                               strings::contains(head, " f_dc_0");
                                      }};

/// The home view is ours or SHARP's, if the file has one.
Result<World> decode_ply(ByteView file);

/// It keeps the field, the lens and the distances. It fails past limits::file_bytes.
Result<Bytes> encode_ply(const World& world);

}  // namespace neuralengine::lucid
