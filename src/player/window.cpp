#include "window.hpp"

#include <SDL_opengl.h>
#include <imgui.h>
#include <imgui_impl_opengl2.h>
#if IMGUI_VERSION_NUM < 18930
#include <imgui_impl_sdl.h>
#else
#include <imgui_impl_sdl2.h>
#endif

#include <algorithm>

#include "widgets.hpp"

namespace neuralengine::player {
namespace {

constexpr Uint32 subsystems = SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER;

/// The picture's size, or a whole multiple of it, within most of the screen.
SDL_Point fitting_size(std::array<float, 2> logical_size) {
  SDL_Rect screen = {0, 0, 1280, 800};
  SDL_GetDisplayUsableBounds(0, &screen);
  const auto [width, height] = logical_size[0] > 0 ? logical_size : std::array{320.0F, 480.0F};
  double scale = 0.85 * std::min(screen.w / double{width}, screen.h / double{height});
  if (scale > 1) scale = std::floor(scale);
  return {std::max(static_cast<int>(width * scale), 64),
          std::max(static_cast<int>(height * scale), 64)};
}

// With no display SDL falls back to a driver that shows nothing, and play would never end.
bool has_display() {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  return driver != "offscreen" && driver != "dummy" && driver != "evdev";
}

}  // namespace

Status Window::open(const Manifest& game, std::array<float, 2> logical_size,
                    const WindowOptions& options) {
  started_ = SDL_InitSubSystem(subsystems) == 0;
  if (!started_ || !has_display()) {
    return Error{
        "there is no display to open a window on; `render`, or a program's -o F.png, needs none",
        ErrorCode::unsupported};
  }
  SDL_Point size = fitting_size(logical_size);
  if (options.hooks.panel) size.x += static_cast<int>(side_width);
  if (options.width != 0 || options.height != 0) size = {options.width, options.height};
  if (Status status = check_image_size(size.x, size.y); !status) return status;
  window_ = SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                             SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (window_ != nullptr) gl_ = SDL_GL_CreateContext(window_);
  if (gl_ == nullptr)
    return make_error(ErrorCode::unsupported, "cannot open a window with OpenGL: ", SDL_GetError());
  SDL_GL_SetSwapInterval(1);
  if (game.pixel_art && logical_size[0] >= 1 && logical_size[0] <= static_cast<float>(size.x) &&
      logical_size[1] <= static_cast<float>(size.y))
    SDL_SetWindowMinimumSize(window_, static_cast<int>(logical_size[0]),
                             static_cast<int>(logical_size[1]));
  set_title(game);
  interface_ = ImGui::CreateContext();
  ImGui::SetCurrentContext(interface_);
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplSDL2_InitForOpenGL(window_, gl_);
  ImGui_ImplOpenGL2_Init();
  return {};
}

Window::~Window() {
  if (interface_ != nullptr) {
    ImGui_ImplOpenGL2_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext(interface_);
  }
  if (gl_ != nullptr) SDL_GL_DeleteContext(gl_);
  if (window_ != nullptr) SDL_DestroyWindow(window_);
  if (started_) SDL_QuitSubSystem(subsystems);
}

void Window::set_title(const Manifest& game) { SDL_SetWindowTitle(window_, game.title.c_str()); }

void Window::toggle_fullscreen() {
  const bool is_full = (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
  SDL_SetWindowFullscreen(window_, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void Window::widen(int pixels) {
  if ((SDL_GetWindowFlags(window_) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) != 0) return;
  SDL_Point size;
  SDL_GetWindowSize(window_, &size.x, &size.y);
  SDL_SetWindowSize(window_, std::max(size.x + pixels, 64), size.y);
}

bool Window::capture_pointer(bool capture) {
  const bool was_captured = SDL_GetRelativeMouseMode() == SDL_TRUE;
  SDL_SetRelativeMouseMode(capture ? SDL_TRUE : SDL_FALSE);
  return was_captured;
}

bool Window::poll(SDL_Event& event) {
  if (SDL_PollEvent(&event) == 0) return false;
  ImGui_ImplSDL2_ProcessEvent(&event);
  return true;
}

void Window::begin_frame() {
  ImGui_ImplOpenGL2_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  // The back end asks for the global position, which tablets and remote desktops leave stale.
  if (SDL_Point mouse; SDL_GetMouseFocus() != nullptr) {
    SDL_GetMouseState(&mouse.x, &mouse.y);
    ImGui::GetIO().MousePos = {static_cast<float>(mouse.x), static_cast<float>(mouse.y)};
  }
  ImGui::NewFrame();
}

void Window::end_frame() {
  constexpr Uint32 shortest_frame_ms = 6;
  ImGui::Render();
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
  SDL_GL_SwapWindow(window_);
  const Uint32 passed = SDL_GetTicks() - shown_at_;
  if (passed < shortest_frame_ms) SDL_Delay(shortest_frame_ms - passed);
  shown_at_ = SDL_GetTicks();
}

}  // namespace neuralengine::player
