#include "lights.hpp"

#include <regex>

#include "neuralengine/model/text.hpp"

namespace neuralengine::lucid {

const Light* take_light(std::string& sentence) {
  for (const Light& light : lights) {
    const std::regex ending(
        strings::concat(
            R"((^ *((make|turn) (it|this|everything)( into| to)? )?|(^|,? )(at|in|by) )(the )?()",
            light.name, "|", light.other_name, R"()(time|g?y)?\W*$)"),
        std::regex::icase);
    if (std::smatch found; std::regex_search(sentence, found, ending)) {
      sentence.resize(found.position());
      return &light;
    }
  }
  return nullptr;
}

}  // namespace neuralengine::lucid
