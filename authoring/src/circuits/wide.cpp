#include "circuits/wide.hpp"

#include <algorithm>
#include <cmath>

#include "circuits/arithmetic.hpp"

namespace neuralengine::detail {
namespace {

/// Past this, the builder's own arithmetic in double could round.
constexpr double widest_steps = 0x1p53;
/// A neuron of more steps would leave little of float32 for its readers to weigh it with.
constexpr double largest_part_steps = 0x1p19;

/// Halves go toward 0, or a weight would double with each unit that it is rounded to.
double nearest_inward(double value, double unit) {
  return std::copysign(std::ceil(std::abs(value) / unit - 0.5), value) * unit;
}

}  // namespace

Wide& Wide::add(const Wide& other, double factor) {
  graph_ = common_graph(graph_, other.graph_);
  sum_.append(other.sum_, factor);
  sum_.normalise();
  const Measure total = parts();
  range_ = overlap(range_ + other.range_ * factor, total.range);
  if (total.size > widest_steps * total.step) {
    refuse(concat("this needs sums of over 53 bits, with steps of ", step_text(total.step), "."),
           "Bring things nearer to the origin, or use coarser steps or smaller normals.");
  }
  return *this;
}

Measure Wide::parts() const {
  return measure(sum_, graph_ ? graph_->nodes() : std::span<const Node>());
}

Signal Wide::signal() const {
  std::vector<Scaled> terms = {{1, sum_.bias}};
  for (const auto [source, weight] : sum_.edges)
    terms.push_back({node_signal(graph_, source), weight});
  return known(combine(terms), range_);
}

// Neighbouring bits share a neuron, which keeps the sums that read the product short.
Wide Wide::times(const Signal& factor) const {
  if (factor.is_constant()) return *this * factor.range().min;
  const double grain = factor.step();
  const Signal above_least = shared(factor - factor.range().min);
  const Division division = long_division(above_least, grain);
  Wide product = *this * factor.range().min + Wide(above_least) * sum_.bias;
  for (const auto [source, weight] : sum_.edges) {
    const Signal part = node_signal(graph_, source);
    const auto together =
        static_cast<std::size_t>(larger(std::ilogb(largest_part_steps / size_in_steps(part)), 1));
    for (std::size_t first = 0; first < division.bits.size(); first += together) {
      std::vector<Scaled> gates;
      for (std::size_t i = first; i < smaller(first + together, division.bits.size()); ++i) {
        gates.push_back(
            {gate(bounded(division.bits[i]), part), std::ldexp(1.0, static_cast<int>(i - first))});
      }
      product.add(shared(combine(gates)), std::ldexp(weight * grain, static_cast<int>(first)));
    }
  }
  product.range_ = hull(range_ * factor.range().min, range_ * factor.range().max);
  return product;
}

std::pair<Wide, Wide> Wide::parted(double unit) const {
  Wide top = *this;
  top.sum_.bias = nearest_inward(sum_.bias, unit);
  for (Edge& edge : top.sum_.edges)
    edge.weight = nearest_inward(edge.weight, unit / graph_->nodes()[edge.source].step);
  top.sum_.normalise();
  top.range_ = top.parts().range;
  return {top, *this - top};
}

std::optional<Wide> Wide::narrowed(double bound) const {
  const Measure whole = parts();
  const double finest = power_of_two_from(whole.size / float_exact_steps / 2);
  for (double unit = larger(finest, 2 * whole.step); unit <= 16 * finest; unit *= 2) {
    const auto [top, rest] = parted(unit);
    const double high = std::ceil((bound - rest.range().min) / unit);
    const double window = high - std::floor((-bound - whole.step - rest.range().max) / unit);
    const Wide below = Wide(high) - top * (1 / unit);
    if (larger(below.parts().size, window + below.range().max) > float_exact_steps) continue;
    if (2 * window * unit + rest.parts().size > whole.size * 0.75) return std::nullopt;
    const Signal held = shared(neuron(combine({{window}, {neuron(below.signal()), -1}})));
    return rest + Wide(held + (high - window)) * unit;
  }
  return std::nullopt;
}

Wide Wide::with_largest_parts_halved() const {
  const auto steps_of = [this](const Edge& edge) {
    return size_in_steps(node_signal(graph_, edge.source));
  };
  const double most = steps_of(std::ranges::max(sum_.edges, {}, steps_of));
  Wide halved(sum_.bias);
  for (const Edge& edge : sum_.edges) {
    const Signal part = node_signal(graph_, edge.source);
    if (steps_of(edge) < most) {
      halved.add(part, edge.weight);
      continue;
    }
    const double unit = std::ldexp(part.step(), bits_for(most) / 2);
    const Division division = long_division(part, unit);
    halved.add(shared(division.quotient()), edge.weight * unit);
    halved.add(shared(division.remainder), edge.weight);
  }
  return halved;
}

Wide Wide::saturated(double bound) const {
  Wide sum = *this;
  while (!sum.parts().is_exact()) {
    const std::optional<Wide> narrower = sum.narrowed(bound);
    if (!narrower) break;
    sum = *narrower;
  }
  return sum;
}

Signal Wide::at_least_zero() const {
  for (Wide sum = *this;;) {
    if (const Range range = sum.range(); range.min >= 0 || range.max < 0) return range.min >= 0;
    const double step = measure({sum.sum_.edges, 0}, graph_->nodes()).step;
    sum = sum * (1 / step);
    sum = sum + Wide(std::floor(sum.sum_.bias) - sum.sum_.bias);
    if (sum.parts().size < float_exact_steps)
      return neuron(combine({{1}, {neuron((-sum).signal()), -1}}));
    const std::optional<Wide> narrower = sum.narrowed(0);
    sum = narrower ? *narrower : sum.with_largest_parts_halved();
  }
}

Signal Wide::above_zero_or(const Signal& tie) const {
  if (range().size() == 0) return tie;
  return (*this - Wide(1 - tie) * step()).at_least_zero();
}

std::pair<Wide, Signal> Wide::divided(double unit) const {
  if (step() >= unit) return {*this, 0};
  Wide whole = *this + Wide(unit / 2);
  std::vector<Scaled> left = {{-1, unit / 2}};
  while (whole.step() < unit) {
    const double grain = whole.step();
    double place = unit;
    while (place > 2 * grain &&
           whole.parted(place).second.parts().size > float_exact_steps / 8 * grain)
      place /= 2;
    const auto [top, rest] = whole.parted(place);
    const Division division = long_division(shared((rest * (1 / grain)).signal()), place / grain);
    left.push_back({shared(division.remainder), grain});
    const Range range = whole.range_ + Range{-place, 0};
    whole = top + Wide(shared(division.quotient())) * place;
    whole.range_ = overlap(whole.range_, range);
  }
  whole.range_ = range_ + Range{-unit / 2, unit / 2};
  return {whole, combine(left)};
}

Signal Wide::rounded(double unit) const {
  // A constant's remainder may be finer than any signal.
  if (sum_.edges.empty()) return std::floor(sum_.bias / unit + 0.5) * unit;
  return shared(divided(unit).first.signal());
}

Signal long_total(std::span<const Scaled> parts, Range range) {
  double step = huge;
  for (const auto& [signal, factor] : parts)
    step = smaller(step, signal.form()->parts.step * step_of(factor));
  std::vector<Scaled> totals;
  while (!parts.empty()) {
    std::size_t count = 0;
    for (double size = 0; count < parts.size(); ++count) {
      size += parts[count].signal.form()->parts.size * std::abs(parts[count].factor);
      if (count >= 2 && size > float_exact_steps / 2 * step) break;
    }
    totals.push_back({bounded(known(combine(parts.first(count)), range))});
    parts = parts.subspan(count);
  }
  if (totals.size() > 1) return long_total(totals, range);
  return totals.empty() ? 0 : totals[0].signal;
}

}  // namespace neuralengine::detail
