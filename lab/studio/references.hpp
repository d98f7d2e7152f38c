// The ways in which a request can refer to what is in a scene: "table", "second table",
// "red table", "table legs", "legs of table", "legs", "tables", "it" and "everything".
#pragma once

#include <map>

#include "draft.hpp"

namespace neuralengine::studio {

/// It holds only what is spelt with the request's own words, so its size does not follow the
/// scene's.
class References {
 public:
  /// `fresh` are the objects that this request has made. They come before older ones of their kind.
  References(const Draft& draft, std::string_view request, const Names& fresh);

  [[nodiscard]] Names spellings() const;

  /// The boxes or groups that the words mean. A meaning that is just `apart_from` comes last,
  /// as in "another table beside the table". If there is none, the Error is thrown.
  [[nodiscard]] const Names& find(const std::string& words,
                                  const std::string& apart_from = "") const;

 private:
  [[nodiscard]] bool is_said(std::string_view words) const;
  /// Whether the request has no pronoun, and names objects but not this one. It is then not "it".
  [[nodiscard]] bool names_only_others(const std::string& object) const;
  void add(const std::string& words, const Names& meaning);
  void add_object(const std::string& words, const std::string& object);
  void add_kinds(const Names& objects);
  void add_parts(const std::string& object, const std::string& before = "",
                 const std::string& after = "");

  std::string request_;
  std::vector<SceneBox> objects_;
  std::map<std::string, std::vector<const SceneBox*>> boxes_;  // of each object
  std::map<std::string, std::vector<Names>> meanings_;         // the likeliest first
};

}  // namespace neuralengine::studio
