// A sparse ReLU network. Values are numbered: the inputs, then the neurons.
// A neuron is max(0, bias + sum) and an output is bias + sum, over earlier values.
// A Network is immutable and valid by construction; copies share their weights.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "neuralengine/model/input.hpp"
#include "neuralengine/model/limits.hpp"
#include "neuralengine/model/result.hpp"
#include "neuralengine/model/text.hpp"

namespace neuralengine {

enum class NetworkKind : std::uint8_t {
  rules,     ///< (state, controls) to (next state, readouts)
  picture,   ///< (x, y, others) to (r, g, b)
  function,  ///< anything else
};

/// What the builder showed of a network in float32. Network::make gives a network none, so a claim
/// never outlives an edit. Files store these numbers.
enum class Claim : std::uint8_t {
  none,
  unverified,      ///< From a file that did not tie it to the weights. Nothing relies on it.
  within_a_level,  ///< A picture with a colour head.
  exact,           ///< For rules, also that the state stays as declared.
};

struct Weight {
  std::uint32_t source = 0;
  float coefficient = 0;
};

struct Sum {
  float bias = 0;
  std::span<const Weight> weights;
};

/// A list of affine sums, stored end to end.
class Sums {
 public:
  void add(float bias, std::span<const Weight> weights) {
    biases_.push_back(bias);
    weights_.insert(weights_.end(), weights.begin(), weights.end());
    starts_.push_back(weights_.size());
  }

  [[nodiscard]] std::size_t size() const { return biases_.size(); }
  [[nodiscard]] std::size_t weight_count() const { return weights_.size(); }

  Sum operator[](std::size_t index) const {
    return {biases_[index],
            {weights_.data() + starts_[index], weights_.data() + starts_[index + 1]}};
  }

 private:
  std::vector<float> biases_;
  std::vector<std::size_t> starts_ = {0};
  std::vector<Weight> weights_;
};

/// A network before it is checked.
struct NetworkSpec {
  NetworkKind kind = NetworkKind::function;
  std::vector<Input> inputs;
  Sums neurons;
  Sums outputs;
  std::vector<std::string> output_names;
  std::vector<std::string> part_names;      ///< Such as "pipes/collision".
  std::vector<std::uint32_t> neuron_parts;  ///< An index into part_names a neuron, or empty.
  std::array<std::uint32_t, 2> coordinate_inputs = {0, 1};  ///< Pictures: which inputs are x and y.
  std::array<float, 2> logical_size = {0, 0};               ///< Pictures: width and height.
};

namespace detail {

inline Status check_counts(std::size_t neurons, std::size_t weights) {
  if (neurons > limits::neurons) return fail("over the limit of ", limits::neurons, " neurons");
  if (weights > limits::weights) return fail("over the limit of ", limits::weights, " weights");
  return {};
}

inline Status check_input(const Input& input) {
  if (!is_finite(input.min) || !is_finite(input.max) || !is_finite(input.step)) {
    return fail("its min, max and step must be finite");
  }
  if (input.min > input.max) return fail("its min ", input.min, " is above its max ", input.max);
  if (input.step != 0 && (input.step < FLT_MIN || input.step > FLT_MAX)) {
    return fail("its step ", input.step, " must be a positive float32");
  }
  if (!input.allows(input.initial)) {
    return fail("it starts at ", input.initial, ", but takes ", input.allowed_text());
  }
  return {};
}

inline Status check_sum(Sum sum, std::size_t sources) {
  if (!is_finite(sum.bias)) return fail("its bias is not a finite float32");
  for (const Weight& weight : sum.weights) {
    if (weight.source >= sources) {
      return fail("it reads value ", weight.source, ", but a source must come earlier (below ",
                  sources, ")");
    }
    if (!is_finite(weight.coefficient)) {
      return fail("its weight on value ", weight.source, " is not a finite float32");
    }
  }
  return {};
}

inline Status check_new_name(std::string_view name, std::unordered_set<std::string_view>& taken) {
  if (name.empty()) return fail("it has no name");
  if (!is_utf8(name)) return fail("its name is not UTF-8");
  if (!taken.insert(name).second) return fail("the name ", quote(name), " is used twice");
  return {};
}

inline Status check_ports(const NetworkSpec& spec) {
  if (spec.inputs.size() > limits::ports || spec.outputs.size() > limits::ports) {
    return fail("over the limit of ", limits::ports, " inputs or outputs");
  }
  if (spec.output_names.size() != spec.outputs.size()) return fail("each output needs one name");
  std::unordered_set<std::string_view> taken;
  for (std::size_t i = 0; i < spec.inputs.size(); ++i) {
    Status status = check_new_name(spec.inputs[i].name, taken);
    if (status) status = check_input(spec.inputs[i]);
    if (!status)
      return status.error().within(concat("inputs[", i, "] ", quote(spec.inputs[i].name)));
  }
  taken.clear();
  for (std::size_t i = 0; i < spec.outputs.size(); ++i) {
    Status status = check_new_name(spec.output_names[i], taken);
    if (status) status = check_sum(spec.outputs[i], spec.inputs.size() + spec.neurons.size());
    if (!status) return status.error().within(concat("outputs[", i, "]"));
  }
  return {};
}

inline Status check_neurons(const NetworkSpec& spec) {
  for (std::size_t i = 0; i < spec.neurons.size(); ++i) {
    if (const Status status = check_sum(spec.neurons[i], spec.inputs.size() + i); !status) {
      return status.error().within(concat("nodes[", i, "]"));
    }
  }
  if (!spec.neuron_parts.empty() && spec.neuron_parts.size() != spec.neurons.size()) {
    return fail("each neuron needs one part");
  }
  for (const std::uint32_t part : spec.neuron_parts) {
    if (part >= spec.part_names.size()) return fail("a neuron's part ", part, " has no name");
  }
  for (const std::string& name : spec.part_names) {
    if (!is_utf8(name)) return fail("a neuron's name is not UTF-8");
  }
  return {};
}

inline Status check_picture(const NetworkSpec& spec) {
  const auto [x, y] = spec.coordinate_inputs;
  if (x == y || x >= spec.inputs.size() || y >= spec.inputs.size()) {
    return fail("coordinateInputs must be two different inputs, below ", spec.inputs.size());
  }
  for (const float side : spec.logical_size) {
    if (!is_finite(side) || side <= 0 || side > float_exact_steps) {
      return fail("logicalSize must be above 0 and at most ", float_exact_steps);
    }
  }
  if (spec.outputs.size() != 3) {
    return fail("a picture has 3 outputs (r, g, b), not ", spec.outputs.size());
  }
  return {};
}

inline std::size_t count_states(const NetworkSpec& spec) {
  const std::size_t most = smaller(spec.inputs.size(), spec.output_names.size());
  std::size_t count = 0;
  while (count < most && spec.inputs[count].name == spec.output_names[count]) ++count;
  return count;
}

// State listed out of order would otherwise pass for a control and a readout, and never change.
inline Status check_rules(const NetworkSpec& spec) {
  std::unordered_set<std::string_view> inputs;
  for (const Input& input : spec.inputs) inputs.insert(input.name);
  for (std::size_t i = count_states(spec); i < spec.output_names.size(); ++i) {
    if (inputs.contains(spec.output_names[i])) {
      return fail("outputs[", i, "]: ", quote(spec.output_names[i]),
                  " is also an input; state must come first, in the same order in both lists");
    }
  }
  return {};
}

}  // namespace detail

class Network;

namespace detail {
/// For the builder, and for the readers of files.
inline Network with_claim(Network network, Claim claim);
}  // namespace detail

class Network {
 public:
  static Result<Network> make(NetworkSpec spec) {
    Status status = detail::check_counts(spec.neurons.size(),
                                         spec.neurons.weight_count() + spec.outputs.weight_count());
    if (status) status = detail::check_ports(spec);
    if (status) status = detail::check_neurons(spec);
    if (status && spec.kind == NetworkKind::picture) status = detail::check_picture(spec);
    if (status && spec.kind == NetworkKind::rules) status = detail::check_rules(spec);
    if (!status) return status.error();
    return Network(std::move(spec));
  }

  [[nodiscard]] const NetworkSpec& spec() const { return *spec_; }
  [[nodiscard]] NetworkKind kind() const { return spec_->kind; }
  [[nodiscard]] Claim claim() const { return claim_; }
  [[nodiscard]] std::span<const Input> inputs() const { return spec_->inputs; }
  [[nodiscard]] const Sums& neurons() const { return spec_->neurons; }
  [[nodiscard]] const Sums& outputs() const { return spec_->outputs; }
  [[nodiscard]] std::span<const std::string> output_names() const { return spec_->output_names; }

  [[nodiscard]] std::size_t value_count() const { return inputs().size() + neurons().size(); }
  [[nodiscard]] std::size_t weight_count() const {
    return neurons().weight_count() + outputs().weight_count();
  }

  /// Of a value that is not an input. The outputs are numbered on from the last neuron.
  [[nodiscard]] Sum sum_of(std::size_t value) const {
    return value < value_count() ? neurons()[value - inputs().size()]
                                 : outputs()[value - value_count()];
  }

  /// The named scope that made a neuron; empty if it has none.
  [[nodiscard]] std::string_view neuron_name(std::size_t neuron) const {
    if (spec_->neuron_parts.empty()) return {};
    return spec_->part_names[spec_->neuron_parts[neuron]];
  }

 private:
  friend Network detail::with_claim(Network network, Claim claim);

  explicit Network(NetworkSpec spec)
      : spec_(std::make_shared<const NetworkSpec>(std::move(spec))) {}

  std::shared_ptr<const NetworkSpec> spec_;
  Claim claim_ = Claim::none;
};

inline Network detail::with_claim(Network network, Claim claim) {
  network.claim_ = claim;
  return network;
}

}  // namespace neuralengine
