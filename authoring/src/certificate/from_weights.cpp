// With no lemmas to go by, each neuron is expected to keep the best range that one split finds.
#include "certificate/certify.hpp"
#include "neuralengine/authoring/certify.hpp"
#include "neuralengine/check/check.hpp"

namespace neuralengine {
namespace {

namespace certifier = detail::certifier;

/// False if a row is on no lattice, which no certificate can mend.
bool find_ranges(certifier::Outline& outline) {
  constexpr Range out_of_reach = {detail::huge, -detail::huge};
  certifier::Search search(outline);
  for (std::uint32_t i = 0; i < outline.size(); ++i) {
    certifier::Item& item = outline[i];
    if (item.kind == certifier::Item::Kind::input) continue;
    if (item.step < detail::finest_step) return false;
    const Range plain = overlap(item.range, outline.range_of(item.plain));
    item.range = search.plan(i, plain, out_of_reach, {.depth = 1, .splits = 2}).range;
  }
  return true;
}

Network certified(const Network& network) {
  if (check_network(network).passes()) return network;
  certifier::Outline outline(network);
  if (!find_ranges(outline)) return network;
  std::vector<std::optional<Range>> required;
  if (network.kind() == NetworkKind::rules) {
    for (const Input& state : network.inputs().first(detail::count_states(network.spec())))
      required.emplace_back(Range{state.min, state.max});
  }
  NetworkSpec spec = network.spec();
  spec.certificate = certify(network, outline, required, {.depth = 10, .splits = 400}).certificate;
  return detail::unchecked_network(std::move(spec));
}

}  // namespace

Cartridge with_certificates(const Cartridge& cartridge) {
  std::optional<Network> picture;
  if (cartridge.picture() != nullptr) picture = certified(picture_as_played(cartridge));
  return *Cartridge::make(cartridge.manifest(), certified(cartridge.rules()), std::move(picture));
}

}  // namespace neuralengine
