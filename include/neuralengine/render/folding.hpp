// Splits a picture, at load, into the part that reads only the state and the part that reads the
// pixel. Once a frame the first is evaluated and folded into the biases of the second.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "neuralengine/eval/clamp_rewrite.hpp"
#include "neuralengine/render/precision.hpp"
#include "neuralengine/render/program.hpp"

namespace neuralengine::detail {

class FoldedPicture {
 public:
  explicit FoldedPicture(const Network& picture) {
    const ClampNetwork network = ClampRewriter::rewrite(picture, 255);
    const std::vector<double> limits = float_limits(picture, network);
    const std::vector<bool> needed = network.needed_values();
    std::vector<Place> places(network.inputs + network.units.size());
    for (std::uint32_t i = 0; i < network.inputs; ++i) places[i] = {Place::state, i};
    places[picture.spec().coordinate_inputs[0]] = {Place::x, 0};
    places[picture.spec().coordinate_inputs[1]] = {Place::y, 0};
    state_values_.resize(network.inputs);
    for (std::size_t i = 0; i < network.units.size(); ++i) {
      if (!needed[network.inputs + i]) continue;
      const bool is_channel = i + channels >= network.units.size();
      places[network.inputs + i] = add(network, network.units[i], limits[i], places, is_channel);
    }
    for (std::uint32_t i = 0; i < network.inputs; ++i) {
      if (needed[i] && places[i].kind == Place::state) inputs_read_.push_back(i);
    }
    fits_float_ = fits_float_everywhere(picture, network, limits);
  }

  [[nodiscard]] std::size_t row_count() const { return rows_.size(); }
  [[nodiscard]] std::size_t term_count() const { return terms_.size(); }
  /// The inputs, other than x and y, that can affect a pixel.
  [[nodiscard]] std::span<const std::uint32_t> inputs_read() const { return inputs_read_; }

  /// The program of a whole frame. Without `on_lattice` nothing vouches for float32.
  Program fold(std::span<const float> inputs, bool on_lattice, bool swap_red_and_blue) {
    std::ranges::copy(inputs, state_values_.begin());
    std::size_t next = inputs.size();
    for (const StateSum& sum : state_units_) {
      state_values_[next++] = clamped(evaluate(sum), 0.0, sum.cap);
    }
    if (swapped_) swap_channels();
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      rows_[i].bias = evaluate(biases_[i]);
      rows_[i].float_limit = on_lattice ? limits_[i] : 0;
      rows_[i].round();
    }
    if (swap_red_and_blue) swap_channels();
    return {.rows = rows_, .terms = terms_, .fits_float = on_lattice && fits_float_};
  }

 private:
  struct Place {
    enum Kind : std::uint8_t { state, x, y, row } kind = state;
    std::uint32_t index = 0;
  };

  struct StateSum {
    double bias;
    double cap;
    std::size_t first_link;
    std::size_t last_link;
  };

  Place add(const ClampNetwork& network, const Unit& unit, double float_limit,
            std::span<const Place> places, bool is_channel) {
    const std::size_t first_link = state_links_.size();
    Row row = {0, 0, 0, unit.cap, float_limit, static_cast<std::uint32_t>(terms_.size()), 0};
    for (const auto [source, weight] : network.links_of(unit)) {
      const Place place = places[source];
      if (place.kind == Place::state) state_links_.push_back({place.index, weight});
      if (place.kind == Place::x) row.dx = weight;
      if (place.kind == Place::y) row.dy = weight;
      if (place.kind == Place::row)
        terms_.push_back({weight, place.index, static_cast<float>(weight)});
    }
    row.term_count = static_cast<std::uint32_t>(terms_.size()) - row.first_term;
    const StateSum sum = {unit.bias, unit.cap, first_link, state_links_.size()};
    if (!is_channel && row.term_count == 0 && row.dx == 0 && row.dy == 0) {
      state_units_.push_back(sum);
      state_values_.push_back(0);
      return {Place::state, static_cast<std::uint32_t>(state_values_.size()) - 1};
    }
    rows_.push_back(row);
    biases_.push_back(sum);
    limits_.push_back(float_limit);
    return {Place::row, static_cast<std::uint32_t>(rows_.size()) - 1};
  }

  [[nodiscard]] double evaluate(const StateSum& sum) const {
    double total = sum.bias;
    for (std::size_t i = sum.first_link; i < sum.last_link; ++i) {
      total += state_links_[i].weight * state_values_[state_links_[i].source];
    }
    return total;
  }

  void swap_channels() {
    std::swap(rows_[rows_.size() - channels], rows_.back());
    swapped_ = !swapped_;
  }

  std::vector<std::uint32_t> inputs_read_;
  std::vector<StateSum> state_units_;
  std::vector<Link> state_links_;
  std::vector<double> state_values_;  // the inputs, then the state units
  std::vector<Row> rows_;
  std::vector<Term> terms_;
  std::vector<StateSum> biases_;  // one a row
  std::vector<double> limits_;    // one a row
  bool fits_float_ = false;
  bool swapped_ = false;
};

}  // namespace neuralengine::detail
