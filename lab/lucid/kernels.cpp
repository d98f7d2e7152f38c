#include "lucid/kernels.hpp"

#include <algorithm>
#include <cstring>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lucid/kernels.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h
#include <hwy/highway.h>

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace neuralengine::lucid::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, bundle_size> floats;
constexpr hn::RebindToSigned<decltype(floats)> integers;
using Floats = hn::Vec<decltype(floats)>;

HWY_INLINE Floats all(float value) { return hn::Set(floats, value); }

HWY_INLINE Floats dot(Floats ax, Floats ay, Floats az, Floats bx, Floats by, Floats bz) {
  return hn::MulAdd(ax, bx, hn::MulAdd(ay, by, hn::Mul(az, bz)));
}

/// Within 0.02%, for powers from -126 to 0.
HWY_INLINE Floats two_to(Floats power) {
  const Floats rounder = all(0x1.8p23F);  // Adding it leaves the whole part in the lowest bits.
  const Floats rounded = hn::Add(power, rounder);
  const Floats rest = hn::Sub(power, hn::Sub(rounded, rounder));
  Floats sum = hn::MulAdd(rest, all(0.05517167F), all(0.24261112F));
  sum = hn::MulAdd(rest, hn::MulAdd(rest, sum, all(0.69326099F)), all(0.99992807F));
  return hn::BitCast(floats, hn::Add(hn::BitCast(integers, sum),
                                     hn::ShiftLeft<23>(hn::BitCast(integers, rounded))));
}

/// The parts of a bundle's splats, side by side.
struct alignas(64) Projected {
  Bundle::Numbers x, y, across, shear, down;
  std::array<std::int32_t, bundle_size> left, top, right, bottom;
};

HWY_INLINE void project_lanes(const Bundle& bundle, std::size_t lane, const Lens& lens,
                              Projected& out) {
  const auto load = [&](const Bundle::Numbers& numbers)
                        HWY_ATTR { return hn::Load(floats, &numbers[lane]); };
  const auto along = [&](std::size_t row, Floats x, Floats y, Floats z) HWY_ATTR {
    const std::array<float, 3>& way = lens.rotation[row];
    return dot(all(way[0]), all(way[1]), all(way[2]), x, y, z);
  };
  const auto seen = [&](std::size_t row) HWY_ATTR {
    const auto offset = [&](std::size_t i) HWY_ATTR {
      return hn::Sub(load(bundle.position[i]), all(lens.eye[i]));
    };
    return along(row, offset(0), offset(1), offset(2));
  };
  const Floats depth = seen(2);
  const Floats zoom = hn::Div(all(lens.focal), depth);
  // One part, across or down, of one of the Gaussian's axes on the screen.
  const auto on_screen = [&](std::size_t row, std::size_t axis) HWY_ATTR {
    const Floats widest = all(lens.widest_slope[row]);
    const Floats slope = hn::Max(hn::Min(hn::Div(seen(row), depth), widest), hn::Neg(widest));
    const auto& [x, y, z] = bundle.axes[axis];
    return hn::Mul(zoom, hn::NegMulAdd(slope, along(2, load(x), load(y), load(z)),
                                       along(row, load(x), load(y), load(z))));
  };
  const Floats u0 = on_screen(0, 0);
  const Floats u1 = on_screen(0, 1);
  const Floats u2 = on_screen(0, 2);
  const Floats v0 = on_screen(1, 0);
  const Floats v1 = on_screen(1, 1);
  const Floats v2 = on_screen(1, 2);
  const Floats blur = all(lens.pixel_variance);
  const Floats variance_x = hn::Add(dot(u0, u1, u2, u0, u1, u2), blur);
  const Floats variance_y = hn::Add(dot(v0, v1, v2, v0, v1, v2), blur);
  // The variance along a row of pixels is that of u, less its part along v. Taken so, no digits
  // cancel, as they would in the covariance's determinant.
  const Floats lean = hn::Div(dot(u0, u1, u2, v0, v1, v2), variance_y);
  const Floats w0 = hn::NegMulAdd(lean, v0, u0);
  const Floats w1 = hn::NegMulAdd(lean, v1, u1);
  const Floats w2 = hn::NegMulAdd(lean, v2, u2);
  const Floats in_row =
      hn::MulAdd(hn::MulAdd(lean, lean, all(1)), blur, dot(w0, w1, w2, w0, w1, w2));
  const Floats half_log = all(std::numbers::log2e_v<float> / 2);
  const Floats across = hn::Sqrt(hn::Div(half_log, in_row));
  hn::Store(across, floats, &out.across[lane]);
  hn::Store(hn::Neg(hn::Mul(across, lean)), floats, &out.shear[lane]);
  hn::Store(hn::Sqrt(hn::Div(half_log, variance_y)), floats, &out.down[lane]);

  const Floats headroom = hn::Sub(load(bundle.log_opacity), all(lens.log_least_alpha));
  const auto shows = hn::And(hn::And(hn::Gt(depth, all(lens.nearest)), hn::Ge(headroom, all(0))),
                             hn::Lt(hn::Add(variance_x, variance_y), all(1e37F)));
  const auto place = [&](std::size_t row, Floats variance, float* centre, std::int32_t* first,
                         std::int32_t* end) HWY_ATTR {
    const Floats middle = hn::MulAdd(seen(row), zoom, all(lens.size[row] / 2 - 0.5F));
    const Floats extent = hn::Sqrt(hn::Div(hn::Mul(variance, headroom), half_log));
    const auto pixel = [&](Floats at) HWY_ATTR {
      const Floats inside = hn::Min(hn::Max(at, all(0)), all(lens.size[row]));
      return hn::ConvertTo(integers, hn::Ceil(hn::IfThenElseZero(shows, inside)));
    };
    hn::Store(middle, floats, centre);
    hn::Store(pixel(hn::Sub(middle, extent)), integers, first);
    hn::Store(pixel(hn::Add(middle, extent)), integers, end);
  };
  place(0, variance_x, &out.x[lane], &out.left[lane], &out.right[lane]);
  place(1, variance_y, &out.y[lane], &out.top[lane], &out.bottom[lane]);
}

void project_bundles(std::span<const Bundle> bundles, const Lens& lens, Splat* splats,
                     Span* spans) {
  Projected out;
  for (const Bundle& bundle : bundles) {
    for (std::size_t lane = 0; lane < bundle_size; lane += hn::Lanes(floats))
      project_lanes(bundle, lane, lens, out);
    for (std::size_t i = 0; i < bundle_size; ++i, ++splats, ++spans) {
      const bool shows = out.left[i] < out.right[i] && out.top[i] < out.bottom[i];
      const auto side = [&](std::int32_t at) { return static_cast<std::int16_t>(shows ? at : 0); };
      const Span span = {side(out.left[i]), side(out.top[i]), side(out.right[i]),
                         side(out.bottom[i])};
      *spans = span;
      *splats = {out.x[i],      out.y[i],    out.across[i],
                 out.shear[i],  out.down[i], bundle.log_opacity[i],
                 splats->color, span};
    }
  }
}

/// A tile's pixels, in blocks that each fill a vector: a row of blocks, then the next.
/// A block holds the light that is still to be taken, and then the sums of red, green and blue.
class Tile {
 public:
  Tile(int left, int top, const ImageView& image)
      : left_(left),
        top_(top),
        width_(std::min(tile_width, image.width - left)),
        height_(std::min(tile_height, image.height - top)) {
    for (int lane = 0; lane < lanes(); ++lane) {
      const int row = lane / block_width();
      columns_[lane] = static_cast<float>(lane % block_width());
      rows_[lane] = static_cast<float>(row);
    }
    for (float* at = values_.data(); at != values_.data() + values_.size(); at += block_size()) {
      for (int plane = 0; plane < planes; ++plane)
        hn::Store(all(plane == 0 ? 1 : 0), floats, plane_of(at, plane));
    }
  }

  /// Returns how many pixels it may have touched.
  HWY_INLINE int blend(const Splat& splat, Floats least_power, Floats most_power) {
    const int first_x = std::max(splat.span.left - left_, 0) & -block_width();
    const int first_y = std::max(splat.span.top - top_, 0) & -block_height();
    const int end_x = std::min(splat.span.right - left_, tile_width);
    const int end_y = std::min(splat.span.bottom - top_, tile_height);
    const auto offsets = [](const Bundle::Numbers& within, int first, float centre) HWY_ATTR {
      return hn::Add(hn::Load(floats, within.data()), all(static_cast<float>(first) - centre));
    };
    const Floats dx = offsets(columns_, left_ + first_x, splat.x);
    const Floats dy = offsets(rows_, top_ + first_y, splat.y);
    const Floats rows = all(static_cast<float>(block_height()));
    Floats row_u = hn::MulAdd(all(splat.across), dx, hn::Mul(all(splat.shear), dy));
    Floats v = hn::Mul(all(splat.down), dy);
    const Floats u_step = all(splat.across * static_cast<float>(block_width()));
    const Floats red = all(splat.color[0]);
    const Floats green = all(splat.color[1]);
    const Floats blue = all(splat.color[2]);
    for (int y = first_y; y < end_y; y += block_height()) {
      const Floats peak = hn::NegMulAdd(v, v, all(splat.log_opacity));
      Floats u = row_u;
      float* at = block(first_x, y);
      for (int x = first_x; x < end_x; x += block_width(), at += block_size()) {
        const Floats power = hn::Min(hn::NegMulAdd(u, u, peak), most_power);
        const Floats alpha = hn::IfThenElseZero(hn::Ge(power, least_power), two_to(power));
        const Floats light = hn::Load(floats, at);
        const Floats share = hn::Mul(alpha, light);
        const auto add = [&](int plane, Floats color) HWY_ATTR {
          float* sum = plane_of(at, plane);
          hn::Store(hn::MulAdd(share, color, hn::Load(floats, sum)), floats, sum);
        };
        const Floats left = hn::Sub(light, share);
        hn::Store(hn::IfThenElseZero(hn::Ge(left, all(least_light)), left), floats, at);
        add(1, red);
        add(2, green);
        add(3, blue);
        u = hn::Add(u, u_step);
      }
      row_u = hn::MulAdd(all(splat.shear), rows, row_u);
      v = hn::MulAdd(all(splat.down), rows, v);
    }
    return (end_x - first_x) * (end_y - first_y);
  }

  bool is_opaque() {
    for (int y = 0; y < height_; y += block_height()) {
      for (int x = 0; x < width_; x += block_width()) {
        if (!hn::AllTrue(floats, hn::Eq(hn::Load(floats, block(x, y)), all(0)))) return false;
      }
    }
    return true;
  }

  void write(const ImageView& image) {
    const int red = image.format == PixelFormat::bgra ? 3 : 1;
    alignas(64) std::array<std::int32_t, bundle_size> packed;
    for (int y = 0; y < height_; y += block_height()) {
      for (int x = 0; x < width_; x += block_width()) {
        const auto level = [&](int plane) HWY_ATTR {
          const Floats sum = hn::Load(floats, plane_of(block(x, y), plane));
          return hn::NearestInt(hn::Mul(hn::Min(sum, all(1)), all(255)));
        };
        const auto low = hn::Or(level(red), hn::ShiftLeft<8>(level(2)));
        const auto high = hn::Or(hn::ShiftLeft<16>(level(4 - red)), hn::Set(integers, -0x100'0000));
        hn::Store(hn::Or(low, high), integers, packed.data());
        for (int row = 0; row < std::min(block_height(), height_ - y); ++row)
          copy_row(packed.data() + std::ptrdiff_t{row} * block_width(), x, y + row, image);
      }
    }
  }

 private:
  static constexpr int planes = 4;
  // Less could not change a pixel by a quarter of a level. Each pixel stops there by itself, so
  // that none depends on the others in its tile.
  static constexpr float least_light = 0x1p-10F;

  static int lanes() { return static_cast<int>(hn::Lanes(floats)); }
  static int block_width() { return std::min(lanes(), 4); }
  static int block_height() { return lanes() / block_width(); }
  static std::ptrdiff_t block_size() { return std::ptrdiff_t{planes} * lanes(); }
  static float* plane_of(float* at, int plane) { return at + std::ptrdiff_t{plane} * lanes(); }

  float* block(int x, int y) {
    return values_.data() + std::ptrdiff_t{planes} * (y * tile_width + x * block_height());
  }

  HWY_INLINE void copy_row(const std::int32_t* pixels, int x, int y, const ImageView& image) const {
    const int count = std::min(block_width(), width_ - x);
    const bool has_alpha = image.format != PixelFormat::rgb;
    if (has_alpha && count == block_width()) {
      std::memcpy(image.at(left_ + x, top_ + y), pixels, sizeof(*pixels) * block_width());
      return;
    }
    for (int i = 0; i < count; ++i) {
      std::uint8_t* pixel = image.at(left_ + x + i, top_ + y);
      std::memcpy(pixel, pixels + i, 3);
      if (has_alpha) pixel[3] = 255;
    }
  }

  alignas(64) std::array<float, std::size_t{planes} * tile_width * tile_height> values_;
  alignas(64) Bundle::Numbers columns_ = {};  // of each lane, within its block
  alignas(64) Bundle::Numbers rows_ = {};
  int left_;
  int top_;
  int width_;
  int height_;
};

void draw_splats(const Splat* splats, std::span<const std::uint32_t> order, const Lens& lens,
                 int left, int top, const ImageView& image) {
  constexpr std::size_t lookahead = 8;
  Tile tile(left, top, image);
  const Floats least_power = all(lens.log_least_alpha);
  const Floats most_power = all(lens.log_most_alpha);
  int touched = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const Splat& later = splats[order[std::min(i + lookahead, order.size() - 1)]];
    hwy::Prefetch(&later.x);
    hwy::Prefetch(&later.span.bottom);
    touched += tile.blend(splats[order[i]], least_power, most_power);
    if (touched < 2 * tile_width * tile_height) continue;
    if (tile.is_opaque()) break;
    touched = 0;
  }
  tile.write(image);
}

}  // namespace neuralengine::lucid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace neuralengine::lucid {

HWY_EXPORT(project_bundles);
HWY_EXPORT(draw_splats);

void project(std::span<const Bundle> bundles, const Lens& lens, Splat* splats, Span* spans) {
  HWY_DYNAMIC_DISPATCH(project_bundles)(bundles, lens, splats, spans);
}

void draw_tile(const Splat* splats, std::span<const std::uint32_t> order, const Lens& lens,
               int left, int top, const ImageView& image) {
  HWY_DYNAMIC_DISPATCH(draw_splats)(splats, order, lens, left, top, image);
}

}  // namespace neuralengine::lucid

#endif
