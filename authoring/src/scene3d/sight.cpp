// Straight lines against boxes. Space is mirrored so that the line goes up every axis. It then
// enters a box's slab of axis a at near_a / size_a, and passes through the box if it enters each
// slab before it leaves the others. Those tests are cross-multiplied, and for a constant box they
// are weighted sums of a few products that all boxes share.
//
// A line that just touches a box is taken to lie a little higher, far less toward +x, and far less
// again toward +z. So none slips along the seam between two boxes.
#include <algorithm>

#include "builder/game.hpp"
#include "circuits/arithmetic.hpp"
#include "circuits/wide.hpp"
#include "neuralengine/authoring/physics3d.hpp"
#include "scene3d/level_columns.hpp"

namespace neuralengine {
namespace {

using detail::shared;
using detail::Wide;

constexpr double share_step = 1.0 / 1024;

class Segment {
 public:
  Segment(const Point3& from, const Point3& to) : from_(detail::parts_of(from)) {
    for (std::size_t a = 0; a < 3; ++a) {
      const Signal change = shared(detail::parts_of(to)[a] - from_[a]);
      rises_[a] = change >= 0;
      size[a] = shared(abs(change));
      start_[a] = shared(select(rises_[a], from_[a], -from_[a]));
    }
    for (std::size_t a = 0; a < 3; ++a) {
      const std::size_t b = (a + 1) % 3;
      moment_[a][b] = (Wide(start_[a]).times(size[b]) - Wide(start_[b]).times(size[a])).compacted();
      moment_[b][a] = -moment_[a][b];
      for (const auto [in, out] : {std::array{a, b}, {b, a}}) {
        const bool in_leads = in == 1 || (in == 0 && out == 2);
        touch_counts_[in][out] =
            size[in] <= 0 || (size[out] > 0 && (in_leads ? rises_[in] : !rises_[out]));
      }
    }
  }

  /// How far it goes along an axis to enter the box's slab; or, if `leaving`, to leave it.
  [[nodiscard]] Signal way_to(const Box& box, std::size_t a, bool leaving) const {
    const auto [if_rising, if_falling] = faces(box, a, leaving);
    return select(rises_[a], if_rising, -if_falling) - start_[a];
  }

  /// It is above 0 if the line enters slab a before it enters slab b; or leaves it, if `leaving`.
  [[nodiscard]] Wide lead(const Box& box, std::size_t a, std::size_t b, bool leaving) const {
    return face_times_size(box, b, leaving, a) - face_times_size(box, a, false, b) + moment_[a][b];
  }

  [[nodiscard]] Bit crosses(const Box& box) const {
    Bit through = true;
    for (std::size_t a = 0; a < 3; ++a) {
      const Signal way_in = way_to(box, a, false);
      const double step = detail::smaller(way_in.step(), size[a].step());
      through = through && way_in < maximum(size[a], detail::smaller(step, 1.0)) &&
                way_to(box, a, true) > 0;
      for (const std::size_t b : {(a + 1) % 3, (a + 2) % 3}) {
        const Wide margin = lead(box, a, b, true);
        const Wide if_touching = Wide(touch_counts_[a][b]) * detail::smaller(margin.step(), 1.0);
        through = through && (margin + if_touching).is_positive();
      }
    }
    return through;
  }

  [[nodiscard]] Signal after(std::size_t a, const Signal& share, double step) const {
    const Signal way = relu(shared(Wide(size[a]).times(share).floored(step).signal()));
    return from_[a] + select(rises_[a], way, -way);
  }

  std::array<Signal, 3> size;

 private:
  static std::array<Signal, 2> faces(const Box& box, std::size_t a, bool leaving) {
    return {detail::parts_of(leaving ? box.max : box.min)[a],
            detail::parts_of(leaving ? box.min : box.max)[a]};
  }

  [[nodiscard]] Wide face_times_size(const Box& box, std::size_t a, bool leaving,
                                     std::size_t b) const {
    const auto [if_rising, if_falling] = faces(box, a, leaving);
    return Wide(detail::gate(rises_[a], size[b])).times(if_rising + if_falling) -
           Wide(size[b]).times(if_falling);
  }

  std::vector<Signal> from_;
  std::array<Bit, 3> rises_;
  std::array<Signal, 3> start_;
  std::array<std::array<Wide, 3>, 3> moment_;
  /// Whether it meets a box if it enters one slab just as it leaves the other.
  std::array<std::array<Signal, 3>, 3> touch_counts_;
};

}  // namespace

Bit crosses(const Point3& from, const Point3& to, const Box& box, const Where& where) {
  const detail::Site site(where);
  return Segment(from, to).crosses(box);
}

std::vector<NeuralPhysics3D::Obstacle> NeuralPhysics3D::all_boxes() const {
  game_.internals()->omissions.erase(this);
  std::vector<Obstacle> boxes = all_;
  for (const auto& [level, present] : levels_) {
    for (const Box& box : detail::solids_of(level)) boxes.push_back({box, box, present});
  }
  return boxes;
}

Bit NeuralPhysics3D::can_see(const Point3& from, const Point3& to, Where where) const {
  const detail::Site site(where);
  const Segment line(from, to);
  std::vector<Signal> blockers;
  for (const auto& [before, now, present] : all_boxes())
    blockers.push_back(present && line.crosses(now));
  return sum(blockers) <= 0;
}

// Among the boxes that the line enters by a face of one axis, a single number says which is first.
// So only three quotients are needed.
RayHit NeuralPhysics3D::cast(const Point3& from, const Point3& to, Where where) const {
  const detail::Site site(where);
  const Segment line(from, to);
  std::array<Signal, 3> cut_short;
  for (const auto& [before, now, present] : all_boxes()) {
    const Bit blocks = detail::plain_bit(present && line.crosses(now));
    for (std::size_t a = 0; a < 3; ++a) {
      const Bit enters_here = blocks && !line.lead(now, a, (a + 1) % 3, false).is_positive() &&
                              !line.lead(now, a, (a + 2) % 3, false).is_positive();
      const Signal beyond = line.size[a] - line.way_to(now, a, false);
      const double most = detail::larger(beyond.range().max, 0.0);
      const Signal gain = relu(beyond - cut_short[a] - most * !enters_here);
      cut_short[a] = shared(
          detail::known(cut_short[a] + gain, {0, detail::larger(most, cut_short[a].range().max)}));
    }
  }
  RayHit hit = {cut_short[0] + cut_short[1] + cut_short[2] > 0, 1, {}};
  for (std::size_t a = 0; a < 3; ++a) {
    const double step = std::min({line.size[a].step(), cut_short[a].step(), 1.0});
    const Signal free = relu(line.size[a] - cut_short[a]) / step;
    const Signal whole = maximum(line.size[a] / step, 1);
    const Signal share = detail::quotient_of(free, whole, 10, 1 / share_step).whole * share_step;
    hit.share = shared(minimum(hit.share, select(cut_short[a] > 0, share, 1)));
  }
  hit.point = {line.after(0, hit.share, options_.step), line.after(1, hit.share, options_.step),
               line.after(2, hit.share, options_.step)};
  return hit;
}

}  // namespace neuralengine
