#include "mistakes.hpp"

#include <map>
#include <tuple>
#include <utility>

#include "finally.hpp"

namespace neuralengine::detail {
namespace {

/// By file, line and advice, so that a loop repeats none.
using Mistakes = std::map<std::tuple<std::string, std::uint32_t, std::string>, AuthorError>;

thread_local Mistakes gathered;
thread_local int gatherers = 0;

void gather(const AuthorError& mistake, const std::string& advice) {
  const ErrorPosition place = mistake.error().position;
  gathered.try_emplace({place.file, static_cast<std::uint32_t>(place.line), advice}, mistake);
}

}  // namespace

std::string at_line(const Where& where, const std::string& problem, const std::string& advice) {
  const std::string_view path = where.file_name();
  const std::string place = where.line() == 0 ? ""
                                              : concat(path.substr(path.find_last_of("/\\") + 1),
                                                       ":", where.line(), ": ");
  return concat(place, problem, "\n  ", advice);
}

void refuse(const std::string& problem, const std::string& advice, const Where& where) {
  throw AuthorError(at_line(where, problem, advice), where);
}

void complain(const std::string& problem, const std::string& advice, const Where& where) {
  if (gatherers == 0) refuse(problem, advice, where);
  gather(AuthorError(at_line(where, problem, advice), where), advice);
}

void throw_mistakes() {
  if (gathered.empty()) return;
  constexpr std::size_t most_listed = 50;
  const Mistakes mistakes = std::exchange(gathered, {});
  std::string text;
  std::size_t count = 0;
  for (const auto& [place, mistake] : mistakes) {
    if (++count <= most_listed) text += concat(count > 1 ? "\n" : "", mistake.what());
  }
  if (count > most_listed) text += concat("\nThere are ", count - most_listed, " more.");
  throw AuthorError(text, mistakes.begin()->second.where());
}

Cartridge gathering_mistakes(const std::function<Cartridge()>& build) {
  ++gatherers;
  const Finally stop([] { --gatherers; });
  try {
    Cartridge cartridge = build();
    throw_mistakes();
    return cartridge;
  } catch (const AuthorError& last) {
    gather(last, last.what());
    throw_mistakes();
    throw;
  } catch (...) {
    throw_mistakes();  // It may well follow from one of them.
    throw;
  }
}

std::string step_text(double step) {
  return step > 0 && step < 1 && step_of(step) == step ? concat("1/", 1 / step) : concat(step);
}

std::string step_code(double step) { return step < 1 ? concat("1.0 / ", 1 / step) : concat(step); }

}  // namespace neuralengine::detail
