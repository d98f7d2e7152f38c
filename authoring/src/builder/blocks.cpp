// Assignment and blocks. A block runs once, at build time, with its assignments noted; afterwards
// each variable that it touched becomes select(condition, new value, old value).
#include <utility>

#include "builder/game.hpp"

namespace neuralengine::detail {

namespace {

bool strays(const Slot& slot, const Value& value) {
  if (!slot.port) return false;
  const Input& declared = slot.port->declared;
  return !Range{declared.min, declared.max}.contains(value.guarded) ||
         value.form->step < declared.step;
}

}  // namespace

Range Game::guarded_range(const Signal& value) const {
  return blocks_.empty() ? value.range() : narrowed(value, blocks_.back().facts);
}

void Game::store(std::size_t slot, const Value& value) {
  if (!blocks_.empty()) blocks_.back().before.try_emplace(slot, slots_[slot].value);
  slots_[slot].value = value;
  ++edits_;
}

void Game::assign(std::size_t slot, const Signal& value) {
  assign_value(slot, {value.form(), value.range(), Site::current()});
}

void Game::assign_value(std::size_t slot, const Value& value) {
  const Slot& target = slots_[slot];
  if (target.port && (picture_ || function_graph_))
    require_rules("assigning " + quote(target.port->declared.name));
  if (target.port && target.sealed) {
    refuse(concat("the kept state ", quote(target.port->declared.name), " is assigned ",
                  resetting_ ? "inside" : "after", " on_reset."),
           "Assign kept state, and draw from a kept generator, before on_reset.");
  }
  common_graph(graph(), value.form->graph);
  store(slot, {value.form, overlap(value.guarded, guarded_range(value.signal())), value.assigned});
}

// Returns what the block assigned, having put the old values back and noted them in `before`.
Changes Game::run_branch(const Bit& condition, const Where& where, const Block& block,
                         Changes& before) {
  {
    const Site site(where);
    common_graph(graph(), condition.form()->graph);
    std::vector<Fact> facts = blocks_.empty() ? std::vector<Fact>() : blocks_.back().facts;
    for (const Fact& fact : logic_of(condition).if_true) facts.push_back(fact);
    blocks_.push_back({applies() && condition, std::move(facts), {}});
  }
  const Finally close([this] { blocks_.pop_back(); });
  const BlockMark mark(where);
  block();
  Changes after;
  for (const auto& [slot, old] : blocks_.back().before) {
    after.emplace(slot, std::exchange(slots_[slot].value, old));
    before.try_emplace(slot, old);
  }
  return after;
}

void Game::join(const Branches& branches, const Changes& otherwise) {
  const Site site(branches.where);
  const Logic logic = logic_of(branches.condition);
  for (const auto& [slot, old] : branches.before) {
    const Value& yes = branches.then.contains(slot) ? branches.then.at(slot) : old;
    const Value& no = otherwise.contains(slot) ? otherwise.at(slot) : old;
    const Range guarded = hull(overlap(yes.guarded, narrowed(yes.signal(), logic.if_true)),
                               overlap(no.guarded, narrowed(no.signal(), logic.if_false)));
    const Signal chosen = select(branches.condition, yes.signal(), no.signal());
    // Inside another block, that range holds only where the outer block applies.
    const Signal value = blocks_.empty() ? known(chosen, guarded, branches.condition) : chosen;
    // An error should name the first assignment that took the value out of its declaration.
    const Value& culprit = strays(slots_[slot], old) ? old : (strays(slots_[slot], no) ? no : yes);
    store(slot, {value.form(), overlap(guarded, guarded_range(value)), culprit.assigned});
  }
}

void Game::run_when(Branches& branches, const Block& block) {
  branches.then = run_branch(branches.condition, branches.where, block, branches.before);
  join(branches, {});
  branches.edits = edits_;
}

// Undoes the first join, whose neurons are then dead, and joins both branches at once.
void Game::run_otherwise(Branches& branches, const Block& block) {
  if (branches.edits != edits_) {
    refuse("something is assigned between this `when` and its `otherwise`.",
           "Write game.when(...).otherwise(...) as one statement.", branches.where);
  }
  for (const auto& [slot, old] : branches.before) slots_[slot].value = old;
  const Bit unless = !branches.condition;
  join(branches, run_branch(unless, branches.where, block, branches.before));
}

void Game::run_on_reset(const Block& block, const Where& where) {
  std::vector<Value> running;
  {
    const Site site(where);
    require_rules("on_reset");
    if (!blocks_.empty()) refuse("on_reset is inside a `when` block.", "Put the `when` inside it.");
    const Bit reset = plain_bit(node_signal(rules_, reset_.node));
    for (Slot& slot : slots_) {
      running.push_back(slot.value);
      if (!slot.port) continue;
      slot.sealed = slot.kept;
      const Signal start =
          slot.kept ? select(reset, node_signal(rules_, slot.port->node), slot.value.signal())
                    : Signal(slot.port->declared.initial);
      slot.value = slot.on_reset.value_or(Value{start.form(), start.range(), where});
    }
  }
  resetting_ = true;
  const Finally close([this] { resetting_ = false; });
  block();
  for (std::size_t i = 0; i < running.size(); ++i) {
    if (slots_[i].port && !slots_[i].kept) slots_[i].on_reset = slots_[i].value;
    slots_[i].value = running[i];
  }
}

void Game::run_scope(const std::string& name, const Block& block) {
  std::string outer = graph()->scope;
  graph()->scope += (outer.empty() ? "" : "/") + name;
  const Finally close([&] { graph()->scope = std::move(outer); });
  block();
}

}  // namespace neuralengine::detail
