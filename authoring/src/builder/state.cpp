// Reading and assigning state, arrays and the generator.
#include "builder/game.hpp"

namespace neuralengine {

using detail::Site;

detail::Game& detail::Variable::game() const {
  if (!game_) {
    refuse("a state was used after it was moved, as by std::swap.",
           "To swap values, write: Signal old = a; a = b; b = old;");
  }
  return *game_;
}

Signal detail::Variable::read() const { return game().read(slot_); }

void detail::Variable::write(const Signal& value, const Where& where) const {
  const Site site(where);
  game().assign(slot_, value);
}

const State& State::operator=(const Operand& value) const& {
  write(value, value.where);
  return *this;
}

const State& State::operator+=(const Operand& value) const {
  const Site site(value.where);
  return *this = read() + value;
}

const State& State::operator-=(const Operand& value) const {
  const Site site(value.where);
  return *this = read() - value;
}

const State& State::operator*=(const Operand& value) const {
  const Site site(value.where);
  return *this = read() * value;
}

const State& State::operator%=(const Operand& value) const {
  const Site site(value.where);
  return *this = read() % value;
}

const State& operator++(const detail::Counted& counted) {
  return counted.state += {1, counted.where};
}
const State& operator--(const detail::Counted& counted) {
  return counted.state -= {1, counted.where};
}
Signal operator++(const detail::Counted& counted, int) {
  Signal before = counted.state;
  ++counted;
  return before;
}
Signal operator--(const detail::Counted& counted, int) {
  Signal before = counted.state;
  --counted;
  return before;
}

const StateVec2& StateVec2::operator=(const detail::Operand2& value) const& {
  const Site site(value.where);
  x = value.value.x;
  y = value.value.y;
  return *this;
}

const StateVec2& StateVec2::operator+=(const detail::Operand2& value) const {
  const Site site(value.where);
  return *this = *this + value;
}

const StateVec2& StateVec2::operator*=(const Operand& value) const {
  const Site site(value.where);
  return *this = *this * value;
}

const StateVec2& StateVec2::operator-=(const detail::Operand2& value) const {
  const Site site(value.where);
  return *this = *this - value;
}

const StateVec3& StateVec3::operator=(const detail::Operand3& value) const& {
  const Site site(value.where);
  x = value.value.x;
  y = value.value.y;
  z = value.value.z;
  return *this;
}

const StateVec3& StateVec3::operator+=(const detail::Operand3& value) const {
  const Site site(value.where);
  return *this = *this + value;
}

const StateVec3& StateVec3::operator*=(const Operand& value) const {
  const Site site(value.where);
  return *this = *this * value;
}

const StateVec3& StateVec3::operator-=(const detail::Operand3& value) const {
  const Site site(value.where);
  return *this = *this - value;
}

Flag::operator Bit() const { return detail::plain_bit(read()); }

const Flag& Flag::operator=(const Condition& value) const& {
  write(value, value.where);
  return *this;
}

const Flag& Flag::operator|=(const Condition& value) const {
  const Site site(value.where);
  return *this = *this || value;
}

const Flag& Flag::operator&=(const Condition& value) const {
  const Site site(value.where);
  return *this = *this && value;
}

StateArray::Element StateArray::operator[](const Operand& index) const {
  const Site site(index.where);
  const Operand at(floor(index), index.where);
  if (!at.is_constant()) return {*this, at, pick(*this, at)};
  const double cell = at.range().min;
  if (cell < 0 || cell >= static_cast<double>(size())) return {*this, at, 0};
  return {*this, at, cells_[static_cast<std::size_t>(cell)]};
}

void StateArray::Element::operator=(const Operand& value) && {
  const Site site(value.where);
  double stake = 0;
  if (!index_.is_constant()) {
    for (const State& cell : array_)
      stake = detail::larger(stake, 2 * detail::size_in_steps(value - cell));
  }
  for (const auto& [i, chosen] : detail::positions(index_, array_.size(), stake)) {
    const State& cell = array_.cells_[i];
    // As a block, so that the conditions around it narrow the value alone, not the choice.
    detail::Branches branches = {array_.game_, chosen, value.where, {}, {}, 0};
    array_.game_->run_when(branches, [&] { cell = value; });
  }
}

void StateArray::Element::operator+=(const Operand& value) && {
  const Site site(value.where);
  std::move(*this) = value_ + value;
}

void StateArray::Element::operator-=(const Operand& value) && {
  const Site site(value.where);
  std::move(*this) = value_ - value;
}

void StateArray::Element::operator*=(const Operand& value) && {
  const Site site(value.where);
  std::move(*this) = value_ * value;
}

void StateArray::Element::operator%=(const Operand& value) && {
  const Site site(value.where);
  std::move(*this) = value_ % value;
}

void StateArray::Element::operator++() && { std::move(*this) += {1, index_.where}; }
void StateArray::Element::operator--() && { std::move(*this) -= {1, index_.where}; }

Signal StateArray::Element::operator++(int) && {
  Signal before = value_;
  ++std::move(*this);
  return before;
}

Signal StateArray::Element::operator--(int) && {
  Signal before = value_;
  --std::move(*this);
  return before;
}

Signal Random::next(int low, int high, const Where& where) const {
  const Site site(where);
  constexpr double period = 65'536;
  const double count = static_cast<double>(high) - low + 1;
  if (count < 1 || count > period) {
    detail::refuse(strings::concat("this asks for a random number in ", low, "..", high, "."),
                   "Give the low end first, and at most 65,536 values.");
  }
  position_ = scramble(position_);
  return low + mod(position_, count);
}

}  // namespace neuralengine
