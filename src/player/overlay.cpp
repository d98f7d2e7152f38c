#include "overlay.hpp"

#include "widgets.hpp"

namespace neuralengine::player {
namespace {

constexpr float margin = 8;
constexpr ImGuiWindowFlags plain =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize;

void draw_note(const char* id, std::string_view note, ImVec2 position, ImVec2 pivot, float width) {
  if (note.empty()) return;
  ImGui::SetNextWindowPos(position, ImGuiCond_Always, pivot);
  ImGui::Begin(id, nullptr,
               plain | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PushTextWrapPos(width - 4 * margin);
  text(note);
  ImGui::PopTextWrapPos();
  ImGui::End();
}

}  // namespace

void draw_status(const Session& session, int divisor, float width) {
  const EngineInfo info = session.game().info();
  std::string status = session.caption();
  const auto add = [&](bool applies, const std::string& words) {
    if (applies) status += (status.empty() ? "" : "  ") + words;
  };
  add(session.rewinding(), "Rewinding");
  add(info.paused, strings::concat("Paused at tick ", info.tick));
  add(info.speed != 1, strings::concat("Speed ", info.speed));
  add(session.muted(), "Muted");
  add(info.recording, "Recording");
  add(info.replaying, "Replaying");
  add(divisor > 1, strings::concat("1/", divisor, " resolution"));
  draw_note("status", status, {width - margin, margin}, {1, 0}, width);
  draw_note("message", session.message(), {margin, ImGui::GetIO().DisplaySize.y - margin}, {0, 1},
            width);
}

void draw_help(const GameDeclaration& game, const Keys& keys, std::span<const Shortcut> shortcuts,
               float width) {
  const float height = ImGui::GetIO().DisplaySize.y;
  ImGui::SetNextWindowPos({width / 2, height / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({0, 0}, {width, height});
  ImGui::Begin("help", nullptr, plain);
  text(game.manifest().title);
  ImGui::Separator();
  if (ImGui::BeginTable("keys", 2)) {
    for (std::size_t i = 0; i < keys.uses().size(); ++i) {
      cell(keys.uses()[i].hint);
      cell(keys.uses()[i].label, keys.uses()[i].toggles ? " on or off" : "");
    }
    ImGui::TableNextRow(0, margin);
    ImGui::TableNextRow();
    for (const Shortcut& shortcut : shortcuts) {
      cell(shortcut.shown);
      cell(shortcut.does);
    }
    ImGui::EndTable();
  }
  ImGui::End();
}

void draw_prompt(std::string_view line, float width) {
  draw_note("prompt", strings::concat("> ", line, "_"),
            {margin, ImGui::GetIO().DisplaySize.y - 7 * margin}, {0, 1}, width);
}

}  // namespace neuralengine::player
