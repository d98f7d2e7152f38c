#include "references.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "neuralengine/authoring/scene_language.hpp"

namespace neuralengine::studio {
namespace {

using strings::concat;

constexpr std::array ordinals = {"first", "second",  "third",  "fourth", "fifth",
                                 "sixth", "seventh", "eighth", "ninth",  "tenth"};

constexpr std::array pronouns = {"it", "that", "this", "them", "one", "thing"};

/// "street_lamp.pole" is "street lamp pole".
std::string spelt(std::string name) {
  std::ranges::replace_if(name, [](char c) { return c == '.' || c == '_'; }, ' ');
  return name;
}

/// "table2" and "leg.3" are of the kinds "table" and "leg".
std::string kind_of(const std::string& name) {
  const std::string words = spelt(name);
  return words.substr(0, words.find_last_not_of("0123456789 -") + 1);
}

/// Those that a noun may have. The request shows which one is meant.
Names plurals_of(const std::string& noun) {
  const std::string stem = noun.substr(0, noun.size() - 1);
  return {noun + "s", noun + "es", stem + "ies", stem + "ves"};
}

std::uint32_t nearest_named(std::uint32_t color) {
  const auto distance = [color](const SceneColor& named) {
    int sum = 0;
    for (const unsigned shift : {0U, 8U, 16U}) {
      const int apart =
          static_cast<int>(color >> shift & 255U) - static_cast<int>(named.value >> shift & 255U);
      sum += apart * apart;
    }
    return sum;
  };
  return std::ranges::min(scene_colors, {}, distance).value;
}

}  // namespace

References::References(const Draft& draft, std::string_view request, const Names& fresh)
    : request_(spelt(std::string(request))), objects_(objects_of(draft.boxes())) {
  if (objects_.empty()) return;
  for (const SceneBox& box : draft.boxes()) boxes_[object_of(box.name)].push_back(&box);
  Names all;
  all.reserve(objects_.size());
  for (const SceneBox& object : objects_) all.push_back(object.name);
  const std::string subject = draft.subject();
  meanings_["it"] = {{subject}};
  // In "put a cake on it", the cake is "it" by the time that it is placed.
  if (const std::string earlier = draft.earlier_subject(); !earlier.empty())
    meanings_["it"].push_back({earlier});
  meanings_["everything"] = {all};

  for (const std::string& object : std::views::reverse(fresh)) {
    if (boxes_.contains(object)) add_object(kind_of(object), object);
  }
  for (const std::string& object : all) add_object(spelt(object), object);
  add_kinds(all);
  if (draft.program().empty() && names_only_others(object_of(subject))) meanings_.erase("it");
  add_parts(subject);
  add_parts(subject, "it ");
  for (const std::string& object : std::views::reverse(all)) add_parts(object);
}

bool References::names_only_others(const std::string& object) const {
  const std::string words = concat(" ", request_, " ");
  const auto has_word = [&](std::string_view word) {
    return std::ranges::any_of(std::string_view(" .,;:!?'s"), [&](char after) {
      return strings::contains(words, concat(" ", word, std::string(1, after)));
    });
  };
  if (std::ranges::any_of(pronouns, has_word)) return false;
  bool names_another = false;
  for (const auto& [spelling, meanings] : meanings_) {
    if (spelling == "it" || spelling == "everything" || !has_word(spelling)) continue;
    if (object_of(meanings[0].back()) == object) return false;
    names_another = true;
  }
  return names_another;
}

bool References::is_said(std::string_view words) const {
  for (std::size_t at = 0; at < words.size();) {
    const std::string_view word = words.substr(at, words.find(' ', at) - at);
    const bool is_ours = word == "it" || word == "of" || std::ranges::count(ordinals, word) > 0;
    if (!is_ours && !strings::contains(request_, word)) return false;
    at += word.size() + 1;
  }
  return !words.empty();
}

void References::add(const std::string& words, const Names& meaning) {
  if (is_said(words)) meanings_[words].push_back(meaning);
}

void References::add_object(const std::string& words, const std::string& object) {
  if (!is_said(words)) return;
  add(words, {object});
  add_parts(object, words + " ");
  add_parts(object, "", " of " + words);
}

void References::add_kinds(const Names& objects) {
  // A pine tree is also "the tree" and "the pine".
  std::map<std::string, Names> kinds;
  for (const std::string& object : objects) {
    const std::string kind = kind_of(object);
    for (const std::string& words :
         std::set{kind, kind.substr(kind.rfind(' ') + 1), kind.substr(0, kind.find(' '))})
      kinds[words].push_back(object);
  }
  kinds.erase("");
  for (const auto& [kind, members] : kinds) {
    for (const std::string& plural : plurals_of(kind)) add(plural, members);
    if (!is_said(kind)) continue;
    add_object(kind, members.back());
    for (std::size_t i = 0; i < std::min(members.size(), ordinals.size()); ++i) {
      add_object(concat(ordinals[i], " ", kind), members[i]);
      add_object(concat(kind, " ", i + 1), members[i]);
    }
    for (const SceneColor& color : scene_colors) {
      if (!is_said(color.name)) continue;
      // The one that has most of that colour.
      const auto volume_of = [&](const std::string& object) {
        double volume = 0;
        for (const SceneBox* box : boxes_.at(object)) {
          if (nearest_named(box->color) == color.value)
            volume += box->size(0) * box->size(1) * box->size(2);
        }
        return volume;
      };
      const std::string& most = *std::ranges::max_element(members, {}, volume_of);
      if (volume_of(most) > 0) add_object(concat(color.name, " ", kind), most);
    }
  }
}

void References::add_parts(const std::string& object, const std::string& before,
                           const std::string& after) {
  // The box "arch.left.foot" makes "left", "left foot" and "foot".
  std::map<std::string, std::set<std::string>> parts;
  for (const SceneBox* box : boxes_.at(object)) {
    const std::string& name = box->name;
    for (std::size_t end = object.size(); end < name.size();) {
      end = std::min(name.find('.', end + 1), name.size());
      for (std::size_t dot = object.size(); dot < end; dot = name.find('.', dot + 1)) {
        const std::string part = name.substr(dot + 1, end - dot - 1);
        if (kind_of(part).empty()) continue;
        parts[spelt(part)].insert(name.substr(0, end));
        parts[kind_of(part)].insert(name.substr(0, end));
      }
    }
  }
  for (const auto& [words, groups] : parts) {
    Names outermost;  // A group that is inside another would be edited twice.
    std::ranges::copy_if(groups, std::back_inserter(outermost), [&](const std::string& group) {
      return !groups.contains(group.substr(0, group.rfind('.')));
    });
    add(concat(before, words, after), outermost);
    for (const std::string& plural : plurals_of(words))
      add(concat(before, plural, after), outermost);
  }
}

Names References::spellings() const {
  Names all;
  all.reserve(meanings_.size());
  for (const auto& [words, meanings] : meanings_) all.push_back(words);
  return all;
}

const Names& References::find(const std::string& words, const std::string& apart_from) const {
  if (const auto found = meanings_.find(words); found != meanings_.end()) {
    const std::vector<Names>& meanings = found->second;
    const auto other = std::ranges::find_if(
        meanings, [&](const Names& names) { return names != Names{apart_from}; });
    return other != meanings.end() ? *other : meanings[0];
  }
  if (objects_.empty())
    throw make_error(ErrorCode::unknown_name, "the scene is empty, so it has no ",
                     strings::quote(words));
  if (words == "it") throw make_error("the model did not follow that; try other words");
  throw unknown_name("object or part", words, objects_);
}

}  // namespace neuralengine::studio
