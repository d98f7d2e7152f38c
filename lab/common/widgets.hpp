// Pieces of Dear ImGui that the panels of the studio and of lucid worlds share.
#pragma once

#include <imgui.h>

#include <string>

namespace neuralengine::widgets {

inline const ImVec4 error_color = {1, 0.55F, 0.5F, 1};

/// With ImGuiInputTextFlags_CallbackResize, it lets Dear ImGui type into a std::string.
inline int resize_text(ImGuiInputTextCallbackData* data) {
  auto& text = *static_cast<std::string*>(data->UserData);
  text.resize(data->BufTextLen);
  data->Buf = text.data();
  return 0;
}

/// A box for one line of text. Returns whether Enter was pressed in it.
inline bool text_box(const char* id, const char* hint, std::string& text) {
  return ImGui::InputTextWithHint(
      id, hint, text.data(), text.capacity() + 1,
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackResize, resize_text,
      &text);
}

inline void paragraph(const std::string& text, const ImVec4& color = {1, 1, 1, 1}) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextWrapped("%s", text.c_str());
  ImGui::PopStyleColor();
}

inline bool button(const char* label, bool is_enabled = true) {
  ImGui::BeginDisabled(!is_enabled);
  const bool is_pressed = ImGui::Button(label);
  ImGui::EndDisabled();
  return is_pressed;
}

}  // namespace neuralengine::widgets
