// A block that acts on one slot, chosen while the game runs, is built once: on a stand-in made of
// locals, which is filled from that slot and then copied back to it.
#include "neuralengine/authoring/pool.hpp"

#include "builder/game.hpp"

namespace neuralengine::detail {
namespace {

template <class Make>
auto listed(std::size_t count, const Make& make) {
  std::vector<std::remove_cvref_t<decltype(make(count))>> items;
  items.reserve(count);
  for (std::size_t i = 0; i < count; ++i) items.push_back(make(i));
  return items;
}

/// 1 for the first of the bits that is 1, if there is one.
std::vector<Bit> first_among(const std::vector<Bit>& candidates) {
  std::vector<Bit> chosen;
  Signal none_yet = 1;
  for (const Bit& candidate : candidates) {
    const Signal none_still = relu(none_yet - candidate);
    chosen.push_back(plain_bit(none_yet - none_still));
    none_yet = none_still;
  }
  return chosen;
}

/// The chosen one of the values, and the least that any can be if none is chosen.
Value gathered_from(const std::vector<Value>& values, const std::vector<Bit>& chosen) {
  Range range = {1, 0};
  Range guarded = {1, 0};
  for (const Value& value : values) {
    range = hull(range, value.form->range);
    guarded = hull(guarded, value.guarded);
  }
  const double none = guarded.empty() ? range.min : guarded.min;
  std::vector<Scaled> parts = {{none}};
  for (std::size_t i = 0; i < values.size(); ++i)
    parts.push_back({gate(chosen[i], values[i].signal() - none)});
  return {in_a_clamp(known(combine(parts), range)).form(), guarded, values[0].assigned};
}

}  // namespace

PoolSlots::PoolSlots(ReLUBuilder& game, const std::string& name, int size,
                     std::function<const void*()> declare, const Where& where)
    : game_(game), declare_(std::move(declare)) {
  constexpr int most_slots = 65'536;
  if (size < 1 || size > most_slots)
    refuse(concat("the pool ", quote(name), " has ", size, " slots."),
           concat("Give it 1 to ", most_slots, "."), where);
  for (; std::cmp_less(size_, size); ++size_) add_entity(concat(name, size_, "_"), where);
}

std::size_t PoolSlots::add_entity(const std::string& prefix, const Where& where) {
  Game& game = *game_.internals();
  const Declaring outer = game.declaring;
  game.declaring = {outer.prefix + prefix, outer.as_locals || prefix.empty()};
  const Finally restore([&] { game.declaring = outer; });
  const std::size_t first = game.variable_count();
  game_.flag("alive", {}, where);
  const void* const address = declare_();
  entities_.push_back({address, first, game.variable_count() - first});
  if (entities_.back().count != entities_[0].count)
    refuse("the entities of this pool do not all have the same states.",
           "Declare the same ones on every call.", where);
  return entities_.size() - 1;
}

Bit PoolSlots::is_alive(std::size_t entity) const {
  return plain_bit(game_.internals()->read(entities_[entity].first));
}

std::vector<Bit> PoolSlots::passing(const Test& test, const Where& where) const {
  return listed(size_,
                [&](std::size_t slot) { return is_alive(slot) && Condition(test(slot), where); });
}

Signal PoolSlots::count(const Test& test, const Where& where) const {
  const std::vector<Bit> passes = passing(test, where);
  return sum(std::vector<Signal>(passes.begin(), passes.end()), where);
}

void PoolSlots::for_each(const Visit& visit, const Where& where) const {
  for (std::size_t slot = 0; slot < size_; ++slot)
    game_.when({is_alive(slot), where}, [&] { visit(slot); });
}

Bit PoolSlots::for_first(const Test& test, const Visit& visit, const Where& where) {
  return through_stand_in(passing(test, where), false, visit, where);
}

Bit PoolSlots::for_least(const std::function<Signal(std::size_t)>& key, const Visit& visit,
                         const Where& where) {
  const std::vector<Signal> keys = listed(size_, key);
  std::vector<Bit> are_least(size_);
  {
    const Site site(where);
    // From the last slot back, each that is no greater than all after it. The first of those is the
    // least.
    Signal least =
        std::ranges::max(keys, {}, [](const Signal& one) { return one.range().max; }).range().max;
    for (std::size_t slot = size_; slot-- > 0;) {
      are_least[slot] = is_alive(slot) && keys[slot] <= least;
      least = shared(select(are_least[slot], keys[slot], least));
    }
  }
  return through_stand_in(are_least, false, visit, where);
}

Bit PoolSlots::spawn(const Visit& visit, const Where& where) {
  const std::vector<Bit> are_free =
      listed(size_, [&](std::size_t slot) { return !is_alive(slot); });
  return through_stand_in(are_free, true, visit, where);
}

Bit PoolSlots::through_stand_in(const std::vector<Bit>& candidates, bool is_new, const Visit& visit,
                                const Where& where) {
  Game& game = *game_.internals();
  const std::size_t number = add_entity("", where);
  const Entity stand_in = entities_[number];
  std::optional<Site> site(where);
  const std::vector<Bit> chosen = first_among(candidates);
  Bit found = plain_bit(sum(chosen));
  const auto in_chosen_slot = [&](const std::function<void(std::size_t first)>& assign) {
    for (std::size_t slot = 0; slot < size_; ++slot) {
      Site::count_entry();
      game_.when(chosen[slot], [&] { assign(entities_[slot].first); });
    }
  };
  game.assign(stand_in.first, 1);
  // The slot is taken at once, in case the block spawns too.
  if (is_new) in_chosen_slot([&](std::size_t first) { game.assign(first, 1); });
  for (std::size_t field = 1; field < stand_in.count && !is_new; ++field) {
    const std::vector<Value> values = listed(
        size_, [&](std::size_t slot) { return game.value_of(entities_[slot].first + field); });
    game.assign_value(stand_in.first + field, gathered_from(values, chosen));
  }
  const std::vector<Signal> before =
      listed(stand_in.count, [&](std::size_t field) { return game.read(stand_in.first + field); });
  site.reset();
  game_.when({found, where}, [&] { visit(number); });
  site.emplace(where);
  in_chosen_slot([&](std::size_t first) {
    for (std::size_t field = 0; field < stand_in.count; ++field) {
      const Value value = game.value_of(stand_in.first + field);
      if ((is_new && field > 0) || !same(value.signal(), before[field]))
        game.assign_value(first + field, value);
    }
  });
  return found;
}

void PoolSlots::remove(const void* address, const Where& where) const {
  const Site site(where);
  const auto entity = std::ranges::find(entities_, address, &Entity::address);
  if (entity == entities_.end())
    refuse("this entity is not of this pool.", "Remove it from the pool that gave it.");
  game_.internals()->assign(entity->first, 0);
}

void PoolSlots::remove_if(const Test& test, const Where& where) const {
  for (std::size_t slot = 0; slot < size_; ++slot) {
    const Bit goes = test(slot);
    const Site site(where);
    game_.internals()->assign(entities_[slot].first, is_alive(slot) && !goes);
  }
}

}  // namespace neuralengine::detail
