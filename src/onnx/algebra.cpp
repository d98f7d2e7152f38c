#include "algebra.hpp"

#include <algorithm>

namespace neuralengine::detail::importing {
namespace {

constexpr std::uint64_t steps_per_tensor = 128;
constexpr std::uint64_t steps_per_element = 8;

Error both_vary() { return {"both factors depend on the inputs, which a ReLU network cannot do"}; }

/// Such as latitude - 51.5: float32 could not hold the difference once it is multiplied out.
bool is_far_off_centre(double bias, std::span<const Link> links) {
  return links.size() == 1 && std::abs(bias) > 64;
}

}  // namespace

void Algebra::start_part(const std::string& name) {
  part_ = name;
  part_is_listed_ = false;
}

Tensor Algebra::tabulate(Shape shape, Type type,
                         const std::function<Affine(std::size_t)>& element_at) {
  const std::size_t count = element_count(shape);
  budget_.spend(steps_per_tensor + steps_per_element * count);
  auto elements = std::make_shared<Elements>(budget_, count);
  for (std::size_t i = 0; i < count; ++i) {
    Affine element = element_at(i);
    if (element.is_constant()) element.bias = stored_as(type, element.bias);
    budget_.spend(element.links.size());
    elements->add(element);
  }
  return {std::move(shape), type, std::move(elements)};
}

Tensor Algebra::filled(Shape shape, Type type, double value) {
  return tabulate(std::move(shape), type, [&](std::size_t) { return Affine{value}; });
}

/// x = relu(x) - relu(-x): two neurons, after which x is two weights however long its sum was.
Affine Algebra::carried(const Affine& x) {
  const Affine above = relu(x);
  return above - relu(-1 * x);
}

/// Carries the long sums of a tensor whose elements are about to be read `reads` times in all, to
/// make `results` sums, if that saves most of the weights or most of the work. So a product of
/// thin matrices stays as small as its factors.
Tensor Algebra::ready_for_reading(const Tensor& tensor, std::uint64_t reads,
                                  std::uint64_t results) {
  constexpr std::uint64_t few_weights = 1U << 14U;
  constexpr std::uint64_t little_work = 1U << 22U;
  if (tensor.is_constant()) return tensor;
  const std::uint64_t links = tensor.elements->link_count();
  const std::uint64_t mean_length = links / tensor.size();
  const std::uint64_t if_carried = 2 * (links + reads);
  if (mean_length * results <= std::max(few_weights, 2 * if_carried) &&
      mean_length * reads <= std::max(little_work, 8 * if_carried))
    return tensor;
  return tabulate(tensor.shape, tensor.type, [&](std::size_t i) {
    return tensor.links_at(i).size() > 2 ? carried(tensor.at(i)) : tensor.at(i);
  });
}

Tensor Algebra::pick(const Tensor& from, Shape shape,
                     const std::function<std::size_t(std::size_t)>& index_at) {
  const std::size_t count = element_count(shape);
  budget_.expect(from.is_constant() ? count : 2 * count);
  const Tensor ready = ready_for_reading(from, count, count);
  return tabulate(std::move(shape), from.type,
                  [&](std::size_t i) { return ready.at(index_at(i)); });
}

Tensor Algebra::stretched(const Tensor& tensor, const Shape& shape) {
  if (broadcast(tensor.shape, shape) != shape)
    throw make_error("the shape ", shape_text(tensor.shape), " does not stretch to ",
                     shape_text(shape));
  if (element_count(shape) == tensor.size()) return tensor.reshaped(shape);
  const Shape strides = broadcast_strides(tensor.shape, shape.size());
  return pick(tensor, shape, [&](std::size_t i) { return offset_of(i, shape, strides); });
}

Tensor Algebra::transposed(const Tensor& tensor, const Shape& order) {
  if (order.size() != tensor.rank()) throw Error{"it must name each axis once"};
  marked_axes(order, tensor.rank());
  const Shape old_strides = strides_of(tensor.shape);
  Shape shape;
  Shape strides;
  for (const std::int64_t axis : order) {
    shape.push_back(tensor.shape[axis_within(axis, tensor.rank())]);
    strides.push_back(old_strides[axis_within(axis, tensor.rank())]);
  }
  return pick(tensor, shape, [&](std::size_t i) { return offset_of(i, shape, strides); });
}

Tensor Algebra::joined(std::span<const Tensor> parts, std::int64_t written_axis) {
  Shape shape = parts[0].shape;
  const std::size_t axis = axis_within(written_axis, shape.size());
  std::int64_t length = 0;
  std::uint64_t numbers = 0;
  std::vector<const Tensor*> occupied;
  for (const Tensor& part : parts) {
    if (part.rank() == shape.size()) shape[axis] = part.shape[axis];
    if (part.shape != shape) {
      throw make_error("the shapes ", shape_text(parts[0].shape), " and ", shape_text(part.shape),
                       " do not join");
    }
    length += shape[axis];
    numbers += part.size() + part.elements->link_count();
    if (part.size() > 0) occupied.push_back(&part);
  }
  shape[axis] = length;
  budget_.expect(numbers);
  // Each part gives a run of elements in turn, once for each index before the axis.
  const std::size_t rounds = AroundAxis(shape, axis).before;
  std::size_t turn = 0;
  std::size_t taken = 0;
  return tabulate(shape, parts[0].type, [&](std::size_t) {
    const Tensor& part = *occupied[turn % occupied.size()];
    const std::size_t run = part.size() / rounds;
    const std::size_t element = turn / occupied.size() * run + taken;
    taken = (taken + 1) % run;
    if (taken == 0) ++turn;
    return part.at(element);
  });
}

Tensor Algebra::combined(const Tensor& a, const Tensor& b,
                         const std::function<Affine(const Affine&, const Affine&)>& combine) {
  const Shape shape = broadcast(a.shape, b.shape);
  const std::size_t count = element_count(shape);
  budget_.expect(a.is_constant() && b.is_constant() ? count : 2 * count);
  const Tensor left = ready_for_reading(a, count, count);
  const Tensor right = ready_for_reading(b, count, count);
  const Shape left_strides = broadcast_strides(a.shape, shape.size());
  const Shape right_strides = broadcast_strides(b.shape, shape.size());
  return tabulate(shape, a.type, [&](std::size_t i) {
    const Affine x = left.at(offset_of(i, shape, left_strides));
    const Affine y = right.at(offset_of(i, shape, right_strides));
    budget_.spend(x.links.size() + y.links.size());
    return combine(x, y);
  });
}

void Algebra::accumulate(const Tensor& from, std::size_t element, double factor) {
  bias_ += factor * from.bias_at(element);
  if (factor == 0) return;
  budget_.spend(from.links_at(element).size());
  for (const auto [source, weight] : from.links_at(element)) {
    if (source >= weights_.size()) weights_.resize(2 * std::size_t{source} + 1);
    if (weights_[source] == 0) sources_.push_back(source);
    weights_[source] += factor * weight;
  }
}

Affine Algebra::take_accumulated() {
  Affine sum = {std::exchange(bias_, 0)};
  if (!std::ranges::is_sorted(sources_)) std::ranges::sort(sources_);
  for (const std::uint32_t source : sources_) {
    const double weight = std::exchange(weights_[source], 0);
    if (weight != 0) sum.links.push_back({source, weight});
  }
  sources_.clear();
  return sum;
}

Tensor Algebra::matrix_product(Tensor a, Tensor b, double factor) {
  if (!a.is_constant() && !b.is_constant()) throw both_vary();
  const Error mismatch = make_error("the shapes ", shape_text(a.shape), " and ",
                                    shape_text(b.shape), " do not multiply");
  const bool a_is_vector = a.rank() == 1;
  const bool b_is_vector = b.rank() == 1;
  if (a_is_vector) a.shape.insert(a.shape.begin(), 1);
  if (b_is_vector) b.shape.push_back(1);
  if (a.shape.empty() || b.shape.empty() || a.shape.back() != b.shape.end()[-2])
    throw Error(mismatch);
  const auto rows = static_cast<std::size_t>(a.shape.end()[-2]);
  const auto inner = static_cast<std::size_t>(a.shape.back());
  const auto columns = static_cast<std::size_t>(b.shape.back());
  const Shape a_stack(a.shape.begin(), a.shape.end() - 2);
  const Shape b_stack(b.shape.begin(), b.shape.end() - 2);
  const Shape stack = broadcast(a_stack, b_stack);
  const Shape a_strides = broadcast_strides(a_stack, stack.size());
  const Shape b_strides = broadcast_strides(b_stack, stack.size());
  Shape shape = stack;
  if (!a_is_vector) shape.push_back(a.shape.end()[-2]);
  if (!b_is_vector) shape.push_back(b.shape.back());

  const std::uint64_t count = element_count(shape);
  budget_.spend(count * inner);
  const bool signal_is_a = b.is_constant();
  Tensor& signal = signal_is_a ? a : b;
  budget_.expect(signal.is_constant() ? count : 2 * count);
  signal = tabulate(signal.shape, signal.type, [&](std::size_t i) {
    return is_far_off_centre(signal.bias_at(i), signal.links_at(i)) ? carried(signal.at(i))
                                                                    : signal.at(i);
  });
  signal = ready_for_reading(signal, count * inner, count);

  return tabulate(shape, a.type, [&](std::size_t i) {
    const std::size_t matrix = i / (rows * columns);
    const std::size_t in_a =
        (offset_of(matrix, stack, a_strides) * rows + i / columns % rows) * inner;
    const std::size_t in_b = offset_of(matrix, stack, b_strides) * inner * columns + i % columns;
    for (std::size_t k = 0; k < inner; ++k) {
      signal_is_a ? accumulate(a, in_a + k, factor * b.bias_at(in_b + k * columns))
                  : accumulate(b, in_b + k * columns, factor * a.bias_at(in_a + k));
    }
    return take_accumulated();
  });
}

Tensor Algebra::sums_of_runs(const Tensor& tensor, Shape shape, std::size_t length,
                             double divisor) {
  return tabulate(std::move(shape), tensor.type,
                  [&](std::size_t i) { return sum_of(tensor, i * length, length, 1) / divisor; });
}

Affine Algebra::sum_of(const Tensor& tensor, std::size_t first, std::size_t count,
                       std::size_t stride) {
  budget_.spend(count);
  for (std::size_t k = 0; k < count; ++k) accumulate(tensor, first + k * stride, 1);
  return take_accumulated();
}

Affine Algebra::product(const Affine& a, const Affine& b) {
  if (!b.is_constant()) {
    if (!a.is_constant()) throw both_vary();
    return product(b, a);
  }
  return b.bias * (is_far_off_centre(b.bias * a.bias, a.links) ? carried(a) : a);
}

Affine Algebra::neuron(const Affine& x) {
  const std::size_t source = network_.inputs.size() + network_.neurons.size();
  add_sum(x, network_.neurons);
  if (!std::exchange(part_is_listed_, true)) network_.part_names.push_back(part_);
  network_.neuron_parts.push_back(static_cast<std::uint32_t>(network_.part_names.size() - 1));
  // A neuron's name is written out with it.
  budget_.hold(part_.size() / sizeof(Link));
  return {0, {{static_cast<std::uint32_t>(source), 1}}};
}

Affine Algebra::relu(const Affine& x) {
  return x.is_constant() ? Affine{std::max(x.bias, 0.0)} : neuron(x);
}

Affine Algebra::leaky_relu(const Affine& x, double slope) {
  if (slope == 1) return x;
  const Affine above = relu(x);
  return slope == 0 ? above : above - slope * relu(-1 * x);
}

/// max(a, b) = b + relu(a - b). Whichever is b is added and then cancelled, which leaves its
/// float32 rounding behind, so it must not be a bound that the result may be far smaller than.
Affine Algebra::maximum(const Affine& a, const Affine& b) {
  if (std::isnan(a.bias) || std::isnan(b.bias)) throw Error{"it compares with NaN"};
  if (a.is_constant() && b.is_constant()) return {std::max(a.bias, b.bias)};
  if (a.is_constant() || (!b.is_constant() && a.bias > b.bias)) return maximum(b, a);
  if (!b.is_constant() || b.bias >= 0) return b + relu(a - b);
  if (b.bias <= -FLT_MAX) return a;
  // Weights of 1 or -1 cancel exactly, whatever they are later multiplied by.
  const bool cancels =
      a.bias == 0 && a.links.size() <= 3 &&
      std::ranges::all_of(a.links, [](Link link) { return std::abs(link.weight) == 1; });
  const Affine base = cancels ? a : carried(a);
  return base + relu(b - base);
}

Affine Algebra::minimum(const Affine& a, const Affine& b) { return -1 * maximum(-1 * a, -1 * b); }

void Algebra::add_output(const Affine& x) { add_sum(x, network_.outputs); }

void Algebra::add_sum(const Affine& x, Sums& sums) {
  const auto rounded = [](double value) {
    if (!(std::abs(value) <= FLT_MAX)) throw Error{"a weight is not a finite float32"};
    return static_cast<float>(value);
  };
  budget_.hold(1 + x.links.size());
  std::vector<Weight> weights;
  weights.reserve(x.links.size());
  for (const auto [source, weight] : x.links) weights.push_back({source, rounded(weight)});
  sums.add(rounded(x.bias), weights);
  const Status fits = check_counts(
      network_.neurons.size(), network_.neurons.weight_count() + network_.outputs.weight_count());
  if (!fits) throw Error(fits.error());
}

}  // namespace neuralengine::detail::importing
