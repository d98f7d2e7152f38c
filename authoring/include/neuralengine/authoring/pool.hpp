// A fixed number of slots for things that come and go, such as bullets.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include "neuralengine/authoring/builder.hpp"

namespace neuralengine {
namespace detail {

/// A Pool, apart from the author's type. Entities go by number: the slots, then each stand-in,
/// which is an entity made of locals.
class PoolSlots {
 public:
  /// `declare` makes the next entity, and returns its address.
  PoolSlots(ReLUBuilder& game, const std::string& name, int size,
            std::function<const void*()> declare, const Where& where);

  using Visit = std::function<void(std::size_t entity)>;
  using Test = std::function<Bit(std::size_t entity)>;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Signal count(const Test& test, const Where& where) const;
  void for_each(const Visit& visit, const Where& where) const;
  Bit for_first(const Test& test, const Visit& visit, const Where& where);
  Bit for_least(const std::function<Signal(std::size_t entity)>& key, const Visit& visit,
                const Where& where);
  Bit spawn(const Visit& visit, const Where& where);
  void remove(const void* address, const Where& where) const;
  void remove_if(const Test& test, const Where& where) const;

 private:
  struct Entity {
    const void* address;
    std::size_t first;  // of its variables, which is whether it is alive
    std::size_t count;
  };

  [[nodiscard]] Bit is_alive(std::size_t entity) const;
  [[nodiscard]] std::vector<Bit> passing(const Test& test, const Where& where) const;
  /// With no prefix, it is a stand-in.
  std::size_t add_entity(const std::string& prefix, const Where& where);
  Bit through_stand_in(const std::vector<Bit>& candidates, bool is_new, const Visit& visit,
                       const Where& where);

  ReLUBuilder& game_;
  std::function<const void*()> declare_;
  std::size_t size_ = 0;
  std::vector<Entity> entities_;
};

}  // namespace detail

/// Slots for entities, each of which is alive or free. `Entity` is a struct of your own that holds
/// states. Its builder must outlive it.
template <class Entity>
class Pool {
 public:
  using Visit = std::function<void(Entity&)>;  ///< Rules or drawing for one entity.
  using Test = std::function<Bit(Entity&)>;    ///< A question about one.

  /// `declare` declares one entity's states and returns them. In the first slot of "rock", the
  /// state "size" is named rock0_size, and rock0_alive is added. It is also called by `spawn`,
  /// `for_first` and `for_least`, so it must do nothing else, and all that differs between entities
  /// must be state. Every slot starts free.
  Pool(ReLUBuilder& game, const std::string& name, int size, std::function<Entity()> declare,
       Where where = Where::current())
      : slots_(
            game, name, size,
            [this, make = std::move(declare)] { return &entities_.emplace_back(make()); }, where) {}
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  /// Brings the first free slot to life with its initial values, and runs the block on it. Returns
  /// whether there was one. It costs the block once, and a neuron for each state of each slot.
  Bit spawn(const Visit& block, Where where = Where::current()) {
    return slots_.spawn(numbered(block), where);
  }
  /// Runs the block on each entity that is alive when its turn comes. It costs the block for each
  /// slot.
  void for_each(const Visit& block, Where where = Where::current()) const {
    slots_.for_each(numbered(block), where);
  }
  /// Runs the block on the first living entity that passes the test, and returns whether there was
  /// one. The block is built only once, so this is the place for a dear one. What it does to that
  /// entity takes effect when it ends.
  Bit for_first(const Test& test, const Visit& block, Where where = Where::current()) {
    return slots_.for_first(numbered(test), numbered(block), where);
  }
  /// As for_first, on the living entity whose key is least, such as the nearest; the first, of
  /// equals.
  Bit for_least(const std::function<Signal(Entity&)>& key, const Visit& block,
                Where where = Where::current()) {
    return slots_.for_least(numbered(key), numbered(block), where);
  }
  /// Frees the slot of an entity that a block was given. Its states keep their values.
  void remove(const Entity& entity, Where where = Where::current()) const {
    slots_.remove(&entity, where);
  }
  /// Frees the slot of each entity that passes the test.
  void remove_if(const Test& test, Where where = Where::current()) const {
    slots_.remove_if(numbered(test), where);
  }
  /// Frees every slot.
  void clear(Where where = Where::current()) const {
    remove_if([](const Entity&) { return Bit(true); }, where);
  }

  /// How many entities are alive and pass the test.
  [[nodiscard]] Signal count(
      const Test& test = [](const Entity&) { return Bit(true); },
      Where where = Where::current()) const {
    return slots_.count(numbered(test), where);
  }
  /// Whether a living entity passes the test.
  [[nodiscard]] Bit any(const Test& test, Where where = Where::current()) const {
    return Operand(count(test, where), where) > 0;
  }
  /// Whether every slot is free.
  [[nodiscard]] Bit empty() const { return count() == 0; }
  /// How many slots there are.
  [[nodiscard]] std::size_t size() const { return slots_.size(); }

 private:
  template <class Function>
  auto numbered(const Function& function) const {
    return [this, &function](std::size_t entity) { return function(entities_[entity]); };
  }

  // It never moves them. They are handles, so assigning their states does not change them.
  mutable std::deque<Entity> entities_;
  detail::PoolSlots slots_;
};

/// The entity is whatever `declare` returns.
template <class Declare>
Pool(ReLUBuilder&, const std::string&, int, Declare) -> Pool<std::invoke_result_t<Declare>>;

}  // namespace neuralengine
