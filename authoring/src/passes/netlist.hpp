// A finished graph on its way to being a Network, and the passes that take it there.
// Every pass keeps the function, and none recurses.
#pragma once

#include <string>
#include <vector>

#include "graph.hpp"
#include "neuralengine/model/manifest.hpp"
#include "neuralengine/model/network.hpp"

namespace neuralengine::detail {

struct Netlist {
  std::vector<Node> nodes;
  std::vector<std::uint32_t> inputs;  // their nodes, in the network's order
  std::vector<Node> outputs;          // each is its sum, with no ReLU
  std::vector<std::uint32_t> places;  // what has become of each node of the graph

  static constexpr std::uint32_t dropped = UINT32_MAX;

  /// Rewrites a sum in terms of the new index of each of its sources.
  static void renumber(Affine& sum, const std::vector<std::uint32_t>& new_index);
  /// Keeps these nodes alone, in this order.
  void reorder(const std::vector<std::uint32_t>& order);
};

/// The inputs, and the neurons that some output depends on, in order.
std::vector<std::uint32_t> live_nodes(std::span<const Node> nodes, std::span<const Node> outputs);

/// A netlist of a graph's live nodes.
Netlist netlist_of(std::span<const Node> nodes, std::vector<std::uint32_t> inputs,
                   std::vector<Node> outputs);

void merge_equal_neurons(Netlist& netlist);
void fold_constants(Netlist& netlist);
void drop_dead_neurons(Netlist& netlist);
void share_long_sums(Netlist& netlist);
/// Leaves the inputs first, and the neurons in an order that depends on the weights alone.
void number_canonically(Netlist& netlist);
/// Complains of each of the author's lines on which float32 could round. Returns how near each part
/// comes to that.
Float32Use prove_exact(const Netlist& netlist, const Graph& graph);
/// Clamps these neurons and outputs, numbered as rows, to their ranges. False if float32 has no
/// room for that.
bool clamp_unshown(Netlist& netlist, std::span<const std::size_t> rows);
/// On each line that a loop has made far dearer than the rest. `graph` is the netlist's own.
std::vector<std::string> remarks_on_cost(const Netlist& netlist, const Graph& graph,
                                         std::string_view network);

/// Runs the passes that rewrite it.
void optimise(Netlist& netlist);
/// In a .cart, without its certificate.
std::size_t stored_size(const Network& network);
/// Completes `spec`, which has its kind and inputs, from a netlist that prove_exact has passed.
/// Unless float32 has no room for a clamp, the network passes the check, with a certificate that is
/// no larger than itself and `spare_bytes`. `graph` is the netlist's own.
Network emit_certified(Netlist netlist, const Graph& graph, const NetworkSpec& spec,
                       std::size_t spare_bytes);

}  // namespace neuralengine::detail
