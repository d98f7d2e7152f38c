// What a game remembers between ticks. Assignments apply in program order, and later reads see
// them. These handles cannot be copied, since a copy would look like a snapshot and not be one:
// `Signal before = y;` takes a snapshot.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "neuralengine/authoring/signal.hpp"

namespace neuralengine {
namespace detail {

class Game;

class Variable : public NotABool {
 public:
  Variable(std::shared_ptr<Game> game, std::size_t slot) : game_(std::move(game)), slot_(slot) {}
  Variable(Variable&&) noexcept = default;

 protected:
  [[nodiscard]] Signal read() const;
  void write(const Signal& value, const Where& where) const;
  [[nodiscard]] Game& game() const;

 private:
  std::shared_ptr<Game> game_;
  std::size_t slot_;
};

}  // namespace detail

class State : public detail::Variable {
 public:
  using Variable::Variable;
  State(State&&) noexcept = default;
  // Never viable for a named state, which leaves `a = b` to the overload that knows its line.
  State& operator=(const State&) && = delete;

  operator Signal() const { return read(); }

  const State& operator=(const Operand& value) const&;
  const State& operator+=(const Operand& value) const;
  const State& operator-=(const Operand& value) const;
  const State& operator*=(const Operand& value) const;

  [[nodiscard]] Range range() const { return read().range(); }
  [[nodiscard]] double step() const { return read().step(); }
};

/// State that is a bit.
class Flag : public detail::Variable {
 public:
  using Variable::Variable;
  Flag(Flag&&) noexcept = default;
  Flag& operator=(const Flag&) && = delete;

  operator Bit() const;
  const Flag& operator=(const Condition& value) const&;
};

/// A row of state. An index out of range reads 0 and writes nothing; a fractional one rounds down.
class StateArray {
 public:
  /// What `cells[index]` gives: the cell's value at that moment, and a way to assign the cell.
  class Element : public detail::NotABool {
   public:
    Element(const StateArray& array, const Signal& index, const Signal& value)
        : array_(array), index_(index), value_(value) {}
    Element(const Element&) = delete;
    Element& operator=(const Element&) & = delete;

    operator Signal() const { return value_; }
    void operator=(const Operand& value) &&;
    void operator+=(const Operand& value) &&;
    void operator-=(const Operand& value) &&;
    void operator*=(const Operand& value) &&;

   private:
    const StateArray& array_;
    Signal index_;
    Signal value_;
  };

  StateArray(std::shared_ptr<detail::Game> game, std::vector<State> cells)
      : game_(std::move(game)), cells_(std::move(cells)) {}
  StateArray(StateArray&&) noexcept = default;

  Element operator[](const Operand& index) const;
  /// Every cell, as it is now.
  operator std::vector<Signal>() const { return {cells_.begin(), cells_.end()}; }

  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  [[nodiscard]] auto begin() const { return cells_.begin(); }
  [[nodiscard]] auto end() const { return cells_.end(); }

 private:
  std::shared_ptr<detail::Game> game_;
  std::vector<State> cells_;
};

/// A seeded generator whose position is state: z becomes (75 z + 74) mod 65537, with period 65,536.
class Random {
 public:
  explicit Random(State position) : position_(std::move(position)) {}

  /// Advances, and gives a whole number in low..high.
  [[nodiscard]] Signal next(int low, int high, const Where& where = Where::current()) const;

 private:
  State position_;
};

}  // namespace neuralengine
