// Rewrites, once at load, the thresholds that intervals bound badly.
//
// R(z + k) - R(z) lies in 0..k, but its two halves are large, and bounds lose their cancellation.
// It equals clamp(z + k, 0, k), which bounds exactly. Such pairs are found by their weights,
// wherever they stand in the network.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "neuralengine/model/network.hpp"
#include "neuralengine/render/program.hpp"

namespace neuralengine::detail {

struct Link {
  std::uint32_t source;
  double weight;
  bool operator==(const Link&) const = default;
};

/// clamp(bias + the links of its family, 0, cap).
struct Unit {
  double bias;
  double cap;
  std::uint32_t family;
};

/// Values are numbered: the inputs, then the units. The last three units are the channels.
struct ClampNetwork {
  std::uint32_t inputs = 0;
  std::vector<Unit> units;
  std::vector<std::vector<Link>> families;  // each distinct list of links, once

  [[nodiscard]] std::span<const Link> links_of(const Unit& unit) const {
    return families[unit.family];
  }
};

class ClampRewriter {
 public:
  static ClampNetwork rewrite(const Network& picture) {
    ClampRewriter rewriter(picture);
    ClampNetwork& network = rewriter.network_;
    for (std::size_t i = 0; i < picture.neurons().size(); ++i) {
      const Unit unit = rewriter.unit_of(picture.neurons()[i], huge);
      rewriter.renumbered_.push_back(rewriter.add(unit));
    }
    std::array<Unit, channels> outputs{};
    for (std::size_t i = 0; i < channels; ++i)
      outputs[i] = rewriter.unit_of(picture.outputs()[i], 255);
    network.units.insert(network.units.end(), outputs.begin(), outputs.end());
    return std::move(network);
  }

 private:
  explicit ClampRewriter(const Network& picture) {
    network_.inputs = static_cast<std::uint32_t>(picture.inputs().size());
    for (std::uint32_t i = 0; i < network_.inputs; ++i) renumbered_.push_back(i);
  }

  Unit unit_of(Sum sum, double cap) {
    std::vector<Link> links;
    links.reserve(sum.weights.size());
    for (const auto [source, weight] : sum.weights) links.push_back({renumbered_[source], weight});
    merge_equal_sources(links);
    cancel_pairs(links);
    return {sum.bias, cap, family_of(std::move(links))};
  }

  std::uint32_t add(Unit unit) {
    network_.units.push_back(unit);
    return network_.inputs + static_cast<std::uint32_t>(network_.units.size()) - 1;
  }

  static void merge_equal_sources(std::vector<Link>& links) {
    std::ranges::sort(links, {}, &Link::source);
    for (std::size_t i = 1; i < links.size(); ++i) {
      if (links[i].source == links[i - 1].source) {
        links[i].weight += std::exchange(links[i - 1].weight, 0);
      }
    }
    std::erase_if(links, [](const Link& link) { return link.weight == 0; });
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
  std::vector<std::uint32_t> renumbered_;
  std::unordered_map<std::uint64_t, std::uint32_t> families_by_hash_;
  std::map<std::tuple<std::uint32_t, double, double>, std::uint32_t> clamps_;
};

}  // namespace neuralengine::detail
