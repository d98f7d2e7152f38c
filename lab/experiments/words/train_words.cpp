// Trains the reader of prompts, and sets it against a model that ignores the order of words.
#include <algorithm>

#include "experiments/isles_experiments.hpp"
#include "sentences.hpp"

namespace lab {
namespace {

using isles::Edit;
using isles::Reader;
using isles::Words;

/// The longest first, as the reader takes them.
struct Batch {
  Batch(int count, Sentence (*draw)(Rng&), Rng& rng) {
    std::multimap<std::size_t, Sentence, std::greater<>> by_length;
    while (std::ssize(by_length) < count) {
      const Sentence sentence = draw(rng);
      by_length.emplace(sentence.words.size(), sentence);
    }
    for (const auto& [length, sentence] : by_length) {
      sentences.push_back(sentence.words);
      edits.push_back(sentence.edit);
    }
  }

  /// The settings' heads learn nothing from a sentence that is to be refused.
  [[nodiscard]] Tensor loss(const Tensors& logits) const {
    Tensor total = 0;
    for (std::size_t head = 0; head < logits.size(); ++head) {
      std::vector<int> classes;
      Matrix counts;
      for (const std::optional<Edit>& edit : edits) {
        const bool is_gate = head + 1 == logits.size();
        classes.push_back(!edit ? 0 : is_gate ? 1 : (*edit)[head].value_or(-1) + 1);
        counts.add_row(std::array{edit || is_gate ? 1.0F : 0.0F});
      }
      total = total +
              softmax_cross_entropy(logits[head], one_hot(classes, logits[head].columns()), counts);
    }
    return total;
  }

  /// Of the supported sentences, the percentage for which every setting is right.
  [[nodiscard]] double exact_share(const Tensors& logits) const {
    int right = 0;
    for (int i = 0; i < std::ssize(edits); ++i)
      right += edits[i] == Reader::likeliest(logits, i) ? 1 : 0;
    return 100.0 * right /
           static_cast<double>(std::ssize(edits) -
                               std::ranges::count(edits, std::optional<Edit>()));
  }

  std::vector<Words> sentences;
  std::vector<std::optional<Edit>> edits;
};

/// Logistic regression on which words occur.
double bag_of_words_share(Experiment& experiment, const Batch& validation) {
  const Words vocabulary = sentence_vocabulary();
  Rng rng(1);
  std::vector<Dense> heads;
  for (const int classes : {3, 3, 4, 7, 2})
    heads.emplace_back(static_cast<int>(vocabulary.size()), classes, rng);
  const auto logits = [&](const Batch& batch) {
    Matrix present(static_cast<int>(batch.sentences.size()), static_cast<int>(vocabulary.size()));
    for (int i = 0; i < present.rows(); ++i) {
      for (const std::string& word : batch.sentences[i])
        present(i, static_cast<int>(std::ranges::lower_bound(vocabulary, word) -
                                    vocabulary.begin())) = 1;
    }
    Tensors all;
    for (const Tensor input = present; const Dense& head : heads) all.push_back(head(input));
    return all;
  };
  Adam adam(parameters_of(heads[0], heads[1], heads[2], heads[3], heads[4]), {.rate = 0.05F});
  train(adam, {.steps = experiment.share_of(3000), .name = "the baseline"}, [&](Step& step) {
    const Batch batch(128, training_sentence, step.rng);
    return batch.loss(logits(batch));
  });
  return validation.exact_share(logits(validation));
}

void report_gate(Experiment& experiment, const Reader& reader, const Batch& validation) {
  int supported = 0;
  int accepted = 0;
  int wrong = 0;
  int slipped = 0;
  for (std::size_t i = 0; i < validation.edits.size(); ++i) {
    std::string text;
    for (const std::string& word : validation.sentences[i]) text += word + " ";
    const isles::Reading reading = reader.read(text);
    supported += validation.edits[i] ? 1 : 0;
    if (!reading.refusal.empty()) continue;
    ++(validation.edits[i] ? accepted : slipped);
    wrong += validation.edits[i] && validation.edits[i] != reading.edit ? 1 : 0;
  }
  const auto unsupported = std::ssize(validation.edits) - supported;
  experiment.report({.what = strings::concat("of ", supported, " supported sentences, accepted, %"),
                     .value = 100.0 * accepted / supported,
                     .at_least = 99.08});
  experiment.report({"  accepted with a wrong edit", 1.0 * wrong, 4});
  experiment.report(
      {strings::concat("of ", unsupported, " sentences to refuse, accepted"), 1.0 * slipped, 4});
}

}  // namespace

void train_words(Experiment& experiment) {
  Rng fixed(713);
  const Batch validation(4096, validation_sentence, fixed);
  const Reader student(sentence_vocabulary(), experiment.rng());
  Adam adam(student.parameters(), {.rate = 0.004F, .clip = 1, .weight_decay = 0.02F});
  experiment.train(
      adam,
      {.steps = 60'000,
       .held_out = [&] { return validation.loss(student.logits(validation.sentences)).number(); },
       .name = "Cross-entropy of the five heads"},
      [&](Step& step) {
        const Batch batch(128, training_sentence, step.rng);
        return batch.loss(student.logits(batch.sentences));
      });

  const Reader reader =
      must(Reader::load(experiment.keep("words.checkpoint", student.checkpoint())));
  experiment.report({"words", static_cast<double>(sentence_vocabulary().size())});
  experiment.report({"parameters", static_cast<double>(count_parameters(reader.parameters()))});
  const Tensors logits = reader.logits(validation.sentences);
  experiment.report({.what = "validation: exact edits, %",
                     .value = validation.exact_share(logits),
                     .at_least = 99.86});
  report_gate(experiment, reader, validation);
  if (experiment.checking()) return;
  experiment.report(
      {"baseline, a bag of words: exact edits, %", bag_of_words_share(experiment, validation)});

  std::vector<Series> series = {{"supported"}, {"to refuse"}};
  const Matrix gate = softmax(logits.back()).value();
  for (int percent = 1; percent < 100; ++percent) {
    std::array<std::array<double, 2>, 2> counts = {};  // all, and those on the wrong side
    for (int i = 0; i < gate.rows(); ++i) {
      const bool supported = validation.edits[i].has_value();
      ++counts[supported ? 0 : 1][0];
      counts[supported ? 0 : 1][1] +=
          (100 * gate(i, 1) >= static_cast<float>(percent)) != supported ? 1 : 0;
    }
    for (const int i : {0, 1})
      series[i].points.push_back({percent / 100.0, 100 * counts[i][1] / counts[i][0]});
  }
  experiment.figure().plot({"Sentences misjudged by the gate, %", "least confidence", series});
}

}  // namespace lab
