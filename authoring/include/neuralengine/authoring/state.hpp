// What a game remembers between ticks. Assignments apply in program order, and later reads see
// them. These handles cannot be copied, since a copy would look like a snapshot and not be one:
// `Signal before = y;` takes a snapshot.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "neuralengine/authoring/vectors.hpp"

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

/// A handle to a number that the rules can assign, from ReLUBuilder::state or ReLUBuilder::local.
class State : public detail::Variable {
 public:
  using Variable::Variable;
  State(State&&) noexcept = default;
  // Never viable for a named state, which leaves `a = b` to the overload that knows its line.
  State& operator=(const State&) && = delete;

  /// Its value at this point in the rules, or the value being drawn once there is a Painter.
  operator Signal() const { return read(); }

  ///@{
  /// Assigns it, where the `when` blocks around apply. After the Painter is made, only a local can
  /// be assigned.
  const State& operator=(const Operand& value) const&;
  const State& operator+=(const Operand& value) const;
  const State& operator-=(const Operand& value) const;
  const State& operator*=(const Operand& value) const;
  const State& operator%=(const Operand& value) const;
  ///@}

  /// Bounds on its value at this point, which may differ from its declaration.
  [[nodiscard]] Range range() const { return read().range(); }
  /// The power of two of which its value at this point is a multiple.
  [[nodiscard]] double step() const { return read().step(); }
};

namespace detail {

/// Lets ++ and -- know the author's line.
struct Counted {
  Counted(const State& counted, const Where& at = Where::current()) : state(counted), where(at) {}

  const State& state;
  Where where;
};

}  // namespace detail

///@{
/// Adds 1 or takes 1 away. As in C++, the postfix forms give the value from before.
const State& operator++(const detail::Counted& counted);
const State& operator--(const detail::Counted& counted);
Signal operator++(const detail::Counted& counted, int);
Signal operator--(const detail::Counted& counted, int);
///@}

/// Two states that read and are assigned as one vector.
class StateVec2 {
 public:
  /// From two states of your own. ReLUBuilder::vec2 declares them for you.
  StateVec2(State across, State down) : x(std::move(across)), y(std::move(down)) {}
  StateVec2(StateVec2&&) noexcept = default;
  StateVec2& operator=(const StateVec2&) && = delete;

  /// Its value at this point in the rules.
  operator Vec2() const { return {x, y}; }
  ///@{
  /// Assigns both, as one State is assigned.
  const StateVec2& operator=(const detail::Operand2& value) const&;
  const StateVec2& operator+=(const detail::Operand2& value) const;
  const StateVec2& operator-=(const detail::Operand2& value) const;
  const StateVec2& operator*=(const Operand& value) const;
  ///@}

  State x, y;  ///< Its axes.
};

/// The same, for three.
class StateVec3 {
 public:
  /// From three states of your own. ReLUBuilder::vec3 declares them for you.
  StateVec3(State across, State up, State along)
      : x(std::move(across)), y(std::move(up)), z(std::move(along)) {}
  StateVec3(StateVec3&&) noexcept = default;
  StateVec3& operator=(const StateVec3&) && = delete;

  /// Its value at this point in the rules.
  operator Vec3() const { return {x, y, z}; }
  ///@{
  /// Assigns all three, as one State is assigned.
  const StateVec3& operator=(const detail::Operand3& value) const&;
  const StateVec3& operator+=(const detail::Operand3& value) const;
  const StateVec3& operator-=(const detail::Operand3& value) const;
  const StateVec3& operator*=(const Operand& value) const;
  ///@}

  State x, y, z;  ///< Its axes.
};

/// State that is a bit.
class Flag : public detail::Variable {
 public:
  using Variable::Variable;
  Flag(Flag&&) noexcept = default;
  Flag& operator=(const Flag&) && = delete;

  /// Its value at this point in the rules, or the value being drawn once there is a Painter.
  operator Bit() const;
  ///@{
  /// Assigns it, where the `when` blocks around apply.
  const Flag& operator=(const Condition& value) const&;
  const Flag& operator|=(const Condition& value) const;
  const Flag& operator&=(const Condition& value) const;
  ///@}
};

/// A row of state. An index out of range reads 0 and writes nothing; a fractional one rounds down.
class StateArray {
 public:
  /// What `cells[index]` gives: the cell's value at that moment, and a way to assign the cell.
  class Element : public detail::NotABool {
   public:
    /// Internal: indexing an array makes it.
    Element(const StateArray& array, Operand index, const Signal& value)
        : array_(array), index_(std::move(index)), value_(value) {}
    Element(const Element&) = delete;
    Element& operator=(const Element&) & = delete;

    /// The cell's value when the array was indexed; 0 out of range.
    operator Signal() const { return value_; }
    ///@{
    /// Assigns the cell, as in `cells[i] += 1`. An element kept in a variable cannot be assigned.
    void operator=(const Operand& value) &&;
    void operator+=(const Operand& value) &&;
    void operator-=(const Operand& value) &&;
    void operator*=(const Operand& value) &&;
    void operator%=(const Operand& value) &&;
    void operator++() &&;
    void operator--() &&;
    Signal operator++(int) &&;
    Signal operator--(int) &&;
    ///@}

   private:
    const StateArray& array_;
    Operand index_;
    Signal value_;
  };

  /// Internal: ReLUBuilder::array makes it.
  StateArray(std::shared_ptr<detail::Game> game, std::vector<State> cells)
      : game_(std::move(game)), cells_(std::move(cells)) {}
  StateArray(StateArray&&) noexcept = default;

  /// A cell, to read or assign. Free for a constant index; otherwise two or three neurons a cell.
  Element operator[](const Operand& index) const;
  /// Every cell, as it is now.
  operator std::vector<Signal>() const { return {cells_.begin(), cells_.end()}; }

  /// How many cells there are.
  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  ///@{
  /// Iterates over the cells in order, each a State that can be assigned.
  [[nodiscard]] auto begin() const { return cells_.begin(); }
  [[nodiscard]] auto end() const { return cells_.end(); }
  ///@}

 private:
  std::shared_ptr<detail::Game> game_;
  std::vector<State> cells_;
};

/// A seeded generator whose position is state: z becomes (75 z + 74) mod 65537, with period 65,536.
class Random {
 public:
  /// Over a whole state in 0..65535. ReLUBuilder::random declares one for you.
  explicit Random(State position) : position_(std::move(position)) {}

  /// Advances, and gives a whole number in low..high.
  [[nodiscard]] Signal next(int low, int high, const Where& where = Where::current()) const;

 private:
  State position_;
};

}  // namespace neuralengine
