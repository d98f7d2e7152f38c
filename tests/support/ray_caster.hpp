// A perspective ray caster in ordinary code, written from docs/first-person.md. It knows
// nothing of faces' order, and tries the solids one by one. In whole numbers it has the rounded
// camera, and is exact. In floating point it has the true camera.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>
#include <vector>

namespace neuralengine::testing {

/// Lengths are whole numbers of these.
inline constexpr int cast_unit = 1024;

using Triple = std::array<std::int64_t, 3>;
using Shade = std::array<double, 3>;

struct CastPattern {
  std::vector<std::int64_t> columns, rows;
  std::vector<int> eighths;
  Shade color;
};

struct CastMaterial {
  Shade color = {};
  std::optional<CastPattern> pattern = {};
  bool glows = false;
};

struct CastFace {
  Triple normal;
  std::int64_t offset;
  CastMaterial material;
};

struct CastSolid {
  std::vector<CastFace> faces;
  bool is_fixed = true;
  Triple anchor = {};
};

struct CastSprite {
  Triple feet;
  std::int64_t pixel;
  std::vector<std::vector<std::optional<Shade>>> lines;
  bool glows;
};

struct CastShadow {
  Triple feet;
  std::int64_t floor;
  std::int64_t radius;
};

struct CastScene {
  std::vector<CastSolid> solids;
  std::vector<CastSprite> sprites;
  std::vector<CastShadow> shadows;
  std::int64_t fog_distance = 0;  // none, if 0
  Shade fog = {};
  Shade horizon = {};
  Shade zenith = {};
};

struct CastView {
  Triple eye = {};
  double heading = 0;  // in turns
  double pitch = 0;
  double field_of_view = 80;
  int width = 1920;  // in samples
  int height = 1080;
};

struct CastPixel {
  Shade color = {};
  std::array<std::int64_t, 6> patch = {};  // It differs across every edge, however thin the line.
  double fog = 0;                          // its depth, in bands
};

template <class Number>
class RayCaster {
 public:
  RayCaster(const CastScene& scene, const CastView& view) : scene_(scene), view_(view) {
    const auto sine = [](double turns) {
      return rounded(16'384 * std::sin(2 * std::numbers::pi * turns)) / 16'384;
    };
    sine_ = sine(view.heading);
    cosine_ = sine(view.heading + 0.25);
    const double climb = sine(view.pitch);
    const double level = sine(view.pitch + 0.25);
    scale_ = view.field_of_view > 100 ? 2048 : 1024;
    focus_ =
        rounded(scale_ * view.width / 2 / std::tan(view.field_of_view * std::numbers::pi / 360));
    const std::array<Shade, 4> axes = {{{cosine_, -sine_ * climb, sine_ * level},
                                        {0, level, climb},
                                        {sine_, cosine_ * climb, -cosine_ * level},
                                        {0, -climb, level}}};
    for (std::size_t i = 0; i < axes.size(); ++i) {
      const double a = rounded(scale_ * axes[i][0]);
      const double b = rounded(scale_ * axes[i][1]);
      slopes_[i] = {a, b, rounded(focus_ * rounded(16'384 * axes[i][2]) / 16'384 + (a - b) / 2)};
    }
  }

  /// Leaves out the solids that no ray within so many samples of this one can meet.
  void narrow_to(double column, double line, double reach) {
    const Ray ray = ray_at(column, line);
    solids_.clear();
    for (const CastSolid& solid : scene_.solids) {
      double enters = 0;
      double leaves = 1e30;
      for (const CastFace& face : solid.faces) {
        const auto& [x, y, z] = face.normal;
        const double spread =
            2 * reach * scale_ * static_cast<double>(std::abs(x) + std::abs(y) + std::abs(z));
        const double outward = static_cast<double>(ray.along(face.normal)[0]) - spread;
        if (outward == 0) continue;
        const double time = -static_cast<double>(height_of(face)) / outward;
        outward > 0 ? leaves = std::min(leaves, time) : enters = std::max(enters, time);
      }
      if (enters <= leaves) solids_.push_back(&solid);
    }
  }

  /// Of the sample in that column and line, which is within the latest narrowing.
  [[nodiscard]] CastPixel at(double column, double line) const {
    const Ray ray = ray_at(column, line);
    std::optional<Hit> nearest;
    for (const bool fixed : {true, false}) {
      for (const CastSolid* solid : solids_) {
        const std::optional<Hit> hit = solid->is_fixed == fixed ? entry(*solid, ray) : std::nullopt;
        if (hit && fixed && hit->face == nullptr) return {{}, {-2}};
        if (hit && hit->face != nullptr && (!nearest || replaces(*hit, *nearest))) nearest = hit;
      }
    }
    if (const std::optional<CastPixel> sprite = sprite_before(nearest, ray)) return *sprite;
    if (nearest) return surface(*nearest, ray);
    const double band =
        std::clamp(std::floor(static_cast<double>(ray.parts[1]) * 32 / 0.75 / focus_), 0.0, 32.0);
    return {mix(scene_.horizon, scene_.zenith, band / 32), {-1, static_cast<std::int64_t>(band)}};
  }

 private:
  static constexpr bool is_exact = std::is_integral_v<Number>;

  /// A number, and then what it gains as the ray leans toward +x, +y and +z.
  using Leaning = std::array<Number, 4>;

  struct Ray {
    double u;
    std::array<Number, 4> parts = {};  // x, y, z, and forward along the ground

    [[nodiscard]] Leaning along(const Triple& normal) const {
      const std::array n = {Number(normal[0]), Number(normal[1]), Number(normal[2])};
      return {n[0] * parts[0] + n[1] * parts[1] + n[2] * parts[2], n[0], n[1], n[2]};
    }
  };

  /// t = over / under, where `under` is above 0.
  struct Time {
    Number over;
    Leaning under;

    bool operator<(const Time& b) const {
      return sum_of(over, b.under, 0, {}) < sum_of(b.over, under, 0, {});
    }
  };

  struct Hit {
    Time time;
    const CastSolid* solid;
    const CastFace* face;  // null, if the ray starts inside
  };

  static double rounded(double value) { return is_exact ? std::floor(value + 0.5) : value; }

  static Leaning sum_of(Number j, const Leaning& a, Number k, const Leaning& b) {
    return {j * a[0] + k * b[0], j * a[1] + k * b[1], j * a[2] + k * b[2], j * a[3] + k * b[3]};
  }

  static Shade mix(const Shade& a, const Shade& b, double share) {
    return {a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share,
            a[2] + (b[2] - a[2]) * share};
  }

  static std::int64_t whole_part(Number over, Number under) {
    if constexpr (is_exact) return over / under - (over % under < 0 ? 1 : 0);
    return static_cast<std::int64_t>(std::floor(over / under));
  }

  [[nodiscard]] Ray ray_at(double column, double line) const {
    Ray ray = {column - view_.width / 2.0};
    for (std::size_t i = 0; i < slopes_.size(); ++i) {
      const auto [a, b, c] = slopes_[i];
      ray.parts[i] = static_cast<Number>(a * ray.u + b * (view_.height / 2.0 - line) + c);
    }
    return ray;
  }

  [[nodiscard]] Number height_of(const CastFace& face) const {
    const auto& [x, y, z] = face.normal;
    return static_cast<Number>(x * view_.eye[0] + y * view_.eye[1] + z * view_.eye[2] -
                               face.offset);
  }

  [[nodiscard]] std::optional<Hit> entry(const CastSolid& solid, const Ray& ray) const {
    Hit hit = {{0, {1}}, &solid, nullptr};
    Time exit = {1, {}};
    for (const CastFace& face : solid.faces) {
      const Number height = height_of(face);
      const Leaning outward = ray.along(face.normal);
      if (outward > Leaning()) {
        if (height >= 0) return std::nullopt;
        exit = std::min(exit, {-height, outward});
      } else if (const Time in = {height, sum_of(-1, outward, 0, {})}; hit.time < in) {
        hit = {in, &solid, &face};
      }
    }
    return hit.time < exit ? std::optional(hit) : std::nullopt;
  }

  /// Only among the fixed solids does the lean decide a tie.
  static bool replaces(const Hit& hit, const Hit& nearest) {
    if (hit.solid->is_fixed) return !(nearest.time < hit.time);
    const Number lead =
        nearest.time.over * hit.time.under[0] - hit.time.over * nearest.time.under[0];
    return lead > 0 || (lead == 0 && hit.solid > nearest.solid);
  }

  /// The number of the band, counted through all repeats, in which a hit lies.
  [[nodiscard]] std::int64_t band_of(const Hit& hit, const Ray& ray, std::size_t axis,
                                     const std::vector<std::int64_t>& sizes) const {
    Triple unit = {};
    unit[axis] = 1;
    const Leaning place = sum_of(static_cast<Number>(view_.eye[axis] - hit.solid->anchor[axis]),
                                 hit.time.under, hit.time.over, ray.along(unit));
    std::int64_t period = 0;
    for (const std::int64_t size : sizes) period += size;
    const std::int64_t repeats = whole_part(place[0], hit.time.under[0] * Number(period)) - 1;
    std::int64_t end = repeats * period;
    for (std::size_t i = 0;; ++i) {
      end += sizes[i % sizes.size()];
      if (place < sum_of(static_cast<Number>(end), hit.time.under, 0, {}))
        return (repeats + 1'000'000) * std::ssize(sizes) + static_cast<std::int64_t>(i);
    }
  }

  [[nodiscard]] CastPixel fogged(CastPixel pixel, Number over, Number under) const {
    if (scene_.fog_distance == 0) return pixel;
    pixel.fog = 16 * focus_ * static_cast<double>(over) / static_cast<double>(under) /
                static_cast<double>(scene_.fog_distance);
    pixel.patch[4] = std::min<std::int64_t>(
        whole_part(16 * over * static_cast<Number>(focus_), under * Number(scene_.fog_distance)),
        16);
    pixel.color = mix(pixel.color, scene_.fog, static_cast<double>(pixel.patch[4]) / 16);
    return pixel;
  }

  [[nodiscard]] bool is_in(const CastShadow& shadow, const Hit& hit, const Ray& ray) const {
    const Number under = hit.time.under[0];
    const auto past = [&](std::size_t axis, std::int64_t mark) {
      return static_cast<Number>(view_.eye[axis] - mark) * under + hit.time.over * ray.parts[axis];
    };
    const Number x = std::abs(past(0, shadow.feet[0]));
    const Number z = std::abs(past(2, shadow.feet[2]));
    const Number reach = static_cast<Number>(shadow.radius) * under;
    const Number slack = is_exact ? 0 : under / 1'000'000;  // The floor itself is in the shadow.
    return past(1, shadow.floor) >= -slack && past(1, shadow.feet[1]) <= slack && x <= reach &&
           z <= reach && 11 * (x + z) <= 16 * reach;
  }

  [[nodiscard]] CastPixel surface(const Hit& hit, const Ray& ray) const {
    const auto& [normal, offset, material] = *hit.face;
    const auto x = static_cast<double>(std::abs(normal[0]));
    const auto y = static_cast<double>(normal[1]);
    const auto z = static_cast<double>(std::abs(normal[2]));
    const double lit = std::floor(8.5 + (5 * x + 8 * y + 2 * z) / std::sqrt(x * x + y * y + z * z));
    const double light = material.glows ? 16 : std::clamp(lit, 6.0, 16.0);
    const auto shaded = [light](Shade color) {
      for (double& channel : color) channel = std::floor(channel * light / 16 + 0.5);
      return color;
    };
    CastPixel pixel = {shaded(material.color),
                       {hit.solid - scene_.solids.data(), hit.face - hit.solid->faces.data()}};
    if (material.pattern) {
      const auto& [columns, rows, eighths, color] = *material.pattern;
      const bool is_floor = std::abs(y) >= std::max(x, z);
      pixel.patch[2] = band_of(hit, ray, !is_floor && x >= z ? 2 : 0, columns);
      pixel.patch[3] = band_of(hit, ray, is_floor ? 2 : 1, rows);
      const std::size_t place =
          static_cast<std::size_t>(pixel.patch[3]) % rows.size() * columns.size() +
          static_cast<std::size_t>(pixel.patch[2]) % columns.size();
      pixel.color = mix(pixel.color, shaded(color), eighths[place] / 8.0);
    }
    if (!material.glows) pixel = fogged(pixel, hit.time.over, hit.time.under[0]);
    if (std::ranges::any_of(scene_.shadows,
                            [&](const CastShadow& s) { return is_in(s, hit, ray); })) {
      pixel.color = mix(pixel.color, {}, 0.375);
      pixel.patch[5] = 1;
    }
    return pixel;
  }

  // Here lengths are in 512ths of the usual unit, which is what a sprite's place is rounded to.
  [[nodiscard]] std::optional<CastPixel> sprite_before(const std::optional<Hit>& hit,
                                                       const Ray& ray) const {
    const Number forward = ray.parts[3];
    std::optional<CastPixel> shown;
    Number nearest = 0;
    for (const CastSprite& sprite : scene_.sprites) {
      const auto x = static_cast<double>(sprite.feet[0] - view_.eye[0]);
      const auto z = static_cast<double>(sprite.feet[2] - view_.eye[2]);
      const double grain = std::exp2(std::ceil(std::log2(sprite.pixel)));
      const auto placed = [&](double length) {
        return static_cast<Number>(rounded(512 * length / grain) * grain);
      };
      const Number across = placed(x * cosine_ + z * sine_);
      const Number ahead = placed(x * sine_ - z * cosine_);
      if (ahead <= 0 || forward <= 0 || (shown && ahead > nearest)) continue;
      if (hit && ahead * hit->time.under[0] > 512 * hit->time.over * forward) continue;
      const auto size = static_cast<Number>(512 * sprite.pixel);
      const std::int64_t width = std::ssize(sprite.lines[0]);
      const std::int64_t height = std::ssize(sprite.lines);
      const std::int64_t column = whole_part(ahead * static_cast<Number>(scale_ * (ray.u + 0.5)) +
                                                 (size * Number(width) / 2 - across) * forward,
                                             size * forward);
      const Number top =
          static_cast<Number>(512 * (sprite.feet[1] - view_.eye[1])) + size * Number(height);
      const std::int64_t line = whole_part(top * forward - ahead * ray.parts[1], size * forward);
      if (column < 0 || column >= width || line < 0 || line >= height) continue;
      const auto& ink =
          sprite.lines[static_cast<std::size_t>(line)][static_cast<std::size_t>(column)];
      if (!ink) continue;
      const CastPixel pixel = {*ink, {-3, &sprite - scene_.sprites.data(), column, line}};
      shown = sprite.glows ? pixel : fogged(pixel, ahead, 512 * forward);
      nearest = ahead;
    }
    return shown;
  }

  const CastScene& scene_;
  std::vector<const CastSolid*> solids_;
  CastView view_;
  double sine_;
  double cosine_;
  double scale_;
  double focus_;
  std::array<Shade, 4> slopes_;  // For each part of a ray: by u, by v, and in the middle.
};

}  // namespace neuralengine::testing
