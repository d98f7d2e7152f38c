// What the parts of the perspective camera hand one another.
#pragma once

#include <vector>

#include "perspective/lens.hpp"

namespace neuralengine::detail {

/// Some faces that have one plane and one material.
struct Coat {
  Signal shows;  // 1 or 0. Of the coats of one list, at most one shows.
  Boundary plane;
  const Material* material;
  const Solid* solid;                                // one of theirs
  int rank;                                          // Where surfaces coincide, the greater shows.
  std::array<std::vector<Range>, 3> stretches = {};  // that they cover, from the solid's anchor
};

/// How far along the ray a surface is: t = height / facing. With no surface, they are 1 and 0.
struct Depth {
  Signal height;
  Digits facing;
  Signal rank;
  /// The height again, for the normal -x, +x, -y and so on that the surface has. The others are 0.
  std::array<Signal, 6> square_heights;

  /// Whether a thing at that height and facing is nearer, given that it lies within the box.
  [[nodiscard]] Signal is_beyond(const Lens& lens, const Box& around, const Signal& other_height,
                                 const Digits& other_facing, const Signal& if_level) const;
};

/// A part of the picture. All is 0 where it covers nothing.
struct Veneer {
  Signal covers;
  Color color;
};

/// Those of a list's coats that have one normal.
struct Slant {
  Signal shows;
  Signal height;  // of the eye in front of the one that shows, or 0
};

/// A solid that never moves, and is always there.
bool is_fixed(const Stage& stage, const Solid& solid);

// fixed.cpp
struct FixedView {
  std::vector<Coat> coats;
  Signal is_buried;  // The ray starts inside a solid.
  /// Parts of the world, each with whether the ray can get into it.
  std::vector<std::pair<Span, Signal>> rooms;

  /// It is 0 only where all within the box is hidden. It lets the renderer drop that early.
  [[nodiscard]] Signal may_reach(const Box& box) const;
};

FixedView fixed_view(const Stage& stage, Lens& lens);

// moving.cpp
Depth depth_of(Lens& lens, std::span<const Coat> coats);
/// Those that are nearer than `depth`, and than one another. They become the new depth.
std::vector<Coat> moving_coats(const Stage& stage, Lens& lens, const FixedView& fixed,
                               Depth& depth);
/// Whether the surface at that depth is in the column below the shadow's feet.
Signal in_shadow(const Stage& stage, Lens& lens, const Shadow& shadow, const Depth& depth);

// uprights.cpp
Veneer sprites_before(const Stage& stage, Lens& lens, const FixedView& fixed, const Depth& depth);

// light.cpp
/// The total of signals that are 1 or 0, of which at most one is 1.
Signal one_of(std::span<const Signal> bits);
Signal covered_by(std::span<const Coat> coats);
std::map<Normal, Slant> slants_of(const Lens& lens, std::span<const Coat> coats);
/// How many sixteenths of the fog lie before a surface.
Signal fog_before(const Stage& stage, const Lens& lens, const Signal& height, const Wide& facing);
Veneer veneer_of(const Stage& stage, Lens& lens, std::span<const Coat> coats);

/// Adds up colours, of which at most one shows at a pixel.
class ColorSum {
 public:
  /// Adds amount * factor * (color - base).
  void add(const Signal& amount, const Color& color, const Color& base = {}, double factor = 1);
  [[nodiscard]] Color total() const;

 private:
  std::array<std::vector<Scaled>, 3> channels_;
};

}  // namespace neuralengine::detail
