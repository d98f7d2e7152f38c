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
    std::vector<Scaled> parts = {{gate(shows, shared(lens.height({normal, 0})))}};
    Range range;
    Range offsets;
    for (const Coat& coat : alike) {
      parts.push_back({gate(coat.shows, coat.plane.offset), -1});
      range = hull(range, {0, lens.height(coat.plane).range().max});
      offsets = hull(offsets, coat.plane.offset.range() * -1);
    }
    const Signal height = parts[0].signal + long_total(std::span(parts).subspan(1), offsets);
    slants[normal] = {shows, bounded(known(height, range))};
  }
  return slants;
}

Signal fog_before(const Stage& stage, const Lens& lens, const Slant& slant, const Wide& facing) {
  if (!stage.fog) return 0;
  std::vector<Signal> passed;
  for (int band = 1; band <= 16; ++band) {
    const Wide beyond = Wide(slant.height) * lens.focus() - facing * (stage.fog->distance * band / 16);
    passed.push_back(beyond.at_least_zero());
  }
  return gate(slant.shows, sum(passed));
}

Veneer veneer_of(const Stage& stage, Lens& lens, std::span<const Coat> coats) {
  ColorSum color;
  std::vector<Coat> fogged;
  for (const Coat& coat : coats) {
    const Material& material = *coat.material;
    const auto [x, y, z] = coat.plane.normal;
    const int light = material.glows ? 16 : brightness({std::abs(x), y, std::abs(z)});
    const Color base = dimmed(material.color, light);
    if (!material.glows) fogged.push_back(coat);
    stage.on_behalf_of(coat.solid->origin, [&] {
      color.add(coat.shows, base);
      if (!material.pattern) return;
      const auto along = [&](std::size_t axis) {
        Coordinate at = lens.coordinate(coat.plane, axis, parts_of(coat.solid->anchor)[axis]);
        at.stretches = coat.stretches[axis];
        return at;
      };
      const auto [across, up] = pattern_axes(coat.plane.normal);
      color.add(eighths_of(*material.pattern, coat.shows, along(across), along(up)),
                dimmed(material.pattern->color, light), base, 1.0 / 8);
    });
  }
  std::vector<Scaled> fog;
  for (const auto& [normal, slant] : slants_of(lens, fogged))
    fog.push_back({fog_before(stage, lens, slant, lens.facing(normal))});
  return {covered_by(coats), color.total(), long_total(fog, {0, 16})};
}

}  // namespace neuralengine::detail
