// What the host's calls, and programs like them, write besides their files.
#pragma once

#include <cerrno>
#include <cstdio>
#include <string>
#include <string_view>

#include "neuralengine/json.hpp"
#include "neuralengine/program.hpp"

namespace neuralengine::host {

/// To standard output; a full disk is an error.
inline Status print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size()) return {};
  return file_error("standard output", "write", errno);
}

/// One line of JSON, as `run` prints it.
inline Status print_state(const Playable& game, const NameFilter& is_shown = {}) {
  return print(state_to_json(game, is_shown) + "\n");
}

/// What --only picks. Letter case is ignored, and `*` stands for any text. It fails for a pattern
/// that fits no state or readout. With no patterns, it picks everything.
Result<NameFilter> filter_of(const GameDeclaration& game, std::span<const std::string> patterns);

/// As check_writable, for a path that is empty if nothing is to be written.
inline Status check_output(const std::string& path, const FileKind& kind) {
  return path.empty() ? Status() : uninterrupted([&] { return check_writable(path, kind); });
}

/// The error for a feature whose optional part was left out of this build.
inline Error missing_part(std::string_view feature, std::string_view libraries) {
  return make_error(ErrorCode::unsupported, "this build cannot do ", feature, "; install ",
                    libraries, ", and configure and build again");
}

}  // namespace neuralengine::host
