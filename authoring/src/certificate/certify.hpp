// Writes a network's certificate. It runs the checker, and looks for hints only where that would
// fail, so most rows get none.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "certificate/search.hpp"

namespace neuralengine::detail::certifier {

struct Certification {
  Bytes certificate;
  /// The rows whose ranges the check needs, and the search could not show. The certificate will do
  /// only if there are none.
  std::vector<std::size_t> unshown;
};

/// What to look for hints for. Whatever else the check needs is left unshown.
enum class Scope : std::uint8_t { everything, exactness, nothing };

/// `required` has the range that each of the first outputs must be shown to keep, if any.
Certification certify(const Network& network, const Outline& outline,
                      std::span<const std::optional<Range>> required, Effort effort,
                      Scope scope = Scope::everything);

}  // namespace neuralengine::detail::certifier
