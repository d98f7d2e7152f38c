// A plain function while it is being written in signals, and its compilation to a proved network.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "builder/circuit.hpp"

namespace neuralengine::detail {

class Function {
 public:
  /// The same name gives the same input.
  Signal input(Input declared);
  /// A name that is given again replaces the earlier output.
  void output(const std::string& name, const Signal& value);

  [[nodiscard]] const std::shared_ptr<Graph>& graph() const { return circuit_.graph; }
  /// The range of each output.
  [[nodiscard]] std::vector<Input> ranges() const;
  [[nodiscard]] Network compile() const;

 private:
  Circuit circuit_ = {std::make_shared<Graph>(), {}, {}};
  std::map<std::string, std::uint32_t> inputs_;  // their nodes
  std::map<std::string, std::size_t> outputs_;   // their places
};

/// The value, or a refusal with the error's words.
template <class T>
T required(Result<T> result, const std::string& advice) {
  if (!result) refuse(result.message() + ".", advice);
  return *std::move(result);
}

}  // namespace neuralengine::detail
