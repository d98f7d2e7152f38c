// Draws phrases from patterns. In a pattern, (a|b) is one of them, [a|b] is one or none, and $name
// is a pattern of that name. In a long list the first few are drawn most, as in speech.
#pragma once

#include <map>
#include <neuralengine/learning/rng.hpp>
#include <string>
#include <string_view>

namespace lab {

using Patterns = std::map<std::string, std::string, std::less<>>;

/// `pattern` may have | at its top level too.
std::string draw_phrase(std::string_view pattern, const Patterns& named,
                        neuralengine::learning::Rng& rng);

/// Every named pattern's text, less the names that it uses.
std::string literal_text(const Patterns& named);

}  // namespace lab
