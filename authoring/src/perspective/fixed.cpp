// Occlusion among the fixed solids. A ray meets a face if it passes within each of its sides. The
// partition then says which of those faces is nearest, with no depth at all: at each node, what
// lies on the eye's side blocks what lies beyond.
#include <algorithm>
#include <map>
#include <tuple>

#include "perspective/coat.hpp"
#include "perspective/partition.hpp"

namespace neuralengine::detail {
namespace {

/// What tells faces apart, besides their place.
struct Look {
  const Material* material;
  const Solid* solid;
  int rank;
};

/// Numbers the looks, in the order in which they first come.
class Looks {
 public:
  std::size_t number_of(const Look& look) {
    const auto& [color, pattern, glows] = *look.material;
    const Pattern over = pattern.value_or(Pattern());
    std::vector<std::pair<std::vector<Edge>, double>> channels;
    for (const Signal& part : {color.r, color.g, color.b, over.color.r, over.color.g, over.color.b})
      channels.emplace_back(part.form()->sum.edges, part.form()->sum.bias);
    const auto [found, is_new] = numbers_.try_emplace(
        {channels, over.columns, over.rows, over.eighths, glows, look.rank}, all.size());
    if (is_new) all.push_back(look);
    return found->second;
  }

  std::vector<Look> all;

 private:
  using Key = std::tuple<std::vector<std::pair<std::vector<Edge>, double>>, std::vector<double>,
                         std::vector<double>, std::vector<int>, bool, int>;
  std::map<Key, std::size_t> numbers_;
};

class Occluder {
 public:
  Occluder(Lens& lens, const Masonry& masonry) : lens_(lens), masonry_(masonry) {}

  /// 1 where the ray meets none of the node's faces.
  Signal clear(const Partition* node, std::size_t count_at_last_gate) {
    if (node == nullptr) return 1;
    const std::optional<Signal> gate = way_into(*node, count_at_last_gate);
    Findings& found = findings_[node];
    found.may_enter = gate.value_or(1);
    std::vector<Scaled> parts = {{-1}};
    for (std::size_t i = 0; i < 2; ++i) {
      const auto& [within, faces] = node->sides[i];
      found.clear[i] = clear(within.get(), gate ? node->count : count_at_last_gate);
      for (const Face& face : faces) found.meets[i].push_back(meets(face.polygon));
      found.meets_one[i] = faces.size() > 8 ? one_of(found.meets[i]) : sum(found.meets[i]);
      parts.insert(parts.end(), {{found.clear[i]}, {found.meets_one[i], -1}});
    }
    return 1 - all_of({1 - neuron(combine(parts), 1), found.may_enter});
  }

  /// `open` is 1 where nothing outside the node is in the way.
  void show(const Partition* node, const Signal& open) {
    if (node == nullptr) return;
    const Findings& found = findings_.at(node);
    const Signal entered = all_of({open, found.may_enter});
    const Signal height = lens_.height(Boundary::of(node->plane));
    for (std::size_t i = 0; i < 2; ++i) {
      const auto& [within, faces] = node->sides[i];
      const Signal eye_is_across = i == 0 ? height < 0 : height > 0;
      const Signal blocked = all_of({eye_is_across, 1 - found.clear[1 - i]});
      show(within.get(),
           neuron(combine({{entered}, {blocked, -1}, {found.meets_one[1 - i], -1}}), 1));
      std::map<std::size_t, std::vector<Signal>> by_look;
      for (std::size_t k = 0; k < faces.size(); ++k) {
        by_look[faces[k].look].push_back(found.meets[i][k]);
        shown[{faces[k].polygon.plane, faces[k].look}].spans.push_back(faces[k].polygon.span);
      }
      for (const auto& [look, meets] : by_look) {
        const Signal met = known(sum(meets), {0, 1});
        shown[{i == 0 ? node->plane : node->plane.flipped(), look}].bits.push_back(
            all_of({met, entered, found.clear[i]}));
      }
    }
  }

  struct Shown {
    std::vector<Signal> bits;
    std::vector<Span> spans;
  };
  std::map<std::pair<HalfSpace, std::size_t>, Shown> shown;
  std::vector<std::pair<Span, Signal>> rooms;

 private:
  struct Findings {
    Signal may_enter;
    std::array<Signal, 2> clear;  // for each side
    std::array<std::vector<Signal>, 2> meets;
    std::array<Signal, 2> meets_one;
  };

  Signal meets(const Polygon& polygon) {
    std::vector<Signal> tests = {lens_.height(Boundary::of(polygon.plane)) > 0};
    for (const HalfSpace& side : polygon.sides)
      tests.push_back(lens_.passes_within(polygon.plane, side));
    return all_of(tests);
  }

  // From outside a box around a node's faces, they are seen only through the gaps in that box's
  // sides. That changes no pixel. But where the gaps are doorways, it shows the renderer that whole
  // rooms are hidden, which it cannot see from the many faces that hide them.
  std::optional<Signal> way_into(const Partition& node, std::size_t count_at_last_gate) {
    constexpr std::size_t fewest_faces = 8;
    constexpr std::size_t most_gaps = 8;
    if (node.count < fewest_faces || 3 * node.count > 2 * count_at_last_gate) return std::nullopt;
    Span span = node.span;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::int64_t grain = in_grains(1.0 / 64);
      span.low[axis] &= -grain;
      span.high[axis] = (span.high[axis] + grain - 1) & -grain;
    }
    const std::vector<HalfSpace> sides = sides_of(span);
    std::vector<Polygon> gaps;
    std::vector<Signal> is_within;
    double area = 0;
    for (const HalfSpace& side : sides) {
      const Signal height = lens_.height(Boundary::of(side));
      is_within.push_back(height <= 0);
      const auto whole = height.range().max > 0 ? Polygon::on(side, sides) : std::nullopt;
      if (!whole) continue;
      for (const Polygon& gap : masonry_.exposed(*whole, most_gaps).value_or(std::vector{*whole})) {
        gaps.push_back(gap);
        area += gap.span.area();
      }
    }
    if (gaps.size() > smaller(2 * most_gaps, node.count / 2) || area > span.area() / 2)
      return std::nullopt;
    std::vector<Scaled> ways = {{1}, {all_of(is_within), -1}};
    for (const Polygon& gap : gaps) ways.push_back({meets(gap), -1});
    return rooms.emplace_back(span, 1 - neuron(combine(ways), 1)).second;
  }

  Lens& lens_;
  const Masonry& masonry_;
  std::map<const Partition*, Findings> findings_;
};

/// Whether the ray starts inside a solid, or on one and goes into it.
Signal starts_inside(Lens& lens, const std::vector<Block>& blocks) {
  std::vector<Scaled> outside_all = {{1}};
  for (const Block& block : blocks) {
    std::vector<Signal> holds_eye;
    std::vector<Signal> goes_in;
    for (const HalfSpace& plane : block.planes) {
      const Signal height = lens.height(Boundary::of(plane));
      holds_eye.push_back(height <= 0);
      goes_in.push_back(1 - all_of({height >= 0, lens.leaves(plane.normal)}));
    }
    goes_in.push_back(all_of(holds_eye));
    outside_all.push_back({all_of(goes_in), -1});
  }
  return 1 - neuron(combine(outside_all), 1);
}

}  // namespace

bool is_fixed(const Stage& stage, const Solid& solid) {
  return std::ranges::all_of(solid.offsets, &Signal::is_constant) &&
         same(solid.visible, stage.applies);
}

Signal FixedView::may_reach(const Box& box) const {
  std::vector<Scaled> shut_out = {{1}};
  for (const auto& [span, may_enter] : rooms) {
    Bit is_within = true;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      is_within = is_within && parts_of(box.min)[axis] >= from_grains(span.low[axis]) &&
                  parts_of(box.max)[axis] <= from_grains(span.high[axis]);
    }
    shut_out.push_back({all_of({is_within, 1 - may_enter}), -1});
  }
  return neuron(combine(shut_out), 1);
}

FixedView fixed_view(const Stage& stage, Lens& lens) {
  Looks looks;
  std::vector<FixedSolid> solids;
  int rank = 0;
  for (const Solid& solid : stage.solids) {
    if (!is_fixed(stage, solid)) {
      rank += 2;
      continue;
    }
    FixedSolid& added = solids.emplace_back();
    added.block = stage.on_behalf_of(solid.origin, [&] { return block_of(solid); });
    for (const Plane& face : solid.shape->faces)
      added.looks.push_back(looks.number_of({&solid.material_of(face.normal), &solid, rank}));
  }
  const Masonry masonry(std::move(solids));
  const std::unique_ptr<Partition> root = partition_of(masonry.faces(
      [&](const HalfSpace& plane) { return lens.height(Boundary::of(plane)).range().max > 0; }));
  Occluder occluder(lens, masonry);
  occluder.clear(root.get(), root ? root->count : 0);
  occluder.show(root.get(), 1);

  FixedView view = {{}, starts_inside(lens, masonry.bulk()), occluder.rooms};
  for (const auto& [key, shown] : occluder.shown) {
    const Look& look = looks.all[key.second];
    Coat& coat = view.coats.emplace_back(
        Coat{one_of(shown.bits), Boundary::of(key.first), look.material, look.solid, look.rank});
    for (const Span& span : shown.spans) {
      for (std::size_t axis = 0; axis < 3; ++axis)
        coat.stretches[axis].push_back({from_grains(span.low[axis]), from_grains(span.high[axis])});
    }
  }
  return view;
}

}  // namespace neuralengine::detail
