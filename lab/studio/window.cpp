#include "window.hpp"

#include "common/widgets.hpp"
#include "neuralengine/player.hpp"
#include "saving.hpp"

namespace neuralengine::studio {
namespace {

using namespace widgets;

const ImVec4 code_color = {0.6F, 0.9F, 0.65F, 1};

class Panel {
 public:
  Panel(Workshop& workshop, std::filesystem::path file)
      : workshop_(workshop),
        text_(workshop.document().text()),
        name_(file.replace_extension().string()) {}

  /// Returns whether the key is the studio's.
  bool on_key(std::string_view key, bool down) {
    if (key == "enter")
      wants_request_ |= down;
    else if (key == "v" && down)
      workshop_.set_view(is_first_person() ? SceneView::overhead : SceneView::first_person);
    else if (key == "u" && down && !is_edited())
      workshop_.undo();
    return key == "enter" || key == "v" || key == "u";
  }

  void draw() {
    if (std::exchange(revision_, workshop_.revision()) != workshop_.revision()) {
      text_ = workshop_.document().text();
      request_.clear();
    }
    draw_request();
    draw_outcome();
    ImGui::Separator();
    draw_program();
    ImGui::Separator();
    draw_view();
    draw_saving();
  }

  /// Writes what was not saved under names that are free.
  [[nodiscard]] Status rescue() const {
    Status status = workshop_.has_unsaved_work() ? keep(workshop_.document().text()) : Status();
    return status && is_edited() ? keep(text_) : status;
  }

 private:
  [[nodiscard]] bool is_first_person() const { return workshop_.view() == SceneView::first_person; }
  [[nodiscard]] bool is_edited() const {
    return revision_ == workshop_.revision() && text_ != workshop_.document().text();
  }

  static Status keep(const std::string& text) {
    Status status = keep_scene(text, "unsaved", "What was not saved");
    if (!status) std::fprintf(stderr, "This was not saved:\n%s\n", text.c_str());
    return status;
  }

  void draw_request() {
    const bool can_ask = !workshop_.is_answering() && !is_edited();
    ImGui::TextUnformatted("Say what to build or change (Enter)");
    if (can_ask && std::exchange(wants_request_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    ImGui::BeginDisabled(!can_ask);
    if (text_box("##request", "a purple chair next to a green tree", request_) && !request_.empty())
      workshop_.say(request_);
    ImGui::EndDisabled();
    if (button("Undo (U)", can_ask && workshop_.document().can_undo())) workshop_.undo();
    ImGui::SameLine();
    if (button("Stop", workshop_.is_answering())) workshop_.stop();
    ImGui::SameLine();
    ImGui::TextDisabled("%zu boxes%s", workshop_.document().scene().boxes().size(),
                        workshop_.is_answering()   ? ", writing..."
                        : workshop_.is_compiling() ? ", compiling..."
                                                   : "");
  }

  void draw_outcome() {
    ImGui::BeginChild("outcome", {0, 13 * ImGui::GetTextLineHeightWithSpacing()});
    const Notice& notice = workshop_.notice();
    if (notice.is_error)
      paragraph(notice.text, error_color);
    else if (!notice.text.empty())
      paragraph(notice.text);
    paragraph(workshop_.progress(), code_color);
    ImGui::SetScrollY(workshop_.is_answering() ? ImGui::GetScrollMaxY()
                      : notice.is_error        ? 0
                                               : ImGui::GetScrollY());
    ImGui::EndChild();
  }

  void draw_program() {
    ImGui::TextUnformatted(is_edited() ? "Apply or revert your edit to go on"
                                       : "The whole program, which you can edit");
    ImGui::BeginDisabled(workshop_.is_answering());
    const bool is_entered = ImGui::InputTextMultiline(
        "##program", text_.data(), text_.capacity() + 1,
        {-1, -3.5F * ImGui::GetFrameHeightWithSpacing()},
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackResize, resize_text,
        &text_);
    // On Escape, Dear ImGui throws away what was typed.
    if (ImGui::IsItemActive()) typed_ = text_;
    if (ImGui::IsItemDeactivated() && !is_entered) text_ = typed_;
    ImGui::EndDisabled();
    if (button("Apply (Ctrl+Enter)", is_edited()) || (is_entered && is_edited()))
      workshop_.rewrite(text_);
    ImGui::SameLine();
    if (button("Revert", is_edited())) text_ = workshop_.document().text();
  }

  void draw_view() {
    if (ImGui::RadioButton("From above", !is_first_person()))
      workshop_.set_view(SceneView::overhead);
    ImGui::SameLine();
    if (ImGui::RadioButton("First person (V)", is_first_person()))
      workshop_.set_view(SceneView::first_person);
  }

  void draw_saving() {
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted("Save");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(130);
    text_box("##name", "", name_);
    for (const auto& [label, extension] :
         {std::pair{"as scene", ".scene"}, {"cartridge", ".cart"}, {"page", ".html"}}) {
      ImGui::SameLine();
      if (button(label, !name_.empty() && !workshop_.is_saving() && !is_edited()))
        workshop_.save(has_extension(name_, extension) ? name_ : name_ + extension);
    }
  }

  Workshop& workshop_;
  std::string request_;
  std::string text_;   // the editor's
  std::string typed_;  // the same, when it last had the keys
  std::string name_;
  int revision_ = 0;
  bool wants_request_ = true;
};

}  // namespace

Status open_window(Workshop& workshop, const std::filesystem::path& file) {
  Panel panel(workshop, file);
  Engine engine(
      *Scene().compile("studio", workshop.view()));  // until the workshop has compiled its own
  const Status played = play_in_window(
      engine,
      {.width = 1200,
       .height = 720,
       .hooks = {.on_key = [&](Engine&, std::string_view key,
                               bool down) { return panel.on_key(key, down); },
                 .replacement = [&](const Engine& playing) { return workshop.poll(playing); },
                 .panel = [&] { panel.draw(); }}});
  const Status rescued = panel.rescue();
  return played ? rescued : played;
}

}  // namespace neuralengine::studio
