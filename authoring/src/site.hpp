// Which line of the author's code the builder is working for.
#pragma once

#include <cstdint>
#include <optional>

#include "neuralengine/authoring/error.hpp"

namespace neuralengine::detail {

/// Every entry from the author's code opens one. The outermost counts, so that circuits built
/// from other circuits still blame the author's line. None stays open while an author's block runs.
class Site {
 public:
  explicit Site(const Where& where);
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;
  ~Site();

  static Where current();
  /// Rises with each entry from the author's code.
  static std::uint64_t entries();
  /// For each round of a loop that the library runs on the author's behalf.
  static void count_entry();

 private:
  bool outermost_;
};

/// For work that an earlier call asked for: while this lasts, that call's line counts instead.
class EarlierSite {
 public:
  explicit EarlierSite(const Where& where);
  EarlierSite(const EarlierSite&) = delete;
  EarlierSite& operator=(const EarlierSite&) = delete;
  ~EarlierSite();

 private:
  std::optional<Where> outer_;
};

/// Marks the time during which a `when` block runs.
class BlockMark {
 public:
  explicit BlockMark(const Where& where);
  BlockMark(const BlockMark&) = delete;
  BlockMark& operator=(const BlockMark&) = delete;
  ~BlockMark();

  /// Refuses to assign a C++ variable that is older than the running block.
  static void check_assignment(std::uint64_t born);

 private:
  const BlockMark* outer_;
  std::uint64_t number_;
  Where where_;
};

}  // namespace neuralengine::detail
