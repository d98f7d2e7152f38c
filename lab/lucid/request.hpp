// What a user asks of a world, and what those who carry it out have in common.
// Their calls run off the frame loop, and throw an Error if they fail.
#pragma once

#include <atomic>
#include <functional>

#include "region.hpp"

namespace neuralengine::lucid {

enum class Change : std::uint8_t {
  fresh,      // another world
  transform,  // all of this one
  edit,       // one region of it
  onward      // what lies ahead of the present view
};

inline constexpr std::array<std::string_view, 4> change_names = {"new", "transform", "edit",
                                                                 "onward"};

inline std::optional<Change> change_named(std::string_view name) {
  const auto index = std::ranges::find(change_names, name) - change_names.begin();
  return std::cmp_less(index, change_names.size()) ? std::optional(static_cast<Change>(index))
                                                   : std::nullopt;
}

struct Request {
  std::string text;
  std::optional<Change> change = {};  // if the user has said which
  Pose pose = {};
  std::optional<Spot> spot = {};  // with one, it is an edit
};

/// A request, made definite.
struct Order {
  Change change;
  std::string text;    // the user's words
  std::string prompt;  // a description of the picture that is wanted
  Pose pose;
  std::optional<Region> region;  // for an edit
};

/// How long work is followed, and stopped.
struct Watch {
  const std::atomic<bool>& stop;
  std::function<void(const std::string&)> tell;

  void check() const {
    if (stop) throw Error{"stopped", ErrorCode::interrupted};
  }
  void step(const std::string& doing) const {
    check();
    tell(doing);
  }
};

inline void must(const Status& status) {
  if (!status) throw Error(status.error());
}

template <class Value>
Value must(Result<Value> result) {
  must(result.status());
  return *std::move(result);
}

}  // namespace neuralengine::lucid
