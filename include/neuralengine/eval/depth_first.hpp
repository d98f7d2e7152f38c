// An order for a network's values that puts each soon after its sources.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace neuralengine::detail {

/// The roots and all that they read, each once and after its sources, but for the first `inputs` of
/// the `values`. `terms_of(value)` is a range of things with a `source`. It does not recurse.
template <class TermsOf>
std::vector<std::uint32_t> depth_first(std::span<const std::uint32_t> roots, std::size_t inputs,
                                       std::size_t values, const TermsOf& terms_of) {
  std::vector<std::uint32_t> order;
  std::vector<bool> is_seen(values);
  std::vector<std::pair<std::uint32_t, bool>> stack;  // a value, and whether its sources are placed
  for (const std::uint32_t root : roots) {
    for (stack.emplace_back(root, false); !stack.empty();) {
      const auto [value, is_ready] = stack.back();
      stack.pop_back();
      if (is_ready) order.push_back(value);
      if (value < inputs || is_seen[value]) continue;
      is_seen[value] = true;
      stack.emplace_back(value, true);
      for (const auto& term : terms_of(value)) stack.emplace_back(term.source, false);
    }
  }
  return order;
}

}  // namespace neuralengine::detail
