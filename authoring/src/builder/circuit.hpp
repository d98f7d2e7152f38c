// A network as the author's program leaves it, before the passes.
#pragma once

#include "builder/game.hpp"

namespace neuralengine::detail {

struct Circuit {
  std::shared_ptr<Graph> graph;
  std::vector<Port> inputs;
  std::vector<Node> outputs;

  /// The certificate is to show that it keeps to any `required` range.
  void add_output(const std::string& name, const Signal& value, const Where& where,
                  std::optional<Range> required = {}) {
    const Form& form = *value.form();
    outputs.push_back(
        {form.sum, form.range, form.step, false, false, name, where, {form.basis}, required});
  }
};

/// Wires the reset, and complains of each state that can leave its declaration. The reports and the
/// watches follow the states among the outputs.
Circuit close_rules(const Game& game, const std::vector<Report>& reports);

}  // namespace neuralengine::detail
