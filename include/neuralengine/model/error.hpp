// What went wrong: words for a person, and a code and a position for a program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace neuralengine {

/// The kinds of failure. The C interface has the same numbers, and they never change.
enum class ErrorCode : std::uint8_t {
  none = 0,           ///< Success.
  invalid = 1,        ///< A file, a text or a network breaks a rule of its format.
  corrupt = 2,        ///< A binary file is cut short, or does not match its checksum.
  newer_version = 3,  ///< A file is from a later release.
  over_limit = 4,     ///< A size is past one of those in `limits`, or past another stated one.
  unknown_name = 5,   ///< No state, control or readout has that name.
  bad_value = 6,      ///< A number is not among those that were declared for it.
  bad_call = 7,      ///< An argument is wrong, such as a buffer's size, or the call is out of turn.
  mismatch = 8,      ///< A save or a replay is from another game, or from other rules.
  rules = 9,         ///< A tick would take the state outside its declaration.
  file = 10,         ///< A file cannot be read or written, or may not be replaced.
  unsupported = 11,  ///< This build, machine or cartridge cannot do what is asked.
  interrupted = 12,  ///< A signal, such as Ctrl-C, stopped the work.
  out_of_memory = 13  ///< Memory, or another resource of the system, ran out.
};

/// Where it went wrong. Only the members that apply are set.
struct ErrorPosition {
  std::string file = {};                   ///< The innermost file, if one names another.
  std::size_t line = 0;                    ///< In a text, from 1.
  std::size_t column = 0;                  ///< In that line, from 1.
  std::optional<std::size_t> byte = {};    ///< In a binary file, from 0.
  std::optional<std::uint64_t> tick = {};  ///< The number that the failed tick would have had.
  std::optional<std::size_t> world = {};   ///< Of a Worlds, from 0.
};

/// A failure.
struct Error {
  std::string message;                  ///< The place, then the cause. Its wording may change.
  ErrorCode code = ErrorCode::invalid;  ///< What kind of failure it is.
  ErrorPosition position = {};          ///< The place that the message names, as data.

  /// The same error, with "PLACE: " before its message.
  [[nodiscard]] Error within(std::string_view place) const {
    return {std::string(place) + ": " + message, code, position};
  }

  /// The same error, in a file. An empty name changes nothing.
  [[nodiscard]] Error in_file(std::string_view file) const {
    Error placed = file.empty() ? *this : within(file);
    if (position.file.empty()) placed.position.file = file;
    return placed;
  }

  /// The same error, at a line of a text, at a column of it, or at both. 0 leaves either out.
  [[nodiscard]] Error in_text(std::size_t line, std::size_t column = 0) const {
    std::string place = line > 0 ? "line " + std::to_string(line) : "";
    if (column > 0) place += (line > 0 ? ", column " : "column ") + std::to_string(column);
    Error placed = within(place);
    placed.position.line = line;
    placed.position.column = column;
    return placed;
  }
};

}  // namespace neuralengine
