// Decides where each value of a listing lives. All its uses are known, so when the registers run
// out, the value that is next needed latest is the one that goes to memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "jit/listing.hpp"

namespace neuralengine::jit {

class Registers {
 public:
  /// A value that has to be stored before its register is written.
  struct Spill {
    Value value;
    int from;
  };

  struct Taken {
    int number;
    std::optional<Spill> spill;
  };

  Registers(const Listing& listing, int count)
      : listing_(listing),
        places_(listing.operations.size()),
        holders_(static_cast<std::size_t>(count), no_value) {
    for (std::size_t at = places_.size(); at-- > 0;) {
      for (const Value operand : listing.operations[at].operands) {
        if (operand != no_value) places_[operand].uses.push_back(static_cast<std::uint32_t>(at));
      }
    }
  }

  /// -1 unless it is in one.
  [[nodiscard]] int register_of(Value value) const { return places_[value].number; }
  /// For a value that has been spilled.
  [[nodiscard]] std::uint32_t slot_of(Value value) const { return *places_[value].slot; }
  [[nodiscard]] std::uint32_t slot_count() const { return slot_count_; }

  [[nodiscard]] bool is_used(Value value) const { return !places_[value].uses.empty(); }
  /// Whether no operation after that one reads it.
  [[nodiscard]] bool ends_at(Value value, std::size_t at) const {
    return places_[value].uses.front() == at;
  }

  /// A register for the value, other than those that the operation at `at` reads.
  Taken take(Value value, std::size_t at) {
    const auto next_use = [&](Value holder) {
      return holder == no_value ? UINT32_MAX : is_used(holder) ? places_[holder].uses.back() : at;
    };
    const auto latest = std::ranges::max_element(holders_, {}, next_use);
    Taken taken = {static_cast<int>(latest - holders_.begin()), std::nullopt};
    if (*latest != no_value) {
      Place& evicted = places_[*latest];
      evicted.number = -1;
      if (!evicted.slot && listing_.operations[*latest].opcode != Opcode::constant) {
        evicted.slot = free_slot();
        taken.spill = {*latest, taken.number};
      }
    }
    give(taken.number, value);
    return taken;
  }

  /// For a result that is written over one of its operands, which must end here.
  void give(int number, Value value) {
    Value& holder = holders_[static_cast<std::size_t>(number)];
    if (holder != no_value) places_[holder].number = -1;
    holder = value;
    places_[value].number = number;
  }

  /// After each operation: frees what no later one reads.
  void pass(std::size_t at) {
    for (const Value operand : listing_.operations[at].operands) {
      if (operand == no_value) continue;
      places_[operand].uses.pop_back();
      if (!is_used(operand)) release(operand);
    }
    if (!is_used(static_cast<Value>(at))) release(static_cast<Value>(at));
  }

 private:
  struct Place {
    int number = -1;
    std::optional<std::uint32_t> slot;
    std::vector<std::uint32_t> uses;  // those still to come, the next last
  };

  std::uint32_t free_slot() {
    if (spare_slots_.empty()) return slot_count_++;
    const std::uint32_t slot = spare_slots_.back();
    spare_slots_.pop_back();
    return slot;
  }

  void release(Value value) {
    Place& place = places_[value];
    if (place.number >= 0) holders_[static_cast<std::size_t>(place.number)] = no_value;
    if (place.slot) spare_slots_.push_back(*place.slot);
    place = {};
  }

  const Listing& listing_;
  std::vector<Place> places_;   // of each value
  std::vector<Value> holders_;  // of each register
  std::vector<std::uint32_t> spare_slots_;
  std::uint32_t slot_count_ = 0;
};

}  // namespace neuralengine::jit
