#include "task/function.hpp"

#include "neuralengine/task/chunk.hpp"
#include "passes/netlist.hpp"

namespace neuralengine::detail {

Signal Function::input(Input declared) {
  const auto [entry, is_new] = inputs_.try_emplace(declared.name);
  if (is_new) {
    if (!declared.is_bounded() || !is_power_of_two(declared.step)) {
      refuse(concat(quote(declared.name), " takes ", declared.allowed_text(),
                    ", so nothing can be proved of it."),
             "Give it a min, a max, and a step that is a power of two.");
    }
    entry->second = graph()->add_input(declared.name, {declared.min, declared.max}, declared.step);
    circuit_.inputs.push_back({std::move(declared), entry->second});
  }
  return node_signal(graph(), entry->second);
}

void Function::output(const std::string& name, const Signal& value) {
  common_graph(graph(), value.form()->graph);
  const auto [place, is_new] = outputs_.try_emplace(name, circuit_.outputs.size());
  circuit_.add_output(name, value, Site::current(), value.range());
  if (is_new) return;
  circuit_.outputs[place->second] = circuit_.outputs.back();
  circuit_.outputs.pop_back();
}

std::vector<Input> Function::ranges() const {
  std::vector<Input> ranges;
  ranges.reserve(circuit_.outputs.size());
  for (const Node& output : circuit_.outputs) {
    const auto step = smaller<double>(output.step, float_exact_steps);  // 0 has every step.
    ranges.push_back(output_range(
        output.name, static_cast<float>(output.range.min), static_cast<float>(output.range.max),
        step_of(output.range.min) < step ? step_of(output.range.min) : step));
  }
  return ranges;
}

Network Function::compile() const {
  // The order of first use is the compiler's to choose, and must not show in the result.
  std::map<std::string, Port> by_name;
  for (const Port& port : circuit_.inputs) by_name.emplace(port.declared.name, port);
  NetworkSpec spec;
  std::vector<std::uint32_t> nodes;
  for (const auto& [name, port] : by_name) {
    nodes.push_back(port.node);
    spec.inputs.push_back(port.declared);
  }
  Netlist netlist = netlist_of(graph()->nodes(), std::move(nodes), circuit_.outputs);
  optimise(netlist);
  prove_exact(netlist, *graph());
  throw_mistakes();
  constexpr std::size_t spare_bytes = 4'096;
  return emit_certified(std::move(netlist), *graph(), spec, spare_bytes);
}

void Game::run_over_state(Function& function, const std::string& name, const Where& where,
                          const Block& block) {
  if (resetting_ || function_graph_ || !blocks_.empty())
    refuse(concat("the ", name, " is declared inside a block."), "Move it out.", where);
  const std::vector<Slot> outside = slots_;
  const Finally close([&] {
    function_graph_ = nullptr;
    std::ranges::copy(outside, slots_.begin());
  });
  function_graph_ = function.graph();
  function_name_ = name;
  for (Slot& slot : slots_) {
    if (!slot.port) continue;
    Input input = slot.port->declared;
    input.name.insert(0, task_ports::state);
    const Signal now = function.input(input);
    slot.value = {now.form(), now.range(), where};
  }
  block();
}

}  // namespace neuralengine::detail
