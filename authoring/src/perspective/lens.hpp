// The perspective camera, in whole numbers. A pixel's ray is eye + t d, and its moment is
// m = eye x d. Each part of d and m is a u + b v + c, where u and v count samples from the middle
// of the canvas, and a, b and c read only the state. Those take the only products. Which side of a
// fixed edge the ray passes is then a weighted sum of d and m.
//
// A ray that meets an edge exactly is taken to lean a little toward +x, far less toward +y, and far
// less again toward +z. So every ray meets just one face of a surface, and there are no cracks.
#pragma once

#include <map>
#include <vector>

#include "circuits/wide.hpp"
#include "perspective/polygon.hpp"
#include "scene3d/patterns.hpp"

namespace neuralengine::detail {

/// A number that differs by pixel, as a small signal for each place value.
using Digits = std::map<double, Signal>;

Wide value_of(const Digits& digits);

/// normal . p <= offset, where the offset may move.
struct Boundary {
  Normal normal;
  Signal offset;

  static Boundary of(const HalfSpace& half) { return {half.normal, from_grains(half.offset)}; }
};

class Lens {
 public:
  Lens(const Stage& stage, const Perspective& camera);

  /// normal . d
  const Digits& along(const Normal& normal);
  /// How fast the ray comes toward the front of a face.
  Wide facing(const Normal& normal) { return -value_of(along(normal)); }
  /// How far the eye is in front of a face. The ray meets it at t = height / facing.
  [[nodiscard]] Signal height(const Boundary& face) const;

  /// Whether the ray meets the plane of a face inside the side, if the eye is in front of the face.
  Signal passes_within(const Boundary& face, const Boundary& side);
  /// The same for constants, which neighbouring faces share.
  Signal passes_within(const HalfSpace& face, const HalfSpace& side);
  /// Whether the ray goes the way of the normal.
  Signal leaves(const Normal& normal);
  /// Where the ray meets the plane of a face, along an axis, from `origin`.
  Coordinate coordinate(const Boundary& face, std::size_t axis, const Signal& origin);

  /// The parts of d to the right, and forward along the ground.
  [[nodiscard]] Wide rightward() const;
  const Digits& forward();
  /// The same two parts of a point's offset from the eye, to the nearest `grain`. Neither can be
  /// over `furthest`.
  [[nodiscard]] std::array<Signal, 2> place_of(const Point3& point, double grain,
                                               double furthest) const;

  [[nodiscard]] const Point3& eye() const { return eye_; }
  /// The depth of a point is t times this.
  [[nodiscard]] double focus() const { return focus_; }

 private:
  /// The a, b and c of one part of d or m.
  using Slopes = std::array<Wide, 3>;

  [[nodiscard]] Digits digits_of(Slopes slopes) const;
  Wide moment(std::size_t axis);
  Wide margin(const Boundary& face, const Boundary& side);
  Signal lean(const Normal& face, const Normal& side);

  Point3 eye_;
  Vec2 heading_;  // its cosine and its sine
  Signal u_, v_;
  double span_;   // the most that |u| + |v| can be
  double scale_;  // the length of the vectors that u and v multiply
  double focus_;
  std::array<Slopes, 3> ray_;
  Slopes forward_slopes_;
  Digits forward_;
  std::map<Normal, Digits> along_;
  std::array<Digits, 3> moment_;
  std::map<std::array<Normal, 2>, Signal> leans_;
  std::map<std::array<HalfSpace, 2>, Signal> edges_;
};

/// 1 if all are 1, of signals that are 1 or 0.
Signal all_of(std::span<const Signal> bits);
inline Signal all_of(std::initializer_list<Signal> bits) {
  return all_of({bits.begin(), bits.size()});
}

}  // namespace neuralengine::detail
