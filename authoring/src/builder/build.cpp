// Compiles a game: both networks are proved before either is refused, so that one run finds every
// mistake.
#include <cstdio>
#include <utility>

#include "builder/circuit.hpp"
#include "neuralengine/check/check.hpp"
#include "passes/netlist.hpp"
#include "screen/draft.hpp"
#include "task/draft.hpp"

namespace neuralengine::detail {
namespace {

struct Compiled {
  Netlist netlist;
  NetworkSpec spec;
  Float32Use use;
};

Compiled compile(Circuit circuit, NetworkKind kind, std::vector<std::string>& remarks) {
  Compiled compiled;
  compiled.spec.kind = kind;
  std::vector<std::uint32_t> input_nodes;
  for (const Port& input : circuit.inputs) {
    input_nodes.push_back(input.node);
    compiled.spec.inputs.push_back(input.declared);
  }
  compiled.netlist =
      netlist_of(circuit.graph->nodes(), std::move(input_nodes), std::move(circuit.outputs));
  optimise(compiled.netlist);
  compiled.use = prove_exact(compiled.netlist, *circuit.graph);
  for (const auto& [line, remark] : circuit.graph->remarks) remarks.push_back(remark);
  for (std::string& remark : remarks_on_cost(compiled.netlist, *circuit.graph,
                                             kind == NetworkKind::rules ? "rules" : "picture"))
    remarks.push_back(std::move(remark));
  return compiled;
}

Compiled compile_picture(const Picture& picture, std::vector<std::string>& remarks) {
  const Where where = Site::current();
  const auto [color, uncovered] = picture.composite();
  Circuit circuit = {picture.graph, picture.inputs, {}};
  circuit.add_output("r", color.r, where);
  circuit.add_output("g", color.g, where);
  circuit.add_output("b", color.b, where);
  if (picture.head) {
    circuit.add_output("uncovered", uncovered, where, uncovered.range());
    for (const NetworkInput& input : picture.head->inputs)
      circuit.add_output(concat("head_", circuit.outputs.size()),
                         input.value - input.value.range().min, where,
                         Range{0, input.value.range().width()});
  }
  Compiled compiled = compile(std::move(circuit),
                              picture.head ? NetworkKind::function : NetworkKind::picture, remarks);
  compiled.spec.logical_size = {static_cast<float>(picture.canvas.width),
                                static_cast<float>(picture.canvas.height)};
  return compiled;
}

}  // namespace

Cartridge Game::build() const {
  if (resetting_ || function_graph_ || !blocks_.empty())
    refuse("build is called inside a block.", "Call it last.");
  for (const auto& [owner, omission] : omissions)
    complain(omission.problem, omission.advice, omission.where);
  Manifest manifest = manifest_;
  if (!reset_placed_) manifest.controls.push_back({"reset", "Restart", {"R"}, ControlRole::reset});
  for (const Report& report : reports_) {
    if (report.is_event) manifest.events.push_back(report.name);
  }
  std::vector<Report> reports = reports_;
  manifest.sounds = sounds_with(reports);
  std::vector<std::string> remarks;
  Compiled rules = compile(close_rules(*this, reports), NetworkKind::rules, remarks);
  std::optional<Compiled> drawing;
  if (picture_) drawing = compile_picture(*picture_, remarks);
  throw_mistakes();

  manifest.rules_use = rules.use;
  std::optional<Network> picture;
  std::size_t spare_bytes = 0;  // Together, the certificates at most double the file.
  if (drawing) {
    manifest.picture_use = drawing->use;
    picture = emit_certified(std::move(drawing->netlist), *picture_->graph, drawing->spec, 0);
    spare_bytes += stored_size(*picture) - picture->certificate().size();
    manifest.proved = manifest.proved && !picture_->head;
    if (picture_->head) picture = join_head(*picture, *picture_->head);
  }
  Result<Cartridge> cartridge = Cartridge::make(
      std::move(manifest),
      emit_certified(std::move(rules.netlist), *rules_, rules.spec, spare_bytes), picture);
  if (!cartridge) refuse(cartridge.message() + ".", "Mend the game's options.");
  const CartridgeCheck check = check_cartridge(*cartridge);
  if (!check.passes()) {
    remarks.push_back(at_line(
        Site::current(),
        concat("note: the game is exact, but `check` cannot show it, and exports will not use "
               "float32. It stops at the ",
               check.rules.passes() ? "picture's " + check.picture.value().failure
                                    : "rules' " + check.rules.failure,
               "."),
        "Narrow the largest product, root or table by half, so that there is room to clamp it."));
  }
  for (const std::string& remark : remarks) {
    if (on_remark_)
      on_remark_(remark);
    else
      std::fprintf(stderr, "%s\n", remark.c_str());
  }
  const Cartridge with_any_task = task_ ? task_->applied_to(*cartridge) : *cartridge;
  return screen_ ? screen_->applied_to(with_any_task) : with_any_task;
}

}  // namespace neuralengine::detail
