#include "perspective/faces.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace neuralengine::detail {
namespace {

bool has_plane(const Block& block, const HalfSpace& plane) {
  return std::ranges::find(block.planes, plane) != block.planes.end();
}

/// As little of a rectangle as holds some rectangles within it.
Polygon trimmed_to(const Polygon& whole, const std::vector<Polygon>& pieces) {
  if (!whole.is_rectangle() || !std::ranges::all_of(pieces, &Polygon::is_rectangle)) return whole;
  Span span = pieces[0].span;
  for (const Polygon& piece : pieces) span = span.hull_with(piece.span);
  return Polygon::on(whole.plane, sides_of(span)).value();
}

std::vector<Span> spans_of(const std::vector<FixedSolid>& solids) {
  std::vector<Span> spans;
  spans.reserve(solids.size());
  for (const FixedSolid& solid : solids) spans.push_back(solid.block.span);
  return spans;
}

}  // namespace

Block block_of(const Solid& solid) {
  Block block;
  for (std::size_t i = 0; i < solid.offsets.size(); ++i) {
    const double offset = solid.offsets[i].range().min;
    if (std::abs(offset) > furthest_offset) {
      refuse(concat("a plane of this solid has an offset of ", offset, "."),
             concat("Bring it nearer to the origin: the limit is ", furthest_offset, "."));
    }
    block.planes.push_back(HalfSpace::of(solid.shape->faces[i].normal, offset));
  }
  std::optional<Span> span;
  for (const HalfSpace& plane : block.planes) {
    if (const std::optional<Polygon> face = Polygon::on(plane, block.planes))
      span = face->span.hull_with(span.value_or(face->span));
  }
  block.span = span.value_or(Span());
  return block;
}

Masonry::Masonry(std::vector<FixedSolid> solids)
    : solids_(std::move(solids)), tree_(spans_of(solids_)) {}

std::optional<std::vector<Polygon>> Masonry::exposed(const Polygon& polygon,
                                                     std::size_t most) const {
  std::vector<const Block*> in_front;
  for (const std::size_t other : tree_.meeting(polygon.span)) {
    if (!has_plane(solids_[other].block, polygon.plane)) in_front.push_back(&solids_[other].block);
  }
  const auto pieces = outside_of(polygon, std::move(in_front), 8 * most);
  if (!pieces) return std::nullopt;
  std::vector<Polygon> few = joined(*pieces);
  return few.size() <= most ? std::optional(std::move(few)) : std::nullopt;
}

std::vector<Face> Masonry::faces(const std::function<bool(const HalfSpace&)>& may_be_seen) const {
  constexpr std::size_t most_pieces = 4;
  std::map<std::pair<HalfSpace, std::size_t>, std::vector<Polygon>> by_plane_and_look;
  for (std::size_t i = 0; i < solids_.size(); ++i) {
    const auto& [block, looks] = solids_[i];
    for (std::size_t side = 0; side < block.planes.size(); ++side) {
      const HalfSpace& plane = block.planes[side];
      const auto whole = may_be_seen(plane) ? Polygon::on(plane, block.planes) : std::nullopt;
      if (!whole) continue;
      std::vector<const Block*> later_and_flush;
      for (const std::size_t other : tree_.meeting(whole->span)) {
        if (other > i && has_plane(solids_[other].block, plane))
          later_and_flush.push_back(&solids_[other].block);
      }
      std::vector<Polygon>& kept = by_plane_and_look[{plane, looks[side]}];
      const auto own = outside_of(*whole, later_and_flush, std::numeric_limits<std::size_t>::max());
      for (const Polygon& piece : joined(own.value())) {
        std::vector<Polygon> seen = exposed(piece, 8 * most_pieces).value_or(std::vector{piece});
        if (seen.size() > most_pieces) seen = {trimmed_to(piece, seen)};
        kept.insert(kept.end(), seen.begin(), seen.end());
      }
    }
  }
  std::vector<Face> faces;
  for (const auto& [key, polygons] : by_plane_and_look) {
    for (Polygon& polygon : joined(polygons)) faces.push_back({std::move(polygon), key.second});
  }
  return faces;
}

std::vector<Block> Masonry::bulk() const {
  std::vector<Block> blocks;
  std::vector<Span> boxes;
  for (const auto& [block, looks] : solids_) {
    std::ranges::all_of(block.planes, &HalfSpace::is_square) ? boxes.push_back(block.span)
                                                             : blocks.push_back(block);
  }
  boxes = merged(boxes);
  const SpanTree tree(boxes);
  for (const Span& box : boxes) {
    const auto holds_it = [&](std::size_t i) { return boxes[i] != box && boxes[i].contains(box); };
    if (std::ranges::none_of(tree.meeting(box), holds_it)) blocks.push_back({sides_of(box), box});
  }
  return blocks;
}

}  // namespace neuralengine::detail
