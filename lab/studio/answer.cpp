#include "answer.hpp"

#include <algorithm>

#include "dialect.hpp"

namespace neuralengine::studio {
namespace {

constexpr std::size_t longest_request = 1'000;  // in bytes
constexpr std::size_t most_lines = 48;
constexpr int most_echoes = 3;

/// As the model was taught: in lower case, on one line, and without a word processor's characters.
Result<std::string> tidied(std::string_view typed) {
  constexpr auto plainer = std::to_array<std::array<std::string_view, 2>>(
      {{"\xEF\xBB\xBF", ""}, {"\xC2\xA0", " "}, {"\xC3\x97", "x"}, {"\xE2\x80\x99", "'"}});
  if (typed.size() > longest_request)
    return make_error(ErrorCode::over_limit, "a request has at most ", longest_request,
                      " characters");
  if (!strings::is_utf8(typed)) return Error{"the request is not UTF-8"};
  std::string text(typed);
  for (const auto& [fancy, plain] : plainer) {
    for (std::size_t at = text.find(fancy); at != std::string::npos; at = text.find(fancy, at))
      text.replace(at, fancy.size(), plain);
  }
  std::string request;
  for (const char c : text) {
    if (static_cast<unsigned char>(c) > ' ')
      request += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    else if (!request.empty() && !request.ends_with(' '))
      request += ' ';
  }
  if (request.ends_with(' ')) request.pop_back();
  if (request.empty()) return Error{"the request is empty"};
  return request;
}

/// Has the model write until it ends, or until a line asks for something other than an edit.
Verdict write_lines(Writer& writer, Dialect& dialect, const std::function<void()>& after_line) {
  const Objection objection = [&](std::string_view line) -> Status {
    try {
      dialect.check_intent(line);
      return {};
    } catch (const Error& error) {
      return error;
    }
  };
  int echoes = 0;
  for (std::size_t lines = 0; lines < most_lines; ++lines) {
    const std::string root =
        lines == 0 ? "root ::= line \"\\n\"?\n" : "root ::= (line \"\\n\"?)?\n";
    const Result<Line> line = writer.write_line(root + dialect.grammar(), objection);
    if (!line) throw Error(line.error());
    if (line->text.empty()) return Verdict::edit;
    const Verdict verdict = dialect.take(line->text);
    after_line();
    const bool goes_on =
        verdict == Verdict::echo ? ++echoes < most_echoes : verdict == Verdict::edit;
    if (!goes_on || line->is_last) return verdict;
  }
  throw make_error(ErrorCode::over_limit, "the model had not finished after ", most_lines,
                   " lines");
}

}  // namespace

Result<Answer> answer(Writer& writer, const Scene& scene, const std::string& subject,
                      std::string_view request, const std::atomic<bool>& stop,
                      const OnProgress& on_progress) {
  const Result<std::string> words = tidied(request);
  if (!words) return words.error();
  Draft draft(scene, subject);
  const std::unique_ptr<Dialect> dialect =
      writer.knows_shorthand() ? shorthand_dialect(draft, *words) : plain_dialect(draft, *words);
  if (Status status = writer.begin(dialect->examples(), dialect->question(), stop); !status)
    return status.error();
  const auto report = [&] {
    if (on_progress) on_progress(draft.program());
  };
  try {
    const Verdict verdict = write_lines(writer, *dialect, report);
    if (verdict == Verdict::decline) {
      return Error{
          "that does not ask to build or change anything in the scene; try \"build a red car\"",
          ErrorCode::unsupported};
    }
    if (verdict != Verdict::undo && draft.program().empty())
      return Error{"the model wrote no command"};
    dialect->finish();
    report();
    return Answer{*words, draft.program(), draft.subject(), verdict == Verdict::undo};
  } catch (const Error& error) {
    return error;
  }
}

}  // namespace neuralengine::studio
