// TaskBuilder: notes the author's line, checks what it is given, and adds it to the draft.
#include "neuralengine/task/chunk.hpp"
#include "task/draft.hpp"

namespace neuralengine {

using detail::refuse;
using detail::Site;
using strings::concat;

namespace {

std::uint32_t counted(int count, int least, std::uint32_t most, std::string_view things) {
  if (count < least || static_cast<std::uint32_t>(count) > most)
    refuse(concat("this asks for ", count, " ", things, "."),
           concat("Ask for ", least, " to ", most, "."));
  return static_cast<std::uint32_t>(count);
}

}  // namespace

void TaskBuilder::choose(const std::vector<HeldValue>& options, Where where) {
  const Site site(where);
  std::vector<TaskAction>& actions = draft_->actions;
  if (actions.empty()) actions.emplace_back();
  const std::vector<TaskAction> earlier = actions;
  if (earlier.size() * (options.size() + 1) > limits::actions)
    refuse(concat("these choices make over ", limits::actions, " actions."),
           "List the useful ones with task.actions.");
  for (const HeldValue& option : options) {
    for (const TaskAction& action : earlier) actions.emplace_back(action).push_back(option);
  }
}

void TaskBuilder::actions(const std::vector<TaskAction>& actions) { draft_->actions = actions; }

void TaskBuilder::ticks_per_step(int ticks, Where where) {
  const Site site(where);
  draft_->ticks_per_step = counted(ticks, 1, limits::step_ticks, "ticks a step");
}

void TaskBuilder::time_limit(int steps, Where where) {
  const Site site(where);
  draft_->time_limit = counted(steps, 0, limits::steps, "steps");
}

void TaskBuilder::press(const std::string& button, const Condition& condition) {
  const Site site(condition.where);
  const std::string memory = detail::memory_of_button(button);
  const bool has_memory = std::ranges::count(draft_->states, memory, &Input::name) > 0;
  draft_->function.output(concat(task_ports::press, button),
                          has_memory ? condition && state(memory) == 0 : Bit(condition));
}

void TaskBuilder::reward(const Operand& value) {
  const Site site(value.where);
  draft_->function.output(std::string(task_ports::reward), value);
}

void TaskBuilder::end(const Condition& condition) {
  const Site site(condition.where);
  draft_->function.output(std::string(task_ports::end), condition);
}

void TaskBuilder::observe(const std::string& name, const Operand& value) {
  const Site site(value.where);
  draft_->function.output(concat(task_ports::observe, name), value);
}

void TaskBuilder::observe(const std::vector<Operand>& states) {
  for (const Operand& one : states) {
    const Site site(one.where);
    observe(draft_->name_of_state(one), one);
  }
}

Signal TaskBuilder::seed(int count, Where where) {
  const Site site(where);
  if (draft_->seeds.value_or(count) != count)
    refuse(concat("the task already has ", *draft_->seeds, " seeds."),
           "Call seed once, and keep the result.");
  const auto last = static_cast<float>(counted(count, 1, limits::seeds, "seeds") - 1);
  draft_->seeds = count;
  return draft_->function.input({std::string(task_ports::seed), 0, last, 1});
}

void TaskBuilder::start(const Operand& state, const Operand& value) {
  const Site site(state.where);
  const std::string name = draft_->name_of_state(state);
  if (!state.range().contains(value.range()) || value.step() < state.step()) {
    detail::complain(concat(strings::quote(name), " would start at ", detail::describe(value),
                            ", but it is declared ", state.range().text(), " in steps of ",
                            detail::step_text(state.step()), "."),
                     "Use clamp, mod or round_to on the value, or declare fewer seeds.");
    return;
  }
  draft_->function.output(concat(task_ports::start, name), value);
}

void TaskBuilder::pilot(const std::string& control, const Operand& value) {
  const Site site(value.where);
  detail::common_graph(draft_->function.graph(), value.form()->graph);
  draft_->pilot.erase(control);
  draft_->pilot.emplace(control, value);
}

Signal TaskBuilder::state(const std::string& name, Where where) const {
  const Site site(where);
  return draft_->state(task_ports::state, name);
}

Bit TaskBuilder::event(const std::string& name, Where where) const {
  const Site site(where);
  if (std::ranges::count(draft_->events, name, &Readout::name) == 0)
    refuse(unknown_name("event", name, draft_->events).message + ".",
           "Name one of those, and declare the task after the rules.");
  return detail::plain_bit(draft_->function.input({concat(task_ports::event, name), 0, 1, 1}));
}

Signal TaskBuilder::change(const Operand& value) const {
  const Site site(value.where);
  detail::common_graph(draft_->function.graph(), value.form()->graph);
  return value - detail::with_inputs_replaced(value, [&](std::uint32_t node) {
           const std::string input = draft_->function.graph()->nodes()[node].name;
           const auto name = detail::name_under(task_ports::state, input);
           if (!name)
             refuse(concat("this takes the change of a signal that reads ", strings::quote(input),
                           "."),
                    "Give it a signal of the state alone.");
           return draft_->state(task_ports::before, *name);
         });
}

Cartridge with_task(const Cartridge& cartridge, const TaskBlock& block, Where where) {
  std::vector<Readout> events;
  std::ranges::copy_if(cartridge.readouts(), std::back_inserter(events), &Readout::is_event);
  const auto draft = std::make_shared<detail::TaskDraft>(
      std::vector(cartridge.states().begin(), cartridge.states().end()), std::move(events), where);
  return detail::gathering_mistakes([&] {
    TaskBuilder builder(draft);
    block(builder);
    return draft->applied_to(cartridge);
  });
}

void ReLUBuilder::task(const TaskBlock& block, Where where) { game_->run_task(block, where); }

namespace detail {

void Game::run_task(const TaskBlock& block, const Where& where) {
  if (task_) refuse("this game already has a task.", "Declare all of it in one block.", where);
  std::vector<Input> states;
  for (const Slot& slot : slots_) {
    if (slot.port) states.push_back(slot.port->declared);
  }
  std::vector<Readout> events;
  for (const Report& report : reports_) {
    if (report.is_event) events.push_back({report.name, true});
  }
  task_ = std::make_shared<TaskDraft>(std::move(states), std::move(events), where);
  TaskBuilder builder(task_);
  run_over_state(task_->function, "task", where, [&] { block(builder); });
}

}  // namespace detail
}  // namespace neuralengine
