#include "window.hpp"

#include <csignal>

#include "common/widgets.hpp"
#include "neuralengine/model/file.hpp"
#include "neuralengine/player.hpp"
#include "walker.hpp"

namespace neuralengine::lucid {
namespace {

using namespace widgets;

// The page's gestures.js has the same.
constexpr float hold_seconds = 0.5F;
constexpr float slip = 8;        // in pixels: a pointer that goes further is dragged, and not held
constexpr float drag_share = 4;  // A drag over a quarter of the view goes from home to the bound.

class Panel {
 public:
  Panel(Workshop& workshop, Walker& walker) : workshop_(workshop), walker_(walker) {}

  /// Returns whether the key is the panel's.
  bool on_key(std::string_view key, bool down) {
    if (key == "enter")
      wants_request_ |=
          std::exchange(is_enter_down_, down) && !down;  // or it would repeat in the box
    else if (key == "b" && down)
      workshop_.go_back();
    else if (key == "home" && down)
      walker_.move_to({});
    return key == "enter" || key == "b" || key == "home";
  }

  void draw() {
    workshop_.poll();
    if (std::exchange(revision_, workshop_.revision()) != workshop_.revision()) {
      walker_.move_to(workshop_.place().pose);
      text_.clear();
      spot_.reset();
    }
    follow_mouse();
    draw_request();
    draw_spot();
    ImGui::Separator();
    draw_worlds();
    ImGui::Separator();
    const Notice notice = workshop_.notice();
    notice.is_error ? paragraph(notice.text, error_color) : paragraph(notice.text);
  }

 private:
  void follow_mouse() {
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 view = {ImGui::GetWindowPos().x, io.DisplaySize.y};
    if (spot_ && (spot_pose_ != walker_.pose() || spot_->width != static_cast<int>(view.x) ||
                  spot_->height != static_cast<int>(view.y)))
      spot_.reset();
    if (io.WantCaptureMouse || view.x < 1 || view.y < 1) return;
    Pose pose = walker_.pose();
    const Vector2f drag =
        Vector2f(io.MouseDelta.x, io.MouseDelta.y) * drag_share / std::max(view.x, view.y);
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, slip)) {
      pose.right -= drag.x();
      pose.down -= drag.y();
    } else if (ImGui::IsMouseDragging(ImGuiMouseButton_Right, slip)) {
      pose.turn -= drag.x();
      pose.tilt += drag.y();
    } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      spot_.reset();
    } else if (!spot_ && io.MouseDownDuration[ImGuiMouseButton_Left] >= hold_seconds) {
      spot_ = {static_cast<int>(view.x),
               static_cast<int>(view.y),
               {io.MousePos.x, io.MousePos.y},
               usual_radius * std::min(view.x, view.y)};
      spot_pose_ = pose;
      is_spot_new_ = true;
    }
    pose.ahead += io.MouseWheel / 8;
    if (pose != walker_.pose()) walker_.move_to(pose);
  }

  void ask(std::optional<Change> change) {
    workshop_.ask({text_, change, walker_.pose(), change ? std::nullopt : spot_});
  }

  void draw_request() {
    const bool is_free = !workshop_.is_busy();
    paragraph(spot_ ? "Say what to change in the circle (Enter)" : "Say what you want (Enter)");
    if (is_spot_new_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left))
      wants_request_ = std::exchange(is_spot_new_, false);
    if (is_free && std::exchange(wants_request_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    ImGui::BeginDisabled(!is_free);
    if (text_box("##request", spot_ ? "a black cat" : "make it night", text_) && !text_.empty())
      ask({});
    ImGui::EndDisabled();
    for (const auto& [label, change] : {std::pair{"New world", Change::fresh},
                                        {"Transform", Change::transform},
                                        {"Go onward", Change::onward}}) {
      if (button(label, is_free && (!text_.empty() || change == Change::onward))) ask(change);
      ImGui::SameLine();
    }
    if (button("Stop", !is_free)) workshop_.stop();
  }

  void draw_spot() {
    if (!spot_) {
      ImGui::AlignTextToFramePadding();
      return ImGui::TextDisabled("Drag to move. Hold a point to edit around it.");
    }
    const auto side = static_cast<float>(std::min(spot_->width, spot_->height));
    ImGui::SliderFloat("Circle", &spot_->radius, side / 8, side, "radius %.0f",
                       ImGuiSliderFlags_AlwaysClamp);
    for (const auto& [color, thickness] : {std::pair{IM_COL32_BLACK, 4.0F}, {IM_COL32_WHITE, 2.0F}})
      ImGui::GetBackgroundDrawList()->AddCircle({spot_->centre.x(), spot_->centre.y()},
                                                spot_->radius, color, 0, thickness);
  }

  void draw_worlds() {
    if (button("Back (B)", !workshop_.is_busy() && workshop_.can_go_back())) workshop_.go_back();
    ImGui::SameLine();
    if (button("Home view (Home)")) walker_.move_to({});
    for (std::size_t i = 0; i < workshop_.shelf().size(); ++i) {
      ImGui::PushID(static_cast<int>(i));
      if (button("Open", !workshop_.is_busy())) workshop_.open(i, walker_.pose());
      ImGui::PopID();
      ImGui::SameLine();
      paragraph(workshop_.shelf()[i].name);
    }
    ImGui::SetNextItemWidth(180);
    text_box("##name", "", name_);
    for (const auto& [label, extension] :
         {std::pair{"Save", ".lucid"}, {"as .ply", ".ply"}, {"as page", ".html"}}) {
      ImGui::SameLine();
      if (button(label, !name_.empty()))
        workshop_.save(has_extension(name_, extension) ? name_ : name_ + extension);
    }
  }

  Workshop& workshop_;
  Walker& walker_;
  std::string text_;
  std::string name_ = "world";
  std::optional<Spot> spot_;
  Pose spot_pose_;  // Moving from there takes the spot away.
  int revision_ = 0;
  bool is_spot_new_ = false;
  bool is_enter_down_ = false;
  bool wants_request_ = false;
};

}  // namespace

Status open_window(Workshop& workshop, int threads) {
  std::signal(SIGHUP,
              [](int) { std::raise(SIGTERM); });  // which closes the window, and loses nothing
  Walker walker;
  WorldFrames frames(workshop, walker, threads);
  Panel panel(workshop, walker);
  return play_in_window(
      walker, frames,
      {.width = 1280,
       .height = 560,
       .replays = false,
       .hooks = {.on_key = [&](std::string_view key, bool down) { return panel.on_key(key, down); },
                 .panel = [&] { panel.draw(); }},
       .coarsens = false});
}

}  // namespace neuralengine::lucid
