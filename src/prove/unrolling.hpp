// Ticks one after another, as Z3 terms: each starts in the state that the last one left.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "encoding.hpp"
#include "questions/expression.hpp"
#include "questions/recording.hpp"

namespace neuralengine::detail {

struct TickValue {
  std::size_t tick;
  std::size_t value;

  auto operator<=>(const TickValue&) const = default;
};

struct Slice {
  bool is_whole = true;  // It reaches the inputs.
  bool is_exact = true;  // The engine rounds nothing that it meets.
  std::vector<TickValue> inputs = {};
};

/// As Z3 has it: a condition, with `value_at(place)` for each name.
z3::expr term_of(z3::context& context, const Expression& expression,
                 const std::function<z3::expr(std::size_t place)>& value_at);

/// Exactly, in the last tick of a recording.
bool is_false_in(z3::context& context, const Expression& expression, const Recording& recording);

class Unrolling {
 public:
  /// With no start, the first state is any that is declared.
  Unrolling(z3::context& context, const RulesModel& model, std::vector<float> start = {})
      : context_(context), model_(model), start_(std::move(start)) {}

  [[nodiscard]] z3::context& context() const { return context_; }
  [[nodiscard]] const Network& rules() const { return model_.rules; }
  const Encoding& tick(std::size_t index);

  /// That the property holds in a tick. What it reads is added to `roots`.
  z3::expr holds(const Expression& property, std::size_t index, std::vector<TickValue>& roots);

  /// Says how `roots` follow from the values up to `depth` behind them, and of those only their
  /// intervals: what holds then holds for the network. A sum that the engine may round is known
  /// only by its interval too, unless `ignore_rounding`.
  Slice describe(z3::solver& solver, std::vector<TickValue> roots, std::size_t depth,
                 bool ignore_rounding);

  /// What Z3 has chosen for an input; nothing, if it was not asked.
  std::optional<double> chosen(const z3::model& choice, TickValue input);
  /// So many ticks of that choice, in the engine.
  Recording play(const Cartridge& game, const z3::model& choice, std::size_t ticks);

 private:
  z3::context& context_;
  const RulesModel& model_;
  std::vector<float> start_;
  std::deque<Encoding> ticks_;
};

}  // namespace neuralengine::detail
