#include "inspector.hpp"

#include "widgets.hpp"

namespace neuralengine::player {
namespace {

/// A field that gives the nearest allowed value, when one is entered.
std::optional<float> edit(const Input& declared, float value) {
  ImGui::TableNextColumn();
  ImGui::SetNextItemWidth(-1);
  // Not InputFloat, which since Dear ImGui 1.91.4 cannot wait for Enter.
  std::array<char, 64> typed{};
  strings::number_text(value).copy(typed.data(), typed.size() - 1);
  const bool entered =
      ImGui::InputText("##value", typed.data(), typed.size(),
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll |
                           ImGuiInputTextFlags_CharsNoBlank);
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", declared.allowed_text().c_str());
  if (!entered || !strings::parse_number(typed.data(), value)) return std::nullopt;
  return declared.nearest(value);
}

template <class Named, class DrawValue>
void draw_list(const char* heading, std::span<const Named> items, const DrawValue& draw_value) {
  if (items.empty() || !ImGui::CollapsingHeader(heading, ImGuiTreeNodeFlags_DefaultOpen)) return;
  if (!ImGui::BeginTable(heading, 2, ImGuiTableFlags_RowBg)) return;
  visible_rows(items.size(), [&](std::size_t row) {
    ImGui::TableNextRow();
    cell(items[row].name);
    draw_value(items[row], static_cast<std::uint32_t>(row));
  });
  ImGui::EndTable();
}

void draw_state(Playable& game) {
  const GameDeclaration& ports = game.declaration();
  ImGui::BeginChild("values");
  draw_list("State", ports.states(), [&](const Input& declared, std::uint32_t i) {
    if (const auto value = edit(declared, game.state()[i])) game.set_state(StateHandle{i}, *value);
  });
  draw_list("Controls", ports.controls(), [&](const Input& declared, std::uint32_t i) {
    if (const auto value = edit(declared, game.held(ControlHandle{i})))
      game.hold(ControlHandle{i}, *value);
  });
  draw_list("Readouts", ports.readouts(),
            [&](const Readout&, std::uint32_t i) { cell(game.readouts()[i]); });
  ImGui::EndChild();
}

}  // namespace

Inspector::Inspector(Playable& game, Engine* engine) : game_(game), engine_(engine) {
  if (engine == nullptr) return;
  rules_.emplace(engine->cartridge().rules());
  if (const Network* picture = engine->cartridge().picture()) {
    picture_.emplace(*picture);
    pixel_.emplace(*picture);
  }
}

bool Inspector::draw(const Screen& screen) {
  const std::uint64_t before = game_.state_hash();
  begin_side("Inspector");
  text("Tick ", game_.tick(), ", ", screen.describe());
  if (ImGui::BeginTabBar("views")) {
    if (ImGui::BeginTabItem("State")) {
      draw_state(game_);
      ImGui::EndTabItem();
    }
    if (rules_ && ImGui::BeginTabItem("Rules")) {
      rules_->draw(engine_->tick_inputs(), engine_->activations());
      ImGui::EndTabItem();
    }
    if (pixel_ && ImGui::BeginTabItem("Pixel")) {
      draw_pixel(screen);
      ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
  }
  ImGui::End();
  return game_.state_hash() != before;
}

void Inspector::draw_pixel(const Screen& screen) {
  const auto pointed = screen.sample_at(pixel_->network(), ImGui::GetMousePos());
  if (pointed && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) pinned_ = !pinned_;
  if (pointed && !pinned_) point_ = *pointed;
  const std::span<const float> view = engine_->view();
  std::vector<double> inputs(view.begin(), view.end());
  for (std::size_t axis = 0; axis < 2; ++axis)
    inputs[pixel_->network().spec().coordinate_inputs[axis]] = point_[axis];
  const std::span<const float> rgb = pixel_->run_doubles(inputs);
  ImGui::ColorButton("pixel", ImColor(to_byte(rgb[0]), to_byte(rgb[1]), to_byte(rgb[2])));
  ImGui::SameLine();
  text("(", point_[0], ", ", point_[1], ") is ", rgb[0], ", ", rgb[1], ", ", rgb[2]);
  ImGui::TextDisabled(pinned_ ? "Pinned. Right-click the game to let go."
                              : "Right-click the game to pin a pixel.");
  picture_->draw(inputs, pixel_->activations());
}

}  // namespace neuralengine::player
