// Reads an edit from English: a word embedding, a GRU, and a head for each setting and for whether
// the request is one that it can carry out. No word has a meaning here except through the weights.
#pragma once

#include <map>
#include <neuralengine/learning.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "edit.hpp"

namespace isles {

using Words = std::vector<std::string>;

/// In lower case, without punctuation. An apostrophe joins: "don't" is "dont".
Words words_of(std::string_view text);

struct Reading {
  Edit edit = {};       ///< Empty, if it is refused.
  std::string refusal;  ///< Why; empty if it is accepted.
};

class Reader {
 public:
  static constexpr int most_words = 40;
  static constexpr float least_confidence = 0.9F;

  /// Untrained.
  Reader(const Words& vocabulary, neuralengine::learning::Rng rng);
  static neuralengine::Result<Reader> load(const neuralengine::learning::Checkpoint& checkpoint);
  [[nodiscard]] neuralengine::learning::Checkpoint checkpoint() const;
  [[nodiscard]] neuralengine::learning::Tensors parameters() const;

  [[nodiscard]] Reading read(std::string_view text) const;

  /// For each head, a row for each sentence. A setting's classes are "unchanged" and then its
  /// values; the last head's are "refuse" and "accept". The longest sentence comes first.
  [[nodiscard]] neuralengine::learning::Tensors logits(const std::vector<Words>& sentences) const;
  /// The likeliest value of each setting, with no gate.
  static Edit likeliest(const neuralengine::learning::Tensors& logits, int sentence);

 private:
  std::map<std::string, int> tokens_;
  neuralengine::learning::Embedding embedding_;
  neuralengine::learning::Gru gru_;
  std::vector<neuralengine::learning::Dense> heads_;
};

}  // namespace isles
