// The sentences that the reader learns from. Their patterns and labels are model-written.
#pragma once

#include "isles-text/reader.hpp"

namespace lab {

struct Sentence {
  isles::Words words;
  std::optional<isles::Edit> edit;  // None, if it is to be refused.
};

isles::Words sentence_vocabulary();

/// The two never share a sentence.
Sentence training_sentence(neuralengine::learning::Rng& rng);
Sentence validation_sentence(neuralengine::learning::Rng& rng);

}  // namespace lab
