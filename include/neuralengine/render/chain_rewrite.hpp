// Rewrites the sums that subtract the greatest of several planes, so that their bounds are tight.
//
// That greatest is usually a chain of neurons, a + R(b - a) + R(c - a - R(b - a)), whose links rise
// and fall together in a way that bounds cannot see. But the last link's own sum q holds all the
// others, so they cancel in z - q. Two identities put that to use:
// - z - R(q) passes a threshold just where z and z - q both do, so a convex shape becomes a test of
//   each side. That needs a lattice, on which a sum cannot stop partway up the threshold's ramp.
// - z - R(q) = (z - q) - R(-q), which is never more than z - q.
#pragma once

#include <algorithm>
#include <map>
#include <span>
#include <vector>

#include "neuralengine/eval/clamp_rewrite.hpp"

namespace neuralengine::detail {

class ChainRewriter {
 public:
  /// `steps` has the lattice of each value.
  static ClampNetwork rewrite(const ClampNetwork& network, std::span<const double> steps) {
    ChainRewriter rewriter(network);
    for (std::size_t i = 0; i < network.units.size(); ++i) {
      const Unit& unit = network.units[i];
      const double step = steps[network.inputs + i];
      const bool may_change = step >= finest_step && i + network.outputs < network.units.size() &&
                              network.links_of(unit).size() <= longest_chain;
      rewriter.moved_to_.push_back(
          may_change ? rewriter.add_rewritten(unit, step)
                     : rewriter.add(rewriter.moved(rewriter.sum_of(unit)), unit.cap));
    }
    return std::move(rewriter.result_);
  }

 private:
  static constexpr std::size_t longest_chain = 32;  // which keeps the time linear in the weights

  /// The links are in the order of their sources.
  struct Form {
    double bias;
    std::vector<Link> links;
  };

  explicit ChainRewriter(const ClampNetwork& network) : network_(network) {
    result_.inputs = network.inputs;
    result_.outputs = network.outputs;
    for (std::uint32_t i = 0; i < network.inputs; ++i) moved_to_.push_back(i);
  }

  [[nodiscard]] Form sum_of(const Unit& unit) const {
    return {unit.bias, network_.families[unit.family]};
  }
  [[nodiscard]] const Unit& unit_at(const Link& link) const {
    return network_.units[link.source - network_.inputs];
  }
  [[nodiscard]] bool reads_neurons(const Form& form) const {
    return !form.links.empty() && form.links.back().source >= network_.inputs;
  }

  /// Whether it is the - R(q) of the identities.
  [[nodiscard]] bool subtracts_ramp(const Link& link) const {
    return link.source >= network_.inputs && link.weight < 0 && unit_at(link).cap == huge &&
           network_.links_of(unit_at(link)).size() <= longest_chain;
  }

  /// The form, with q in place of that link's R(q).
  [[nodiscard]] Form unbent(Form form, const Link link) const {
    form.bias += link.weight * unit_at(link).bias;
    form.links.push_back({link.source, -link.weight});
    for (const auto [source, weight] : network_.links_of(unit_at(link)))
      form.links.push_back({source, link.weight * weight});
    merge_equal_sources(form.links);
    return form;
  }

  static Form negated(Form form) {
    form.bias = -form.bias;
    for (Link& link : form.links) link.weight = -link.weight;
    return form;
  }

  /// Planes, the least of which is the sum; or none, unless it reads a chain and they are few.
  [[nodiscard]] std::vector<Form> sides_of(const Form& sum) const {
    const auto neurons = std::ranges::count_if(
        sum.links, [this](const Link& link) { return link.source >= network_.inputs; });
    if (neurons < 2) return {};
    std::vector<Form> sides = {sum};
    for (std::size_t i = 0; i < sides.size(); ++i) {
      while (reads_neurons(sides[i])) {
        const Link last = sides[i].links.back();
        if (!subtracts_ramp(last) || std::ssize(sides) > 2 * neurons) return {};
        sides.push_back(unbent(sides[i], last));
        sides[i].links.pop_back();
      }
    }
    return sides;
  }

  std::uint32_t add_rewritten(const Unit& unit, double step) {
    const Form sum = sum_of(unit);
    if (const std::vector<Form> sides = unit.cap == step ? sides_of(sum) : std::vector<Form>();
        !sides.empty()) {
      Form all = {step, {}};
      for (const Form& side : sides)
        all.links.push_back({add_once(negated({side.bias - step, side.links}), step), -1});
      return add_once(std::move(all), step);
    }
    // The second identity costs a unit, so it has to save more than a link or two.
    constexpr std::size_t fewest_cancelled = 3;
    for (const Link& link : sum.links) {
      if (!subtracts_ramp(link) || network_.links_of(unit_at(link)).size() + 1 < fewest_cancelled)
        continue;
      Form shorter = moved(unbent(sum, link));
      if (shorter.links.size() + fewest_cancelled > sum.links.size()) continue;
      shorter.links.push_back({add_once(moved(negated(sum_of(unit_at(link)))), huge), link.weight});
      return add_once(std::move(shorter), unit.cap);
    }
    return add_once(moved(sum), unit.cap);
  }

  [[nodiscard]] Form moved(Form form) const {
    for (Link& link : form.links) link.source = moved_to_[link.source];
    return form;
  }

  /// Neighbouring shapes have sides in common.
  std::uint32_t add_once(Form form, double cap) {
    std::vector<double> key = {form.bias, cap};
    for (const auto [source, weight] : form.links) key.insert(key.end(), {1.0 * source, weight});
    const auto [place, is_new] = added_.try_emplace(std::move(key));
    if (is_new) place->second = add(std::move(form), cap);
    return place->second;
  }

  std::uint32_t add(Form form, double cap) {
    result_.units.push_back({form.bias, cap, static_cast<std::uint32_t>(result_.families.size())});
    result_.families.push_back(std::move(form.links));
    return result_.inputs + static_cast<std::uint32_t>(result_.units.size()) - 1;
  }

  const ClampNetwork& network_;
  ClampNetwork result_;
  std::vector<std::uint32_t> moved_to_;
  std::map<std::vector<double>, std::uint32_t> added_;
};

}  // namespace neuralengine::detail
