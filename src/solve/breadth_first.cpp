#include "solve/breadth_first.hpp"

#include <algorithm>
#include <bit>

namespace neuralengine::detail {

BreadthFirst::BreadthFirst(SearchWorlds lanes, const Moves& moves, std::uint32_t within,
                           std::uint64_t bytes)
    : lanes_(std::move(lanes)),
      moves_(moves),
      within_(within),
      capacity_(
          static_cast<std::size_t>(clamped<std::uint64_t>(bytes / bytes_each(), 1, INT32_MAX))),
      reached_(SearchWorlds::count * lanes_.words()) {
  positions_.reserve(capacity_ * lanes_.words());
  steps_.reserve(capacity_);
  index_from(0);
  add(lanes_.start().data(), {});
  if (lanes_.counts_ticks()) index_from(size());
}

std::uint64_t BreadthFirst::hash_of(const Word* position) const {
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < lanes_.key_words(); ++i) hash = hash_with(hash, position[i]);
  return hash;
}

std::uint32_t& BreadthFirst::slot_for(const Word* position) {
  const std::size_t words = lanes_.key_words();
  for (std::uint64_t hash = hash_of(position);; ++hash) {
    std::uint32_t& slot = slots_[hash & (slots_.size() - 1)];
    if (slot == 0 || std::mismatch(position, position + words, this->position(slot - 1)).first ==
                         position + words)
      return slot;
  }
}

void BreadthFirst::index_from(std::size_t first) {
  constexpr std::size_t fewest_slots = 16;
  first_indexed_ = first;
  slots_ = std::vector<std::uint32_t>();  // The old table goes before the new one comes.
  slots_.resize(std::bit_ceil(2 * (size() - first) + fewest_slots));
  for (std::size_t i = first; i < size(); ++i)
    slot_for(position(i)) = static_cast<std::uint32_t>(i + 1);
}

void BreadthFirst::add(const Word* position, Step step) {
  std::uint32_t& slot = slot_for(position);
  if (slot != 0) return;
  is_full_ = size() == capacity_;
  if (is_full_) return;
  positions_.insert(positions_.end(), position, position + lanes_.words());
  steps_.push_back(step);
  slot = static_cast<std::uint32_t>(size());
  if (2 * (size() - first_indexed_) >= slots_.size()) index_from(first_indexed_);
}

Status BreadthFirst::advance() {
  const std::size_t moves = moves_.first.size();
  const std::size_t parents = smaller(SearchWorlds::count / moves, layer_end_ - next_);
  const std::size_t used = parents * moves;
  const auto ticks_before = static_cast<std::uint32_t>(tried_ticks());
  for (std::size_t i = 0; i < parents; ++i)
    lanes_.load(i * moves, moves, position(next_ + i), ticks_before);
  lanes_.load(used, SearchWorlds::count - used, position(next_), ticks_before);
  const auto step_in = [&](std::size_t lane) {
    return Step{static_cast<std::uint32_t>(next_ + lane / moves),
                static_cast<std::uint32_t>(lane % moves)};
  };
  std::vector<std::uint8_t> is_alive(used, 1);
  for (std::uint32_t tick = 1; tick <= smaller(moves_.ticks, within_ - ticks_before); ++tick) {
    // With moves of one tick, each lane keeps the controls that it was first given.
    for (std::size_t lane = 0;
         lane < SearchWorlds::count && tick <= 2 && (moves_.ticks > 1 || next_ == 0); ++lane)
      lanes_.hold(lane, lane % moves, tick == 1);
    if (Status status = lanes_.tick(); !status) return status;
    for (std::size_t lane = 0; lane < used; ++lane) {
      is_alive[lane] &= lanes_.keeps_on[lane];
      if ((is_alive[lane] & lanes_.meets_goal[lane]) != 0 && (!arrival_ || tick < arrival_->ticks))
        arrival_ = {step_in(lane), tick};
    }
  }
  lanes_.store(0, used, reached_.data());
  // Most were reached before. These reads wait for no branch, so they miss the cache together.
  for (std::size_t lane = 0; lane < used; ++lane) {
    const Word* const reached = &reached_[lane * lanes_.words()];
    const std::uint32_t slot = slots_[hash_of(reached) & (slots_.size() - 1)];
    const Word* const known = position(larger(slot, 1U) - 1);
    Word difference = slot == 0 ? 1 : 0;
    for (std::size_t i = 0; i < lanes_.key_words(); ++i) difference |= reached[i] ^ known[i];
    is_alive[lane] &= difference != 0 ? 1 : 0;
  }
  for (std::size_t lane = 0; lane < used && !arrival_ && !is_full_; ++lane) {
    if (is_alive[lane] != 0) add(&reached_[lane * lanes_.words()], step_in(lane));
  }
  next_ += parents;
  if (next_ < layer_end_ || arrival_) return {};
  layer_end_ = size();
  ++layer_;
  if (lanes_.counts_ticks()) index_from(size());
  return {};
}

Ticks BreadthFirst::play() const {
  Ticks ticks;
  Arrival last = arrival_.value();
  for (std::uint32_t layer = 0; layer <= layer_; ++layer) {
    ticks.insert(ticks.end(), last.ticks - 1, moves_.later[last.step.move]);
    ticks.push_back(moves_.first[last.step.move]);
    last = {steps_[last.step.parent], moves_.ticks};
  }
  std::ranges::reverse(ticks);
  return ticks;
}

}  // namespace neuralengine::detail
