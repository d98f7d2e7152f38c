// A way for a model to write a scene program, one line at a time.
#pragma once

#include <memory>

#include "draft.hpp"
#include "writer.hpp"

namespace neuralengine::studio {

/// What a line amounts to. An `echo` of an earlier one is left out. A model that has said all it
/// knows may say it again for ever, so a few echoes end the answer.
enum class Verdict : std::uint8_t { edit, echo, undo, decline };

/// Its calls throw an Error for a line that cannot be carried out.
class Dialect {
 public:
  virtual ~Dialect() = default;

  /// What the model reads before the request.
  [[nodiscard]] virtual std::vector<Turn> examples() const = 0;
  /// The request, as the model reads it.
  [[nodiscard]] virtual std::string question() const = 0;

  /// GBNF, whose rule `line` is all that may come next, given the draft as it stands.
  [[nodiscard]] virtual std::string grammar() const = 0;
  /// For a line that the grammar does not allow. It throws if the request names what is not there,
  /// since the grammar would then steer the edit to something else.
  virtual void check_intent(std::string_view line) const = 0;

  /// Adds the line's commands to the draft.
  virtual Verdict take(std::string_view line) = 0;
  /// After the last line.
  virtual void finish() = 0;
};

/// For the trained model. lab/studio/README.md has the format.
std::unique_ptr<Dialect> shorthand_dialect(Draft& draft, const std::string& request);

/// The scene language itself, for a model that is shown examples.
std::unique_ptr<Dialect> plain_dialect(Draft& draft, const std::string& request);

/// A rule of GBNF that allows each of these texts. They hold no quote or backslash.
template <class Texts, class Projection = std::identity>
std::string one_of(std::string_view rule, const Texts& texts, Projection text_of = {}) {
  std::string choices;
  for (const auto& text : texts)
    choices += strings::concat(choices.empty() ? "\"" : " | \"", std::invoke(text_of, text), "\"");
  return strings::concat(rule, " ::= ", choices, "\n");
}

}  // namespace neuralengine::studio
