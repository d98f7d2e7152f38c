// Picks names by patterns such as "pipe_*".
#pragma once

#include <string>
#include <string_view>

namespace neuralengine::detail {

/// Letter case and the spaces around it are ignored, and `*` stands for any text.
class NamePattern {
 public:
  explicit NamePattern(std::string_view written) : pattern_(in_lower_case(written)) {
    pattern_.erase(0, pattern_.find_first_not_of(' '));
    pattern_.erase(pattern_.find_last_not_of(' ') + 1);
  }

  [[nodiscard]] bool empty() const { return pattern_.empty(); }

  [[nodiscard]] bool fits(std::string_view written) const {
    const std::string lowered = in_lower_case(written);
    std::string_view name = lowered;
    std::string_view pattern = pattern_;
    const std::size_t first_star = pattern.find('*');
    if (first_star == std::string_view::npos) return pattern == name;
    if (!name.starts_with(pattern.substr(0, first_star))) return false;
    name.remove_prefix(first_star);
    pattern.remove_prefix(first_star + 1);
    for (std::size_t star = 0; (star = pattern.find('*')) != std::string_view::npos;) {
      const std::size_t found = name.find(pattern.substr(0, star));
      if (found == std::string_view::npos) return false;
      name.remove_prefix(found + star);
      pattern.remove_prefix(star + 1);
    }
    return name.ends_with(pattern);
  }

 private:
  static std::string in_lower_case(std::string_view written) {
    std::string text(written);
    for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c + 'a' - 'A') : c;
    return text;
  }

  std::string pattern_;
};

}  // namespace neuralengine::detail
