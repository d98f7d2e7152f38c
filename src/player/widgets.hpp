// Text for Dear ImGui that is never read as a format or as an id: it comes from cartridges.
#pragma once

#include <imgui.h>

#include "neuralengine/model/text.hpp"

namespace neuralengine::player {

template <class... Parts>
void text(const Parts&... parts) {
  ImGui::TextUnformatted(strings::concat(parts...).c_str());
}

inline constexpr float side_width = 400;

/// Begins the window to the right of the game.
inline void begin_side(const char* name) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({window.x - side_width, 0});
  ImGui::SetNextWindowSize({side_width, window.y});
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
}

/// The next cell of a table.
template <class... Parts>
void cell(const Parts&... parts) {
  ImGui::TableNextColumn();
  text(parts...);
}

/// Calls `draw_row` for those of many rows of one height that are in view.
template <class DrawRow>
void visible_rows(std::size_t count, const DrawRow& draw_row) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      ImGui::PushID(row);
      draw_row(static_cast<std::size_t>(row));
      ImGui::PopID();
    }
  }
}

}  // namespace neuralengine::player
