// Joins networks into one, by feeding the outputs of some to the inputs of others.
//
// A value that crosses is held as R(x) - R(-x), of which one is always 0. So each sum has the parts
// that it had before, and networks that were exact for what they are given stay exact together.
// Their certificates are carried over, so that the check can show as much of the whole.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "neuralengine/check/hint_writer.hpp"
#include "neuralengine/task/hint_copier.hpp"

namespace neuralengine::detail {

class Composer {
 public:
  /// A sum of the inputs and the neurons so far.
  struct Value {
    float bias = 0;
    std::vector<Weight> weights = {};
    std::vector<Summand> basis = {};  // lemmas that bound it better than its weights do
  };
  using Values = std::map<std::string, Value, std::less<>>;
  /// Gives the value of an input, which must be as that input is declared.
  using Feed = std::function<Value(const Input& input)>;

  Composer(NetworkKind kind, std::span<const Input> inputs) {
    spec_.kind = kind;
    spec_.inputs.assign(inputs.begin(), inputs.end());
    for (std::uint32_t i = 0; i < inputs.size(); ++i) inputs_[inputs[i].name] = {0, {{i, 1}}};
  }

  [[nodiscard]] const Values& inputs() const { return inputs_; }

  /// Copies all that the wanted outputs of a part depend on, and gives those outputs. Its neurons
  /// keep their names, under `scope`.
  Values append(const Network& part, const std::string& scope, const Feed& feed,
                const std::function<bool(std::string_view output)>& is_wanted = {}) {
    const std::size_t inputs = part.inputs().size();
    const std::vector<bool> needed = needed_values(part, is_wanted);
    HintCopier::Places places(needed.size());
    for (std::size_t value = 0; value < needed.size(); ++value) {
      if (!needed[value]) continue;
      if (value < inputs) {
        places[value] = held(feed(part.inputs()[value]), part.inputs()[value], scope);
        continue;
      }
      Value sum = {part.sum_of(value).bias};
      for (const auto [source, weight] : part.sum_of(value).weights) {
        for (const Weight& place : *places[source])
          sum.weights.push_back({place.source, place.coefficient * weight});
      }
      if (value >= part.value_count()) {
        places[value] = std::move(sum.weights);
        continue;
      }
      const std::string_view name = part.neuron_name(value - inputs);
      places[value] = std::vector<Weight>{
          {neuron(sum, concat(scope, scope.empty() || name.empty() ? "" : "/", name)), 1}};
    }
    const HintCopier copier(part, places, certificate_);
    Values outputs;
    for (std::size_t row = part.value_count(); row < needed.size(); ++row) {
      if (!places[row]) continue;
      Value& output = outputs[part.output_names()[row - part.value_count()]];
      output = {part.sum_of(row).bias, *places[row]};
      if (const std::optional<Quantity> lemma = copier.lemma_for(row)) output.basis = {{*lemma, 1}};
    }
    return outputs;
  }

  /// max(0, value). Returns its number.
  std::uint32_t neuron(const Value& value, const std::string& name) {
    const auto [part, is_new] = parts_.try_emplace(name, spec_.part_names.size());
    if (is_new) spec_.part_names.push_back(name);
    spec_.neuron_parts.push_back(part->second);
    spec_.neurons.add(value.bias, value.weights);
    const auto row = static_cast<std::uint32_t>(spec_.inputs.size() + spec_.neurons.size() - 1);
    certificate_.narrow({Quantity::Kind::sum, row}, value.basis);
    return row;
  }

  void output(std::string name, const Value& value) {
    spec_.output_names.push_back(std::move(name));
    spec_.outputs.add(value.bias, value.weights);
    output_bases_.push_back(value.basis);
  }

  Result<Network> finish() && {
    auto row = static_cast<std::uint32_t>(spec_.inputs.size() + spec_.neurons.size());
    for (const std::vector<Summand>& basis : output_bases_)
      certificate_.narrow({Quantity::Kind::sum, row++}, basis);
    spec_.certificate = encode_hints(certificate_.hints, spec_.inputs.size());
    return Network::make(std::move(spec_));
  }

 private:
  /// Of each value, and then of each output.
  static std::vector<bool> needed_values(const Network& part,
                                         const std::function<bool(std::string_view)>& is_wanted) {
    std::vector<bool> needed(part.value_count() + part.outputs().size());
    for (std::size_t value = needed.size(); value-- > part.inputs().size();) {
      if (value >= part.value_count())
        needed[value] = !is_wanted || is_wanted(part.output_names()[value - part.value_count()]);
      if (!needed[value]) continue;
      for (const Weight& weight : part.sum_of(value).weights) needed[weight.source] = true;
    }
    return needed;
  }

  std::vector<Weight> held(Value value, const Input& range, const std::string& scope) {
    if (value.bias == 0 && value.weights.size() <= 1 &&
        std::ranges::all_of(value.weights, [](Weight one) { return one.coefficient == 1; })) {
      for (const Weight one : value.weights)
        certificate_.narrow({Quantity::Kind::value, one.source}, value.basis);
      return value.weights;
    }
    std::vector<Weight> halves;
    if (range.max > 0) halves.push_back({neuron(value, scope), 1});
    value.bias = -value.bias;
    for (Weight& weight : value.weights) weight.coefficient = -weight.coefficient;
    for (Summand& term : value.basis) term.factor = -term.factor;
    if (range.min < 0) halves.push_back({neuron(value, scope), -1});
    return halves;
  }

  NetworkSpec spec_;
  Values inputs_;
  std::map<std::string, std::uint32_t> parts_;
  HintList certificate_;
  std::vector<std::vector<Summand>> output_bases_;
};

}  // namespace neuralengine::detail
