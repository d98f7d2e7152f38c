// Rewrites a network, once at load, as fewer units that clamp at both ends.
//
// R(z + k) - R(z) lies in 0..k, but its two halves are large, and bounds lose their cancellation.
// It equals clamp(z + k, 0, k), which bounds exactly. Such pairs are found by their weights,
// wherever they stand in the network. A neuron of one neuron, such as R(1 - R(z)), is a clamp too.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "neuralengine/model/network.hpp"

namespace neuralengine::detail {

struct Link {
  std::uint32_t source;
  double weight;
  bool operator==(const Link&) const = default;
};

/// Puts links in the order of their sources, with one at most for each.
inline void merge_equal_sources(std::vector<Link>& links) {
  std::ranges::sort(links, {}, &Link::source);
  for (std::size_t i = 1; i < links.size(); ++i) {
    if (links[i].source == links[i - 1].source) {
      links[i].weight += std::exchange(links[i - 1].weight, 0);
    }
  }
  std::erase_if(links, [](const Link& link) { return link.weight == 0; });
}

/// clamp(bias + the links of its family, 0, cap).
struct Unit {
  double bias;
  double cap;
  std::uint32_t family;
};

/// Values are numbered: the inputs, then the units. The last units are the outputs.
struct ClampNetwork {
  std::uint32_t inputs = 0;
  std::uint32_t outputs = 0;
  std::vector<Unit> units;
  std::vector<std::vector<Link>> families;  // each distinct list of links, once
  std::vector<std::uint32_t> places;        // after a rewrite, of the original's inputs and neurons

  /// Unit for neuron, with every sum as it is written.
  static ClampNetwork of(const Network& original) {
    ClampNetwork network;
    network.inputs = static_cast<std::uint32_t>(original.inputs().size());
    network.outputs = static_cast<std::uint32_t>(original.outputs().size());
    for (const Sums* sums : {&original.neurons(), &original.outputs()}) {
      for (std::size_t i = 0; i < sums->size(); ++i) {
        network.units.push_back(
            {(*sums)[i].bias, huge, static_cast<std::uint32_t>(network.families.size())});
        std::vector<Link>& links = network.families.emplace_back();
        for (const auto [source, weight] : (*sums)[i].weights) links.push_back({source, weight});
      }
    }
    return network;
  }

  [[nodiscard]] std::span<const Link> links_of(const Unit& unit) const {
    return families[unit.family];
  }

  /// For each value, whether an output depends on it.
  [[nodiscard]] std::vector<bool> needed_values() const {
    std::vector<bool> needed(inputs + units.size());
    std::fill(needed.end() - outputs, needed.end(), true);
    for (std::size_t i = units.size(); i-- > 0;) {
      if (!needed[inputs + i]) continue;
      for (const Link& link : links_of(units[i])) needed[link.source] = true;
    }
    return needed;
  }
};

class ClampRewriter {
 public:
  /// The outputs are given `output_cap`, and are never fused: their caller decides how they clamp.
  static ClampNetwork rewrite(const Network& original, double output_cap) {
    ClampRewriter rewriter(original);
    ClampNetwork& network = rewriter.network_;
    for (std::size_t i = 0; i < original.neurons().size(); ++i) {
      const Unit unit = rewriter.unit_of(original.neurons()[i], huge);
      network.places.push_back(rewriter.add(unit));
    }
    std::vector<Unit> outputs(network.outputs);
    for (std::size_t i = 0; i < outputs.size(); ++i)
      outputs[i] = rewriter.unit_of(original.outputs()[i], output_cap);
    network.units.insert(network.units.end(), outputs.begin(), outputs.end());
    rewriter.fuse_chains();
    return std::move(network);
  }

 private:
  explicit ClampRewriter(const Network& original) {
    network_.inputs = static_cast<std::uint32_t>(original.inputs().size());
    network_.outputs = static_cast<std::uint32_t>(original.outputs().size());
    for (std::uint32_t i = 0; i < network_.inputs; ++i) network_.places.push_back(i);
  }

  // clamp(b + w clamp(z, 0, c), 0, cap) is one clamp of b + w z, if it reaches down to 0. The links
  // of z are then summed again, so that pays only if they are few or z has no other reader.
  // Any w but 1 or -1 would make the sum larger in steps than float32 may hold.
  void fuse_chains() {
    constexpr std::size_t few_links = 2;
    const std::vector<bool> needed = network_.needed_values();
    std::vector<std::uint32_t> readers(needed.size());
    for (std::size_t i = 0; i < network_.units.size(); ++i) {
      if (!needed[network_.inputs + i]) continue;
      for (const Link& link : network_.links_of(network_.units[i])) ++readers[link.source];
    }
    for (Unit& unit : std::span(network_.units).first(network_.units.size() - network_.outputs)) {
      if (network_.links_of(unit).size() != 1) continue;
      const Link link = network_.links_of(unit)[0];
      if (link.source < network_.inputs || std::abs(link.weight) != 1) continue;
      const Unit inner = unit_at(link);
      if (readers[link.source] > 1 && network_.links_of(inner).size() > few_links) continue;
      const double far_end =
          inner.cap < huge ? unit.bias + link.weight * inner.cap : std::copysign(huge, link.weight);
      if (smaller(unit.bias, far_end) > 0) continue;
      std::vector<Link> links = network_.families[inner.family];
      for (Link& scaled : links) scaled.weight *= link.weight;
      unit = {unit.bias + link.weight * inner.bias,
              clamped(larger(unit.bias, far_end), 0.0, unit.cap), family_of(std::move(links))};
    }
  }

  Unit unit_of(Sum sum, double cap) {
    std::vector<Link> links;
    links.reserve(sum.weights.size());
    for (const auto [source, weight] : sum.weights)
      links.push_back({network_.places[source], weight});
    merge_equal_sources(links);
    cancel_pairs(links);
    return {sum.bias, cap, family_of(std::move(links))};
  }

  std::uint32_t add(Unit unit) {
    network_.units.push_back(unit);
    return network_.inputs + static_cast<std::uint32_t>(network_.units.size()) - 1;
  }

  std::uint32_t family_of(std::vector<Link> links) {
    std::uint64_t hash = 0;
    for (const Link& link : links) hash = mixed(mixed(hash, link.source), link.weight);
    const auto fresh = static_cast<std::uint32_t>(network_.families.size());
    const std::uint32_t known = families_by_hash_.try_emplace(hash, fresh).first->second;
    if (known != fresh && network_.families[known] == links) return known;
    network_.families.push_back(std::move(links));
    return fresh;
  }

  [[nodiscard]] Unit unit_at(const Link& link) const {
    return network_.units[link.source - network_.inputs];
  }

  void cancel_pairs(std::vector<Link>& links) {
    const auto neurons = std::ranges::find_if(
        links, [this](const Link& link) { return link.source >= network_.inputs; });
    std::sort(neurons, links.end(), [this](const Link& a, const Link& b) {
      return std::pair(unit_at(a).family, -unit_at(a).bias) <
             std::pair(unit_at(b).family, -unit_at(b).bias);
    });
    for (auto first = neurons; first != links.end();) {
      auto last = first;
      double total = 0;
      do {
        total += (last++)->weight;
      } while (total != 0 && last != links.end() &&
               unit_at(*last).family == unit_at(*first).family);
      if (total == 0) telescope({first, last});
      first = last;
    }
    merge_equal_sources(links);
  }

  // With biases descending and weights that sum to 0, the sum of w_i R(z + b_i) is the sum of
  // (w_1 + ... + w_i) clamp(z + b_i, 0, b_i - b_{i+1}).
  void telescope(std::span<Link> links) {
    double running = 0;
    for (std::size_t i = 0; i + 1 < links.size(); ++i) {
      const Unit upper = unit_at(links[i]);
      const double width = upper.bias - unit_at(links[i + 1]).bias;
      running += links[i].weight;
      const auto [clamp, fresh] = clamps_.try_emplace({upper.family, upper.bias, width}, 0);
      if (fresh) clamp->second = add({upper.bias, width, upper.family});
      links[i] = {clamp->second, running};
    }
    links.back().weight = 0;
  }

  ClampNetwork network_;
  std::unordered_map<std::uint64_t, std::uint32_t> families_by_hash_;
  std::map<std::tuple<std::uint32_t, double, double>, std::uint32_t> clamps_;
};

}  // namespace neuralengine::detail
