// With no builder to go by, the lemmas are guessed from the weights, and each neuron is expected to
// keep the best range that one split finds.
#include <map>
#include <numeric>

#include "certificate/certify.hpp"
#include "neuralengine/authoring/certify.hpp"
#include "neuralengine/check/check.hpp"

namespace neuralengine {
namespace {

namespace certifier = detail::certifier;

/// Finds each R(z + k) - R(z) in a network's rows, which is 0..k however large z is.
class RampPairs {
 public:
  explicit RampPairs(const Network& network) : network_(network) {
    const std::size_t inputs = network.inputs().size();
    for (std::size_t row = 0; row < network.value_count() + network.outputs().size(); ++row) {
      detail::Node node = {{}, {0, detail::huge}, 1, row < inputs, false, "", {}};
      if (row >= inputs) node.bases = {pairs_in(network.sum_of(row))};
      (row < network.value_count() ? netlist.nodes : netlist.outputs).push_back(std::move(node));
      std::vector<detail::Edge> edges;
      for (const auto [source, weight] : row < inputs ? Sum().weights : network.sum_of(row).weights)
        edges.push_back({source, weight});
      std::ranges::sort(edges);
      family_of_.push_back(families_.try_emplace(std::move(edges), families_.size()).first->second);
    }
    netlist.places.resize(network.value_count());
    std::iota(netlist.places.begin(), netlist.places.end(), 0);
  }

  detail::Netlist netlist;  // with no sums: only what an Outline reads
  std::vector<detail::Lemma> lemmas;

 private:
  detail::Basis pairs_in(Sum sum) {
    std::map<std::pair<std::size_t, float>, std::uint32_t> unpaired;  // by family and weight
    detail::Basis basis;
    for (const auto [source, weight] : sum.weights) {
      if (source < network_.inputs().size()) continue;
      const auto other = unpaired.extract({family_of_[source], -weight});
      if (other)
        basis.push_back({lemma_for(source, other.mapped()), weight});
      else
        unpaired[{family_of_[source], weight}] = source;
    }
    return basis;
  }

  std::uint32_t lemma_for(std::uint32_t a, std::uint32_t b) {
    const auto [entry, is_new] = pairs_.try_emplace({a, b}, lemmas.size());
    const double apart = double{network_.sum_of(a).bias} - network_.sum_of(b).bias;
    if (is_new)
      lemmas.push_back({{{a, 1}, {b, -1}},
                        hull(Range{0, 0}, Range{apart, apart}),
                        {},
                        detail::Subject{false, apart > 0 ? b : a}});
    return entry->second;
  }

  const Network& network_;
  std::map<std::vector<detail::Edge>, std::size_t> families_;  // Those in one differ only in bias.
  std::vector<std::size_t> family_of_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> pairs_;
};

/// False if a row is on no lattice, which no certificate can mend.
bool find_ranges(certifier::Outline& outline) {
  constexpr Range out_of_reach = {detail::huge, -detail::huge};
  certifier::Search search(outline);
  for (std::uint32_t i = 0; i < outline.size(); ++i) {
    certifier::Item& item = outline[i];
    if (item.kind == certifier::Item::Kind::input || item.kind == certifier::Item::Kind::lemma)
      continue;
    if (item.step < detail::finest_step) return false;
    const Range plain = overlap(item.range, outline.range_of(item.plain));
    item.range = search.plan(i, plain, out_of_reach, {.depth = 1, .splits = 2}).range;
  }
  return true;
}

Network certified(const Network& network) {
  if (check_network(network).passes()) return network;
  const RampPairs pairs(network);
  certifier::Outline outline(network, pairs.netlist, pairs.lemmas);
  if (!find_ranges(outline)) return network;
  std::vector<std::optional<Range>> required;
  if (network.kind() == NetworkKind::rules) {
    for (const Input& state : network.inputs().first(detail::count_states(network.spec())))
      required.emplace_back(Range{state.min, state.max});
  }
  NetworkSpec spec = network.spec();
  spec.certificate = certify(network, outline, required, {.depth = 10, .splits = 400}).certificate;
  const Network found = detail::unchecked_network(std::move(spec));
  // After an edit, the builder's own hints tell better which row is at fault.
  return network.certificate().empty() || check_network(found).passes() ? found : network;
}

}  // namespace

Cartridge with_certificates(const Cartridge& cartridge) {
  std::optional<Network> picture;
  if (cartridge.picture() != nullptr) picture = certified(picture_as_played(cartridge));
  return *Cartridge::make(cartridge.manifest(), certified(cartridge.rules()), std::move(picture));
}

}  // namespace neuralengine
