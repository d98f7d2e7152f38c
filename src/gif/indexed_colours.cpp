#include "gif/indexed_colours.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

namespace neuralengine::gif {
namespace {

/// A colour, and how many pixels have it.
struct Tally {
  std::uint32_t colour;
  std::int64_t pixels;
};

int channel_of(std::uint32_t colour, std::size_t channel) {
  return static_cast<int>(colour >> (16 - 8 * channel) & 0xFFU);
}

GifColorType entry_of(std::uint32_t colour) {
  return {static_cast<GifByteType>(colour >> 16U), static_cast<GifByteType>(colour >> 8U),
          static_cast<GifByteType>(colour)};
}

std::uint8_t nearest_index(const Indexed& indexed, GifColorType colour) {
  const auto distance = [colour](GifColorType other) {
    const std::array<int, 3> off = {other.Red - colour.Red, other.Green - colour.Green,
                                    other.Blue - colour.Blue};
    return off[0] * off[0] + off[1] * off[1] + off[2] * off[2];
  };
  const auto entries = std::span(indexed.palette).subspan(1);
  return static_cast<std::uint8_t>(
      1 + (std::ranges::min_element(entries, {}, distance) - entries.begin()));
}

/// Colours that will share one entry of the palette. There is at least one.
class Cluster {
 public:
  explicit Cluster(std::span<Tally> tallies) : tallies_(tallies) {
    std::int64_t count = 0;
    for (const Tally& tally : tallies) count += tally.pixels;
    for (std::size_t channel = 0; channel < 3; ++channel) {
      std::int64_t sum = 0;
      for (const auto [colour, pixels] : tallies) sum += pixels * channel_of(colour, channel);
      const int mean = static_cast<int>((sum + count / 2) / count);
      mean_ = mean_ << 8U | static_cast<std::uint32_t>(mean);
      std::int64_t error = 0;
      for (const auto [colour, pixels] : tallies) {
        const int off = channel_of(colour, channel) - mean;
        error += pixels * off * off;
      }
      if (error <= error_) continue;
      error_ = error;
      widest_ = channel;
      cut_ = static_cast<int>(sum / count);
    }
  }

  [[nodiscard]] GifColorType mean() const { return entry_of(mean_); }

  /// The squared error in the widest channel: 0 only if it has one colour.
  [[nodiscard]] std::int64_t error() const { return error_; }

  /// Splits at the mean of the widest channel, and returns the upper part. It needs some error.
  Cluster split() {
    const auto is_low = [this](const Tally& tally) {
      return channel_of(tally.colour, widest_) <= cut_;
    };
    const auto middle = std::ranges::partition(tallies_, is_low).begin();
    const Cluster upper({middle, tallies_.end()});
    *this = Cluster({tallies_.begin(), middle});
    return upper;
  }

 private:
  std::span<Tally> tallies_;
  std::uint32_t mean_ = 0;
  std::int64_t error_ = 0;
  std::size_t widest_ = 0;
  int cut_ = 0;
};

/// For more colours than the palette holds. Since 5.2, giflib has no public quantiser.
void quantise(std::vector<Tally> tallies, Indexed& indexed) {
  std::vector clusters = {Cluster(tallies)};
  while (clusters.size() < most_colours)
    clusters.push_back(std::ranges::max_element(clusters, {}, &Cluster::error)->split());
  std::ranges::transform(clusters, indexed.palette.begin() + 1, &Cluster::mean);
}

}  // namespace

Indexed index_colours(std::span<const Run> runs) {
  std::unordered_map<std::uint32_t, std::uint32_t> places;  // among the tallies
  std::vector<Tally> tallies;
  std::vector<std::uint32_t> tally_of_run;
  tally_of_run.reserve(runs.size());
  for (const auto [colour, length] : runs) {
    const auto [place, is_fresh] = places.try_emplace(colour, tallies.size());
    if (is_fresh) tallies.push_back({colour, 0});
    tallies[place->second].pixels += length;
    tally_of_run.push_back(place->second);
  }
  Indexed indexed;
  indexed.colours = static_cast<int>(std::min<std::size_t>(tallies.size(), most_colours));
  const bool is_exact = tallies.size() <= most_colours;
  if (!is_exact) quantise(tallies, indexed);
  Bytes index_of_tally;
  for (const Tally& tally : tallies) {
    if (is_exact) indexed.palette[index_of_tally.size() + 1] = entry_of(tally.colour);
    index_of_tally.push_back(is_exact ? static_cast<std::uint8_t>(index_of_tally.size() + 1)
                                      : nearest_index(indexed, entry_of(tally.colour)));
  }
  for (const std::uint32_t tally : tally_of_run) indexed.indices.push_back(index_of_tally[tally]);
  return indexed;
}

}  // namespace neuralengine::gif
