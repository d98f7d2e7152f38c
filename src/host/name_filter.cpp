// What --only picks.
#include <set>

#include "io/pattern.hpp"
#include "neuralengine/host/output.hpp"

namespace neuralengine::host {

Result<NameFilter> filter_of(const GameDeclaration& game, std::span<const std::string> patterns) {
  if (patterns.empty()) return NameFilter();
  std::vector<Readout> values;
  for (const Input& state : game.states()) values.push_back({state.name});
  values.insert(values.end(), game.readouts().begin(), game.readouts().end());
  std::set<std::string> picked;
  for (const std::string& written : patterns) {
    const detail::NamePattern pattern(written);
    bool is_used = pattern.empty();
    for (const Readout& value : values) {
      if (!pattern.fits(value.name)) continue;
      picked.insert(value.name);
      is_used = true;
    }
    if (!is_used) return unknown_name("state or readout", written, values).within("--only");
  }
  return NameFilter([picked](const std::string& name) { return picked.contains(name); });
}

}  // namespace neuralengine::host
