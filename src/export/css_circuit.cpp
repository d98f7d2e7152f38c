#include "export/css_circuit.hpp"

#include <algorithm>
#include <cmath>

#include "neuralengine/eval/float32.hpp"

namespace neuralengine::detail {
namespace {

constexpr double css_most_count = 999'999;
constexpr double css_high_place = 4'096;
constexpr int css_most_nesting = 8;
constexpr std::size_t css_most_arguments = 128;

/// The sum as a count of `unit`s, with its constant terms gathered. Its text has no brackets.
CssValue css_sum(Sum sum, std::span<const CssValue> values, double unit) {
  CssValue total = {.unit = unit, .constant = sum.bias};
  for (const auto [source, weight] : sum.weights) {
    const CssValue& value = values[source];
    if (value.text.empty() || weight == 0) {
      total.constant += weight * value.constant;
      continue;
    }
    const double factor = weight * value.unit / unit;
    const double written = total.text.empty() ? factor : std::abs(factor);
    if (!total.text.empty()) total.text += factor < 0 ? " - " : " + ";
    total.text += concat(written == 1 ? "" : concat(written, "*"), value.text);
    total.nesting = larger(total.nesting, value.nesting);
  }
  if (total.text.empty()) return total;
  const double bias = std::exchange(total.constant, 0) / unit;
  if (bias != 0) total.text += concat(bias < 0 ? " - " : " + ", std::abs(bias));
  return total;
}

/// How often each value is read on the way to the first outputs.
std::vector<std::size_t> count_reads(const Network& network, std::size_t outputs) {
  std::vector<std::size_t> reads(network.value_count());
  for (std::size_t value = reads.size() + outputs; value-- > network.inputs().size();) {
    if (value < reads.size() && reads[value] == 0) continue;
    for (const Weight& weight : network.sum_of(value).weights) ++reads[weight.source];
  }
  return reads;
}

}  // namespace

CssCoding CssCoding::of(const Interval& interval, double peak) {
  // An exact network keeps to the finest step, even where its weights do not show that.
  const double step = larger(interval.step, finest_step);
  const double reach = larger(-interval.low, interval.high);
  if (reach <= css_most_count * smaller(step, 1.0)) return {smaller(step, 1.0)};
  if (reach <= css_most_count * step) return {step};
  // A split doubles the cost of a neuron, and in a deep network most intervals are far too wide.
  constexpr double margin = 16;
  const bool is_split = reach <= float_exact_steps * step || margin * peak > css_most_count * step;
  return {step, is_split, reach > css_most_count * step * (is_split ? css_high_place : 1)};
}

std::vector<std::string> CssCoding::names(const std::string& name) const {
  return is_split ? std::vector{name, name + "-high"} : std::vector{name};
}

std::vector<double> CssCoding::digits(double value) const {
  const double count = value / unit;
  if (!is_split) return {count};
  return {std::fmod(count, css_high_place), std::trunc(count / css_high_place)};
}

bool CssCoding::fits(double value) const {
  return std::abs(digits(value).back()) <= css_most_count;
}

CssValue CssValue::held_in(const std::string& name, const CssCoding& coding) {
  const std::string low = concat("var(", name, ")");
  if (!coding.is_split) return {low, coding.unit};
  return {concat("(", css_high_place, "*var(", coding.names(name)[1], ") + ", low, ")"),
          coding.unit};
}

std::string CssValue::count_text(double step) const {
  if (text.empty()) return number_text(constant / step);
  return unit == step ? text : concat("(", unit / step, "*", text, ")");
}

CssNetwork::CssNetwork(const Network& exact, std::span<const double> peaks)
    : network(exact), intervals(TightIntervals::of(exact, input_intervals(exact))) {
  for (std::size_t i = 0; i < exact.neurons().size(); ++i)
    codings.push_back(
        CssCoding::of(intervals[exact.inputs().size() + i], peaks.empty() ? huge : peaks[i]));
}

std::vector<CssValue> CssCircuit::append(const CssNetwork& part, std::span<const CssValue> inputs,
                                         std::span<const CssCoding> outputs) {
  const Network& network = part.network;
  const std::vector<std::size_t> reads = count_reads(network, outputs.size());
  std::vector values(inputs.begin(), inputs.end());
  for (std::size_t i = 0; i < network.neurons().size(); ++i) {
    const std::size_t readers = reads[values.size()];
    CssValue neuron =
        readers == 0 ? CssValue() : css_sum(network.neurons()[i], values, part.codings[i].unit);
    neuron.constant = larger(neuron.constant, 0.0);
    if (!neuron.text.empty()) neuron.text = concat("max(0,", neuron.text, ")");
    // One that is read once is written in its reader, which saves a third of Chromium's time.
    const bool is_inline = readers == 1 && ++neuron.nesting < css_most_nesting;
    values.push_back(is_inline ? std::move(neuron) : hold(neuron, part.codings[i]));
  }
  std::vector<CssValue> sums;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    CssValue& sum = sums.emplace_back(css_sum(network.outputs()[i], values, outputs[i].unit));
    if (!sum.text.empty()) sum.text = concat("(", sum.text, ")");
  }
  return sums;
}

CssValue CssCircuit::hold(const CssValue& value, const CssCoding& coding) {
  if (value.text.empty()) return value;
  const std::string name = concat("--n", own_count_++);
  for (const std::string& one : coding.names(name)) own_names_.insert(one);
  declare(name, value, coding);
  return CssValue::held_in(name, coding);
}

void CssCircuit::declare(const std::string& name, const CssValue& value, const CssCoding& coding) {
  const std::string count = value.count_text(coding.unit);
  const std::string highest = coding.names(name).back();
  if (coding.is_split) {
    declarations_ += concat(highest, ":round(to-zero,", count, "/", css_high_place, ",1);\n", name,
                            ":calc(", count, " - ", css_high_place, "*var(", highest, "));\n");
  } else {
    declarations_ += concat(name, count.starts_with('(') ? ":calc" : ":", count, ";\n");
  }
  if (coding.needs_check) unsure_counts_.push_back(concat("var(", highest, ")"));
}

std::string CssCircuit::any_above(double limit, std::span<const std::string> counts) {
  if (counts.empty()) return "0";
  if (counts.size() <= css_most_arguments) {
    const std::string list = join(counts.size(), ",", [&](std::size_t i) { return counts[i]; });
    return concat("clamp(0,max(", list, ") - ", limit, ",1)");
  }
  std::vector<std::string> found;
  for (std::size_t at = 0; at < counts.size(); at += css_most_arguments) {
    const auto some = counts.subspan(at, smaller(css_most_arguments, counts.size() - at));
    found.push_back(hold({any_above(limit, some)}, {}).text);
  }
  return any_above(0, found);
}

// A count that a browser has rounded is still a million or more, so the first of them shows.
std::string CssCircuit::any_too_large() {
  return any_above(css_most_count, std::exchange(unsure_counts_, {}));
}

std::string css_registration(const std::string& name, bool inherits, double initial) {
  return concat("@property ", name, "{syntax:\"<integer>\";inherits:", inherits ? "true" : "false",
                ";initial-value:", initial, "}\n");
}

std::string css_registration(const std::string& name, const CssCoding& coding, bool inherits,
                             double initial) {
  const std::vector<std::string> names = coding.names(name);
  return join(names.size(), "", [&](std::size_t i) {
    return css_registration(names[i], inherits, coding.digits(initial)[i]);
  });
}

}  // namespace neuralengine::detail
