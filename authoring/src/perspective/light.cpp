// The colour of the surface that a pixel shows, and how much fog lies before it.
#include "perspective/coat.hpp"

namespace neuralengine::detail {

void ColorSum::add(const Signal& amount, const Color& color, const Color& base, double factor) {
  const std::array<Signal, 3> gains = {color.r - base.r, color.g - base.g, color.b - base.b};
  for (std::size_t i = 0; i < gains.size(); ++i) {
    channels_[i].push_back(gains[i].is_constant() ? Scaled{amount, gains[i].range().min * factor}
                                                  : Scaled{amount * gains[i], factor});
  }
}

Color ColorSum::total() const {
  const auto channel = [this](std::size_t i) {
    return known(long_total(channels_[i], {-255, 255}), {0, 255});
  };
  return {channel(0), channel(1), channel(2)};
}

Signal one_of(std::span<const Signal> bits) {
  std::vector<Scaled> parts;
  for (const Signal& bit : bits) parts.push_back({bit});
  return long_total(parts, {0, 1});
}

Signal covered_by(std::span<const Coat> coats) {
  std::vector<Signal> bits;
  for (const Coat& coat : coats) bits.push_back(coat.shows);
  return one_of(bits);
}

std::map<Normal, Slant> slants_of(const Lens& lens, std::span<const Coat> coats) {
  std::map<Normal, std::vector<Coat>> by_normal;
  for (const Coat& coat : coats) by_normal[coat.plane.normal].push_back(coat);
  std::map<Normal, Slant> slants;
  for (const auto& [normal, alike] : by_normal) {
    const Signal shows = covered_by(alike);
    // The eye's part is the same for them all.
    const double base = std::floor(lens.height({normal, 0}).range().min);
    std::vector<Scaled> parts = {{gate(shows, shared(lens.height({normal, base})))}};
    Range range;
    Range offsets;
    for (const Coat& coat : alike) {
      parts.push_back({gate(coat.shows, coat.plane.offset - base), -1});
      range = hull(range, {0, lens.height(coat.plane).range().max});
      offsets = hull(offsets, (base - coat.plane.offset).range());
    }
    const Signal height = parts[0].signal + long_total(std::span(parts).subspan(1), offsets);
    slants[normal] = {shows, bounded(known(height, range))};
  }
  return slants;
}

Signal fog_before(const Stage& stage, const Lens& lens, const Signal& height, const Wide& facing) {
  if (!stage.fog) return 0;
  const Wide band = facing * (stage.fog->distance / 16);
  Wide reach = Wide(height) * lens.focus();
  // What is finer than the bands cannot matter, and is cheaper to drop once a frame.
  if (!height.form()->parts.reads_pixel && reach.step() < band.step())
    reach = reach.floored(band.step());
  std::vector<Signal> passed;
  for (int count = 1; count <= 16; ++count)
    passed.push_back((reach - band * count).at_least_zero());
  return shared(sum(passed));
}

namespace {

Signal pattern_on(Lens& lens, const Coat& coat) {
  const auto along = [&](std::size_t axis) {
    Coordinate at = lens.coordinate(coat.plane, axis, parts_of(coat.solid->anchor)[axis]);
    at.stretches = coat.stretches[axis];
    return at;
  };
  const auto [across, up] = pattern_axes(coat.plane.normal);
  return eighths_of(coat.material->pattern.value(), coat.shows, along(across), along(up));
}

}  // namespace

// Fog and patterns are worked out for each coat, and not once for whatever shows. That takes more
// neurons, but where two faces meet, the renderer then finds each as plain as it is elsewhere.
Veneer veneer_of(const Stage& stage, Lens& lens, std::span<const Coat> coats) {
  constexpr std::size_t most_coats = 1024;  // Past this, those of one normal share their fog.
  const bool shares_fog = coats.size() > most_coats;
  const Color fog_color = stage.fog ? stage.fog->color : Color();
  std::map<Normal, Signal> shared_fog;
  if (shares_fog) {
    for (const auto& [normal, slant] : slants_of(lens, coats))
      shared_fog[normal] = fog_before(stage, lens, slant.height, lens.facing(normal));
  }
  ColorSum color;
  for (const Coat& coat : coats) {
    stage.on_behalf_of(coat.solid->origin, [&] {
      const Material& material = *coat.material;
      const Normal& normal = coat.plane.normal;
      const int light =
          material.glows ? 16 : brightness({std::abs(normal[0]), normal[1], std::abs(normal[2])});
      const Signal fog =
          material.glows ? 0
          : shares_fog   ? shared_fog.at(normal)
                         : fog_before(stage, lens, lens.height(coat.plane), lens.facing(normal));
      const Color base = dimmed(material.color, light);
      color.add(coat.shows, base);
      color.add(gate(coat.shows, fog), fog_color, base, 1.0 / 16);
      if (!material.pattern) return;
      const Signal eighths = bounded(pattern_on(lens, coat));
      const Signal left = known(16 * eighths - Wide(eighths).times(fog).signal(), {0, 128});
      color.add(left, dimmed(material.pattern->color, light), base, 1.0 / 128);
    });
  }
  return {covered_by(coats), color.total()};
}

}  // namespace neuralengine::detail
