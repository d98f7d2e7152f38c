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

#include "neuralengine/model/bytes.hpp"
#include "neuralengine/model/derived.hpp"
#include "neuralengine/model/input.hpp"
#include "neuralengine/model/limits.hpp"
#include "neuralengine/model/result.hpp"
#include "neuralengine/model/text.hpp"

namespace neuralengine {

/// What a network's inputs and outputs mean.
enum class NetworkKind : std::uint8_t {
  rules,     ///< (state, controls) to (next state, readouts)
  picture,   ///< (x, y, others) to (r, g, b)
  function,  ///< anything else
};

/// A term of a sum.
struct Weight {
  std::uint32_t source = 0;  ///< The number of the value that it reads.
  float coefficient = 0;     ///< What that value is multiplied by.
};

/// A view of a neuron or an output: the bias plus its terms, before any ReLU.
struct Sum {
  float bias = 0;                   ///< The constant term.
  std::span<const Weight> weights;  ///< Borrowed from the Sums that holds them.
};

/// A list of affine sums, stored end to end.
class Sums {
 public:
  /// Appends a sum, copying its weights, which must not be this list's own. Any Sum taken earlier
  /// is then invalid.
  void add(float bias, std::span<const Weight> weights) {
    biases_.push_back(bias);
    weights_.insert(weights_.end(), weights.begin(), weights.end());
    starts_.push_back(weights_.size());
  }

  /// How many sums there are.
  [[nodiscard]] std::size_t size() const { return biases_.size(); }
  /// How many weights they have in all.
  [[nodiscard]] std::size_t weight_count() const { return weights_.size(); }

  /// A view of one sum, valid until the next add(). The index is not checked.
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
  NetworkKind kind = NetworkKind::function;  ///< Decides what else Network::make checks.
  std::vector<Input> inputs;  ///< The first values. In rules, the states come before the controls.
  Sums neurons;               ///< Each reads only inputs and earlier neurons.
  Sums outputs;               ///< Each reads any input or neuron, and has no ReLU.
  std::vector<std::string> output_names;    ///< One for each output, all different.
  std::vector<std::string> part_names;      ///< Such as "pipes/collision".
  std::vector<std::uint32_t> neuron_parts;  ///< Each neuron's index in part_names, or empty.
  std::array<std::uint32_t, 2> coordinate_inputs = {0, 1};  ///< Pictures: which inputs are x and y.
  std::array<float, 2> logical_size = {0, 0};               ///< Pictures: width and height.
  /// Hints with which check_network can show more. Wrong or stale ones only fail to help.
  Bytes certificate = {};
};

namespace detail {

inline Error no_picture() { return {"it has no picture", ErrorCode::unsupported}; }

inline Status check_counts(std::size_t neurons, std::size_t weights) {
  if (neurons > limits::neurons)
    return make_error(ErrorCode::over_limit, "over the limit of ", limits::neurons, " neurons");
  if (weights > limits::weights)
    return make_error(ErrorCode::over_limit, "over the limit of ", limits::weights, " weights");
  return {};
}

inline Status check_input(const Input& input) {
  if (!is_finite(input.min) || !is_finite(input.max) || !is_finite(input.step)) {
    return make_error("its min, max and step must be finite");
  }
  if (input.min > input.max)
    return make_error("its min ", input.min, " is above its max ", input.max);
  if (input.step != 0 && (input.step < FLT_MIN || input.step > FLT_MAX)) {
    return make_error("its step ", input.step, " must be a positive float32");
  }
  if (!input.allows(input.initial)) {
    return make_error("it starts at ", input.initial, ", but takes ", input.allowed_text());
  }
  return {};
}

inline Status check_sum(Sum sum, std::size_t sources) {
  if (!is_finite(sum.bias)) return make_error("its bias is not a finite float32");
  for (const Weight& weight : sum.weights) {
    if (weight.source >= sources) {
      return make_error("it reads value ", weight.source,
                        ", but a source must come earlier (below ", sources, ")");
    }
    if (!is_finite(weight.coefficient)) {
      return make_error("its weight on value ", weight.source, " is not a finite float32");
    }
  }
  return {};
}

inline Status check_new_name(std::string_view name, std::unordered_set<std::string_view>& taken) {
  if (name.empty()) return make_error("it has no name");
  if (!is_utf8(name)) return make_error("its name is not UTF-8");
  if (!taken.insert(name).second) return make_error("the name ", quote(name), " is used twice");
  return {};
}

inline Status check_inputs(std::span<const Input> inputs) {
  std::unordered_set<std::string_view> taken;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    Status status = check_new_name(inputs[i].name, taken);
    if (status) status = check_input(inputs[i]);
    if (!status) return status.within(concat("inputs[", i, "] ", quote(inputs[i].name)));
  }
  return {};
}

inline Status check_ports(const NetworkSpec& spec) {
  if (spec.inputs.size() > limits::ports || spec.outputs.size() > limits::ports) {
    return make_error(ErrorCode::over_limit, "over the limit of ", limits::ports,
                      " inputs or outputs");
  }
  if (spec.output_names.size() != spec.outputs.size())
    return make_error("each output needs one name");
  if (Status status = check_inputs(spec.inputs); !status) return status;
  std::unordered_set<std::string_view> taken;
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
    return make_error("each neuron needs one part");
  }
  for (const std::uint32_t part : spec.neuron_parts) {
    if (part >= spec.part_names.size()) return make_error("a neuron's part ", part, " has no name");
  }
  for (const std::string& name : spec.part_names) {
    if (!is_utf8(name)) return make_error("a neuron's name is not UTF-8");
  }
  return {};
}

inline Status check_picture(const NetworkSpec& spec) {
  const auto [x, y] = spec.coordinate_inputs;
  if (x == y || x >= spec.inputs.size() || y >= spec.inputs.size()) {
    return make_error("coordinateInputs must be two different inputs, below ", spec.inputs.size());
  }
  for (const float side : spec.logical_size) {
    if (!is_finite(side) || side <= 0 || side > float_exact_steps) {
      return make_error("logicalSize must be above 0 and at most ", float_exact_steps);
    }
  }
  if (spec.outputs.size() != 3) {
    return make_error("a picture has 3 outputs (r, g, b), not ", spec.outputs.size());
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
      return make_error(
          "outputs[", i, "]: ", quote(spec.output_names[i]),
          " is also an input; state must come first, in the same order in both lists");
    }
  }
  return {};
}

}  // namespace detail

class Network;

namespace detail {
/// For a part of a network that is valid already.
inline Network unchecked_network(NetworkSpec spec);
/// T(network), made once for a network and all its copies.
template <class T>
std::shared_ptr<const T> derived(const Network& network);
}  // namespace detail

/// A network that has been checked. It is cheap to copy, and any number of threads may share it.
class Network {
 public:
  /// It refuses a size past the limits, a name that is empty or repeated, a number that is not
  /// finite, a source that does not come earlier, and ports that do not suit the kind. The error
  /// names the place.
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

  /// All that it was made from. To edit a network, change a copy of this and make another.
  [[nodiscard]] const NetworkSpec& spec() const { return shared_->spec; }
  /// Whether it is rules, a picture or a plain function.
  [[nodiscard]] NetworkKind kind() const { return spec().kind; }
  /// The hints for check_network; empty if it has none.
  [[nodiscard]] ByteView certificate() const { return spec().certificate; }
  /// The declarations of its first values, in order.
  [[nodiscard]] std::span<const Input> inputs() const { return spec().inputs; }
  /// Each neuron's sum, before its ReLU. Neuron i is the value `inputs().size() + i`.
  [[nodiscard]] const Sums& neurons() const { return spec().neurons; }
  /// Each output's sum. In rules, the next state comes before the readouts.
  [[nodiscard]] const Sums& outputs() const { return spec().outputs; }
  /// One for each output, in order.
  [[nodiscard]] std::span<const std::string> output_names() const { return spec().output_names; }

  /// The inputs and the neurons together: all that a weight can read.
  [[nodiscard]] std::size_t value_count() const { return inputs().size() + neurons().size(); }
  /// Those of the neurons and of the outputs together, without the biases.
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
    if (spec().neuron_parts.empty()) return {};
    return spec().part_names[spec().neuron_parts[neuron]];
  }

 private:
  friend Network detail::unchecked_network(NetworkSpec spec);
  template <class T>
  friend std::shared_ptr<const T> detail::derived(const Network& network);

  struct Shared {
    explicit Shared(NetworkSpec given) : spec(std::move(given)) {}

    const NetworkSpec spec;
    detail::DerivedCache derived;
  };

  explicit Network(NetworkSpec spec) : shared_(std::make_shared<Shared>(std::move(spec))) {}

  std::shared_ptr<Shared> shared_;
};

namespace detail {

inline Network unchecked_network(NetworkSpec spec) { return Network(std::move(spec)); }

template <class T>
std::shared_ptr<const T> derived(const Network& network) {
  return network.shared_->derived.template get<T>(network);
}

}  // namespace detail
}  // namespace neuralengine
