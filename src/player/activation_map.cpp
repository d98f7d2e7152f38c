#include "activation_map.hpp"

#include <algorithm>

#include "widgets.hpp"

namespace neuralengine::player {
namespace {

ImU32 color_of(double value, double peak) {
  if (!(value > 0)) return IM_COL32(42, 49, 66, 255);
  const auto share = static_cast<float>(std::min(1.0, value / peak));
  return ImColor(0.55F + 0.45F * share, 0.33F + 0.47F * share, 0.05F + 0.3F * share);
}

// Two thin ones, since Dear ImGui 1.92.8 moved the argument for thickness.
void draw_outline(ImDrawList& canvas, ImVec2 low, ImVec2 high) {
  canvas.AddRect(low, high, IM_COL32_WHITE);
  canvas.AddRect({low.x - 1, low.y - 1}, {high.x + 1, high.y + 1}, IM_COL32_WHITE);
}

}  // namespace

ActivationMap::ActivationMap(Network network)
    : network_(std::move(network)), peaks_(network_.neurons().size()) {
  for (std::size_t i = 0; i < peaks_.size(); ++i) {
    const std::string_view name = network_.neuron_name(i);
    parts_[std::string(name.empty() ? "(no scope)" : name)].push_back(i);
  }
}

void ActivationMap::draw(std::span<const double> inputs, std::span<const double> activations) {
  if (peaks_.empty()) return text("It has no neurons.");
  ImGui::BeginChild("map", {0, 0.62F * ImGui::GetContentRegionAvail().y}, true);
  for (const auto& [name, neurons] : parts_) {
    text(name, ": ",
         std::ranges::count_if(neurons, [&](std::size_t i) { return activations[i] > 0; }), " of ",
         neurons.size(), " on");
    ImGui::PushID(&neurons);
    draw_part(neurons, activations);
    ImGui::PopID();
  }
  ImGui::EndChild();
  draw_weights(inputs, activations);
}

void ActivationMap::draw_part(const std::vector<std::size_t>& neurons,
                              std::span<const double> activations) {
  constexpr float side = 10;
  const auto columns =
      static_cast<std::size_t>(std::max(1.0F, ImGui::GetContentRegionAvail().x / side));
  const std::size_t rows = (neurons.size() + columns - 1) / columns;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::InvisibleButton("cells",
                         {side * static_cast<float>(columns), side * static_cast<float>(rows)});
  if (!ImGui::IsItemVisible()) return;
  for (std::size_t at = 0; at < neurons.size(); ++at) {
    const std::size_t neuron = neurons[at];
    const std::size_t row = at / columns;
    const ImVec2 low = {corner.x + side * static_cast<float>(at % columns),
                        corner.y + side * static_cast<float>(row)};
    const ImVec2 high = {low.x + side - 1, low.y + side - 1};
    if (!ImGui::IsRectVisible(low, high)) continue;
    peaks_[neuron] = std::max(peaks_[neuron], activations[neuron]);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(low, high, color_of(activations[neuron], peaks_[neuron]));
    if (std::cmp_equal(neuron, picked_)) draw_outline(canvas, low, high);
    if (!ImGui::IsItemHovered() || !ImGui::IsMouseHoveringRect(low, {high.x + 1, high.y + 1}))
      continue;
    ImGui::SetTooltip("%s",
                      strings::concat("neuron ", neuron, " is ", activations[neuron]).c_str());
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) picked_ = static_cast<int>(neuron);
  }
}

void ActivationMap::draw_weights(std::span<const double> inputs,
                                 std::span<const double> activations) {
  ImGui::SetNextItemWidth(130);
  ImGui::InputInt("##neuron", &picked_);
  picked_ = std::clamp(picked_, 0, static_cast<int>(peaks_.size()) - 1);
  const auto neuron = static_cast<std::size_t>(picked_);
  const Sum sum = network_.neurons()[neuron];
  ImGui::SameLine();
  text("neuron", network_.neuron_name(neuron).empty() ? "" : " of ", network_.neuron_name(neuron));
  text(activations[neuron], " = max(0, ", sum.bias, " + weights x values)");
  if (!ImGui::BeginTable("weights", 3, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg)) return;
  for (const char* heading : {"weight", "source", "value"}) ImGui::TableSetupColumn(heading);
  ImGui::TableHeadersRow();
  const std::size_t first_neuron = network_.inputs().size();
  visible_rows(sum.weights.size(), [&](std::size_t row) {
    const auto [source, coefficient] = sum.weights[row];
    ImGui::TableNextRow();
    cell(coefficient);
    if (source < first_neuron) {
      cell(network_.inputs()[source].name);
      cell(inputs[source]);
      return;
    }
    ImGui::TableNextColumn();
    if (ImGui::Selectable(strings::concat("neuron ", source - first_neuron).c_str()))
      picked_ = static_cast<int>(source - first_neuron);
    cell(activations[source - first_neuron]);
  });
  ImGui::EndTable();
}

}  // namespace neuralengine::player
