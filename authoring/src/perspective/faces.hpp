// The faces of the fixed solids that can be seen from somewhere outside them all.
#pragma once

#include <functional>
#include <vector>

#include "perspective/polygon.hpp"

namespace neuralengine::detail {

struct FixedSolid {
  Block block;
  std::vector<std::size_t> looks;  // a number for each plane: faces that share one can be joined
};

/// The solid that a constant Solid is.
Block block_of(const Solid& solid);

struct Face {
  Polygon polygon;
  std::size_t look;
};

class Masonry {
 public:
  explicit Masonry(std::vector<FixedSolid> solids);

  /// No two overlap. A part of one may still be buried, where cutting that out would cost more.
  [[nodiscard]] std::vector<Face> faces(
      const std::function<bool(const HalfSpace&)>& may_be_seen) const;
  /// The pieces of a polygon that have no solid directly in front; nothing, if over `most`.
  [[nodiscard]] std::optional<std::vector<Polygon>> exposed(const Polygon& polygon,
                                                            std::size_t most) const;
  /// The same space, in fewer blocks where that is simple.
  [[nodiscard]] std::vector<Block> bulk() const;

 private:
  std::vector<FixedSolid> solids_;
  SpanTree tree_;
};

}  // namespace neuralengine::detail
