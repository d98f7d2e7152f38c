// Picks states and readouts by patterns such as "pipe_*".
#include <set>

#include "neuralengine/host/output.hpp"

namespace neuralengine::host {
namespace {

std::string lower_case(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c + 'a' - 'A') : c;
  return text;
}

bool fits(std::string_view pattern, std::string_view name) {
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

}  // namespace

Result<NameFilter> filter_of(const GameDeclaration& game, std::span<const std::string> patterns) {
  if (patterns.empty()) return NameFilter();
  std::vector<Readout> values;
  for (const Input& state : game.states()) values.push_back({state.name});
  values.insert(values.end(), game.readouts().begin(), game.readouts().end());
  std::set<std::string> picked;
  for (const std::string& written : patterns) {
    std::string pattern = lower_case(written);
    pattern.erase(0, pattern.find_first_not_of(' '));
    pattern.erase(pattern.find_last_not_of(' ') + 1);
    bool is_used = pattern.empty();
    for (const Readout& value : values) {
      if (!fits(pattern, lower_case(value.name))) continue;
      picked.insert(value.name);
      is_used = true;
    }
    if (!is_used) return unknown_name("state or readout", written, values).within("--only");
  }
  return NameFilter([picked](const std::string& name) { return picked.contains(name); });
}

}  // namespace neuralengine::host
