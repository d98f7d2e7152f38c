// Carries a network's certificate over into a larger network that has a copy of it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "neuralengine/check/certificate.hpp"

namespace neuralengine::detail {

/// The certificate of a network that is being put together.
struct HintList {
  /// Returns the new lemma.
  Quantity define(std::vector<Summand> terms) {
    hints.push_back({Hint::Kind::define, {}, std::move(terms)});
    return {Quantity::Kind::lemma, lemmas++};
  }

  void narrow(Quantity target, const std::vector<Summand>& terms) {
    if (!terms.empty()) hints.push_back({Hint::Kind::narrow, target, terms});
  }

  std::vector<Hint> hints;
  std::uint32_t lemmas = 0;
};

class HintCopier {
 public:
  /// For each of the part's inputs and rows, the weights that give it in the whole, if it is there.
  using Places = std::vector<std::optional<std::vector<Weight>>>;

  /// A hint about something that was not copied is left out, with any cases that it is in.
  HintCopier(const Network& part, const Places& places, HintList& whole)
      : part_(part), places_(places), whole_(whole) {
    HintReader reader(part);
    std::vector<Hint> block;
    int depth = 0;
    for (Hint hint; depth >= 0 && reader.next(hint);) {
      if (hint.kind == Hint::Kind::define && depth > 0) return;
      depth +=
          (hint.kind == Hint::Kind::suppose ? 1 : 0) - (hint.kind == Hint::Kind::conclude ? 1 : 0);
      block.push_back(hint);
      if (depth == 0) copy(std::exchange(block, {}));
    }
  }

  /// The lemma that has the bounds of one of the part's outputs, if a hint has narrowed it.
  [[nodiscard]] std::optional<Quantity> lemma_for(std::size_t row) const {
    const auto found = stand_ins_.find(row);
    return found == stand_ins_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  /// Returns whether the whole has it.
  bool renumber(Quantity& quantity) {
    if (quantity.kind == Quantity::Kind::lemma) {
      const std::optional<Quantity> lemma = lemmas_[quantity.index];
      quantity = lemma.value_or(quantity);
      return lemma.has_value();
    }
    const std::optional<std::vector<Weight>>& place = places_[quantity.index];
    if (!place) return false;
    if (quantity.index < part_.value_count() && place->size() == 1 &&
        place->front().coefficient == 1) {
      quantity.index = place->front().source;
      return true;
    }
    if (!stand_ins_.contains(quantity.index)) {
      std::vector<Summand> terms;
      for (const auto [source, weight] : *place)
        terms.push_back({{Quantity::Kind::value, source}, weight});
      stand_ins_[quantity.index] = whole_.define(std::move(terms));
    }
    quantity = stand_ins_[quantity.index];
    return true;
  }

  void copy(std::vector<Hint> block) {
    bool is_whole = true;
    for (Hint& hint : block) {
      if (hint.has_target()) is_whole = is_whole && renumber(hint.target);
      if (hint.kind == Hint::Kind::suppose) is_whole = is_whole && renumber(hint.subject);
      for (Summand& term : hint.terms) is_whole = is_whole && renumber(term.quantity);
    }
    if (block[0].kind == Hint::Kind::define) {
      lemmas_.push_back(is_whole ? std::optional(whole_.define(block[0].terms)) : std::nullopt);
    } else if (is_whole) {
      whole_.hints.insert(whole_.hints.end(), block.begin(), block.end());
    }
  }

  const Network& part_;
  const Places& places_;
  HintList& whole_;
  std::vector<std::optional<Quantity>> lemmas_;  // the part's, in the whole
  std::map<std::size_t, Quantity> stand_ins_;    // lemmas, for outputs and for inputs in halves
};

}  // namespace neuralengine::detail
