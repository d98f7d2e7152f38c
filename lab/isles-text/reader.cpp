#include "reader.hpp"

#include <algorithm>

namespace isles {
namespace {

using namespace neuralengine;
using namespace neuralengine::learning;

constexpr int word_width = 32;
constexpr int units = 96;

/// The length in bytes of the mark or space that starts the text, or 0.
std::size_t mark_length(std::string_view text) {
  const auto first = static_cast<unsigned char>(text[0]);
  const bool is_letter = (first | 0x20U) >= 'a' && (first | 0x20U) <= 'z';
  if (first < 0x80) return is_letter || (first >= '0' && first <= '9') ? 0 : 1;
  if (first == 0xC2) return 2;  // the marks of Latin-1, and the space that does not break
  // General punctuation, that of East Asia, and the byte-order mark.
  for (const std::string_view start :
       {"\xE2\x80", "\xE3\x80", "\xEF\xBB", "\xEF\xBC\x81", "\xEF\xBC\x8C", "\xEF\xBC\x9F"}) {
    if (text.starts_with(start)) return 3;
  }
  return 0;
}

}  // namespace

Words words_of(std::string_view text) {
  Words words = {""};
  while (!text.empty()) {
    const std::size_t mark = mark_length(text);
    const bool joins = text.starts_with('\'') || text.starts_with("\xE2\x80\x99");
    if (mark == 0)
      words.back() +=
          text[0] >= 'A' && text[0] <= 'Z' ? static_cast<char>(text[0] + 'a' - 'A') : text[0];
    if (mark > 0 && !joins && !words.back().empty()) words.emplace_back();
    text.remove_prefix(std::clamp<std::size_t>(mark, 1, text.size()));
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

Reader::Reader(const Words& vocabulary, Rng rng)
    : embedding_(static_cast<int>(vocabulary.size()), word_width, rng),
      gru_(word_width, units, rng) {
  for (const std::string& word : vocabulary) tokens_[word] = 0;
  int next = 0;
  for (auto& [word, token] : tokens_) token = next++;
  for (const Setting& setting : settings)
    heads_.emplace_back(units, 1 + static_cast<int>(setting.buttons.size()), rng);
  heads_.emplace_back(units, 2, rng);
}

Result<Reader> Reader::load(const Checkpoint& checkpoint) {
  const auto note = checkpoint.notes.find("vocabulary");
  const Words vocabulary = note == checkpoint.notes.end() ? Words() : words_of(note->second);
  if (vocabulary.empty()) return Error{"the checkpoint has no vocabulary"};
  Reader reader(vocabulary, Rng(0));
  const Status status = checkpoint.get("reader", reader.parameters());
  return status ? Result(reader) : status.error();
}

Checkpoint Reader::checkpoint() const {
  Checkpoint checkpoint;
  for (const auto& [word, token] : tokens_) checkpoint.notes["vocabulary"] += word + " ";
  checkpoint.put("reader", parameters());
  return checkpoint;
}

Tensors Reader::parameters() const {
  return parameters_of(embedding_, gru_, heads_[0], heads_[1], heads_[2], heads_[3], heads_[4]);
}

Tensors Reader::logits(const std::vector<Words>& sentences) const {
  // The sentences end together, so each joins the batch when its first word is due.
  Tensor hidden = gru_.start(0);
  for (std::size_t left = sentences.front().size(); left > 0; --left) {
    std::vector<int> tokens;
    for (const Words& words : sentences) {
      if (words.size() < left) break;
      const std::string& word = words[words.size() - left];
      if (!tokens_.contains(word)) throw Refusal("the reader does not know ", strings::quote(word));
      tokens.push_back(tokens_.at(word));
    }
    const int joining = static_cast<int>(tokens.size()) - hidden.rows();
    hidden =
        gru_(embedding_(tokens), joining > 0 ? join_rows({hidden, gru_.start(joining)}) : hidden);
  }
  Tensors all;
  for (const Dense& head : heads_) all.push_back(head(hidden));
  return all;
}

Edit Reader::likeliest(const Tensors& logits, int sentence) {
  Edit edit;
  for (std::size_t i = 0; i < edit.size(); ++i) {
    if (const int best = logits[i].value().best_in_row(sentence); best > 0) edit[i] = best - 1;
  }
  return edit;
}

Reading Reader::read(std::string_view text) const {
  const auto refuse = [](const auto&... why) { return Reading{{}, strings::concat(why...)}; };
  if (!strings::is_utf8(text)) return refuse("the text is not UTF-8");
  const Words words = words_of(text);
  if (words.empty()) return refuse("there are no words");
  if (words.size() > most_words) return refuse("there are over ", most_words, " words");
  for (const std::string& word : words) {
    if (!tokens_.contains(word))
      return refuse("the word ", strings::quote(word), " is not one that the model knows");
  }
  const Tensors heads = logits({words});
  const Edit edit = likeliest(heads, 0);
  if (heads.back().value().best_in_row(0) == 0 || edit == Edit())
    return refuse("that is not one clear change to the snow, rain, fog or palette");
  for (const Tensor& head : heads) {
    if (std::ranges::max(softmax(head).value().values()) < least_confidence)
      return refuse("the model is not sure what that means");
  }
  return {edit, ""};
}

}  // namespace isles
