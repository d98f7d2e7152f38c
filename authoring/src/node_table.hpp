// Finds nodes by the hash of their sum. A large graph misses the cache once for each search, where
// a standard hash table would miss it several times, and would allocate for each node.
#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace neuralengine::detail {

class NodeTable {
 public:
  explicit NodeTable(std::size_t expected = 0) : entries_(std::bit_ceil(2 * expected + 2)) {}

  /// A node with this hash that `matches`; or else `fresh`, which is added.
  template <class Matches>
  std::uint32_t find_or_add(std::size_t wide_hash, std::uint32_t fresh, const Matches& matches) {
    if (2 * count_ >= entries_.size()) grow();
    const auto hash = static_cast<std::uint32_t>(wide_hash);
    for (std::size_t place = hash;; ++place) {
      Entry& entry = entries_[place & (entries_.size() - 1)];
      if (entry.node == none) {
        ++count_;
        entry = {hash, fresh};
        return fresh;
      }
      if (entry.hash == hash && matches(entry.node)) return entry.node;
    }
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Entry {
    std::uint32_t hash = 0;
    std::uint32_t node = none;
  };

  void grow() {
    count_ = 0;
    for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(2 * entries_.size()))) {
      if (entry.node != none)
        find_or_add(entry.hash, entry.node, [](std::uint32_t) { return false; });
    }
  }

  std::vector<Entry> entries_;  // a power of two of them, at most half in use
  std::size_t count_ = 0;
};

}  // namespace neuralengine::detail
